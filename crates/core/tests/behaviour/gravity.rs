use crate::play::*;

#[test]
fn a_drop_lies_on_the_parabola_at_any_tick_rate() {
    for rate in [30, 60, 120, 240] {
        let run = on_floor().spawn(0.0, -400.0).with("tick_rate", rate).wait(rate / 2).play();
        near(run.end().y, -175.0);
        near(run.end().vy, 900.0);
    }
}

#[test]
fn the_bottom_edge_shows_the_body_for_a_tick_and_then_respawns_it() {
    let run = open_air().level("bounds", json!([-100, -100, 200, 400])).wait(36).play();
    assert_eq!((run[35].y, run.when("fell")), (300.0, vec![35]));
    assert_eq!((run[36].y, run[36].vy, run.when("respawn")), (0.0, 0.0, vec![36]));
}

#[test]
fn reaching_the_bottom_edge_exactly_counts() {
    let run = open_air().level("bounds", json!([-100, -100, 200, 200])).wait(21).play();
    assert_eq!((run.when("fell"), run.when("respawn")), (vec![20], vec![21]));
}

#[test]
fn a_floor_level_with_the_bottom_edge_holds() {
    let run = on_floor().level("bounds", json!([-100, -100, 200, 100])).hold(100, "jump").play();
    assert!(run.when("fell").is_empty() && run.end().grounded);
}

#[test]
fn the_sides_of_the_bounds_are_walls_and_the_top_is_open() {
    let run = on_floor()
        .level("bounds", json!([-50, -40, 100, 100]))
        .hold(60, "right jump")
        .hold(60, "left")
        .play();
    assert_eq!((run[60].x, run[120].x), (42.0, -42.0));
    near(run.highest(), -100.0);
}

#[test]
fn the_fall_cap_is_reached_part_way_through_a_tick() {
    for rate in [10, 60, 144] {
        let run = open_air().tune("max_fall_speed", 500).with("tick_rate", rate).wait(rate).play();
        near(run.end().y, 500.0 - 500.0 * 500.0 / (2.0 * 1800.0));
    }
}

#[test]
fn fall_gravity_acts_only_on_the_way_down() {
    let run = on_floor().tune("fall_gravity", 4).hold(40, "jump").play();
    near(run.highest(), -100.0);
    assert_eq!(run.when("land"), [30]);
}

#[test]
fn the_apex_hangs_only_while_jump_is_held() {
    let hanging = on_floor().tune("apex_speed", 120).tune("apex_gravity", 0.5);
    near(hanging.clone().hold(60, "jump").play().highest(), -104.0);
    near(hanging.hold(1, "jump").wait(60).play().highest(), -100.0);
}

#[test]
fn fast_fall_raises_gravity_and_the_cap_while_down_is_held() {
    let run = open_air().tune("max_fall_speed", 300).tune("fast_fall", 2).hold(60, "down").wait(1).play();
    near(run[1].vy, 60.0);
    near(run[60].vy, 600.0);
    near(run[61].vy, 300.0);
}
