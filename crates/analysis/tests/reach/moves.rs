//! Each move opens a level that is closed without it.

use hangtime_core::{Block, DVec2, Kind, Preset, Rect, Scene, Shape, Tuning};

use crate::build::*;

fn assert_needs(blocks: impl Into<Vec<Block>>, switch_on: impl FnOnce(&mut Tuning)) {
    let scene = plain(blocks);
    assert!(!is_beaten(&scene), "it is beaten without the move");
    assert!(is_beaten(&tuned(&scene, switch_on)), "it is not beaten with the move");
}

/// The level is beaten, and is not without its last block.
fn assert_needs_last_block(mut scene: Scene) {
    assert!(is_beaten(&scene), "it is not beaten with the block");
    scene.level.blocks.pop();
    assert!(!is_beaten(&scene), "it is beaten without the block");
}

fn hazard(left: f64, top: f64, width: f64, height: f64) -> Block {
    Block::rect(Kind::Hazard, [left, top, width, height])
}

#[test]
fn a_short_hop_passes_under_spikes() {
    let blocks = [gap(50.0), vec![hazard(-800.0, -300.0, 1800.0, 225.0)]].concat();
    assert_needs(blocks.clone(), |tuning| tuning.release_gravity = 4.0);
    assert_needs(blocks, |tuning| tuning.release_speed = 0.2);
}

#[test]
fn coyote_time_lengthens_a_jump() {
    assert_needs(gap(200.0), |tuning| tuning.coyote_time = 0.15);
}

#[test]
fn steering_goes_round_an_overhang() {
    let scene = plain([floor(-20.0, 20.0, 0.0), floor(-35.0, 35.0, -90.0), goal(0.0, -90.0)]);
    assert!(is_beaten(&scene) && !is_beaten(&tuned(&scene, |tuning| tuning.air_acceleration_time = 1000.0)));
}

#[test]
fn wall_jumps_climb_a_shaft() {
    let shaft = [
        floor(-40.0, 40.0, 0.0),
        solid(-56.0, -600.0, 16.0, 616.0),
        solid(40.0, -600.0, 16.0, 616.0),
        goal(48.0, -600.0),
    ];
    assert_needs(shaft, |tuning| {
        (tuning.wall_jump_power, tuning.wall_jump_speed, tuning.wall_jump_lock) = (0.9, 260.0, 0.2);
    });
}

#[test]
fn a_dash_adds_distance_and_height() {
    assert_needs(gap(290.0), |tuning| tuning.dash_speed = 700.0);
    assert_needs(ledge(210.0), |tuning| tuning.dash_speed = 700.0);
}

#[test]
fn a_ladder_is_climbed_and_jumped_from() {
    let ladder = Block::rect(Kind::Ladder, [-60.0, -400.0, 16.0, 350.0]);
    assert_needs([ledge(450.0), vec![ladder]].concat(), |tuning| tuning.climb_speed = 100.0);
}

#[test]
fn a_one_way_floor_is_dropped_through() {
    let level = |kind| {
        let mut scene = plain([
            Block::rect(kind, [-100.0, 0.0, 200.0, 8.0]),
            floor(-100.0, 100.0, 200.0),
            goal(50.0, 200.0),
        ]);
        scene.level.bounds = Some(Rect::new(-100.0, -200.0, 200.0, 500.0));
        scene
    };
    assert!(is_beaten(&level(Kind::OneWay)) && !is_beaten(&level(Kind::Solid)));
}

#[test]
fn a_spring_is_followed_far_above_the_level_and_back() {
    let spring = Block { power: Some(9000.0), ..Block::rect(Kind::Spring, [40.0, -4.0, 20.0, 4.0]) };
    let scene = plain([gap(2000.0), vec![spring]].concat());
    assert_needs_last_block(scene.clone());
    assert!(is_beaten(&tuned(&scene, |tuning| tuning.max_fall_speed = 300.0)));
}

#[test]
fn the_floor_behind_a_spring_or_a_one_way_ramp_is_not_forgotten() {
    let spring = |top| Block { power: Some(300.0), ..Block::rect(Kind::Spring, [100.0, top, 30.0, 6.0]) };
    let corners = [[100.0, 0.0], [140.0, -30.0], [140.0, 0.0]].map(DVec2::from);
    for block in [spring(-6.0), spring(0.0), Block::new(Kind::OneWay, Shape::Polygon(corners.into()))] {
        let beyond = [floor(-50.0, 1500.0, 0.0), floor(1600.0, 1700.0, 0.0), goal(1680.0, 0.0), block];
        assert!(is_beaten(&plain(beyond.clone())), "{:?}", beyond[3]);
    }
}

#[test]
fn a_slope_is_walked_up_unless_it_is_too_steep() {
    let corners = [[-150.0, 0.0], [100.0, -400.0], [100.0, 0.0]].map(DVec2::from);
    let mut scene =
        plain([ledge(400.0), vec![Block::new(Kind::Solid, Shape::Polygon(corners.into()))]].concat());
    scene.level.spawn.x = -180.0;
    assert!(!is_beaten(&scene) && is_beaten(&tuned(&scene, |tuning| tuning.max_slope = 60.0)));
}

#[test]
fn it_waits_for_a_slow_ferry() {
    let ferry = moving(floor(1000.0, 1040.0, 0.0), [-800.0, 0.0], 25.0);
    assert_needs_last_block(plain([gap(1000.0), vec![ferry]].concat()));
}

#[test]
fn it_waits_for_two_lifts_to_come_into_step() {
    // They start in step, and only meet once the second has gained half a lap.
    let first = moving(floor(200.0, 232.0, 0.0), [400.0, 0.0], 200.0);
    let second = moving(floor(780.0, 812.0, 0.0), [400.0, 0.0], 210.0);
    assert_needs_last_block(plain([gap(1200.0), vec![first, second]].concat()));
}

#[test]
fn it_slips_under_a_crusher_that_it_cannot_jump() {
    let crusher = |lift: f64| moving(hazard(200.0, -400.0, 60.0, 400.0), [0.0, -lift], 60.0);
    let level = |lift| plain([floor(-100.0, 600.0, 0.0), goal(500.0, 0.0), crusher(lift)]);
    assert!(is_beaten(&level(50.0)) && !is_beaten(&level(30.0)));
}

#[test]
fn lift_is_not_a_move() {
    assert!(!is_beaten(&scene(Preset::Default, ledge(400.0))));
}

#[test]
fn a_spring_at_the_limit_of_a_jump_is_steered_back_out_from_under_its_ceiling() {
    let scene = r#"{"version": 1, "preset": "mario", "tuning": {"run_speed": 85}, "level": {
        "spawn": [140, 144], "bounds": [100, 0, 300, 176], "blocks": [
            {"kind": "solid", "rect": [110, 144, 50, 16]},
            {"kind": "spring", "rect": [224, 96, 16, 4], "power": 500},
            {"kind": "solid", "rect": [226, 32, 30, 32]},
            {"kind": "goal", "rect": [240, 16, 8, 16]}]}}"#;
    assert!(is_beaten(&hangtime_core::Scene::from_json(scene).unwrap()));
}
