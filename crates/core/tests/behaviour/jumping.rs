use hangtime_core::Buttons;

use crate::play::*;

#[test]
fn a_jump_peaks_on_tick_20_and_lands_on_tick_40() {
    let run = on_floor().hold(60, "jump").play();
    near(run[20].y, -100.0);
    assert_eq!((run.when("land"), run[40].y), (vec![40], 0.0));
}

#[test]
fn holding_jump_gives_one_jump() {
    assert_eq!(on_floor().tune("max_jumps", 3).hold(180, "jump").play().when("jump"), [1]);
}

#[test]
fn the_third_press_of_a_double_jump_does_nothing() {
    let run = on_floor()
        .tune("max_jumps", 2)
        .hold(1, "jump")
        .wait(19)
        .hold(1, "jump")
        .wait(9)
        .hold(1, "jump")
        .wait(60)
        .play();
    assert_eq!(run.when("jump"), [1, 21]);
    near(run.highest(), -200.0);
}

#[test]
fn a_long_drop_lands_on_a_thin_floor() {
    for kind in ["solid", "one_way"] {
        let run = open_air().spawn(0.0, -20_000.0).rect(kind, [-50.0, 0.0, 100.0, 0.5]).wait(300).play();
        assert_eq!((run.when("land"), run.end().y), (vec![283], 0.0));
    }
}

#[test]
fn presses_shorter_than_a_tick_all_count() {
    let mut world = on_floor().tune("max_jumps", 2).world();
    for _ in 0..2 {
        world.input(Buttons::JUMP);
        world.input(Buttons::empty());
        world.step();
        near(world.player().velocity().y, -570.0);
    }
}

#[test]
fn leaving_a_ledge_spends_the_ground_jump() {
    let ledge =
        open_air().solid([-20.0, 0.0, 20.0, 16.0]).hold(5, "right").hold(1, "jump").wait(1).hold(1, "jump");
    assert!(ledge.play().when("jump").is_empty());
    assert_eq!(ledge.tune("max_jumps", 2).play().when("jump"), [6]);
}

#[test]
fn a_ceiling_ends_the_rise() {
    let run = on_floor().solid([-50.0, -82.5, 100.0, 0.5]).hold(40, "jump").play();
    let bump = run.iter().find(|tick| tick.y == -50.0).unwrap();
    assert_eq!((bump.vy, run.highest()), (0.0, -50.0));
}

#[test]
fn a_body_fits_a_gap_of_exactly_its_size() {
    let tunnel =
        on_floor().tune("body_height", 0.3).solid([20.0, -10.4, 100.0, 10.1]).hold(60, "right").play();
    near(tunnel.end().x, 240.0);
    let shaft = open_air()
        .spawn(0.1, 0.0)
        .solid([-20.0, 10.0, 12.1, 500.0])
        .solid([8.1, 10.0, 20.0, 500.0])
        .wait(30)
        .play();
    near(shaft.end().y, 225.0);
}

#[test]
fn a_buried_spawn_moves_out_by_the_shortest_way() {
    let start = |setup: Setup| setup.world().player().position().to_array();
    assert_eq!(start(on_floor().spawn(0.0, 3.0)), [0.0, 0.0]);
    assert_eq!(start(on_floor().solid([5.0, -100.0, 50.0, 100.0])), [-3.0, 0.0]);
    assert_eq!(start(on_floor().solid([5.0, -100.0, 50.0, 100.0]).spawn(0.0, 2.0)), [-3.0, 0.0]);
    let tiles =
        (0..400).map(|i| [f64::from(i % 20) * 16.0 - 160.0, f64::from(i / 20) * 16.0 - 160.0, 16.0, 16.0]);
    assert_eq!(start(tiles.fold(open_air(), Setup::solid).spawn(-70.0, 5.0)), [-168.0, 5.0]);
}

#[test]
fn an_air_jump_has_its_own_power() {
    let run = on_floor()
        .tune("max_jumps", 2)
        .tune("air_jump_power", 0.5)
        .hold(1, "jump")
        .wait(19)
        .hold(30, "jump")
        .play();
    near(run.highest(), -125.0);
}

