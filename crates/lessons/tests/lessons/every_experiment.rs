//! What holds for all of them: the judges, the dials, playing, and the scene for the playground.

use hangtime_core::{Buttons, DVec2, Replay, Scene, World};
use hangtime_lessons::{Cue, Experiment, Run};

use crate::{broken, initial, lanes};

/// Random values, and then a few seconds of random play from a random frame.
fn played_at_random(experiment: &'static Experiment, rng: &mut fastrand::Rng) -> Run {
    let mut values = experiment.initial();
    for dial in experiment.dials {
        let [least, most] = dial.range;
        let value = [least, most, least + rng.f64() * (most - least)][rng.usize(..6).min(2)];
        values = values.with(dial.label, if dial.whole { value.round() } else { value }).unwrap();
    }
    let mut run = Run::new(experiment, values).unwrap();
    let (mut frame, mut held) = (rng.usize(..=run.last_frame()), Buttons::empty());
    for _ in 0..240 {
        held = if rng.u8(..8) == 0 { Buttons::from_bits_truncate(rng.u8(..)) } else { held };
        let target = (rng.u8(..60) == 0).then(|| DVec2::new(rng.f64(), rng.f64()) * 500.0 - 50.0);
        frame = run.play(frame, Cue { held, target }).unwrap();
    }
    run
}

#[test]
fn no_lane_is_faulted_at_first_and_only_a_usual_one_once_it_is_broken() {
    for Experiment { name, .. } in Experiment::all() {
        assert!(initial(name).lanes().iter().all(|lane| lane.faults.is_empty()), "{name}");
        let run = broken(name);
        assert!(!run.lanes()[0].faults.is_empty(), "{name}");
        assert!(run.lanes().last().unwrap().faults.is_empty(), "{name}");
    }
}

#[test]
fn the_core_shows_no_fault_whatever_the_values_and_the_play() {
    let mut rng = fastrand::Rng::with_seed(8);
    for experiment in Experiment::all() {
        for _ in 0..60 {
            let run = played_at_random(experiment, &mut rng);
            let faults = &run.lanes().last().unwrap().faults;
            assert!(faults.is_empty(), "{} at {:?}: {faults:?}", experiment.name, run.values().numbers());
            let mut frames = run.lanes().iter().flat_map(|lane| &lane.frames);
            assert!(frames.all(|frame| frame.position.is_finite() && frame.velocity.is_finite()));
        }
    }
}

#[test]
fn the_scene_for_the_playground_replays_the_cores_lane() {
    let mut rng = fastrand::Rng::with_seed(5);
    for experiment in Experiment::all() {
        for run in [broken(experiment.name), played_at_random(experiment, &mut rng)] {
            let scene = Scene::from_json(&run.to_scene().to_json()).unwrap();
            assert_eq!(scene.ticks(), run.last_frame() as u64);
            let (mut world, mut replay) = (World::new(&scene).unwrap(), Replay::default());
            // The playground does not fire again, so a missile is followed until it ends.
            for frame in &run.lanes().last().unwrap().frames[1..] {
                replay.feed(&scene, &mut world).unwrap();
                world.step();
                let position = match (frame.target, world.missiles().first()) {
                    (None, _) => world.player().position(),
                    (_, Some(missile)) => missile.position(),
                    (_, None) => break,
                };
                assert_eq!(position, frame.position, "{}", experiment.name);
            }
        }
    }
}

#[test]
fn a_dial_redraws_what_the_learner_played() {
    let mut run = initial("two-jumps");
    for frame in 0..3 {
        run.play(frame, Cue { held: Buttons::RIGHT, target: None }).unwrap();
    }
    run.set("Run speed", 60.0).unwrap();
    assert_eq!(lanes(&run).map(|frames| frames.last().unwrap().position.x), [23.0; 2]);
}

#[test]
fn a_value_that_a_dial_does_not_take_is_refused_and_changes_nothing() {
    let mut run = initial("seam");
    for value in [0.0, 9.0, 2.5, f64::NAN] {
        let error = run.set("Blocks", value).unwrap_err();
        assert_eq!(error.to_string(), "Blocks: must be a whole number from 1 to 8");
    }
    assert_eq!(run.values().numbers(), initial("seam").values().numbers());
}

#[test]
fn play_starts_afresh_after_30_seconds() {
    let mut run = initial("pop");
    let frames: Vec<usize> = (0..=1800).map(|frame| run.play(frame, Cue::default()).unwrap()).collect();
    assert_eq!(frames[1799..], [1800, 1]);
}
