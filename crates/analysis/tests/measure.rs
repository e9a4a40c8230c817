//! Measures against the closed forms, and fits against the measures.

use hangtime_analysis::measure::{Measures, Ruler, fit_apex, fit_jump, fit_landing};
use hangtime_core::{DVec2, Preset, Tuning};

#[track_caller]
fn near(actual: Option<f64>, expected: f64, tolerance: f64) {
    assert!(
        actual.is_some_and(|actual| (actual - expected).abs() <= tolerance),
        "expected {expected}, got {actual:?}"
    );
}

#[test]
fn plain_measures_as_the_textbook_says() {
    let measures = Measures::of(&Tuning::PLAIN);
    near(measures.jump_height, 100.0, 1e-3);
    near(measures.time_to_apex, 1.0 / 3.0, 1e-6);
    near(measures.air_time, 2.0 / 3.0, 1e-6);
    near(measures.jump_distance, 160.0, 1e-3);
    near(measures.knockback_distance, 100.0, 1e-9);
}

#[test]
fn a_motion_that_never_ends_has_no_measure() {
    let mut tuning = Tuning::PLAIN;
    (tuning.gravity, tuning.missile_resistance) = (0.0, 0.001);
    let measures = Measures::of(&tuning);
    assert_eq!((measures.jump_height, measures.air_time, measures.knockback_distance), (None, None, None));
    assert_eq!(Ruler::of(&tuning), None);
}

#[test]
fn a_fitted_jump_has_the_height_and_time_asked_for() {
    let plain = fit_jump(&Tuning::PLAIN, 64.0, 0.4);
    assert_eq!((plain.gravity, plain.jump_power), (800.0, 320.0));
    for preset in Preset::ALL {
        let measures = Measures::of(&fit_jump(&preset.tuning(), 70.0, 0.45));
        near(measures.jump_height, 70.0, 0.05);
        near(measures.time_to_apex, 0.45, 0.001);
    }
}

#[test]
fn the_arc_follows_its_handles() {
    for preset in Preset::ALL {
        let tuning = fit_apex(&preset.tuning(), DVec2::new(60.0, -50.0));
        assert!(Measures::of(&tuning).apex.unwrap().abs_diff_eq(DVec2::new(60.0, -50.0), 0.1), "{preset:?}");
        near(Measures::of(&fit_landing(&tuning, 115.0)).jump_distance, 115.0, 0.1);
    }
}

#[test]
fn the_ruler_uses_the_air_jumps() {
    let mut tuning = Tuning::PLAIN;
    let single = Ruler::of(&tuning).unwrap();
    tuning.max_jumps = 2;
    let double = Ruler::of(&tuning).unwrap();
    near(Some(single.furthest), 160.0, 0.3);
    near(Some(double.highest), 200.0, 0.01);
    near(Some(double.furthest), 320.0, 0.5);
}
