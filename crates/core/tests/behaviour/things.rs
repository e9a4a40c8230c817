use crate::play::*;

fn thing(kind: &str, left: f64, more: serde_json::Value) -> serde_json::Value {
    let mut block = json!({ "kind": kind, "rect": [left, -32, 16, 32] });
    block.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    block
}

#[test]
fn a_pickup_is_collected_once_at_any_speed_and_kept_through_a_death() {
    for (speed, ticks) in [(240, 200), (60_000, 4)] {
        let level =
            on_floor().block(thing("pickup", 50.0, json!({}))).block(thing("hazard", 100.0, json!({})));
        let run = level
            .block(thing("pickup", 130.0, json!({})))
            .tune("run_speed", speed)
            .hold(ticks, "right")
            .play();
        assert!(run.when("hazard").len() > 1);
        assert_eq!((run.ids("pickup"), run.end().level.count("coin")), (vec![1], 1));
    }
}

#[test]
fn a_door_is_solid_until_the_player_has_all_that_it_needs() {
    let key = |left| thing("pickup", left, json!({ "item": "key" }));
    let level = on_floor().block(thing("door", 100.0, json!({ "needs": { "key": 2 } }))).block(key(50.0));
    assert_eq!(level.clone().hold(60, "right").play().end().x, 92.0);
    let run = level.block(key(-50.0)).hold(15, "left").hold(75, "right").play();
    assert_eq!((run.ids("door"), run.when("door")[0]), (vec![1], run.when("pickup")[1]));
    near(run.end().x, 240.0);
}

#[test]
fn a_body_falls_when_the_door_that_it_stands_on_opens() {
    let door = json!({ "kind": "door", "rect": [-50, 0, 100, 8], "needs": { "coin": 1 } });
    let run = open_air().block(door).block(thing("pickup", 10.0, json!({}))).hold(1, "right").wait(30).play();
    assert_eq!((run.when("contact_end"), run[1].grounded), (vec![1], false));
    near(run.end().y, 225.0);
}

#[test]
fn a_goal_counts_only_with_its_items_and_says_which_it_is() {
    let goals = on_floor().block(thing("goal", 50.0, json!({ "needs": { "coin": 1 } })));
    assert_eq!(
        goals.clone().block(thing("goal", 100.0, json!({}))).hold(60, "right").play().ids("goal"),
        [2]
    );
    let run = goals.block(thing("pickup", 150.0, json!({}))).hold(40, "right").hold(40, "left").play();
    assert_eq!((run.ids("goal"), run.when("goal")), (vec![1], vec![62]));
}

#[test]
fn a_checkpoint_is_where_the_player_respawns() {
    let level =
        on_floor().block(thing("checkpoint", 50.0, json!({}))).block(thing("hazard", 100.0, json!({})));
    let run = level.hold(60, "right").play();
    assert_eq!((run.ids("checkpoint"), run[run.when("respawn")[0]].x), (vec![1], 58.0));
}

#[test]
fn a_checkpoint_on_a_path_takes_the_spawn_along() {
    let path = json!({ "path": { "by": [[600, 0]], "speed": 60 } });
    let mut world = on_floor().block(thing("checkpoint", -8.0, path)).world();
    (0..120).for_each(|_| world.step());
    world.respawn(0).unwrap();
    near(world.player().position().x, 120.0);
}

#[test]
fn a_pair_of_teleports_leads_both_ways_without_bouncing() {
    let pair = on_floor().block(thing("teleport", 50.0, json!({ "to": [508, 0] }))).block(thing(
        "teleport",
        500.0,
        json!({ "to": [58, 0] }),
    ));
    let run = pair.hold(11, "right").wait(10).hold(10, "right").hold(7, "left").wait(10).play();
    assert_eq!((run.ids("teleport"), run[11].x, run[11].vx, run.end().x), (vec![1, 2], 508.0, 240.0, 58.0));
}

#[test]
fn a_teleport_acts_before_what_lies_behind_it() {
    let level = on_floor()
        .block(thing("teleport", 50.0, json!({ "to": [-300, 0] })))
        .block(thing("pickup", 90.0, json!({})))
        .block(thing("hazard", 120.0, json!({})));
    let run = level.tune("run_speed", 60_000).hold(1, "right").play();
    assert_eq!((run.end().x, run.end().events.len()), (-300.0, 1));
}

#[test]
fn a_teleport_with_a_button_waits_for_it() {
    let door = |left, to| thing("teleport", left, json!({ "to": [to, 0], "button": "up" }));
    let pair = on_floor().block(door(50.0, 508)).block(door(500.0, 58));
    assert!(pair.clone().hold(60, "right").play().when("teleport").is_empty());
    assert_eq!(
        pair.clone().hold(15, "right").hold(30, "up").wait(1).hold(1, "up").play().when("teleport"),
        [16, 47]
    );
    assert_eq!(pair.hold(30, "right up").play().when("teleport"), [11]);
}

#[test]
fn a_stick_works_a_teleport_that_is_entered_sideways() {
    let pipe =
        |button| on_floor().block(thing("teleport", 50.0, json!({ "to": [508, 0], "button": button })));
    let run = |button| pipe(button).span(json!({ "ticks": 30, "hold": [], "x": 1 })).play().when("teleport");
    assert_eq!([run("right"), run("left")], [vec![11], vec![]]);
}

