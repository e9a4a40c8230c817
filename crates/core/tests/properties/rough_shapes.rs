//! Tiles whose corners are each a little off, as drawn by hand, allow the same moves as exact ones.

use fastrand::Rng;
use hangtime_core::{Block, Buttons, Character, DVec2, Happened, Kind, Level, Preset, Scene, Shape, Stage};

use crate::generate::{between, pick};
use crate::{assert_none, seeds};

const TILE: f64 = 16.0;

type Tick = (Character, Happened);

/// A tile whose top runs from `top[0]` on the left to `top[1]` on the right.
fn tile(kind: Kind, left: f64, top: [f64; 2]) -> Block {
    let (right, bottom) = (left + TILE, top[0].max(top[1]) + TILE);
    let corners = [[left, top[0]], [right, top[1]], [right, bottom], [left, bottom]];
    Block::new(kind, Shape::Polygon(corners.map(DVec2::from).into()))
}

/// Plays the same buttons on the exact blocks and on rough ones, either way round. Both must have the
/// same ticks on the ground and the same events, and stay within a pixel of each other.
fn compare(draw: impl Fn(&mut Scene, &mut Rng) -> Vec<Buttons>) {
    assert_none(seeds().filter_map(|seed| {
        let mut random = Rng::with_seed(seed);
        let mut exact = Scene::new(pick(&mut random, &Preset::ALL), Level::default());
        let mut inputs: Vec<_> = draw(&mut exact, &mut random).into_iter().map(Into::into).collect();
        if random.bool() {
            exact = crate::generate::mirror(&exact);
            inputs.iter_mut().for_each(|input| *input = crate::generate::mirror_input(*input));
        }
        let mut rough = exact.clone();
        for block in &mut rough.level.blocks {
            let Shape::Polygon(corners) = &mut block.shape else { unreachable!() };
            for corner in corners {
                *corner += DVec2::from([(); 2].map(|()| between(&mut random, -0.01, 0.01)));
            }
        }
        let play = |scene: &Scene| -> Vec<Tick> {
            let stage = Stage::new(scene).unwrap();
            let mut character = stage.spawn(0);
            let step = |(&input, tick)| {
                let happened = stage.step(&mut character, input, tick).happened;
                (character, happened)
            };
            inputs.iter().zip(0..).map(step).collect()
        };
        let differs = |(_, ((a, did), (b, also))): &(usize, (Tick, Tick))| {
            // A tick that ends within a hair of a step may be on either side of it.
            let allowed = DVec2::new(1.0, if a.is_grounded() { 1.0 + exact.tuning.step_height } else { 1.0 });
            (a.position() - b.position()).abs().cmpgt(allowed).any()
                || a.is_grounded() != b.is_grounded()
                || did != also
        };
        let fault = play(&exact).into_iter().zip(play(&rough)).enumerate().find(differs);
        // A tick that ends within a hair of a landing may be on either side of it, and so may all that follows.
        let is_by_a_hair = |(a, did): &Tick, (b, also): &Tick| {
            *did ^ *also == Happened::LAND
                && a.position().distance(b.position()) < 0.05
                && a.position().y.abs() < 0.05
        };
        let fault = fault.filter(|(_, (exact, rough))| !is_by_a_hair(exact, rough));
        fault.map(|(tick, (exact, rough))| format!("seed {seed}, tick {tick}:\n{exact:?}\n{rough:?}"))
    }));
}

fn held(spans: &[(usize, Buttons)]) -> Vec<Buttons> {
    spans.iter().flat_map(|&(ticks, buttons)| std::iter::repeat_n(buttons, ticks)).collect()
}

#[test]
fn floors_ramps_and_steps_are_walked() {
    compare(|scene, random| {
        let (step, mut y) = (scene.tuning.step_height, 0.0);
        for stretch in -1..16 {
            let flat = [(Kind::Solid, 0.0, 0.0), (Kind::OneWay, 0.0, 0.0)];
            let ramps = [-TILE, TILE / 2.0].map(|drop| (Kind::Solid, 0.0, drop));
            let steps = [-step, step].map(|drop| (Kind::Solid, drop, 0.0));
            let choices = if stretch % 2 == 1 { [flat, ramps, steps].concat() } else { flat[..1].into() };
            let (kind, riser, drop) = pick(random, &choices);
            y += riser;
            for column in 3 * stretch..3 * stretch + 3 {
                scene.level.blocks.push(tile(kind, f64::from(column) * TILE, [y, y + drop]));
                y += drop;
            }
        }
        scene.level.spawn = DVec2::new(24.0, -0.05);
        held(&[(2, Buttons::empty()), (120, Buttons::RIGHT)])
    });
}

#[test]
fn walls_are_slid_down_jumped_along_and_jumped_off() {
    compare(|scene, random| {
        let left = scene.tuning.body_width / 2.0 + 0.011;
        scene.level.blocks =
            (-40..40).map(|row| tile(Kind::Solid, left, [f64::from(row) * TILE; 2])).collect();
        scene.level.spawn.y = between(random, 0.0, TILE);
        scene.tuning.wall_slide_speed = 50.0;
        scene.tuning.wall_jump_power = 1.0;
        scene.tuning.wall_jump_speed = 0.0;
        let (slide, jump) = (Buttons::RIGHT, Buttons::RIGHT | Buttons::JUMP);
        held(&[(random.usize(20..60), slide), (random.usize(10..40), jump), (30, slide), (10, jump)])
    });
}

#[test]
fn one_ways_are_dropped_through_and_ceilings_are_run_under() {
    compare(|scene, random| {
        let ceiling = -scene.tuning.body_height - TILE - pick(random, &[2.3, 4.5]);
        for left in (-2..40).map(|column| f64::from(column) * TILE) {
            scene
                .level
                .blocks
                .extend([tile(Kind::OneWay, left, [0.0; 2]), tile(Kind::Solid, left, [ceiling; 2])]);
        }
        scene.level.spawn.y = -0.05;
        let (run, jump) = (Buttons::RIGHT, Buttons::JUMP);
        let drop = run | jump | Buttons::DOWN;
        held(&[(random.usize(20..60), run), (25, run | jump), (5, run), (5, drop)])
    });
}
