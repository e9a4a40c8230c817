//! What must hold for random levels, tunings and inputs. Every case comes from a seed, which a failure prints.
//!
//! `HANGTIME_TICKS` sets how many ticks each property plays, and `HANGTIME_SEED` the first seed.

mod damaged_files;
mod generate;
mod oracle;

use fastrand::Rng;
use generate::{Player, cut, mirror, mirror_input, scene, tiled};
use hangtime_core::{Buttons, Character, DVec2, Happened, Input, Scene, Stage, World};

const TICKS_PER_CASE: u64 = 500;
/// Seeds with a steep floor under an overhang, three-way squeezes, and springs level with a floor.
const RARE_CASES: [u64; 8] = [12_366, 16_341, 30_075, 30_332, 30_646, 35_518, 36_475, 141_864];

fn for_each_case(mut check: impl FnMut(&Scene, &mut Rng) -> Result<(), String>) {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse::<u64>().unwrap());
    let first = setting("HANGTIME_SEED", 0);
    let failures: Vec<_> = (first..first + setting("HANGTIME_TICKS", 300_000) / TICKS_PER_CASE)
        .chain(RARE_CASES)
        .filter_map(|seed| {
            let mut random = Rng::with_seed(seed);
            check(&scene(&mut random), &mut random).err().map(|fault| format!("seed {seed}: {fault}"))
        })
        .take(8)
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn ensure(holds: bool, fault: &str, tick: u64, character: &Character) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{fault} on tick {tick}: {character:?}")) }
}

#[test]
fn a_body_stays_finite_outside_solids_inside_its_cage_and_within_its_jumps() {
    for_each_case(|scene, random| {
        let (mut world, mut player) = (World::new(scene).unwrap(), Player::default());
        let (mut jumps, mut supports, mut caged) = (0, Vec::new(), true);
        for tick in 1..=TICKS_PER_CASE {
            let was_caged = caged && oracle::is_caged(scene, world.player());
            world.input(player.next(random));
            world.step();
            let (character, happened) = (world.player(), world.outcome().happened);
            let check = |holds, fault| ensure(holds, fault, tick, character);
            check(character.position().is_finite() && character.velocity().is_finite(), "not finite")?;
            check(
                world.missiles().iter().all(|missile| missile.position().is_finite()),
                "a missile is not finite",
            )?;
            check(character.is_lost() || !oracle::is_in_solid(scene, character, tick), "inside a solid")?;
            // A spawn that a moving block buries may be freed to the outside.
            caged = oracle::is_caged(scene, character);
            check(caged || !was_caged || happened.contains(Happened::RESPAWN), "through the cage")?;
            check(
                world.stage().level().blocks.iter().any(|block| block.path.is_some())
                    || !happened.contains(Happened::CRUSH),
                "crushed by still blocks",
            )?;

            world.stage().supports(character, tick, &mut supports);
            check(character.is_grounded() != supports.is_empty(), "supports disagree with grounded")?;

            jumps += u32::from(happened.contains(Happened::JUMP) && !happened.contains(Happened::WALL_JUMP));
            let by_ladder = scene.tuning.climb_speed > 0.0;
            check(jumps <= u32::from(scene.tuning.max_jumps) || by_ladder, "too many jumps")?;
            if character.is_grounded() || happened.intersects(Happened::SPRING | Happened::RESPAWN) {
                jumps = 0;
            }
        }
        Ok(())
    });
}

#[test]
fn restore_and_replay_give_the_same_bits_with_or_without_events() {
    for_each_case(|scene, random| {
        let (mut world, mut player) = (World::new(scene).unwrap(), Player::default());
        for _ in 0..TICKS_PER_CASE / 50 {
            let (saved, inputs) = (world.snapshot(), [(); 50].map(|()| player.next(random)));
            for input in inputs {
                world.input(input);
                world.step();
            }
            let expected = world.snapshot();
            world.restore(&saved).unwrap();
            for input in inputs {
                world.input(input);
                world.step_with_events(&mut Vec::new());
            }
            ensure(world.snapshot() == expected, "replay differs", world.tick(), world.player())?;
        }
        Ok(())
    });
}

/// Plays `scene`, and on each tick takes the same state through one tick of `twin` as well.
fn compare_ticks(scene: &Scene, twin: &Scene, mirrored: bool, random: &mut Rng) -> Result<(), String> {
    let (stage, twin) = (Stage::new(scene).unwrap(), Stage::new(twin).unwrap());
    let (mut character, mut player) = (stage.spawn(0), Player::default());
    let flip = |character: Character| if mirrored { character.mirrored() } else { character };
    for tick in 0..TICKS_PER_CASE {
        if random.u8(..60) == 0 {
            stage.push(&mut character, DVec2::from_angle(random.f64() * 7.0) * scene.tuning.missile_power);
        }
        let input = player.next(random);
        character = stage.adopt(character, tick);
        let before = character;
        let mut other = twin.adopt(flip(character), tick);
        let happened = stage.step(&mut character, input, tick).happened;
        let also = twin.step(&mut other, if mirrored { mirror_input(input) } else { input }, tick).happened;
        let other = flip(other);
        let same = character.position().abs_diff_eq(other.position(), 1e-6)
            && character.velocity().abs_diff_eq(other.velocity(), 1e-3)
            && character.is_grounded() == other.is_grounded();
        // Which way a buried spawn is freed may be a tie.
        let both_respawn = (happened & also).contains(Happened::RESPAWN);
        ensure(
            happened == also && (same || both_respawn),
            &format!("from {before:?} by {input:?}\nthe twin is {other:?}\nbut"),
            tick + 1,
            &character,
        )?;
    }
    Ok(())
}

#[test]
fn a_mirrored_level_gives_the_mirrored_result() {
    for_each_case(|scene, random| compare_ticks(scene, &mirror(scene), true, random));
}

#[test]
fn cutting_blocks_into_flush_pieces_changes_nothing() {
    for_each_case(|scene, random| compare_ticks(scene, &cut(scene, random), false, random));
}

/// Holding lift turns the shortcut off, and a lift of no strength changes nothing else.
#[test]
fn gliding_gives_exactly_what_sweeping_does() {
    for_each_case(|scene, random| {
        let mut scene = if random.bool() { tiled(scene) } else { scene.clone() };
        scene.tuning.lift_acceleration = 0.0;
        let stage = Stage::new(&scene).unwrap();
        let (mut glider, mut player) = (stage.spawn(0), Player::default());
        let state =
            |of: &Character| (of.position(), of.velocity(), of.touching(), of.timers(), stage.carrier(of));
        for tick in 0..TICKS_PER_CASE {
            let (input, mut sweeper) = (player.next(random), glider);
            let glided = stage.step(&mut glider, Input { held: input.held - Buttons::LIFT, ..input }, tick);
            let swept = stage.step(&mut sweeper, Input { held: input.held | Buttons::LIFT, ..input }, tick);
            let same = state(&glider) == state(&sweeper) && glided.happened == swept.happened;
            ensure(same, &format!("differs from {sweeper:?}"), tick + 1, &glider)?;
        }
        Ok(())
    });
}
