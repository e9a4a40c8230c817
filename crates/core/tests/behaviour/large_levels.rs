use hangtime_core::{Block, DVec2, Kind, Level, Preset, Rect, Scene, Stage};

fn stage(rects: impl Iterator<Item = [f64; 4]>) -> Stage {
    let blocks = rects.map(|rect| Block::rect(Kind::Solid, rect)).collect();
    Stage::new(&Scene::new(Preset::Plain, Level { blocks, ..Level::default() })).unwrap()
}

#[test]
fn a_body_deep_in_a_mass_of_tiles_leaves_by_the_nearest_side() {
    let tile = |index: i32| [index % 200, index / 200, 1, 1].map(|tiles| f64::from(16 * tiles));
    let stage = stage((0..200 * 200).map(tile));
    let exit = |x, y| stage.at(0).place(DVec2::new(x, y)).position().to_array();
    assert_eq!(exit(1600.0, 1400.0), [1600.0, 0.0]);
    assert_eq!(exit(1600.0, 1800.0), [1600.0, 3232.0]);
    assert_eq!(exit(1400.0, 1600.0), [-8.0, 1600.0]);
    assert_eq!(exit(1800.0, 1600.0), [3208.0, 1600.0]);
}

#[test]
fn every_block_is_found_in_a_cluster_and_far_outside_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut rect = |spread: f64| {
        let [x, y, width, height] = [(); 4].map(|()| random.f64());
        [(x - 0.5) * spread, (y - 0.5) * spread, 1.0 + 60.0 * width, 1.0 + 60.0 * height]
    };
    let rects: Vec<_> = (0..2000).map(|index| rect(if index % 200 == 0 { 1.9e6 } else { 2000.0 })).collect();
    let stage = stage(rects.iter().copied());
    for around in &rects {
        let [x, y, width, height] = rect(40.0);
        let area = Rect::new(around[0] + x, around[1] + y, width, height);
        let found: Vec<_> = stage.blocks_near(area, 0).map(|(id, _)| id).collect();
        for (id, block) in (0..).zip(rects.iter().copied().map(Rect::from)) {
            let touches = block.min.cmple(area.max()).all() && area.min.cmple(block.max()).all();
            assert!(!touches || found.contains(&id), "{area:?} misses {block:?}");
        }
    }
}

#[test]
fn thousands_of_supports_come_in_order_of_id() {
    let stage = stage((0..5000).map(|index| [f64::from(-(index * 37 % 101)), 0.0, 200.0, 16.0]));
    let mut supports = Vec::new();
    stage.at(0).supports(&stage.spawn(0), &mut supports);
    assert!(supports.iter().map(|support| support.id).eq((0..5000).map(Some)));
}
