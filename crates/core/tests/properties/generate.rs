//! Random scenes and inputs, and their mirrored and cut twins.

use fastrand::Rng;
use hangtime_core::{
    Block, Button, Buttons, Crumble, DVec2, DummySpec, Input, Kind, Launcher, Level, Param, Path, Preset,
    Rect, Scene, Shape, Stage, Unit,
};

/// Every level is inside a thin closed cage, whose corners are this far from the spawn.
pub const CAGE: [DVec2; 7] = [
    DVec2::new(-300.0, -300.0),
    DVec2::new(100.0, -340.0),
    DVec2::new(300.0, -200.0),
    DVec2::new(300.0, 60.0),
    DVec2::new(160.0, 160.0),
    DVec2::new(-200.0, 160.0),
    DVec2::new(-300.0, -100.0),
];

pub fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

pub fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

pub fn scene(random: &mut Rng) -> Scene {
    let spawn = pick(random, &[DVec2::ZERO, DVec2::ZERO, DVec2::new(-912_345.5, 876_543.25)]);
    // Tiles make flush and exact fits common. Free shapes find the rest.
    let (grid, moving) = (pick(random, &[16.0, 16.0, 0.1, 1e-5]), random.bool());
    let mut blocks: Vec<_> = (0..random.usize(4..50)).map(|_| block(random, spawn, grid, moving)).collect();
    for (index, &from) in CAGE.iter().enumerate() {
        let to = CAGE[(index + 1) % CAGE.len()];
        let points = [from, to, to * 1.002, from * 1.002].map(|point| point + spawn);
        blocks.push(Block::new(Kind::Solid, Shape::Polygon(points.into())));
    }
    let dummies = vec![DummySpec { at: spawn + point(random, grid), radius: between(random, 0.0, 20.0) }];
    let launchers = [None, Some(0)].map(|target| Launcher {
        at: spawn + point(random, grid),
        heading: between(random, 0.0, 360.0),
        every: Some(between(random, 0.2, 2.0)),
        delay: None,
        target,
    });
    let bounds = (random.u8(..4) == 0).then(|| Rect { min: spawn - 240.0, size: DVec2::new(480.0, 368.0) });
    let mut scene = Scene::new(
        pick(random, &Preset::ALL),
        Level { spawn, bounds, blocks, launchers: launchers.into(), dummies },
    );
    scene.tick_rate = pick(random, &[10.0, 30.0, 60.0, 60.0, 144.0, 1000.0]);

    let wildness = pick(random, &[0.0, 0.2, 0.7]);
    for param in Param::all().filter(|_| random.f64() < wildness).collect::<Vec<_>>() {
        let [low, high] = param.description().slider;
        let is_size = param.unit() == Unit::Length;
        let value = match random.u8(..12) {
            0 if !is_size => *param.valid().start(),
            1 if !is_size => *param.valid().end(),
            _ if matches!(param.unit(), Unit::Count | Unit::Choice) => between(random, low, high).round(),
            _ => between(random, low, high),
        };
        scene.tuning.set(param, value).unwrap();
    }
    scene
}

fn point(random: &mut Rng, grid: f64) -> DVec2 {
    (DVec2::new(between(random, -300.0, 260.0), between(random, -260.0, 150.0)) / grid).round() * grid
}

pub fn block(random: &mut Rng, spawn: DVec2, grid: f64, moving: bool) -> Block {
    use Kind::*;
    let min = spawn + point(random, grid);
    let size = (DVec2::new(between(random, 0.5, 120.0), between(random, 0.5, 60.0)) / grid).ceil() * grid;
    let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| min + corner * size);
    let shape = match random.u8(..6) {
        0 | 1 => {
            let dropped = random.usize(..4);
            Shape::Polygon((0..4).filter(|&index| index != dropped).map(|index| corners[index]).collect())
        }
        2 => {
            let count = random.u32(4..9);
            let spike =
                |index| DVec2::from_angle(f64::from(index) * std::f64::consts::TAU / f64::from(count) + 0.3);
            Shape::Polygon((0..count).map(|index| min + spike(index) * between(random, 8.0, 60.0)).collect())
        }
        _ => Shape::Rect(Rect { min, size }),
    };
    let kind = match random.u8(..10) {
        0 | 1 => pick(random, &[Hazard, Goal, Ladder, Ladder, Spring]),
        2 => pick(random, &[Pickup, Pickup, Door, Checkpoint, Teleport, Sensor]),
        _ => pick(random, &[Solid, Solid, OneWay]),
    };
    let mut block = Block::new(kind, shape);
    block.ground = random.u8(..10) > 0;
    block.path = (moving && random.u8(..4) == 0).then(|| path(random, grid));
    match (kind, random.u8(..16)) {
        (Spring, _) => block.power = Some(between(random, 100.0, 1200.0)),
        (Pickup, ..8) => block.item = Some("key".into()),
        (Door, _) | (Goal, ..4) => block.needs = [(pick(random, &["key", "coin"]).into(), 1)].into(),
        (Teleport, odds) => {
            block.to = Some(spawn + point(random, grid) / 4.0);
            block.button = (odds < 8).then_some(Button::Up);
        }
        (Ladder, ..8) => block.through = true,
        (Solid | OneWay, 0) => block.grip = between(random, 0.0, 2.0),
        (Solid | OneWay, 1) => block.belt = between(random, -300.0, 300.0),
        (Solid | OneWay, 2) => {
            block.crumble = Some(Crumble { after: random.f64(), back: random.bool().then(|| random.f64()) })
        }
        _ => {}
    }
    block
}