#[test]
fn a_sensor_tells_of_each_entry_and_exit_at_any_speed() {
    let level = on_floor().block(thing("sensor", 50.0, json!({})));
    let ticks = |run: Run| (run.when("sensor_enter"), run.when("sensor_exit"));
    assert_eq!(ticks(level.clone().hold(60, "right").play()), (vec![11], vec![19]));
    assert_eq!(ticks(level.clone().tune("run_speed", 60_000).hold(2, "right").play()), (vec![1], vec![1]));
    assert_eq!(ticks(level.spawn(58.0, 0.0).wait(9).play()), (vec![1], vec![]));
}

fn crumbling(kind: &str, crumble: serde_json::Value) -> Setup {
    open_air().spawn(0.0, -1.0).block(json!({ "kind": kind, "rect": [-50, 0, 100, 8], "crumble": crumble }))
}

#[test]
fn a_block_gives_way_after_it_is_stood_on_and_may_come_back() {
    for kind in ["solid", "one_way"] {
        let run = crumbling(kind, json!({ "after": 0.4, "back": 2 })).wait(200).play();
        assert_eq!([run.when("land"), run.when("crumble"), run.when("crumble_end")], [[2], [26], [146]]);
        assert_eq!((run.when("contact_end"), run[25].y, run[27].y), (vec![26], 0.0, 0.25));
        assert!(crumbling(kind, json!({ "after": 0.4 })).wait(900).play().when("crumble_end").is_empty());
    }
}

#[test]
fn a_solid_does_not_come_back_around_a_body() {
    let run = crumbling("solid", json!({ "after": 0, "back": 0.1 })).solid([-500.0, 20.0, 1000.0, 8.0]);
    let run = run.wait(60).hold(30, "right").play();
    assert_eq!((run.when("crumble_end"), run.end().y), (vec![75], 20.0));
}

#[test]
fn ice_multiplies_the_ground_rates() {
    let on = |grip: f64| {
        let ice = open_air().block(json!({ "kind": "solid", "rect": [-500, 0, 5000, 8], "grip": grip }));
        ice.tune("acceleration_time", 0.1).tune("braking_time", 0.1).hold(30, "right").wait(15).play()
    };
    near(on(0.2)[15].vx, 120.0);
    near(on(0.2).end().vx, 120.0);
    assert_eq!(on(0.0).end().x, 0.0);
}

#[test]
fn a_belt_carries_a_body_and_a_jump_can_inherit_that() {
    let belt = open_air().block(json!({ "kind": "solid", "rect": [-500, 0, 5000, 8], "belt": 60 }));
    near(belt.clone().wait(60).play().end().x, 60.0);
    near(belt.clone().hold(60, "left").play().end().x, -180.0);
    near(belt.clone().hold(20, "jump").play().end().x, 0.0);
    near(belt.tune("inherit_sideways", 1).hold(20, "jump").play().end().x, 20.0);
}

#[test]
fn a_path_can_loop_and_be_timed() {
    let offsets = |path| {
        let world = open_air().block(json!({ "kind": "solid", "rect": [0, 0, 8, 8], "path": path })).world();
        [60, 120, 180, 240, 300].map(|tick| world.stage().at(tick).offset(0).round().to_array())
    };
    let square = json!({ "by": [[60, 0], [60, 60], [0, 60]], "speed": 60, "loop": true });
    assert_eq!(offsets(square), [[60.0, 0.0], [60.0, 60.0], [0.0, 60.0], [0.0, 0.0], [60.0, 0.0]]);
    let pausing = json!({ "by": [[90, 0], [90, 0]], "speed": 0, "seconds": [2, 0.5] });
    assert_eq!(offsets(pausing).map(|[x, _]| x), [45.0, 90.0, 90.0, 45.0, 0.0]);
}

#[test]
fn an_edit_keeps_what_was_collected() {
    let level = on_floor().block(thing("pickup", 20.0, json!({}))).block(thing("pickup", 200.0, json!({})));
    let insert =
        json!({ "at": 1, "remove": 0, "insert": [thing("door", 100.0, json!({ "needs": { "coin": 1 } }))] });
    let run = level
        .with("changes", json!([{ "tick": 10, "edit": { "blocks": insert } }]))
        .hold(10, "right")
        .hold(10, "left");
    let run = run.hold(60, "right").play();
    assert_eq!((run.ids("pickup"), run.end().level.count("coin")), (vec![1, 3], 2));
}

#[test]
fn a_field_that_does_not_suit_its_kind_is_refused() {
    let error = |kind, more| open_air().block(thing(kind, 0.0, more)).error();
    assert_eq!(error("door", json!({})), "level.blocks[0].needs: a door needs at least one item");
    assert_eq!(error("teleport", json!({})), "level.blocks[0].to: a teleport needs one");
    assert_eq!(
        error("hazard", json!({ "belt": 3 })),
        "level.blocks[0].belt: only a solid or a one-way has one"
    );
    assert_eq!(
        error("goal", json!({ "needs": { "key": 0.5 } })),
        "level.blocks[0].needs.key: must be a whole number, 0 or more, not 0.5"
    );
}
