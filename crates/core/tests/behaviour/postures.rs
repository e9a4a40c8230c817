use crate::play::*;

#[test]
fn a_body_crawls_under_a_ceiling_and_stands_up_only_past_it() {
    let tunnel = on_floor().solid([20.0, -100.0, 100.0, 84.0]).tune("crouch_height", 16);
    assert_eq!(tunnel.clone().hold(60, "right").play().end().x, 12.0);
    let run = tunnel.hold(20, "right down").hold(60, "right").play();
    near(run[60].x, 120.0);
    assert!(run[1..].iter().all(|tick| tick.player.is_crouching() || tick.x > 128.0));
    assert_eq!((run.end().player.is_crouching(), run.end().vx), (false, 240.0));
}

#[test]
fn a_crouching_body_ducks_a_hazard() {
    let level = on_floor().rect("hazard", [20.0, -30.0, 10.0, 10.0]).tune("crouch_height", 16);
    assert_eq!(
        ["right down", "right"].map(|buttons| level
            .clone()
            .hold(30, buttons)
            .play()
            .when("hazard")
            .is_empty()),
        [true, false]
    );
}

fn under_ledge(height: f64) -> Setup {
    on_floor().solid([8.0, -height, 500.0, height]).tune("mantle_height", 20)
}

#[test]
fn a_ledge_that_a_jump_just_misses_is_pulled_up_onto() {
    for (rate, time) in [(60, 0.15), (60, 0.0), (37, 0.5)] {
        let top = |height| {
            let run = under_ledge(height)
                .with("tick_rate", rate)
                .tune("mantle_time", time)
                .hold(70, "right jump")
                .play();
            (run.end().y, run.when("land").len())
        };
        assert_eq!([top(120.0), top(101.0), top(120.5)], [(-120.0, 1), (-101.0, 1), (0.0, 1)]);
    }
}

#[test]
fn a_pull_up_needs_steering_room_and_safety() {
    let end = |setup: Setup, buttons| setup.hold(60, buttons).play().end().y;
    assert_eq!(end(under_ledge(115.0), "jump"), 0.0);
    assert_eq!(end(under_ledge(115.0).hold(22, "right jump"), ""), 0.0);
    assert_eq!(end(under_ledge(115.0).solid([8.0, -150.0, 50.0, 10.0]), "right jump"), 0.0);
    let spiked = under_ledge(115.0).rect("hazard", [8.0, -120.0, 50.0, 5.0]).hold(60, "right jump").play();
    assert!(spiked.when("hazard").is_empty());
}

#[test]
fn drag_is_exact_at_any_tick_rate() {
    for rate in [10, 60, 240] {
        let dragged = open_air().with("tick_rate", rate).tune("vertical_drag", 3).tune("air_drag", 5);
        let run = dragged.tune("air_acceleration_time", 1000).hold(rate, "right").play();
        let covered = |speed: f64, drag: f64| speed * (1.0 + libm::expm1(-drag) / drag);
        near(run.end().y, covered(600.0, 3.0));
        near(run.end().x, covered(240.0 + 0.24 / 5.0, 5.0));
    }
}

#[test]
fn drag_lowers_a_jump_and_slows_a_fall_that_is_too_fast() {
    let jump = on_floor().with("tick_rate", 1000).tune("vertical_drag", 3).hold(500, "jump").play();
    assert!((jump.highest() + 200.0 * (1.0 - libm::log(2.0))).abs() < 0.001);
    let dive =
        open_air().tune("vertical_drag", 9).tune("dash_speed", 2000).hold(1, "down dash").wait(600).play();
    near(dive.end().vy, 200.0);
}

#[test]
fn a_press_just_above_the_ground_waits_for_the_landing() {
    let early = |version, height: f64| {
        let level = on_floor().with("version", version).with("preset", "default").spawn(0.0, -height);
        level.wait(10).hold(40, "jump").play()
    };
    let is_air_jump = |run: &Run| run[run.when("jump")[0]].events[0]["air"] == true;
    assert_eq!((is_air_jump(&early(2, 40.0)), early(2, 40.0).highest().round()), (false, -93.0));
    assert!(is_air_jump(&early(2, 400.0)) && is_air_jump(&early(1, 40.0)));
}

#[test]
fn a_press_that_waited_in_vain_still_jumps() {
    let ledge = open_air().with("version", 2).with("preset", "default").solid([-100.0, 60.0, 91.0, 8.0]);
    let run = ledge.wait(10).hold(1, "jump").hold(20, "right jump").play();
    assert!(run.when("land").is_empty() && run.when("jump")[0] > 11);
}

#[test]
fn a_body_that_is_put_in_a_crawl_space_crouches_there() {
    let tunnel = on_floor().solid([20.0, -200.0, 900.0, 180.0]).tune("crouch_height", 16);
    let place = |tick: &Tick| (tick.x, tick.y, tick.player.is_crouching());
    assert_eq!(place(&tunnel.clone().spawn(300.0, 0.0).play()[0]), (300.0, 0.0, true));
    assert_eq!(place(&tunnel.clone().spawn(-300.0, 5.0).play()[0]), (-300.0, 0.0, false));

    let teleport = json!({ "kind": "teleport", "rect": [-30, -32, 8, 32], "to": [300, 0] });
    let run = tunnel.clone().block(teleport).hold(9, "left").play();
    assert_eq!(place(&run[run.when("teleport")[0]]), (300.0, 0.0, true));

    let level = tunnel.rect("checkpoint", [92.0, -16.0, 16.0, 16.0]).rect("hazard", [150.0, -8.0, 8.0, 8.0]);
    let run = level.hold(90, "right down").play();
    assert_eq!(place(&run[run.when("respawn")[0]]), (100.0, 0.0, true));
}
