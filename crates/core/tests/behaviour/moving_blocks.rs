use crate::play::*;

const DECK: [f64; 4] = [-40.0, 0.0, 80.0, 8.0];

#[test]
fn a_rider_stays_on_a_lift() {
    for kind in ["solid", "one_way"] {
        let run = open_air().mover(kind, DECK, [0.0, -200.0], 200.0).wait(1200).play();
        assert!(run.always_grounded());
        for (tick, state) in run.iter().enumerate() {
            near(state.y, ((tick % 120) as f64 - 60.0).abs() * 200.0 / 60.0 - 200.0);
        }
    }
}

#[test]
fn a_rider_is_carried_until_a_wall_stops_it() {
    let run =
        open_air().mover("solid", DECK, [200.0, 0.0], 60.0).solid([28.0, -50.0, 8.0, 50.0]).wait(40).play();
    near(run[10].x, 10.0);
    assert!(run.always_grounded() && run.end().x == 20.0);
}

#[test]
fn a_block_pushes_sideways_without_slowing_a_fall() {
    let run = open_air().mover("solid", [-28.0, -100.0, 20.0, 1000.0], [500.0, 0.0], 100.0).wait(30).play();
    near(run.end().x, 50.0);
    near(run.end().y, 225.0);
}

#[test]
fn a_rising_one_way_catches_a_body_that_it_overtakes() {
    let run = open_air()
        .tune("gravity", 0)
        .mover("one_way", [-40.0, 50.0, 80.0, 1.0], [0.0, -9000.0], 6000.0)
        .wait(2)
        .play();
    near(run.end().y, -150.0);
    assert_eq!(run.when("land"), [1]);
}

#[test]
fn a_jump_is_as_high_from_a_sinking_or_rising_block() {
    for dy in [900.0, -900.0] {
        let run = open_air().mover("solid", DECK, [0.0, dy], 120.0).wait(10).hold(20, "jump").play();
        near(run.end().y, run[10].y - 100.0);
    }
}

#[test]
fn a_jump_can_inherit_the_platform_s_speed() {
    let run = open_air()
        .tune("inherit_upward", 0.5)
        .mover("solid", DECK, [0.0, -900.0], 200.0)
        .hold(1, "jump")
        .play();
    near(run.end().vy, -670.0);
    let run = open_air()
        .tune("inherit_sideways", 1)
        .mover("solid", DECK, [900.0, 0.0], 300.0)
        .hold(60, "jump")
        .play();
    near(run.end().x, 300.0);
    assert_eq!((run.end().grounded, run.end().vx), (true, 0.0));
}

#[test]
fn a_squeezed_body_is_crushed_once_and_respawns() {
    let press = on_floor().mover("solid", [50.0, -60.0, 100.0, 10.0], [0.0, 50.0], 30.0).hold(25, "right");
    let ram = on_floor()
        .solid([108.0, -50.0, 10.0, 50.0])
        .mover("solid", [300.0, -50.0, 10.0, 50.0], [-182.0, 0.0], 300.0)
        .spawn(150.0, 0.0);
    for (setup, tick) in [(press.wait(30), 37), (ram.wait(34), 34)] {
        let run = setup.play();
        assert_eq!((run.when("crush"), run.when("respawn")), (vec![tick], vec![tick]));
    }
}

#[test]
fn a_one_way_lift_leaves_its_rider_under_a_ceiling() {
    let run = open_air()
        .mover("one_way", DECK, [0.0, -200.0], 120.0)
        .solid([-50.0, -60.0, 100.0, 8.0])
        .wait(30)
        .play();
    assert!(run.when("crush").is_empty() && run.highest() == -20.0 && run.end().y > 0.0);
}

#[test]
fn dropping_through_a_sinking_one_way_works() {
    let run = open_air().mover("one_way", DECK, [0.0, 2000.0], 400.0).wait(5).hold(20, "down jump").play();
    assert!(run[6..].iter().all(|tick| !tick.grounded));
}

#[test]
fn a_block_that_passes_flush_through_the_ground_carries_nobody() {
    for kind in ["solid", "one_way"] {
        let run = on_floor().mover(kind, [20.0, 0.0, 64.0, 8.0], [-200.0, 0.0], 60.0).wait(120).play();
        assert!(run.iter().all(|tick| tick.x == 0.0 && tick.grounded));
        near(on_floor().mover(kind, DECK, [0.0, -200.0], 60.0).wait(60).play().end().y, -60.0);
    }
}

#[test]
fn a_block_is_found_where_it_has_moved_to_among_ladders() {
    let ladders =
        (0..3).fold(on_floor(), |setup, x| setup.rect("ladder", [f64::from(x) * 20.0, -32.0, 16.0, 32.0]));
    let world = ladders.mover("solid", DECK, [0.0, -600.0], 60.0).world();
    assert_eq!((world.stage().at(60).offset(4).y, world.stage().at(60).offset(3).y), (-60.0, 0.0));
}
