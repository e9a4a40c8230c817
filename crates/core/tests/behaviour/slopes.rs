use crate::play::*;

#[test]
fn an_idle_body_does_not_creep() {
    let rise = 400.0 * libm::tan(30f64.to_radians());
    let run = open_air().polygon(&[[-200.0, 200.0], [200.0, 200.0 - rise], [200.0, 200.0]]).wait(660).play();
    assert!(run[60..].iter().all(|tick| tick.grounded && (tick.x, tick.y) == (0.0, run[60].y)));
}

#[test]
fn a_run_stays_grounded_over_a_ramp_and_back_at_any_speed() {
    for (speed, ticks) in [(240, 60), (14_400, 1), (960, 15)] {
        let ramp = on_floor()
            .polygon(&[[40.0, 0.0], [104.0, -64.0], [104.0, 0.0]])
            .solid([104.0, -64.0, 400.0, 64.0]);
        let run = ramp.tune("run_speed", speed).hold(ticks, "right").hold(ticks, "left").play();
        assert!(run.always_grounded());
        assert_eq!((run.highest(), run.end().y), (-64.0, 0.0));
        near(run.furthest(), 240.0);
        near(run.end().x, 0.0);
    }
}

#[test]
fn a_slope_of_exactly_the_limit_is_ground() {
    let run = on_floor()
        .tune("max_slope", 45)
        .polygon(&[[40.0, 0.0], [440.0, -400.0], [440.0, 0.0]])
        .hold(60, "right")
        .play();
    near(run.end().y, -208.0);
}

fn steep_face() -> Setup {
    on_floor().polygon(&[[40.0, 0.0], [140.0, -100.0 * libm::tan(70f64.to_radians())], [140.0, 0.0]])
}

#[test]
fn a_steep_face_is_a_wall() {
    let run = steep_face().hold(120, "right").play();
    assert!(run.iter().all(|tick| tick.y == 0.0));
    near(run.end().x, 32.0);
}

#[test]
fn a_steep_face_adds_no_height_and_refills_no_jump() {
    let run = (0..10)
        .fold(steep_face().hold(20, "right"), |setup, _| setup.hold(2, "right jump").hold(1, "right"))
        .hold(30, "right")
        .play();
    near(run.highest(), -100.0);
    assert_eq!((run.when("jump"), run.when("land")), (vec![21], vec![60]));
}

#[test]
fn a_body_wedged_between_steep_faces_rests_and_may_jump() {
    let left = open_air().spawn(-20.0, -100.0).polygon(&[[-60.0, -100.0], [0.0, 100.0], [-60.0, 100.0]]);
    let vee = left.clone().polygon(&[[60.0, -100.0], [0.0, 100.0], [60.0, 100.0]]);
    for (setup, supports) in [(vee, vec![0, 1]), (left.solid([0.0, -200.0, 20.0, 300.0]), vec![0])] {
        let run = setup.wait(90).hold(20, "jump").play();
        assert_eq!((run[90].y, run[90].vy, &run[90].supports), (run[80].y, 0.0, &supports));
        near(run.end().y, run[90].y - 100.0);
    }
}

#[test]
fn a_concave_polygon_keeps_its_hollow() {
    let cup = [
        [-50.0, -50.0],
        [-40.0, -50.0],
        [-40.0, 20.0],
        [40.0, 20.0],
        [40.0, -50.0],
        [50.0, -50.0],
        [50.0, 30.0],
        [-50.0, 30.0],
    ];
    let run = open_air().polygon(&cup).hold(60, "right").play();
    assert_eq!((run.end().x, run.end().y, &run.end().supports), (32.0, 20.0, &vec![0]));
}

#[test]
fn a_sloped_one_way_is_walked_up_and_jumped_through() {
    let ramp = on_floor()
        .block(json!({ "kind": "one_way", "polygon": [[20, 0], [220, -100], [220, -96], [28, 0]] }));
    near(ramp.clone().hold(30, "right").play().end().y, -54.0);
    near(ramp.spawn(120.0, 0.0).hold(60, "jump").play().end().y, -54.0);
}

#[test]
fn a_polygon_that_crosses_itself_is_refused() {
    let bow_tie = open_air().polygon(&[[0.0, 0.0], [100.0, 100.0], [100.0, 0.0], [0.0, 100.0]]);
    assert_eq!(bow_tie.error(), "level.blocks[0].polygon: crosses itself near (50, 50)");
    let hourglass = open_air().polygon(&[[0.0, 0.0], [100.0, 0.0], [0.0, 100.0], [100.0, 100.0]]);
    let at_an_upright_edge =
        open_air().polygon(&[[0.0, 0.0], [50.0, 0.0], [50.0, 90.0], [90.0, 90.0], [90.0, 40.0], [0.0, 40.0]]);
    for setup in [hourglass, at_an_upright_edge] {
        assert!(setup.error().contains("crosses itself"));
    }
    assert!(open_air().polygon(&[[0.0, 0.0], [5.0, 5.0], [9.0, 9.0]]).error().contains("not on one line"));
}
