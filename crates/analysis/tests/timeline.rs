//! Whatever is done in a session, its saved scene replays to the states that were shown.

use fastrand::Rng;
use hangtime_analysis::timeline::{Pose, Session, Stretch, Track, trace_csv};
use hangtime_core::{
    Block, Buttons, DVec2, Happened, Kind, Launcher, Level, Preset, Replay, Scene, Shot, Span, TuningPatch,
    World,
};

fn scene(inputs: &[(u32, Buttons)]) -> Scene {
    let blocks = vec![Block::rect(Kind::Solid, [-5000.0, 0.0, 10_000.0, 16.0])];
    let inputs = inputs.iter().map(|&(ticks, buttons)| Span::hold(ticks, buttons)).collect();
    Scene { inputs, ..Scene::new(Preset::Plain, Level { blocks, ..Level::default() }) }
}

fn patch(text: &str) -> TuningPatch {
    TuningPatch::from_json(text).unwrap()
}

fn replayed(scene: &Scene, tick: u64) -> World {
    let scene = Scene::from_json(&scene.to_json()).unwrap();
    let (mut world, mut replay) = (World::new(&scene).unwrap(), Replay::default());
    while world.tick() < tick && replay.feed(&scene, &mut world).unwrap() {
        world.step();
    }
    replay.apply_changes(&scene, &mut world).unwrap();
    world
}

fn highest(session: &mut Session, track: Track) -> f32 {
    while !session.advance_trails(50) {}
    session.trail(track).unwrap().poses.iter().map(|pose| pose.y).fold(0.0, f32::min)
}

const NONE: Buttons = Buttons::empty();

#[test]
fn the_saved_scene_replays_to_what_is_shown() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut opened = scene(&[]);
        opened.tuning = Preset::Default.tuning();
        opened.level.launchers =
            vec![Launcher { at: DVec2::new(200.0, -90.0), every: Some(0.7), ..Launcher::default() }];
        let (mut session, events) = (Session::new(opened).unwrap(), &mut Vec::new());
        for _ in 0..60 {
            match random.u8(..9) {
                0 => session
                    .tune(patch(&format!(
                        "{{\"gravity\":{},\"body_width\":{}}}",
                        random.u32(500..3000),
                        random.u32(8..60)
                    )))
                    .unwrap(),
                1 => {
                    let mut level = session.design().level().clone();
                    level
                        .blocks
                        .push(Block::rect(Kind::Solid, [random.f64() * 400.0 - 200.0, -40.0, 30.0, 30.0]));
                    level.spawn.x += 5.0;
                    session.edit(level).unwrap();
                }
                2 => session.fire(Shot { at: DVec2::new(-50.0, -99.0), ..Shot::default() }).unwrap(),
                3 => session.seek(random.u64(..=session.recording().end()), events),
                4 => session.seek(session.cursor() + 1, events),
                5 => session.set_stretch(if random.bool() { Stretch::All } else { Stretch::Recent }),
                _ => {
                    for _ in 0..random.u32(..150) {
                        if random.u8(..8) == 0 {
                            session.input(NONE.into());
                            session.input(Buttons::from_bits_retain(random.u8(..32)).into());
                        }
                        session.step(events);
                    }
                }
            }
            while !session.advance_trails(100) {}
            let saved = session.scene();
            assert_eq!(
                replayed(&saved, session.cursor()).state_hash(),
                session.world().state_hash(),
                "seed {seed}"
            );
            assert_eq!((&saved.tuning, &saved.level), (session.design().tuning(), session.design().level()));
        }
        let reopened = Session::new(session.scene()).unwrap();
        assert_eq!(reopened.scene(), session.scene());
    }
}

