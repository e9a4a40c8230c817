use crate::play::*;

fn shot_from_the_left() -> Setup {
    on_floor().launcher([-200.0, -16.0], 0.0)
}

#[test]
fn the_push_carries_power_squared_over_twice_the_resistance() {
    let run = shot_from_the_left().wait(100).play();
    assert_eq!((run.when("missile_hit"), run.when("knockback_end"), run[38].x), (vec![38], vec![58], 0.0));
    near(run.end().x, 100.0);
    near(shot_from_the_left().tune("missile_resistance", 3600).wait(100).play().end().x, 50.0);
    near(
        shot_from_the_left().tune("missile_resistance", 1700).with("tick_rate", 10).wait(20).play().end().x,
        1800.0 / 17.0,
    );
}

#[test]
fn a_thin_wall_stops_any_push() {
    let run =
        shot_from_the_left().tune("missile_power", 30_000).solid([20.0, -100.0, 1.0, 100.0]).wait(100).play();
    assert_eq!((run.furthest(), run.end().vx, run.when("knockback_end")), (12.0, 0.0, vec![39]));
}

#[test]
fn a_hit_from_below_lands_once() {
    let platform = open_air().rect("one_way", [-50.0, 0.0, 100.0, 8.0]);
    let run = platform.tune("missile_resistance", 300).launcher([0.0, 100.0], -90.0).wait(300).play();
    let [landed] = run.when("land")[..] else { panic!("{:?}", run.when("land")) };
    assert!(run.highest() < -80.0 && run[landed..].iter().all(|tick| tick.grounded));
}

#[test]
fn running_adds_to_the_push_and_a_fall_cap_does_not_erase_it() {
    near(shot_from_the_left().wait(38).hold(30, "left").play().end().x, 100.0 - 120.0);
    let run = open_air().tune("max_fall_speed", 10).launcher([0.0, -33.0], 90.0).wait(2).play();
    near(run.end().vy, 10.0 + 570.0);
}

#[test]
fn a_new_hit_replaces_the_push() {
    let launchers = json!([{ "at": [-10, -16] }, { "at": [85, -16], "heading": 180, "delay": 10.0 / 60.0 }]);
    let run = on_floor().level("launchers", launchers).wait(60).play();
    assert_eq!(run.when("missile_hit"), [1, 11]);
    near(run.end().x, 75.0 - 100.0);
}

#[test]
fn a_dummy_is_pushed_weightlessly_until_a_wall_stops_it() {
    let setup = on_floor()
        .level("dummies", json!([{ "at": [0, -200], "radius": 10 }]))
        .level("launchers", json!([{ "at": [-100, -200], "target": 0 }]));
    let run = setup.clone().wait(60).play();
    assert!(run.end().dummies[0].position().abs_diff_eq([100.0, -200.0].into(), 1e-6));
    assert_eq!((&run[18].events[0]["dummy"], run.end().x), (&json!(0), 0.0));
    assert_eq!(setup.solid([50.0, -300.0, 1.0, 200.0]).wait(60).play().end().dummies[0].position().x, 40.0);
}

#[test]
fn a_hit_can_take_away_the_controls() {
    let run = shot_from_the_left().tune("hit_stun", 0.5).wait(38).hold(40, "left").play();
    near(run[68].x, 100.0);
    near(run[78].x, 60.0);
}

#[test]
fn running_adds_to_a_slanting_push_even_on_the_tick_of_a_landing() {
    // It lands early in the first tick, which is then split where it reaches run speed.
    let distance = |stick: f64, push: f64| {
        let mut world = on_floor().spawn(0.0, -1.0).tune("air_acceleration_time", 0.005).world();
        world.input(hangtime_core::Input { stick, ..Default::default() });
        world.push(0, [push, push].into()).unwrap();
        (0..60).for_each(|_| world.step());
        world.player().position().x
    };
    near(distance(1.0, 600.0), distance(1.0, 0.0) + distance(0.0, 600.0));
}
