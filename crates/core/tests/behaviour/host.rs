use hangtime_core::{Block, Buttons, CharacterOptions, DVec2, EventKind, Kind, TuningPatch, World};

use crate::play::*;

fn events(world: &mut World, ticks: u32) -> Vec<EventKind> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| world.step_with_events(&mut events));
    events.into_iter().map(|event| event.kind).collect()
}

fn x_after(world: &mut World, buttons: Buttons, ticks: u32) -> f64 {
    world.input(buttons);
    events(world, ticks);
    world.player().position().x.round()
}

#[test]
fn a_block_is_added_switched_and_removed_and_its_id_is_never_reused() {
    let (mut world, wall) = (on_floor().world(), Block::rect(Kind::Solid, [48.0, -64.0, 16.0, 64.0]));
    let id = world.add_block(wall.clone()).unwrap();
    assert_eq!((id, x_after(&mut world, Buttons::RIGHT, 30)), (1, 40.0));
    world.set_block_enabled(id, false).unwrap();
    assert_eq!(x_after(&mut world, Buttons::RIGHT, 30), 160.0);
    world.set_block_enabled(id, true).unwrap();
    assert_eq!(x_after(&mut world, Buttons::LEFT, 30), 72.0);
    world.remove_block(id).unwrap();
    assert_eq!((x_after(&mut world, Buttons::LEFT, 30), world.add_block(wall).unwrap()), (-48.0, 2));

    world.remove_block(0).unwrap();
    let error = |world: &mut World, id| world.move_block(id, DVec2::X).unwrap_err().to_string();
    assert_eq!(
        [0, 1, 3].map(|id| error(&mut world, id)),
        ["id: block 0 was removed", "id: block 1 was removed", "id: this world has no block 3"]
    );
    assert_eq!(events(&mut world, 1), [EventKind::ContactEnd { id: 0 }]);
}

#[test]
fn a_driven_block_carries_pushes_and_crushes_as_a_path_does() {
    let cases = [
        ([-40.0, 0.0, 80.0, 8.0], [2.0, -1.0]),
        ([-40.0, -30.0, 8.0, 30.0], [2.0, 0.0]),
        ([-40.0, -60.0, 80.0, 8.0], [0.0, 2.0]),
    ];
    for (rect, by) in cases.map(|(rect, by)| (rect, DVec2::from(by))) {
        let level = open_air().solid([-5.0, 0.0, 500.0, 8.0]);
        let mut on_path = level.clone().mover("solid", rect, (by * 100.0).into(), by.length() * 60.0).world();
        let (mut built, mut added) = (level.clone().solid(rect).world(), level.world());
        added.add_block(Block::rect(Kind::Solid, rect)).unwrap();
        for _ in 0..16 {
            on_path.step();
            for world in [&mut built, &mut added] {
                world.move_block(1, by / 2.0).unwrap();
                world.move_block(1, by / 2.0).unwrap();
                world.step();
                assert!(world.player().position().abs_diff_eq(on_path.player().position(), 1e-6));
                assert_eq!(world.outcome().happened, on_path.outcome().happened);
            }
        }
        built.step();
        assert_eq!(built.view().offset(1), by * 16.0);
    }
}

#[test]
fn a_character_is_placed_thrown_launched_and_respawned() {
    let mut world =
        on_floor().tune("coyote_time", 0.1).tune("release_gravity", 3).tune("air_braking_time", 1000).world();
    world.set_position(0, DVec2::new(100.0, 5.0)).unwrap();
    assert_eq!((world.player().position(), world.player().is_grounded()), (DVec2::new(100.0, 0.0), true));

    world.input(Buttons::JUMP);
    world.step();
    world.input(Buttons::empty());
    world.step();
    world.set_position(0, DVec2::ZERO).unwrap();
    world.launch(0, 900.0).unwrap();
    world.input(Buttons::JUMP);
    assert!(events(&mut world, 30).is_empty());
    near(world.player().position().y, -225.0);

    world.set_velocity(0, DVec2::new(120.0, -600.0)).unwrap();
    events(&mut world, 20);
    assert_eq!(world.player().position().round(), DVec2::new(40.0, -325.0));

    world.set_spawn(DVec2::new(-70.0, 0.0)).unwrap();
    world.respawn(0).unwrap();
    assert_eq!((world.player().position().x, world.player().velocity()), (-70.0, DVec2::ZERO));
}

