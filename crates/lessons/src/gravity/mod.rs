//! Lesson 1: gravity.

mod usual;

use hangtime_core::{DVec2, Level, Rect, Result, Scene};

use crate::body::HAIR;
use crate::dial::{Dial, Values};
use crate::experiment::{Actor, Experiment, IDLE, Look, scripted};
use crate::frame::{Cue, Frame, Mark, Tone, amount};
use crate::lane::{Lane, Method};
use crate::player::Player;
use usual::{Faller, SIZE, START};

/// The frame rate on the tutorial writer's screen, by which numbers a frame become numbers a second.
const INTENDED_RATE: f64 = 60.0;
const WIDTH: f64 = 360.0;

const RATE: Dial = Dial::FRAME_RATE.help("The tutorial was written at 60.");
const SPEED: Dial = Dial::new("Speed", "px", [1.0, 20.0], 3.0).help("Moved on each frame.");
const GAIN: Dial = Dial::new("Gain", "px", [0.5, 12.0], 3.0).help("Added to the speed on each frame.");
const FLOOR: Dial = Dial::new("Floor", "px", [200.0, 400.0], 395.0).whole().help("How far down it is.");
const RESET: Dial = Dial::switch("Reset the speed", true).help("When the box returns to the start.");

const STEADY_LOOK: Look =
    Look { arrow: 0.25, ..Look::new(Actor::Box, Rect::new(0.0, 0.0, WIDTH, 440.0), IDLE) };
const LOOK: Look = Look { pace: 0.1, arrow: 1.0 / 30.0, ..STEADY_LOOK };

pub(crate) const ALL: &[Experiment] = &[
    Experiment {
        name: "steady",
        dials: &[RATE.breaks_at(144.0), SPEED],
        look: STEADY_LOOK,
        scene: steady_scene,
        lanes: |values, scene| lanes(values, scene, Some(values.of(SPEED))),
        judge: mistimed,
    },
    Experiment {
        name: "faster",
        dials: &[RATE.breaks_at(144.0), GAIN],
        look: LOOK,
        scene: |values| scene(values, 1.0),
        lanes: |values, scene| lanes(values, scene, None),
        judge: mistimed,
    },
    Experiment {
        name: "floor",
        dials: &[FLOOR.breaks_at(390.0), GAIN],
        look: LOOK,
        scene: |values| scene(values, 1.0),
        lanes: |values, scene| lanes(values, scene, None),
        judge: never_on_the_floor,
    },
    Experiment {
        name: "freeze",
        dials: &[RESET.breaks_at(0.0), GAIN],
        look: Look { pace: 0.5, arrow: 1.0 / INTENDED_RATE, ..LOOK },
        scene: |values| scene(values, 10.0),
        lanes: |values, scene| lanes(values, scene, None),
        judge: frozen,
    },
];

fn scene(values: &Values, falls: f64) -> Scene {
    let gravity = values.of(GAIN) * INTENDED_RATE * INTENDED_RATE;
    scene_with(values, gravity, 0.0, falls)
}

/// The core has no constant fall, but the strongest gravity reaches a fall cap almost at once.
fn steady_scene(values: &Values) -> Scene {
    scene_with(values, 100_000.0, values.of(SPEED) * INTENDED_RATE, 1.0)
}

/// The script lasts for this many `falls` of the core, and a few frames more.
fn scene_with(values: &Values, gravity: f64, cap: f64, falls: f64) -> Scene {
    let bounds = Some(Rect::new(0.0, 0.0, WIDTH, values.of(FLOOR)));
    let level = Level { spawn: DVec2::new(WIDTH / 2.0, START + SIZE), bounds, ..Level::default() };
    let once = fall_time(values.of(FLOOR) - level.spawn.y, gravity, cap);
    let seconds = once * falls * (INTENDED_RATE / values.of(RATE)).max(1.0) + 3.0 / values.of(RATE);
    let mut scene = scripted("gravity", values, level, &[(seconds, IDLE)]);
    let tuning = &mut scene.tuning;
    (tuning.body_width, tuning.body_height) = (SIZE, SIZE);
    (tuning.gravity, tuning.max_fall_speed) = (gravity, cap);
    scene
}

