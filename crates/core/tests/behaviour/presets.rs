use hangtime_core::Preset;

use crate::play::*;

fn jump_height(preset: &str, run_up: &str) -> f64 {
    -on_floor().with("preset", preset).hold(120, run_up).hold(90, &format!("{run_up} jump")).play().highest()
}

#[test]
fn full_jumps_match_the_games() {
    for (preset, run_up, height) in [
        ("celeste", "", 28.0),
        ("mario", "", 64.0),
        ("mario", "right", 64.0),
        ("mario", "right run", 80.0),
        ("sonic", "", 96.6),
    ] {
        let measured = jump_height(preset, run_up);
        assert!((measured - height).abs() < 0.1, "{preset} {run_up}: {measured}");
    }
}

#[test]
fn every_preset_is_valid_and_scales() {
    for preset in Preset::ALL {
        assert_eq!(preset.tuning().check(), Ok(()));
        assert_eq!(preset.tuning().scaled(1e6).check(), Ok(()));
        assert_eq!(preset.tuning().scaled(4.0).jump_power, 4.0 * preset.tuning().jump_power);
    }
}

#[test]
fn the_camera_and_effects_never_change_the_simulation() {
    let setup = on_floor().launcher([-200.0, -16.0], 0.0).hold(90, "right jump");
    let shown = hangtime_core::Param::all()
        .filter(|param| ["Camera", "Effects"].contains(&param.description().group));
    let dressed = shown.fold(setup.clone(), |setup, param| setup.tune(param.name(), *param.valid().end()));
    assert_eq!(dressed.play().end().player, setup.play().end().player);
}
