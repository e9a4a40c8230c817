use crate::play::*;

#[test]
fn acceleration_braking_and_turning_are_exact_at_any_tick_rate() {
    for rate in [10, 60, 144] {
        let setup = on_floor()
            .with("tick_rate", rate)
            .tune("acceleration_time", 0.25)
            .tune("braking_time", 0.35)
            .tune("turning_time", 0.15);
        let started = setup.hold(rate, "right");
        near(started.play().end().x, 210.0);
        near(started.clone().wait(rate).play().end().x, 210.0 + 42.0);
        near(started.hold(rate, "left").play().end().x, 210.0 + 18.0 - (0.85 * 240.0 - 30.0));
    }
}

#[test]
fn the_air_has_rates_of_its_own() {
    let run = open_air()
        .tune("acceleration_time", 9)
        .tune("air_acceleration_time", 1)
        .tune("air_braking_time", 2)
        .hold(30, "right")
        .wait(30)
        .play();
    near(run[30].vx, 120.0);
    near(run[60].vx, 60.0);
}

#[test]
fn with_a_walk_speed_running_takes_the_run_button() {
    let run = on_floor().tune("walk_speed", 90).hold(1, "right").hold(1, "right run").play();
    assert_eq!((run[1].vx, run[2].vx), (90.0, 240.0));
}

#[test]
fn a_stick_sets_the_speed_outside_its_dead_zone() {
    let speed = |x: f64, dead_zone: f64| {
        on_floor().tune("stick_dead_zone", dead_zone).span(json!({ "ticks": 1, "x": x })).play()[1].vx
    };
    near(speed(-0.5, 0.0), -120.0);
    near(speed(0.19, 0.2), 0.0);
    near(speed(0.6, 0.2), 120.0);
}

#[test]
fn a_tick_against_a_wall_ends_however_quick_the_acceleration() {
    for seconds in [1e-4, 1e-10, 1e-300] {
        let quick = on_floor().tune("run_speed", 100_000).tune("acceleration_time", seconds);
        assert_eq!(quick.clone().solid([20.0, -50.0, 9.0, 50.0]).hold(5, "right").play().end().x, 12.0);
        near(
            quick.mover("solid", [8.0, -50.0, 9.0, 50.0], [-99.0, 0.0], 60.0).hold(5, "right").play().end().x,
            -5.0,
        );
    }
}

#[test]
fn braking_drag_acts_only_with_no_direction_held() {
    let sliding = on_floor().tune("braking_time", 1000).tune("braking_drag", 8);
    let run = sliding.hold(60, "right").wait(120).play();
    near(run[60].x, 240.0);
    assert!((run.end().x - 270.0).abs() < 0.05, "{}", run.end().x);
}
