use hangtime_core::DVec2;

use crate::play::*;

fn weightless(guidance: &str) -> Setup {
    open_air().tune("gravity", 0).tune("missile_guidance", guidance)
}

#[test]
fn thrust_curves_smoothly_and_keeps_to_its_top_speed() {
    let run = weightless("thrust").launcher([-600.0, -16.0], -90.0).wait(60).play();
    let path: Vec<_> = run[1..].iter().map(|tick| tick.missiles[0]).collect();
    for pair in path.windows(2) {
        assert!(pair[0].position().distance(pair[1].position()) <= 5.0 + 1e-9);
        assert!((0.0..4.0).contains(&(pair[1].heading() - pair[0].heading())));
    }
    assert!(path[59].direction().dot((DVec2::new(0.0, -16.0) - path[59].position()).normalize()) > 0.95);
}

#[test]
fn drag_slows_thrust() {
    let run = weightless("thrust").tune("missile_drag", 6).launcher([-5000.0, -16.0], 0.0).wait(180).play();
    assert!((run.end().missiles[0].speed() - 150.0).abs() < 8.0);
}

#[test]
fn turn_takes_the_short_way_through_180() {
    let at = DVec2::new(0.0, -16.0) - DVec2::from_angle((-170f64).to_radians()) * 500_000.0;
    let run = weightless("turn").launcher(at.into(), 170.0).wait(20).play();
    let headings: Vec<_> = run[1..].iter().map(|tick| tick.missiles[0].heading()).collect();
    near(headings[0], 173.0);
    assert!(headings.iter().all(|heading| heading.abs() > 169.99));
    assert!((headings[19] + 170.0).abs() < 0.01);
}

#[test]
fn turn_hits_a_target_inside_its_turning_circle() {
    assert_eq!(weightless("turn").launcher([0.0, -116.0], 0.0).wait(600).play().when("missile_hit").len(), 1);
}

#[test]
fn turn_never_orbits_even_a_point() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..400 {
        let speed = [300.0, 2000.0, 100_000.0][random.usize(..3)];
        let at = DVec2::from_angle(random.f64() * 7.0) * random.f64() * speed;
        let setup = weightless("turn")
            .with("tick_rate", [10, 60, 144][random.usize(..3)])
            .tune("missile_speed", speed)
            .tune("missile_turn_rate", [120, 720, 50_000][random.usize(..3)])
            .tune("missile_weave", [0, 60][random.usize(..2)])
            .tune("missile_radius", 0)
            .level("dummies", json!([{ "at": [0, 0], "radius": 0 }]))
            .level("launchers", json!([{ "at": at, "heading": random.f64() * 360.0, "target": 0 }]));
        let mut world = setup.world();
        let hit = (0..1440).any(|_| {
            world.step();
            world.dummies()[0].velocity() != DVec2::ZERO
        });
        assert!(hit, "{}", setup.0);
    }
}

#[test]
fn a_fast_missile_hits_anywhere_along_its_move() {
    let run = on_floor().tune("missile_speed", 100_000).launcher([-900.0, -16.0], 0.0).wait(1).play();
    assert!((run[1].events[0]["point"][0].as_f64().unwrap() + 12.0).abs() < 1e-4);
}

#[test]
fn a_missile_at_no_distance_keeps_its_heading() {
    let run = weightless("direct").launcher([0.0, -16.0], 90.0).wait(30).play();
    assert_eq!((run.when("missile_hit"), run.end().x), (vec![1], 0.0));
    near(run.end().y, 100.0);
}

#[test]
fn solids_stop_missiles_and_one_ways_do_not() {
    let through = |setup: Setup| setup.launcher([-200.0, -16.0], 0.0).wait(60).play();
    assert_eq!(through(on_floor().rect("one_way", [-100.0, -50.0, 8.0, 50.0])).when("missile_hit").len(), 1);
    let seam = on_floor().solid([-100.0, -32.0, 1.0, 16.0]).solid([-100.0, -16.0, 1.0, 16.0]);
    let thin_wall_at_the_body = on_floor().solid([-9.0, -50.0, 1.0, 50.0]);
    for run in [through(seam), through(thin_wall_at_the_body)] {
        assert_eq!((run.when("missile_hit").len(), run.when("missile_end").len()), (0, 1));
    }
}

#[test]
fn a_launcher_on_the_face_of_a_wall_fires_away_from_it() {
    let run = on_floor().solid([-216.0, -50.0, 16.0, 50.0]).launcher([-200.0, -16.0], 0.0).wait(60).play();
    assert_eq!(run.when("missile_hit").len(), 1);
}

#[test]
fn a_missile_ends_with_its_lifetime() {
    let run = on_floor().tune("missile_lifetime", 0.5).launcher([-900.0, -16.0], 0.0).wait(60).play();
    assert_eq!(run.when("missile_end"), [30]);
}

#[test]
fn launchers_keep_their_interval_and_delay() {
    let launchers = json!([{ "at": [0, -16], "every": 0.5 }, { "at": [0, -16], "delay": 0.75 }]);
    let run = on_floor().tune("missile_power", 0).level("launchers", launchers).wait(70).play();
    assert_eq!(run.when("missile_hit"), [1, 31, 46, 61]);
}

#[test]
fn a_weave_swings_to_both_sides_and_still_hits() {
    let run = weightless("direct").tune("missile_weave", 45).launcher([-600.0, -16.0], 0.0).wait(240).play();
    let headings = || run.iter().flat_map(|tick| &tick.missiles).map(|missile| missile.heading());
    assert!(headings().any(|heading| heading > 35.0) && headings().any(|heading| heading < -35.0));
    assert_eq!(run.when("missile_hit").len(), 1);
}

#[test]
fn a_lead_catches_a_runner_sooner() {
    let hit = |lead| {
        on_floor()
            .tune("missile_lead", lead)
            .launcher([0.0, -400.0], 90.0)
            .hold(400, "right")
            .play()
            .when("missile_hit")[0]
    };
    assert!(hit(1) + 30 < hit(0));
}