#[test]
fn each_kind_of_short_hop_lowers_a_tap() {
    let tap = |key, value: f64| on_floor().tune(key, value).hold(6, "jump").wait(60).play().highest();
    // After six ticks the body is 51 px up, at 420 px/s.
    assert!((tap("release_gravity", 2.0) - -75.5).abs() < 1e-6);
    near(tap("release_speed", 0.5), -76.0);
    near(tap("jump_hold_time", 0.25), -160.0);
    for rate in [30, 60] {
        let held =
            on_floor().tune("jump_hold_time", 0.21).with("tick_rate", rate).hold(rate / 2, "jump").play();
        near(held.end().y, -600.0 * 0.5 + 900.0 * 0.29 * 0.29);
    }
}

#[test]
fn a_jump_can_depend_on_take_off_speed() {
    let setup = on_floor().tune("running_jump_power", 1.5).tune("running_gravity", 1.5);
    near(setup.clone().hold(60, "jump").play().highest(), -100.0);
    near(setup.hold(1, "right").hold(60, "right jump").play().highest(), -150.0);
}

#[test]
fn a_boost_adds_sideways_speed() {
    let run = on_floor()
        .tune("jump_boost", 100)
        .tune("air_braking_time", 1)
        .hold(1, "right")
        .hold(1, "right jump")
        .play();
    near(run[2].vx, 336.0);
}

fn off_a_spring() -> Setup {
    open_air()
        .block(json!({ "kind": "spring", "rect": [-16, 0, 32, 8], "power": 900 }))
        .tune("max_jumps", 2)
        .wait(1)
}

#[test]
fn an_air_jump_that_would_slow_a_rise_is_not_spent() {
    let run = off_a_spring().hold(30, "jump").play();
    near(run.highest(), -225.0);
    assert_eq!((run.when("jump"), run.end().player.air_jumps_used()), (vec![], 0));
}

#[test]
fn an_air_jump_waits_in_the_buffer_until_it_is_the_faster() {
    let run = off_a_spring().tune("jump_buffer", 0.5).tune("gravity", 1700).hold(30, "jump").play();
    assert_eq!(run.when("jump"), [13]);
}

#[test]
fn a_tap_that_waited_does_not_cut_a_rise_short() {
    let tap = off_a_spring().tune("jump_buffer", 0.5).tune("release_gravity", 4).hold(1, "jump").wait(40);
    assert!(tap.play().highest() <= -225.0);
}

#[test]
fn a_wall_jump_keeps_a_faster_rise() {
    let wall =
        off_a_spring().solid([8.0, -500.0, 8.0, 500.0]).tune("wall_jump_power", 1).tune("release_gravity", 4);
    let run = wall.tune("wall_jump_speed", 100).hold(1, "jump").wait(40).play();
    assert_eq!(run.when("jump"), [2]);
    near(run.highest(), -225.0);
}

#[test]
fn a_jump_leaves_ground_that_rises_faster_than_it() {
    let ramp = [[40.0, 0.0], [4040.0, -4000.0], [4040.0, 0.0]];
    let slope = on_floor().polygon(&ramp).tune("run_speed", 900);
    let lift = open_air().mover("solid", [-40.0, 0.0, 80.0, 8.0], [0.0, -9000.0], 900.0);
    let from_rest = slope.clone().spawn(100.0, -68.0).wait(2);
    for setup in [slope.clone().hold(10, "right"), slope.hold(2, "right"), from_rest, lift.wait(2)] {
        let run = setup.hold(10, "right jump").play();
        let jump = run.when("jump")[0];
        assert!(run[jump..].iter().all(|tick| !tick.grounded));
    }
}

#[test]
fn releasing_jump_multiplies_the_rise() {
    let hop = |setup: Setup| setup.tune("release_factor", 0.5).hold(10, "jump").wait(60).play().highest();
    // It is 75 px up at 300 px/s, and then at 150. With the lag, 336 px/s is halved and leaves 132.
    near(hop(on_floor()), -81.25);
    near(hop(on_floor().tune("release_lag", 0.02)), -79.8);
}
