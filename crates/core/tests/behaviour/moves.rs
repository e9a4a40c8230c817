use crate::play::*;

fn beside_a_wall() -> Setup {
    open_air().solid([8.0, -500.0, 16.0, 1000.0])
}

#[test]
fn pressing_against_a_wall_slows_the_fall() {
    let run = beside_a_wall().tune("wall_slide_speed", 80).hold(30, "right").wait(1).play();
    near(run[30].vy, 80.0);
    near(run[31].vy, 110.0);
}

#[test]
fn a_wall_jump_goes_up_and_away_and_ignores_steering_for_a_while() {
    let setup =
        beside_a_wall().tune("wall_jump_power", 0.5).tune("wall_jump_speed", 300).tune("wall_jump_lock", 0.1);
    let run = setup.clone().hold(7, "right jump").play();
    assert_eq!(run[1].events, [json!({ "type": "jump", "wall": true })]);
    near(run[1].vy, -270.0);
    assert_eq!((run[6].vx, run[7].vx), (-300.0, 240.0));

    let from = |x: f64| {
        setup.clone().tune("wall_jump_reach", 3).spawn(x, 0.0).hold(1, "jump").play().when("jump").len()
    };
    assert_eq!((from(-3.0), from(-3.5)), (1, 0));
}

#[test]
fn the_edge_of_the_level_cannot_be_wall_jumped() {
    let run = open_air()
        .level("bounds", json!([-8, 0, 99, 999]))
        .tune("wall_jump_power", 1)
        .hold(1, "left jump")
        .play();
    assert!(run.when("jump").is_empty());
}

#[test]
fn a_dash_covers_the_same_distance_in_eight_directions() {
    for aim in ["", "left", "up", "down", "left up", "right up", "left down", "right down"] {
        let run = open_air().tune("dash_speed", 600).hold(9, &format!("dash {aim}")).play();
        near(run.end().player.position().length(), 90.0);
        near(run.end().player.velocity().length(), 300.0);
    }
    let mid_tick = open_air().tune("dash_speed", 600).with("tick_rate", 10).hold(2, "dash").play();
    near(mid_tick.end().x, 90.0);
}

#[test]
fn dashes_wait_for_the_cooldown_and_for_a_landing() {
    let mash = |setup: Setup| {
        (0..15)
            .fold(setup.tune("dash_speed", 600), |setup, _| setup.hold(1, "dash").wait(1))
            .play()
            .when("dash")
    };
    assert_eq!((mash(on_floor()), mash(open_air())), (vec![1, 13, 25], vec![1]));
}

fn ladder() -> Setup {
    let rungs = (1..=6).map(|i| [-8.0, f64::from(i) * -16.0, 16.0, 16.0]);
    rungs.fold(on_floor(), |setup, rung| setup.rect("ladder", rung)).tune("climb_speed", 100)
}

#[test]
fn a_ladder_is_climbed_held_stood_on_and_descended() {
    let run = ladder().hold(30, "up").wait(30).hold(60, "up").hold(90, "down").play();
    near(run[30].y, -50.0);
    near(run[60].y, -50.0);
    assert_eq!((run.highest(), run[120].y, run[120].grounded), (-96.0, -96.0, true));
    assert_eq!((run.end().y, run.end().player.is_climbing(), run.when("jump")), (0.0, false, vec![]));
}

#[test]
fn a_ladder_passes_through_a_one_way_both_ways() {
    let run = ladder().rect("one_way", [-50.0, -48.0, 100.0, 4.0]).hold(60, "up").hold(70, "down").play();
    assert_eq!((run[60].y, run.end().y), (-96.0, 0.0));
}

#[test]
fn a_jump_leaves_a_ladder_and_falls_past_its_rungs() {
    let run = ladder().tune("jump_power", 200).hold(30, "up").hold(60, "jump").play();
    assert_eq!((run.when("jump"), run.end().y), (vec![31], 0.0));
}

#[test]
fn without_a_climb_speed_a_ladder_is_scenery() {
    assert_eq!(ladder().tune("climb_speed", 0).hold(60, "up jump").play().end().y, 0.0);
}

#[test]
fn a_spring_launches_from_above_and_from_the_side() {
    let spring = on_floor().block(json!({ "kind": "spring", "rect": [20, -8, 16, 8], "power": 900 }));
    near(spring.clone().spawn(28.0, -50.0).wait(60).play().highest(), -233.0);
    let run = spring.hold(60, "right").play();
    near(run.highest(), -225.0);
    assert_eq!(run.when("spring").len(), 1);
}

#[test]
fn a_thin_hazard_or_goal_is_met_at_any_speed() {
    let dash_at = |kind| {
        on_floor()
            .tune("run_speed", 60_000)
            .rect(kind, [100.0, -50.0, 0.5, 50.0])
            .hold(1, "right")
            .hold(1, "left")
            .wait(1)
            .play()
    };
    let run = dash_at("hazard");
    assert_eq!((run.when("hazard"), run[1].x, run.when("respawn"), run[2].x), (vec![1], 92.0, vec![2], 0.0));
    let run = dash_at("goal");
    assert_eq!(run.when("goal"), [1]);
    near(run[1].x, 1000.0);
}

#[test]
fn touching_a_hazard_is_safe() {
    assert!(
        on_floor().rect("hazard", [-50.0, 0.0, 100.0, 8.0]).hold(60, "jump").play().when("hazard").is_empty()
    );
}
