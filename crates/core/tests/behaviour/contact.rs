use hangtime_core::Touching;

use crate::play::*;

#[test]
fn flush_blocks_are_one_floor() {
    let tiles = (0..100).map(|i| [f64::from(i) * 16.0 - 16.0, 0.0, 16.0, 16.0]);
    let run = tiles.fold(open_air(), Setup::solid).hold(300, "right").play();
    near(run.end().x, 1200.0);
    assert!(run.always_grounded() && run.when("land").is_empty());
    assert_eq!([0, 2, 3].map(|tick| run[tick].supports.clone()), [vec![0, 1], vec![1], vec![1, 2]]);
    assert_eq!((run.when("contact_begin").len(), run.when("contact_end").len()), (77, 75));
}

#[test]
fn flush_blocks_are_one_wall_and_one_ceiling() {
    let wall = (0..40).map(|i| [8.0, f64::from(i) * 16.0 - 64.0, 16.0, 16.0]);
    let run = wall.fold(open_air(), Setup::solid).hold(20, "right").hold(10, "right jump").play();
    assert!(run.iter().all(|tick| !tick.grounded) && run.when("jump").is_empty());
    near(run.end().y, 225.0);

    let ceiling = (0..40).map(|i| [f64::from(i) * 16.0 - 64.0, -56.0, 16.0, 16.0]);
    let run = ceiling.fold(on_floor(), Setup::solid).hold(60, "right lift").play();
    near(run.end().x, 240.0);
    assert_eq!(run.end().y, -8.0);
}

#[test]
fn a_solid_without_footing_holds_the_body_but_gives_no_jump() {
    let ice = json!({ "kind": "solid", "rect": [-50, 0, 100, 16], "ground": false });
    let run = open_air().block(ice).spawn(0.0, -10.0).wait(30).hold(10, "jump").play();
    assert!(run.iter().all(|tick| !tick.grounded && tick.events.is_empty()));
    assert_eq!((run.end().y, run.end().vy), (0.0, 0.0));
}

#[test]
fn a_support_needs_an_overlap_wider_than_zero() {
    let run = open_air().solid([8.0, 0.0, 50.0, 16.0]).wait(10).play();
    assert!(!run[0].grounded);
    near(run.end().y, 25.0);
}

#[test]
fn floor_walls_and_ceiling_can_all_be_touched_at_once() {
    let cell = on_floor()
        .solid([-18.0, -32.0, 10.0, 32.0])
        .solid([8.0, -32.0, 10.0, 32.0])
        .solid([-8.0, -42.0, 16.0, 10.0]);
    let run = cell.wait(1).play();
    let all = Touching::GROUND | Touching::WALL_LEFT | Touching::WALL_RIGHT | Touching::CEILING;
    assert!(run.end().player.touching().contains(all));
    assert_eq!(run.end().supports, [0]);
}

#[test]
fn a_landing_reports_where_and_how_hard() {
    let run = open_air().solid([4.0, 100.0, 50.0, 16.0]).wait(20).play();
    let [begin, land] = &run[20].events[..] else { panic!("{:?}", run[20].events) };
    assert_eq!(
        (&begin["id"], &begin["point"], &begin["normal"]),
        (&json!(0), &json!([6.0, 100.0]), &json!([0.0, -1.0]))
    );
    near(begin["impact_speed"].as_f64().unwrap(), 600.0);
    assert_eq!(land, &json!({ "type": "land", "id": 0 }));
}

#[test]
fn feet_rest_exactly_far_from_the_origin() {
    let run = open_air()
        .spawn(999_000.1, 998_000.0)
        .solid([998_000.0, 998_123.456, 1900.0, 0.1])
        .hold(90, "right")
        .play();
    assert_eq!((run.end().y, run.end().grounded), (998_123.456, true));
}

#[test]
fn a_hazard_that_is_flush_with_the_floor_is_only_touched() {
    let (hazard, floor) = ([0.0, 0.3, 32.0, 8.0], [-32.0, 0.1 + 0.2, 32.0, 8.0]);
    let above = open_air().spawn(-2.0, -5.0);
    for setup in
        [above.clone().rect("hazard", hazard).solid(floor), above.solid(floor).rect("hazard", hazard)]
    {
        let run = setup.wait(10).play();
        assert!(run.end().grounded && run.when("hazard").is_empty());
    }
}

#[test]
fn the_stronger_of_two_springs_launches() {
    for powers in [[300, 900], [900, 300]] {
        let spring = |left: f64, power| json!({ "kind": "spring", "rect": [left, 0, 16, 8], "power": power });
        let run = open_air()
            .spawn(0.0, -1.0)
            .block(spring(-16.0, powers[0]))
            .block(spring(0.0, powers[1]))
            .wait(40)
            .play();
        near(run.highest(), -225.0);
    }
}