fn path(random: &mut Rng, grid: f64) -> Path {
    let offset = |_| point(random, grid) * pick(random, &[DVec2::X, DVec2::Y, DVec2::ONE]);
    let by = (0..2).map(offset).collect::<Vec<_>>()[..random.usize(1..3)].into();
    let speed = pick(random, &[30.0, 120.0, 400.0, 5000.0]) * between(random, 1.0, 1.1);
    Path { looped: random.bool(), ..Path::new(by, speed) }
}

/// Adds so many platforms whose paths cross that a world indexes them by where they are.
pub fn add_crowded_paths(scene: &mut Scene, random: &mut Rng) {
    for _ in 0..40 {
        let DVec2 { x, y } = scene.level.spawn + point(random, 1.0) / 8.0 - 150.0;
        let path = Path::new(vec![DVec2::splat(300.0)], between(random, 20.0, 400.0));
        scene.level.blocks.push(Block { path: Some(path), ..Block::rect(Kind::OneWay, [x, y, 16.0, 4.0]) });
    }
    assert!(Stage::new(scene).unwrap().movers_during(0..=9).is_some());
}

/// Holds buttons for a while, as a person does.
#[derive(Default)]
pub struct Player(Input);

impl Player {
    pub fn next(&mut self, random: &mut Rng) -> Input {
        // The chance, in 256, that each button is pressed and that it is let go.
        let odds = [(8, 10), (8, 10), (4, 20), (4, 30), (30, 30), (10, 10), (4, 60), (2, 20)];
        for (button, (press, release)) in Buttons::all().iter().zip(odds) {
            if random.u8(..) < if self.0.held.contains(button) { release } else { press } {
                self.0.held.toggle(button);
            }
        }
        if random.u8(..) < 4 {
            self.0.stick = if random.bool() { 0.0 } else { between(random, -1.0, 1.0) };
        }
        self.0
    }
}

pub fn mirror_input(mut input: Input) -> Input {
    let (left, right) = (input.held.contains(Buttons::LEFT), input.held.contains(Buttons::RIGHT));
    input.held.set(Buttons::LEFT, right);
    input.held.set(Buttons::RIGHT, left);
    Input { stick: -input.stick, ..input }
}

pub fn mirror(scene: &Scene) -> Scene {
    let flip = |point: &mut DVec2| point.x = -point.x;
    let flip_rect = |rect: &mut Rect| rect.min.x = -rect.max().x;
    let mut scene = scene.clone();
    flip(&mut scene.level.spawn);
    scene.level.bounds.iter_mut().for_each(flip_rect);
    for block in &mut scene.level.blocks {
        match &mut block.shape {
            Shape::Rect(rect) => flip_rect(rect),
            Shape::Polygon(points) => points.iter_mut().for_each(flip),
        }
        block.to.iter_mut().for_each(flip);
        block.belt = -block.belt;
        block.path.iter_mut().flat_map(|path| &mut path.by).for_each(flip);
    }
    scene
}

/// Cuts every rectangle and triangle in two, side by side.
pub fn cut(scene: &Scene, random: &mut Rng) -> Scene {
    let mut scene = scene.clone();
    let halves = |block: &Block| {
        let bounds = block.shape.bounds();
        let x = bounds.min.x + bounds.size.x * between(random, 0.1, 0.9);
        let shapes = match &block.shape {
            Shape::Rect(rect) => vec![
                Shape::Rect(Rect::between(rect.min, rect.max().with_x(x))),
                Shape::Rect(Rect::between(rect.min.with_x(x), rect.max())),
            ],
            Shape::Polygon(points) if points.len() == 3 => [1.0, -1.0]
                .map(|side| {
                    Shape::Polygon(
                        crate::oracle::clip(points, |point| (x - point.x) * side)
                            .iter()
                            .map(|point| if (point.x - x).abs() < 1e-9 { point.with_x(x) } else { *point })
                            .collect(),
                    )
                })
                .into(),
            shape => vec![shape.clone()],
        };
        shapes.into_iter().map(|shape| Block { shape, ..block.clone() }).collect::<Vec<_>>()
    };
    scene.level.blocks = scene.level.blocks.iter().flat_map(halves).collect();
    scene
}

/// Turns every block into a still box.
pub fn tiled(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    let blocks = scene.level.blocks.len() - CAGE.len();
    for block in &mut scene.level.blocks[..blocks] {
        (block.shape, block.path) = (Shape::Rect(block.shape.bounds()), None);
    }
    scene
}

/// Puts small hazards beside the corners of solids, where assists move a body.
pub fn spiked(scene: &Scene, random: &mut Rng) -> Scene {
    let mut scene = tiled(scene);
    let solids = scene.level.blocks.iter().rev().skip(CAGE.len()).filter(|block| block.kind == Kind::Solid);
    let spikes: Vec<_> = solids
        .map(|block| {
            let Rect { min, size } = block.shape.bounds();
            let corner = min + size * DVec2::new(random.u8(..2).into(), random.u8(..2).into());
            let at = corner + DVec2::new(between(random, -36.0, 32.0), between(random, -16.0, 8.0));
            Block::rect(Kind::Hazard, [at.x, at.y, 4.0, 4.0])
        })
        .collect();
    scene.level.blocks.extend(spikes);
    scene
}
