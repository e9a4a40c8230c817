//! Lesson 3: am I on the ground?

mod lanes;
mod usual;

use hangtime_core::{Block, Buttons, DVec2, Kind, Level, Rect, Result, Scene};

use crate::body::Body;
use crate::dial::{Dial, Values};
use crate::experiment::{Actor, Experiment, IDLE, LEAP, Look, RUN_AND_JUMP, scripted};
use crate::frame::Frame;
use crate::lane::Lane;
use lanes::{Belief, Usual, supports};

const BLOCKS: Dial = Dial::new("Blocks", "", [1.0, 8.0], 1.0).whole().help("That make up the near floor.");
const TAKE_OFF: Dial = Dial::new("Jump at", "px", [30.0, 180.0], 160.0).help("From the left edge.");
const HOLD: Dial = Dial::new("Hold jump", "s", [0.02, 2.0], 0.05).help("How long the key stays down.");
const FOOTING: Dial =
    Dial::switch("Block 1 gives footing", true).help("Off, it holds a body up but allows no jump.");
const RUN: Dial = Dial::new("Run speed", "px/s", [40.0, 300.0], 140.0);

const VIEW: Rect = Rect::new(0.0, -180.0, 300.0, 210.0);
const LOOK: Look = Look { pace: 0.5, numbered: true, ..Look::new(Actor::Runner, VIEW, RUN_AND_JUMP) };
const SPAWN: DVec2 = DVec2::new(16.0, 0.0);
const RIGHT: Buttons = Buttons::RIGHT;

pub(crate) const ALL: &[Experiment] = &[
    Experiment {
        name: "seam",
        dials: &[BLOCKS.breaks_at(3.0), TAKE_OFF, RUN],
        look: LOOK,
        scene: pit,
        lanes: |_, scene| {
            Ok(vec![Lane::new("One flag", Usual::new(scene, Belief::Flag(false))), supports(scene)?])
        },
        judge,
    },
    Experiment {
        name: "walls",
        dials: &[HOLD.breaks_at(1.25), RUN],
        look: LOOK,
        scene: room,
        lanes: count_beside_set,
        judge,
    },
    Experiment {
        name: "footing",
        dials: &[FOOTING.breaks_at(0.0), TAKE_OFF.starts_at(140.0)],
        look: LOOK,
        scene: slick,
        lanes: count_beside_set,
        judge,
    },
];

fn count_beside_set(_: &Values, scene: &Scene) -> Result<Vec<Lane>> {
    Ok(vec![Lane::new("Count every contact", Usual::new(scene, Belief::Count(0))), supports(scene)?])
}

fn floor(left: f64, width: f64) -> Block {
    Block::rect(Kind::Solid, [left, 0.0, width, 60.0])
}

fn pit(values: &Values) -> Scene {
    let width = 180.0 / values.of(BLOCKS);
    let near = (0..values.of(BLOCKS) as u32).map(|index| floor(f64::from(index) * width, width));
    run_and_jump(values, near.chain([floor(236.0, 64.0)]).collect())
}

fn slick(values: &Values) -> Scene {
    let middle = Block { ground: values.is_on(FOOTING), ..floor(100.0, 100.0) };
    run_and_jump(values, vec![floor(0.0, 100.0), middle, floor(200.0, 100.0)])
}

fn run_and_jump(values: &Values, blocks: Vec<Block>) -> Scene {
    let run_up = (values.of(TAKE_OFF) - SPAWN.x) / values.of(RUN);
    scene(values, blocks, &[(0.2, IDLE), (run_up, RIGHT), (0.05, LEAP), (0.7, RIGHT), (0.4, IDLE)])
}

fn room(values: &Values) -> Scene {
    let solid = |rect| Block::rect(Kind::Solid, rect);
    let blocks =
        vec![floor(0.0, 300.0), solid([60.0, -84.0, 110.0, 24.0]), solid([230.0, -126.0, 70.0, 126.0])];
    let hold = values.of(HOLD);
    scene(
        values,
        blocks,
        &[(0.2, IDLE), (0.3, RIGHT), (hold, LEAP), ((1.6 - hold).max(0.0), RIGHT), (0.7, IDLE)],
    )
}

fn scene(values: &Values, blocks: Vec<Block>, script: &[(f64, Buttons)]) -> Scene {
    let bounds = Some(Rect::between(VIEW.min, DVec2::new(VIEW.max().x, 60.0)));
    let mut scene =
        scripted("the ground", values, Level { spawn: SPAWN, bounds, blocks, ..Level::default() }, script);
    let tuning = &mut scene.tuning;
    (tuning.gravity, tuning.jump_power, tuning.run_speed) = (1000.0, 360.0, values.of(RUN));
    tuning.body_height = 24.0;
    scene
}

fn judge(scene: &Scene, frames: &[Frame]) -> Option<String> {
    let [before, now] = frames.last_chunk()?;
    let body = Body::at(before.position, scene);
    let touches = |normal: DVec2, needs_footing: bool| {
        let mut blocks = scene.level.blocks.iter().filter(|block| block.ground || !needs_footing);
        blocks.any(|block| body.touches(&block.shape.bounds()) == Some(normal))
    };
    let pressed = (now.held - before.held).contains(Buttons::JUMP);
    let fault = match (now.jumped, touches(DVec2::NEG_Y, true)) {
        (false, true) if pressed => "The jump was lost",
        (true, false) if touches(DVec2::NEG_Y, false) => "Jumped off a block without footing",
        (true, false) if touches(DVec2::Y, false) => "Jumped off the ceiling",
        (true, false) => "Jumped off a wall",
        _ => return None,
    };
    Some(fault.into())
}
