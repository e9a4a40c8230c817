//! Prints, as JSON, what the checks in real engines need: exports, inputs, and the core's path for them.
//!
//! Usage: `cargo run -p hangtime-formats --example engine_trials -- RANDOM_TUNINGS [SEED]`

use fastrand::Rng;
use hangtime_core::{Block, Buttons, DVec2, Input, Kind, Level, Param, Preset, Scene, Stage, Tuning, Unit};
use hangtime_formats::export::{Box2dWorld, Engine, export};
use serde_json::{Value, json};

const TICKS: usize = 600;

/// What the player does on one tick, and the direction of a hit just before it.
#[derive(Clone, Copy, Default)]
struct Tick {
    input: Input,
    hit: Option<DVec2>,
}

fn main() {
    let mut arguments = std::env::args().skip(1).map(|word| word.parse::<u64>().expect("a whole number"));
    let (count, seed) = (arguments.next().unwrap_or(0), arguments.next().unwrap_or(1));
    let mut rng = Rng::with_seed(seed);
    let mut trials = Vec::new();
    for preset in Preset::ALL {
        let scene = on_floor(preset.label(), preset.tuning());
        trials.push(trial(&scene, &random_play(&mut rng), &mut rng));
    }
    for (scene, play) in [hopping(), in_a_room(60.0), in_a_room(240.0), off_a_ledge(6), off_a_ledge(7)] {
        trials.push(trial(&scene, &play, &mut rng));
    }
    for number in 1..=count {
        let mut scene = on_floor(&format!("Random {number}"), random_tuning(&mut rng));
        scene.tick_rate = rng.choice([30.0, 50.0, 60.0, 60.0, 120.0]).unwrap();
        trials.push(trial(&scene, &random_play(&mut rng), &mut rng));
    }
    println!("{}", json!(trials));
}

fn on_floor(name: &str, mut tuning: Tuning) -> Scene {
    // The scripts leave it to the engine.
    tuning.stick_dead_zone = 0.0;
    let blocks = vec![Block::rect(Kind::Solid, [-50_000.0, 0.0, 100_000.0, 400.0])];
    Scene {
        name: Some(name.into()),
        tuning,
        ..Scene::new(Preset::Plain, Level { blocks, ..Level::default() })
    }
}

fn holding(ticks: usize, held: Buttons, stick: f64) -> Vec<Tick> {
    vec![Tick { input: Input { held, stick, ..Input::default() }, hit: None }; ticks]
}

/// Each jump ends exactly on a tick, with the feet only just on the floor, and the next starts at once.
fn hopping() -> (Scene, Vec<Tick>) {
    let hop = [holding(39, Buttons::JUMP, 1.0), holding(1, Buttons::empty(), 1.0)].concat();
    (on_floor("Hopping", Tuning::PLAIN), hop.repeat(8))
}

/// Jumps into a ceiling, runs into a wall, jumps beside it, runs away, and is knocked back against it.
fn in_a_room(tick_rate: f64) -> (Scene, Vec<Tick>) {
    let mut scene = on_floor(&format!("In a room at {tick_rate} ticks"), Preset::Default.tuning());
    scene.tick_rate = tick_rate;
    let holding = |sixtieths, held, stick| holding(sixtieths * tick_rate as usize / 60, held, stick);
    let room = [[100.0, -200.0, 40.0, 200.0], [-400.0, -120.0, 500.0, 40.0]];
    scene.level.blocks.extend(room.map(|rect| Block::rect(Kind::Solid, rect)));
    let spans = [
        (40, Buttons::JUMP, 0.0),
        (40, Buttons::empty(), 1.0),
        (40, Buttons::JUMP, 1.0),
        (12, Buttons::empty(), -1.0),
    ];
    let mut play = spans.map(|(ticks, held, stick)| holding(ticks, held, stick)).concat();
    play.push(Tick { hit: Some(DVec2::X), ..Tick::default() });
    play.extend([holding(12, Buttons::empty(), 0.0), holding(20, Buttons::empty(), -1.0)].concat());
    (scene, play)
}

/// Presses jump this many ticks after leaving a ledge, with 6 ticks of coyote time.
/// It barely falls, because an engine starts a fall on a whole tick and the core does so within one.
fn off_a_ledge(late: usize) -> (Scene, Vec<Tick>) {
    let mut scene = on_floor(&format!("{late} ticks off a ledge"), Tuning::PLAIN);
    (scene.tuning.coyote_time, scene.tuning.fall_gravity) = (0.1, 0.005);
    scene.level.blocks = vec![Block::rect(Kind::Solid, [-100.0, 0.0, 130.0, 40.0])];
    (scene, [holding(9 + late, Buttons::empty(), 1.0), holding(15, Buttons::JUMP, 1.0)].concat())
}

