//! Lesson 5: homing missiles.

mod describe;
mod lanes;
mod usual;

use std::f64::consts::PI;

use hangtime_core::{DVec2, DummySpec, Guidance, Launcher, Level, Rect, Scene};

use crate::body::HAIR;
use crate::dial::{Dial, Values};
use crate::experiment::{Actor, Experiment, IDLE, Look, scripted};
use crate::frame::Frame;
use lanes::{Options, lanes};

const VIEW: Rect = Rect::new(0.0, 0.0, 340.0, 260.0);
const LOOK: Look = Look { pace: 0.5, ..Look::new(Actor::Missile, VIEW, IDLE) };
const TARGET_RADIUS: f64 = 12.0;

const X: Dial = Dial::new("Target x", "px", [0.0, VIEW.size.x], 200.0);
const Y: Dial = Dial::new("Target y", "px", [0.0, VIEW.size.y], 100.0);
const SPEED: Dial = Dial::new("Speed", "px/s", [60.0, 900.0], 240.0);
const POWER: Dial = Dial::new("Power", "px/s", [0.0, 800.0], 300.0).help("The first speed of the push.");
const RESISTANCE: Dial =
    Dial::new("Resistance", "px/s²", [200.0, 4000.0], 600.0).help("Push lost each second.");
const THRUST: Dial = Dial::new("Thrust", "px/s²", [100.0, 4000.0], 600.0);
const DRAG: Dial = Dial::new("Drag", "/s", [0.0, 6.0], 1.5).help("It damps the overshoot.");
const CAP: Dial = Dial::switch("Cap the speed", true).help("At the launch speed, 240 px/s.");
const TURN: Dial = Dial::new("Turn rate", "°/s", [60.0, 900.0], 540.0);

const WHOLE: Options = Options { hit_test: true, speed_cap: true };
const CORNER: DVec2 = DVec2::new(40.0, 220.0);

pub(crate) const ALL: &[Experiment] = &[
    Experiment {
        name: "aim",
        dials: &[SPEED.breaks_at(720.0), X, Y],
        look: Look { pace: 0.25, arrow: 0.0, ..LOOK },
        scene: |values| {
            // Both are points, and nothing is pushed.
            let mut scene = direct(values, 0.35, 1.0);
            (scene.level.dummies[0].radius, scene.tuning.missile_radius) = (0.0, 0.0);
            scene.tuning.missile_power = 0.0;
            scene
        },
        lanes: |_, scene| {
            let options = Options { hit_test: false, ..WHOLE };
            lanes(["A full stride, always", "Ends where it arrives"], scene, options, describe::aim)
        },
        judge: trembles,
    },
    Experiment {
        name: "hit",
        dials: &[Dial { range: [60.0, 4000.0], ..SPEED.breaks_at(2700.0) }, POWER, RESISTANCE, X, Y],
        look: Look { arrow: 0.0, ..LOOK },
        scene: |values| direct(values, values.of(POWER) / values.of(RESISTANCE) + 0.3, 2.0),
        lanes: |_, scene| lanes(["Test once a frame", "Test the whole move"], scene, WHOLE, describe::push),
        judge: trembles,
    },
    Experiment {
        name: "thrust",
        dials: &[THRUST.breaks_at(2000.0), DRAG, CAP.breaks_at(0.0), X.starts_at(220.0), Y.starts_at(150.0)],
        look: LOOK,
        scene: |values| scene(values, Guidance::Thrust, CORNER, -90.0, 2.6),
        lanes: |values, scene| {
            let options = Options { speed_cap: values.is_on(CAP), ..WHOLE };
            lanes(["Cosine and sine", "With a top speed"], scene, options, describe::thrust)
        },
        judge: too_fast,
    },
    Experiment {
        name: "orbit",
        dials: &[TURN.breaks_at(200.0), SPEED, X.starts_at(140.0), Y.starts_at(135.0)],
        look: Look { pace: 1.0, ..LOOK },
        scene: |values| scene(values, Guidance::Turn, DVec2::new(130.0, 205.0), 0.0, 4.0),
        lanes: |_, scene| lanes(["Always turn", "Make room, then turn"], scene, WHOLE, describe::turning),
        judge: orbits,
    },
];

/// The script has time for this many `flights`, with `after` seconds more for each.
fn direct(values: &Values, after: f64, flights: f64) -> Scene {
    let to_target = DVec2::new(values.of(X), values.of(Y)) - CORNER;
    let seconds = (to_target.length() / values.of(SPEED) + after) * flights;
    scene(values, Guidance::Direct, CORNER, to_target.to_angle().to_degrees(), seconds)
}

fn scene(values: &Values, guidance: Guidance, at: DVec2, heading: f64, seconds: f64) -> Scene {
    let level = Level {
        // The player only watches, in the playground.
        spawn: DVec2::new(VIEW.size.x / 2.0, VIEW.size.y),
        launchers: vec![Launcher { at, heading, target: Some(0), ..Launcher::default() }],
        dummies: vec![DummySpec { at: DVec2::new(values.of(X), values.of(Y)), radius: TARGET_RADIUS }],
        ..Level::default()
    };
    let mut scene = scripted("homing missiles", values, level, &[(seconds, IDLE)]);
    let tuning = &mut scene.tuning;
    (tuning.gravity, tuning.lift_acceleration) = (0.0, 0.0);
    (tuning.missile_guidance, tuning.missile_speed) = (guidance, values.of(SPEED));
    (tuning.missile_power, tuning.missile_resistance) = (values.of(POWER), values.of(RESISTANCE));
    (tuning.missile_thrust, tuning.missile_drag) = (values.of(THRUST), values.of(DRAG));
    tuning.missile_turn_rate = values.of(TURN);
    scene
}

/// The latest frames in which one missile has chased a still target, the newest first.
fn steady_chase(frames: &[Frame]) -> impl Iterator<Item = [&Frame; 2]> {
    let pairs = frames.windows(2).rev().map(|pair| [&pair[0], &pair[1]]);
    pairs.take_while(|[before, now]| !now.hit && !now.reset && before.target == now.target)
}

fn trembles(_: &Scene, frames: &[Frame]) -> Option<String> {
    let reversals = steady_chase(frames).take_while(|[before, now]| before.velocity.dot(now.velocity) < 0.0);
    (reversals.take(3).count() == 3).then(|| "Hops to and fro over the target".into())
}

fn too_fast(scene: &Scene, frames: &[Frame]) -> Option<String> {
    let top = scene.tuning.missile_speed;
    (frames.last()?.velocity.length() > top + HAIR).then(|| format!("Flies faster than {top} px/s"))
}

fn orbits(_: &Scene, frames: &[Frame]) -> Option<String> {
    let mut turned = 0.0;
    let has_circled = steady_chase(frames).any(|[before, now]| {
        turned += before.velocity.angle_to(now.velocity);
        turned.abs() > 3.0 * PI
    });
    has_circled.then(|| "Orbits the target".into())
}