fn fall_time(distance: f64, gravity: f64, cap: f64) -> f64 {
    if cap > 0.0 { distance / cap + cap / (2.0 * gravity) } else { (2.0 * distance / gravity).sqrt() }
}

fn floor_of(scene: &Scene) -> f64 {
    scene.level.bounds.map_or(f64::INFINITY, |bounds| bounds.max().y)
}

fn lanes(values: &Values, scene: &Scene, steady: Option<f64>) -> Result<Vec<Lane>> {
    let usual = Usual {
        faller: Faller { y: START, speed: steady.unwrap_or(0.0) },
        gain: steady.is_none().then(|| values.of(GAIN)),
        resets_speed: steady.is_none() && values.is_on(RESET),
        floor: floor_of(scene),
        rate: scene.tick_rate,
        unseen: None,
    };
    let core = Player::lane("Counted in seconds", scene, |_, frame| with_figures(frame))?;
    Ok(vec![Lane::new("Counted in frames", usual), core])
}

fn with_figures(frame: Frame) -> Frame {
    let fallen = amount(frame.position.y - START - SIZE, 1, " px");
    Frame { figures: vec![("Fallen", fallen), ("Speed", amount(frame.velocity.y, 0, " px/s"))], ..frame }
}

struct Usual {
    faller: Faller,
    gain: Option<f64>,
    resets_speed: bool,
    floor: f64,
    rate: f64,
    /// Where its top was, past the floor, just before it returned on this frame.
    unseen: Option<f64>,
}

impl Method for Usual {
    fn step(&mut self, _: Cue) {
        match self.gain {
            Some(gain) => usual::fall_faster(&mut self.faller, gain),
            None => usual::fall_steadily(&mut self.faller),
        }
        let moved_to = self.faller.y;
        if self.resets_speed {
            usual::start_over(&mut self.faller, self.floor);
        } else {
            usual::return_to_start(&mut self.faller, self.floor);
        }
        self.unseen = (self.faller.y != moved_to).then_some(moved_to);
    }

    fn frame(&self) -> Frame {
        let rect = |y| Rect::new((WIDTH - SIZE) / 2.0, y, SIZE, SIZE);
        let unseen = self.unseen.map(|y| Mark::Box { rect: rect(y), tone: Tone::Bad, label: "never drawn" });
        with_figures(Frame {
            position: DVec2::new(WIDTH / 2.0, self.faller.y + SIZE),
            velocity: DVec2::Y * self.faller.speed * self.rate,
            reset: unseen.is_some(),
            marks: unseen.into_iter().collect(),
            ..Frame::default()
        })
    }
}

/// The frames before the last, if the last is the first return to the start.
fn first_fall(frames: &[Frame]) -> Option<&[Frame]> {
    let (now, earlier) = frames.split_last()?;
    (now.reset && !earlier.iter().any(|frame| frame.reset)).then_some(earlier)
}

fn mistimed(scene: &Scene, frames: &[Frame]) -> Option<String> {
    let taken = first_fall(frames)?.len() as f64 / scene.tick_rate;
    let distance = floor_of(scene) - scene.level.spawn.y;
    let meant = fall_time(distance, scene.tuning.gravity, scene.tuning.max_fall_speed);
    // It takes up to a frame to reach the floor, and one more to leave it.
    let slack = 2.0 / scene.tick_rate + HAIR;
    ((taken - meant).abs() > slack).then(|| format!("Fell in {taken:.2} s, not {meant:.2} s"))
}

fn never_on_the_floor(scene: &Scene, frames: &[Frame]) -> Option<String> {
    let gap = floor_of(scene) - first_fall(frames)?.last()?.position.y;
    (gap > HAIR).then(|| format!("Last seen {gap:.1} px above the floor"))
}

fn frozen(_: &Scene, frames: &[Frame]) -> Option<String> {
    let last: &[Frame; 5] = frames.last_chunk()?;
    last.iter().all(|frame| frame.position == last[0].position).then(|| "Frozen at the start".into())
}