#[test]
fn retuning_redraws_the_trail_and_keeps_the_recorded_one() {
    let mut session = Session::new(scene(&[(10, NONE), (60, Buttons::JUMP)])).unwrap();
    assert!(session.trail(Track::Retuned).is_none());
    session.tune(patch(r#"{"gravity":900}"#)).unwrap();
    assert_eq!(
        (highest(&mut session, Track::Recorded), highest(&mut session, Track::Retuned)),
        (-100.0, -200.0)
    );
    // The jump outlasts the inputs, and is drawn to its landing.
    let last = session.trail(Track::Retuned).unwrap().poses.last().unwrap();
    assert_eq!([last.tick, last.x, last.y], [90.0, 0.0, 0.0]);
    session.tune(patch(r#"{"gravity":1800}"#)).unwrap();
    assert!(session.trail(Track::Retuned).is_none());
}

#[test]
fn each_jump_starts_from_its_recorded_take_off() {
    let run =
        [(45, Buttons::RIGHT | Buttons::JUMP), (5, Buttons::RIGHT), (45, Buttons::RIGHT | Buttons::JUMP)];
    let mut session = Session::new(scene(&run)).unwrap();
    session.set_stretch(Stretch::Jumps);
    session.tune(patch(r#"{"gravity":900}"#)).unwrap();
    assert_eq!(highest(&mut session, Track::Retuned), -200.0);
    let poses = &session.trail(Track::Retuned).unwrap().poses;
    let with =
        |holds: fn(&&Pose) -> bool| poses.iter().filter(holds).map(|pose| pose.x.round()).collect::<Vec<_>>();
    assert_eq!(
        (
            with(|pose| pose.joined == 0.0),
            with(|pose| Happened::from_bits_retain(pose.happened as _).contains(Happened::LAND))
        ),
        (vec![0.0, 200.0], vec![320.0, 520.0])
    );
}

#[test]
fn the_last_few_seconds_reach_back_past_an_idle_wait() {
    let mut session =
        Session::new(scene(&[(600, Buttons::RIGHT), (60, Buttons::JUMP), (600, NONE)])).unwrap();
    assert_eq!(highest(&mut session, Track::Recorded), -100.0);
    assert_eq!(session.trail(Track::Recorded).unwrap().poses[0].tick, 420.0);
}

#[test]
fn rewinding_never_takes_back_the_design() {
    let (mut session, events) = (Session::new(scene(&[(100, Buttons::RIGHT)])).unwrap(), &mut Vec::new());
    session.resume();
    session.tune(patch(r#"{"run_speed":60}"#)).unwrap();
    session.seek(50, events);
    assert_eq!(session.world().player().velocity().x, 240.0);
    session.input(Buttons::RIGHT.into());
    session.step(events);
    assert_eq!((session.recording().end(), session.world().player().velocity().x), (51, 60.0));
}

#[test]
fn a_refused_change_leaves_the_session_as_it_was() {
    let mut session = Session::new(scene(&[(5, NONE)])).unwrap();
    session.resume();
    let before = session.scene();
    assert!(session.tune(patch(r#"{"gravity":-1}"#)).is_err());
    session.tune(patch(r#"{"gravity":1800}"#)).unwrap();
    session.step(&mut Vec::new());
    assert_eq!(session.scene().tuning, before.tuning);
}

#[test]
fn the_ghost_follows_the_same_input_with_the_pinned_tuning() {
    let mut session = Session::new(scene(&[])).unwrap();
    session.pin(Some(*session.design().tuning())).unwrap();
    session.tune(patch(r#"{"run_speed":120}"#)).unwrap();
    let mut play = |ticks, buttons: Buttons| {
        session.input(buttons.into());
        (0..ticks).for_each(|_| session.step(&mut Vec::new()));
        [session.world(), session.ghost().unwrap()].map(|world| world.player().position().x.round())
    };
    assert_eq!(play(60, Buttons::RIGHT), [120.0, 240.0]);
    assert_eq!(play(60, NONE), [120.0, 120.0]);
}

#[test]
fn the_csv_has_a_row_for_each_tick() {
    let csv = trace_csv(&scene(&[(2, Buttons::RIGHT | Buttons::JUMP)])).unwrap();
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows.len(), 4);
    assert!(trace_csv(&scene(&[(1_000_001, NONE)])).is_err());
    assert_eq!(rows[2], "1,0.016666666666666666,4,-9.75,240,-570,0,,right jump,jump contact_end,0");
}

#[test]
fn a_rehearsal_has_no_missiles_until_play_resumes() {
    let mut armed = scene(&[]);
    armed.level.launchers.push(Launcher {
        at: DVec2::new(900.0, -16.0),
        every: Some(0.1),
        ..Launcher::default()
    });
    let mut session = Session::new(armed.clone()).unwrap();
    session.rehearse(vec![Span::hold(30, Buttons::RIGHT)]).unwrap();
    session.seek(30, &mut Vec::new());
    assert!(session.world().missiles().is_empty() && session.trail(Track::Retuned).is_none());
    assert_eq!(session.scene().level, armed.level);

    (0..30).for_each(|_| session.step(&mut Vec::new()));
    assert!(!session.world().missiles().is_empty());
    assert_eq!(replayed(&session.scene(), 60).missiles(), session.world().missiles());
}

#[test]
fn a_scene_opens_with_its_own_design_whatever_its_run_changes() {
    let mut opened = scene(&[]);
    opened.level.launchers = vec![Launcher { at: DVec2::new(200.0, -90.0), ..Launcher::default() }];
    let mut session = Session::new(opened.clone()).unwrap();
    session.rehearse(vec![Span::hold(30, Buttons::RIGHT)]).unwrap();
    let reopened = Session::new(session.scene()).unwrap();
    assert_eq!(reopened.design().level(), &opened.level);
    assert!(reopened.world().missiles().is_empty() && reopened.trail(Track::Retuned).is_none());
}

#[test]
fn the_marks_follow_a_retuning() {
    let mut session = Session::new(scene(&[(100, Buttons::JUMP)])).unwrap();
    session.tune(patch(r#"{"gravity":900}"#)).unwrap();
    while !session.advance_trails(100) {}
    let marks: Vec<_> = session.marks().iter().map(|mark| (mark.tick, mark.happened)).collect();
    assert_eq!(marks, [(1, Happened::JUMP), (80, Happened::LAND)]);
}

#[test]
fn a_long_run_opens_at_once_and_is_loaded_in_slices() {
    let opened = scene(&[(1_500_000, NONE), (20, Buttons::JUMP)]);
    let mut session = Session::new(opened.clone()).unwrap();
    assert!(session.recording().end() < 1_500_000);
    assert_eq!(session.scene(), opened);
    while !session.advance_trails(100_000) {}
    assert_eq!((session.cursor(), session.world().player().position().y.round()), (1_500_020, -100.0));
}
