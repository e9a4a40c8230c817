//! Counting needs a global allocator of its own, and so a test program of its own.
#![cfg(not(target_arch = "wasm32"))]

use hangtime_core::{Buttons, DVec2, Scene, World};

#[test]
fn a_warm_step_allocates_nothing() {
    let mut world = World::new(&Scene::from_json(include_str!("every_move.json")).unwrap()).unwrap();
    for x in -10..10 {
        world.add_character(DVec2::new(f64::from(x) * 25.0, -100.0)).unwrap();
    }
    let mut events = Vec::new();
    let mut play = |world: &mut World| {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            world.pads().iter_mut().for_each(|pad| pad.set(Buttons::from_bits_retain(random.u8(..)).into()));
            (0..9).for_each(|_| world.step());
            events.clear();
            world.step_with_events(&mut events);
        }
    };

    let cold = allocation_counter::measure(|| play(&mut world));
    let warm = allocation_counter::measure(|| play(&mut world));
    assert!(cold.count_total > 0, "the lists grow at first, and the counter sees it");
    assert_eq!(warm.count_total, 0);
}
