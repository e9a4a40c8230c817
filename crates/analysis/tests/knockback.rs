//! With `plain`, the body is 16 px wide and 28 tall, and a hit starts at 600 px/s and loses 1800 px/s².
//! So a level hit slides it 600² / (2 × 1800) = 100 px, and it falls once its middle is 8 px past an edge.

use hangtime_analysis::knockback::{DeadlyGround, Playthrough, disarmed};
use hangtime_analysis::reach::{Scope, Search};
use hangtime_core::{Buttons, Scene, Span, Stage};
use serde_json::{Value, json};

/// A floor from x = -300 to 300, over a pit.
fn stage(tuning: Value, launchers: Value, more: &[Value]) -> Stage {
    let blocks = [&[json!({ "kind": "solid", "rect": [-300, 0, 600, 16] })], more].concat();
    let level = json!({ "spawn": [0, 0], "bounds": [-900, -600, 1800, 900], "blocks": blocks, "launchers": launchers });
    let scene = json!({ "version": 2, "preset": "plain", "tuning": tuning, "level": level });
    Stage::new(&Scene::from_json(&scene.to_string()).unwrap()).unwrap()
}

/// It is level with the middle of the body.
fn from_the_left() -> Value {
    json!([{ "at": [-500, -14] }])
}

#[track_caller]
fn assert_deadly(stage: &Stage, expected: &[[f64; 2]]) {
    let surfaces = Search::new(stage.clone(), Scope::Level).finish().surfaces();
    let mut ground = DeadlyGround::new(stage, &surfaces).unwrap();
    while ground.advance().unwrap() {}
    let found: Vec<_> = ground.stretches().iter().map(|stretch| stretch.ends.map(|end| end.x)).collect();
    let are_near = found.concat().iter().zip(expected.concat()).all(|(a, b)| (a - b).abs() < 0.5);
    assert!(found.len() == expected.len() && are_near, "{found:?} is not {expected:?}");
}

#[test]
fn ground_is_deadly_within_a_slide_of_the_edge_that_faces_away() {
    assert_deadly(&stage(json!({}), from_the_left(), &[]), &[[208.0, 300.0]]);
    let both = json!([{ "at": [-500, -14] }, { "at": [500, -14] }]);
    assert_deadly(&stage(json!({}), both, &[]), &[[-300.0, -208.0], [208.0, 300.0]]);
}

#[test]
fn more_resistance_shortens_the_stretch_until_there_is_none() {
    let resisting = |resistance| stage(json!({ "missile_resistance": resistance }), from_the_left(), &[]);
    assert_deadly(&resisting(900), &[[108.0, 300.0]]);
    assert_deadly(&resisting(6000), &[[278.0, 300.0]]);
    assert_deadly(&resisting(36000), &[]);
}

#[test]
fn a_hazard_kills_as_a_pit_does() {
    let spikes = json!({ "kind": "hazard", "rect": [300, -40, 16, 40] });
    let stage = stage(json!({}), from_the_left(), &[spikes]);
    // The body touches it from x = 292, where nobody stands.
    assert_deadly(&stage, &[[192.0, 292.0]]);
}

#[test]
fn a_wall_behind_the_player_or_a_floor_below_saves_it() {
    for block in [[300, -500, 16, 516], [300, 200, 600, 16]] {
        assert_deadly(&stage(json!({}), from_the_left(), &[json!({ "kind": "solid", "rect": block })]), &[]);
    }
}

#[test]
fn only_a_missile_that_gets_to_the_player_counts() {
    let cover = json!({ "kind": "solid", "rect": [-450, -500, 16, 600] });
    assert_deadly(&stage(json!({}), from_the_left(), &[cover]), &[]);
    // In 2.5 s it flies to x = 250, where its radius of 4 px touches a body at 262.
    assert_deadly(&stage(json!({ "missile_lifetime": 2.5 }), from_the_left(), &[]), &[[208.0, 262.0]]);
}

#[test]
fn a_door_is_no_cover_as_it_may_be_open() {
    let door = json!({ "kind": "door", "rect": [-450, -500, 16, 600], "needs": { "key": 1 } });
    assert_deadly(&stage(json!({}), from_the_left(), &[door]), &[[208.0, 300.0]]);
}

#[test]
fn ground_that_is_not_reached_is_not_marked() {
    let shelf = json!({ "kind": "solid", "rect": [-100, -400, 50, 16] });
    assert_deadly(&stage(json!({}), from_the_left(), &[shelf]), &[[208.0, 300.0]]);
}

#[test]
fn a_route_wins_under_fire_only_if_the_push_is_resisted() {
    let goal = [json!({ "kind": "goal", "rect": [280, -28, 16, 28] })];
    let ahead = json!([{ "at": [200, -14] }]);
    let run = [Span::hold(80, Buttons::RIGHT)];
    let resisting = |resistance| stage(json!({ "missile_resistance": resistance }), ahead.clone(), &goal);
    let calm = Playthrough::of(&disarmed(&resisting(100)).unwrap(), &run);
    assert_eq!(calm, Playthrough { goal: Some(1), death: None, first_hit: None });

    // They close the 188 px between them at 9 px a tick.
    let firm = Playthrough::of(&resisting(36000), &run);
    assert_eq!(firm, Playthrough { goal: Some(1), death: None, first_hit: Some(21) });
    let thrown = Playthrough::of(&resisting(1), &[Span::hold(300, Buttons::RIGHT)]);
    assert!(thrown.goal.is_none() && thrown.death.is_some(), "{thrown:?}");
}
