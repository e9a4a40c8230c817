use hangtime_core::{Buttons, DVec2, Error, Snapshot, Tuning, World};

use crate::play::*;

fn hash_after(world: &mut World, ticks: u32) -> u64 {
    (0..ticks).for_each(|_| world.step());
    world.state_hash()
}

#[test]
fn characters_pass_through_each_other() {
    let mut world = on_floor().world();
    let other = world.add_character(DVec2::new(100.0, 0.0)).unwrap();
    world.input(Buttons::RIGHT);
    world.pads()[other].set(Buttons::LEFT.into());
    hash_after(&mut world, 60);
    near(world.player().position().x, 240.0);
    near(world.characters()[other].position().x, -140.0);
}

#[test]
fn a_restored_world_goes_on_the_same_way() {
    let mut world = on_floor().level("launchers", json!([{ "at": [300, -90], "every": 0.3 }])).world();
    world.input(Buttons::RIGHT | Buttons::JUMP);
    hash_after(&mut world, 25);
    let saved = world.snapshot();
    let expected = hash_after(&mut world, 100);
    world.input(Buttons::LEFT);
    world.add_character(DVec2::ZERO).unwrap();
    world.restore(&saved).unwrap();
    assert_eq!(hash_after(&mut world, 100), expected);
}

#[test]
fn a_foreign_or_damaged_snapshot_is_refused() {
    let mut world = on_floor().world();
    let mut bytes = world.snapshot().as_bytes().to_vec();
    bytes[70] ^= 1;
    let before = hash_after(&mut world, 5);
    assert_eq!(world.restore(&open_air().world().snapshot()), Err(Error::ForeignSnapshot));
    assert_eq!(world.restore(&bytes.into()), Err(Error::DamagedSnapshot));
    assert_eq!(world.restore(&Snapshot::default()), Err(Error::DamagedSnapshot));
    assert_eq!(world.state_hash(), before);
}

#[test]
fn a_refused_tuning_changes_nothing() {
    let mut world = on_floor().world();
    let mut tuning = Tuning::PLAIN;
    (tuning.gravity, tuning.jump_power) = (5.0, f64::NAN);
    assert!(world.tune(&tuning).unwrap_err().to_string().starts_with("tuning.jump_power"));
    assert_eq!(world.stage().tuning(), &Tuning::PLAIN);
}

#[test]
fn a_larger_body_or_a_new_block_frees_the_body_that_it_buries() {
    let beside = on_floor().solid([8.0, -100.0, 100.0, 100.0]);
    let mut world = beside.world();
    let saved = world.snapshot();
    world.tune(&beside.clone().tune("body_width", 40).scene().tuning).unwrap();
    assert_eq!(world.player().position().x, -12.0);
    world.restore(&saved).unwrap();
    assert_eq!(world.player().position().x, -12.0);
    world.edit(beside.solid([-200.0, -5.0, 400.0, 5.0]).scene().level).unwrap();
    assert_eq!((world.player().position().y, world.player().is_grounded()), (-5.0, true));
}

#[test]
fn recorded_changes_apply_after_their_tick() {
    let changes = json!([
        { "tick": 10, "tuning": { "run_speed": 60 } },
        { "tick": 20, "edit": { "blocks": { "at": 0, "remove": 1, "insert": [] } }, "fire": { "at": [900, 0] } },
    ]);
    let run = on_floor().with("changes", changes).hold(21, "right").play();
    near(run[20].x, 50.0);
    assert_eq!([20, 21].map(|tick| (run[tick].grounded, run[tick].missiles.len())), [(true, 0), (false, 1)]);
}

#[test]
fn a_cast_finds_the_first_surface() {
    let world = on_floor().solid([100.0, -50.0, 10.0, 50.0]).world();
    let cast = |size| {
        world.stage().at(0).cast(DVec2::new(0.0, -20.0), DVec2::splat(size), DVec2::new(200.0, 0.0)).unwrap()
    };
    assert_eq!((cast(20.0).position.x, cast(20.0).normal, cast(20.0).id), (90.0, DVec2::NEG_X, Some(1)));
    near(cast(0.0).fraction, 0.5);
}