/// Each parameter is as in `plain`, or on its slider and often at an end, so that features come in every mix.
fn random_tuning(rng: &mut Rng) -> Tuning {
    let mut tuning = Tuning::PLAIN;
    for param in Param::all() {
        let [low, high] = param.description().slider;
        let value = (low + (1.2 * rng.f64() - 0.1) * (high - low)).clamp(low, high);
        let whole = matches!(param.unit(), Unit::Count | Unit::Choice);
        if rng.u8(..3) > 0 {
            tuning.set(param, if whole { value.round() } else { value }).unwrap();
        }
    }
    tuning
}

/// A full jump from standing, then buttons and a stick that change at random, with a hit now and then.
fn random_play(rng: &mut Rng) -> Vec<Tick> {
    let mut input = Input::from(Buttons::JUMP);
    let mut play = holding(70, input.held, 0.0);
    while play.len() < TICKS {
        for (button, odds) in [(Buttons::JUMP, 12), (Buttons::RUN, 50), (Buttons::DOWN, 50)] {
            input.held.set(button, input.held.contains(button) ^ (rng.u8(..odds) == 0));
        }
        if rng.u8(..25) == 0 {
            input.stick = rng.choice([-1.0, -0.5, 0.0, 0.25, 1.0, 1.0]).unwrap();
        }
        let hit = (rng.u8(..120) == 0).then(|| DVec2::from_angle(rng.f64() * std::f64::consts::TAU));
        play.push(Tick { input, hit });
    }
    play
}

fn trial(scene: &Scene, play: &[Tick], rng: &mut Rng) -> Value {
    let tuning = &scene.tuning;
    let text = |engine, world| export(scene, engine, &world).unwrap().text;
    let world = Box2dWorld {
        step: rng.choice([None, Some(0.02), Some(1.0 / 30.0)]).unwrap(),
        sub_steps: rng.choice([1, 1, 4]).unwrap(),
        pixels_per_metre: rng.choice([64.0, 80.0, 100.0]).unwrap(),
        world_gravity: rng.choice([9.81, 10.0]).unwrap(),
    };
    let ticks = play.iter().zip(path(scene, play)).map(|(Tick { input, hit }, feet)| {
        let [jump, down, run] =
            [Buttons::JUMP, Buttons::DOWN, Buttons::RUN].map(|button| input.held.contains(button));
        json!({ "steer": input.stick, "jump": jump, "down": down, "run": run, "hit": hit, "feet": feet })
    });
    json!({
        "name": scene.name,
        "tick_rate": scene.tick_rate,
        "body": [tuning.body_width, tuning.body_height],
        "blocks": scene.level.blocks,
        "ticks": ticks.collect::<Vec<_>>(),
        "jump_height": jump_height(tuning),
        "knockback_distance": tuning.missile_power * tuning.missile_power / (2.0 * tuning.missile_resistance),
        "phaser": text(Engine::Phaser, world),
        "godot3": text(Engine::Godot3, world),
        "godot4": text(Engine::Godot4, world),
        "box2d": text(Engine::Box2d, world),
    })
}

/// Where the feet are after each tick.
fn path(scene: &Scene, play: &[Tick]) -> Vec<DVec2> {
    let stage = Stage::new(scene).unwrap();
    let mut character = stage.spawn(0);
    let step = |(tick, Tick { input, hit }): (u64, &Tick)| {
        if let Some(direction) = hit {
            stage.push(&mut character, *direction * scene.tuning.missile_power);
        }
        stage.step(&mut character, *input, tick);
        character.position()
    };
    (0..).zip(play).map(step).collect()
}

/// The top of a standing jump, at a tick rate that is fine enough to catch it, if it comes within a minute.
fn jump_height(tuning: &Tuning) -> Option<f64> {
    let mut scene = on_floor("", *tuning);
    (scene.tick_rate, scene.tuning.max_jumps) = (1000.0, 1);
    let stage = Stage::new(&scene).unwrap();
    let mut character = stage.spawn(0);
    (0..60_000).find_map(|tick| {
        stage.step(&mut character, Buttons::JUMP.into(), tick);
        (character.velocity().y >= 0.0).then(|| -character.position().y)
    })
}