#[test]
fn a_character_has_its_own_values_on_top_of_the_world_s() {
    let mut world = on_floor().solid([30.0, -100.0, 100.0, 90.0]).world();
    let tuning = TuningPatch::from_json(r#"{ "run_speed": 60, "body_height": 8 }"#).unwrap();
    let small = world.add_character_with(DVec2::ZERO, &CharacterOptions { tuning, collects: false }).unwrap();
    world.pads()[small].set(Buttons::RIGHT.into());
    assert_eq!(
        (x_after(&mut world, Buttons::RIGHT, 60), world.characters()[small].position().x.round()),
        (22.0, 60.0)
    );

    world
        .tune(
            &TuningPatch::from_json(r#"{ "run_speed": 1, "gravity": 5 }"#)
                .unwrap()
                .apply(*world.stage().tuning())
                .unwrap(),
        )
        .unwrap();
    let own = *world.view_for(small).unwrap().tuning();
    assert_eq!((own.run_speed, own.gravity), (60.0, 5.0));
}

#[test]
fn only_a_character_that_collects_takes_a_pickup() {
    for collects in [false, true] {
        let mut world = on_floor().rect("pickup", [100.0, -16.0, 8.0, 8.0]).world();
        world
            .add_character_with(DVec2::new(100.0, 0.0), &CharacterOptions { collects, ..Default::default() })
            .unwrap();
        world.step();
        assert_eq!(world.level_state().count("coin"), u32::from(collects));
    }
}

#[test]
fn a_host_s_item_opens_a_door() {
    let mut world =
        on_floor().block(json!({ "kind": "door", "rect": [8, -64, 8, 64], "needs": { "key": 1 } })).world();
    world.set_item("key", 1).unwrap();
    assert_eq!(
        (events(&mut world, 1), x_after(&mut world, Buttons::RIGHT, 10)),
        (vec![EventKind::Door { id: 1 }], 40.0)
    );
}

#[test]
fn sensors_follow_their_characters_when_others_are_removed() {
    let mut world = on_floor().rect("sensor", [90.0, -16.0, 20.0, 8.0]).world();
    for x in [100.0, 200.0, 100.0] {
        world.add_character(DVec2::new(x, 0.0)).unwrap();
    }
    assert_eq!(events(&mut world, 2), [EventKind::SensorEnter { id: 1 }; 2]);
    world.remove_characters(&[2, 1]).unwrap();
    assert!(events(&mut world, 1).is_empty());
    world.set_block_enabled(1, false).unwrap();
    assert_eq!(events(&mut world, 1), [EventKind::SensorExit { id: 1 }]);
}

#[test]
fn a_character_from_another_stage_is_stepped_without_a_panic() {
    let tiles = (0..50).fold(open_air(), |setup, x| setup.solid([f64::from(49 - x) * 16.0, 0.0, 16.0, 16.0]));
    let (stranger, empty) = (*tiles.world().player(), open_air().tune("climb_speed", 9).world());
    for held in 0..=u8::MAX {
        let mut character = stranger;
        (0..3).for_each(|tick| {
            _ = empty.stage().step(&mut character, Buttons::from_bits_retain(held).into(), tick)
        });
        assert!(!character.is_grounded() && empty.view().carrier(&stranger).is_none());
    }
}

#[test]
fn the_edits_before_a_snapshot_are_told_of_again_after_a_restore() {
    let level = on_floor().block(json!({ "kind": "door", "rect": [80, -64, 8, 64], "needs": { "key": 1 } }));
    let mut world = level.world();
    events(&mut world, 1);
    world.set_item("key", 1).unwrap();
    world.launch(0, 600.0).unwrap();
    let (saved, told) = (world.snapshot(), [EventKind::Door { id: 1 }, EventKind::ContactEnd { id: 0 }]);
    assert_eq!(events(&mut world, 1), told);
    for mut world in [world, level.world()] {
        world.restore(&saved).unwrap();
        assert_eq!(events(&mut world, 1), told);
    }
}

#[test]
fn a_buried_spawn_is_used_once_the_body_fits_there() {
    let level = on_floor().solid([-10.0, -100.0, 100.0, 90.0]);
    let (mut cleared, mut shrunk) = (level.world(), level.world());
    cleared.remove_block(1).unwrap();
    shrunk.tune_character(0, &TuningPatch::from_json(r#"{ "body_height": 8 }"#).unwrap()).unwrap();
    for mut world in [cleared, shrunk] {
        assert_eq!(world.player().position().x, -18.0);
        world.respawn(0).unwrap();
        assert_eq!(world.player().position(), DVec2::ZERO);
    }
}
