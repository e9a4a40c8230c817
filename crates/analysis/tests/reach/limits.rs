//! Gaps and ledges at the closed-form limits of a jump.

use hangtime_core::{Block, Preset, Rect, Scene, Shape};

use crate::build::*;

const GAP: f64 = 176.0;
const LEDGE: f64 = 100.0;

fn assert_limit(scene_with: impl Fn(f64) -> Scene, limit: f64, case: &str) {
    assert!(is_beaten(&scene_with(0.97 * limit)), "{case}: 3% inside");
    assert!(!is_beaten(&scene_with(1.03 * limit)), "{case}: 3% outside");
}

#[test]
fn the_limits_hold_at_any_tick_rate() {
    for tick_rate in [20.0, 30.0, 60.0, 144.0, 1000.0] {
        assert_limit(|width| Scene { tick_rate, ..plain(gap(width)) }, GAP, &format!("gap at {tick_rate}"));
        assert_limit(
            |height| Scene { tick_rate, ..plain(ledge(height)) },
            LEDGE,
            &format!("ledge at {tick_rate}"),
        );
    }
}

#[test]
fn the_limit_of_a_gap_holds_wherever_the_run_starts() {
    for spawn in 0..16 {
        let scene = |width| {
            let mut scene = plain(gap(width));
            scene.level.spawn.x = f64::from(spawn) / 4.0;
            scene
        };
        assert_limit(scene, GAP, &format!("spawn {spawn}"));
    }
}

#[test]
fn the_limits_hold_at_any_scale() {
    for factor in [0.05, 0.25, 8.0, 100.0] {
        let scaled = |mut blocks: Vec<Block>| {
            for block in &mut blocks {
                let Rect { min, size } = block.shape.bounds();
                block.shape = Shape::Rect(Rect { min: min * factor, size: size * factor });
            }
            // The valid range of gravity ends before the largest scale, so time stretches there.
            let slower = if factor > 50.0 { 0.5 } else { 1.0 };
            tuned(&plain(blocks), |tuning| {
                *tuning = tuning.scaled(factor);
                tuning.gravity = 1800.0 * factor * slower * slower;
                tuning.jump_power *= slower;
                tuning.run_speed *= slower;
            })
        };
        assert_limit(|width| scaled(gap(width)), GAP, &format!("gap × {factor}"));
        assert_limit(|height| scaled(ledge(height)), LEDGE, &format!("ledge × {factor}"));
    }
}

#[test]
fn a_double_jump_doubles_both_limits() {
    let twice = |blocks| tuned(&plain(blocks), |tuning| tuning.max_jumps = 2);
    assert_limit(|width| twice(gap(width)), 2.0 * 160.0 + 16.0, "gap");
    assert_limit(|height| twice(ledge(height)), 2.0 * LEDGE, "ledge");
}

#[test]
fn sonic_backs_up_for_a_full_run_up() {
    let tuning = Preset::Sonic.tuning();
    let limit = tuning.run_speed * 2.0 * tuning.jump_power / tuning.gravity + tuning.body_width;
    assert_limit(|width| scene(Preset::Sonic, gap(width)), limit, "gap");
}

#[test]
fn sonic_carries_speed_over_a_stone_too_short_to_run_up_on() {
    let onward = [floor(-15.0, 15.0, 0.0), floor(375.0, 1400.0, 0.0), goal(1300.0, 0.0)];
    assert!(!is_beaten(&scene(Preset::Sonic, onward.clone())));
    assert!(is_beaten(&scene(Preset::Sonic, [&onward[..], &[floor(-900.0, -150.0, 0.0)]].concat())));
}
