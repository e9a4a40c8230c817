//! The timeline carries the level state: through rewinding, retuning, trails and the ghost.

use hangtime_analysis::timeline::{Pose, Reacted, Session, Stretch, Track, trace_csv};
use hangtime_core::{Buttons, DVec2, Scene, Tuning};

const KEY_AND_DOOR: &str = r#"
    {"kind": "pickup", "rect": [100, -16, 8, 16], "item": "key"},
    {"kind": "door", "rect": [200, -400, 16, 400], "needs": {"key": 1}}"#;

/// A floor with these blocks on it, and a run of 4 px a tick to the right.
fn scene(blocks: &str, inputs: &str) -> Scene {
    let floor = r#"{"kind": "solid", "rect": [-5000, 0, 10000, 16]}"#;
    let level = format!(r#"{{"spawn": [0, 0], "blocks": [{floor}, {blocks}]}}"#);
    Scene::from_json(&format!(
        r#"{{"version": 2, "preset": "plain", "level": {level}, "inputs": [{inputs}]}}"#
    ))
    .unwrap()
}

fn running_right(blocks: &str, ticks: u32) -> Session {
    let mut session =
        Session::new(&scene(blocks, &format!(r#"{{"ticks": {ticks}, "hold": ["right"]}}"#))).unwrap();
    settle(&mut session);
    session
}

fn settle(session: &mut Session) {
    while session.work(100) {}
}

fn tuned(session: &Session, change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = *session.design().tuning();
    change(&mut tuning);
    tuning
}

fn poses(session: &mut Session, track: Track) -> Vec<Pose> {
    settle(session);
    session.trail(track).unwrap().poses.clone()
}

fn reactions(session: &mut Session) -> Vec<(u32, Reacted)> {
    settle(session);
    let marks = session.marks().into_iter().filter(|mark| !mark.reacted.is_empty());
    marks.map(|mark| (mark.tick, mark.reacted)).collect()
}

#[test]
fn rewinding_puts_a_key_back_and_shuts_its_door() {
    let mut session = running_right(KEY_AND_DOOR, 200);
    for (tick, has_key) in [(200, true), (23, false), (24, true), (0, false), (130, true)] {
        session.seek(tick);
        settle(&mut session);
        let state = session.world().level_state();
        assert_eq!((state.count("key") == 1, state.is_enabled(2)), (has_key, !has_key), "tick {tick}");
    }
}

#[test]
fn marks_move_with_a_retuned_run() {
    let mut session = running_right(KEY_AND_DOOR, 100);
    assert_eq!(reactions(&mut session), [(24, Reacted::PICKUP | Reacted::DOOR)]);
    session.tune(&tuned(&session, |tuning| tuning.run_speed = 120.0)).unwrap();
    assert_eq!(reactions(&mut session), [(47, Reacted::PICKUP | Reacted::DOOR)]);
}

#[test]
fn every_stretch_starts_from_the_state_that_the_run_had() {
    // The key is taken long before the last four seconds, in which a jump goes through the door.
    let inputs = r#"{"ticks": 40, "hold": ["right"]}, {"ticks": 400, "hold": []},
        {"ticks": 60, "hold": ["right", "jump"]}"#;
    for stretch in [Stretch::Recent, Stretch::Jumps, Stretch::All] {
        let mut session = Session::new(&scene(KEY_AND_DOOR, inputs)).unwrap();
        settle(&mut session);
        session.set_stretch(stretch);
        session.pin(Some(tuned(&session, |tuning| tuning.gravity = 2400.0))).unwrap();
        session.tune(&tuned(&session, |tuning| tuning.gravity = 1500.0)).unwrap();
        for track in [Track::Recorded, Track::Retuned, Track::Pinned] {
            assert!(poses(&mut session, track).last().unwrap().x > 250.0, "{stretch:?} {track:?}");
        }
        assert_eq!(session.world().level_state().count("key"), 1, "{stretch:?}");
    }
}

#[test]
fn a_pinned_tuning_that_misses_the_key_is_stopped_by_the_door() {
    let mut session = running_right(&KEY_AND_DOOR.replace("[100, -16, 8, 16]", "[100, -30, 8, 4]"), 100);
    session.pin(Some(tuned(&session, |tuning| tuning.body_height = 20.0))).unwrap();
    let ends = [Track::Recorded, Track::Pinned].map(|track| poses(&mut session, track).last().unwrap().x);
    assert_eq!(ends, [400.0, 192.0]);

    session.restart();
    session.input(Buttons::RIGHT.into());
    (0..100).for_each(|_| _ = session.tick(&mut Vec::new()));
    assert_eq!(session.ghost().unwrap().player().position(), DVec2::new(192.0, 0.0));
    session.input(Buttons::empty().into());
    (0..60).for_each(|_| _ = session.tick(&mut Vec::new()));
    assert_eq!(session.ghost().unwrap().level_state().count("key"), 1);
}

#[test]
fn a_trail_breaks_at_a_teleport() {
    let mut session =
        running_right(r#"{"kind": "teleport", "rect": [100, -32, 8, 32], "to": [1000, 0]}"#, 60);
    let starts: Vec<_> = poses(&mut session, Track::Recorded)
        .iter()
        .filter(|pose| pose.joined == 0.0)
        .map(|pose| pose.x)
        .collect();
    assert_eq!(starts, [0.0, 1000.0]);
}

#[test]
fn a_trail_has_the_height_of_a_crouch() {
    let mut scene = scene(KEY_AND_DOOR, r#"{"ticks": 2, "hold": ["down"]}, {"ticks": 1, "hold": []}"#);
    scene.tuning.crouch_height = 12.0;
    let poses = poses(&mut Session::new(&scene).unwrap(), Track::Recorded);
    assert_eq!(poses.iter().map(|pose| pose.height).collect::<Vec<_>>(), [32.0, 12.0, 12.0, 32.0]);
}

#[test]
fn a_block_that_has_crumbled_is_no_support_in_the_table() {
    let flush = r#"{"kind": "solid", "rect": [-50, 0, 100, 16], "crumble": {"after": 0.1}}"#;
    let mut scene = scene(flush, r#"{"ticks": 30, "hold": []}"#);
    scene.level.blocks[0] = hangtime_core::Block::rect(hangtime_core::Kind::Solid, [6.0, 0.0, 100.0, 16.0]);
    let csv = trace_csv(&scene).unwrap();
    let supports: Vec<_> = csv.lines().map(|row| row.split(',').nth(7).unwrap()).collect();
    assert_eq!((supports[1], supports[31]), ("0 1", "0"));
    assert!(csv.contains("crumble"));
}
