//! The sizes of time and space that suit a tuning, so that the search is alike at any tick rate and level scale.

use hangtime_core::{DVec2, Stage};

pub(super) struct Scale {
    /// The finest time that the search tells apart, in seconds: one tick with the `plain` preset.
    pub beat: f64,
    ticks_in_a_beat: f64,
    /// Top sideways speed.
    pub run: f64,
    /// A typical vertical speed. It is above zero.
    pub rise: f64,
    /// A typical gravity. It is above zero.
    pub gravity: f64,
    /// Roughly how far and how high one flight goes.
    pub leap: DVec2,
    /// The distance from standing to top speed.
    pub run_up: f64,
}

/// A plain jump lasts this many beats.
const BEATS_IN_A_JUMP: f64 = 40.0;

impl Scale {
    pub fn new(stage: &Stage) -> Self {
        let tuning = stage.tuning();
        let body = DVec2::new(tuning.body_width, tuning.body_height);
        let run = tuning.run_speed.max(tuning.walk_speed);
        // A weak jump or none leaves falls, whose speed comes from the height of the level.
        let rise = tuning.jump_power.max((2.0 * tuning.gravity * body.y).sqrt()).max(body.y);
        let gravity = tuning.gravity.max(rise / 4.0);
        let air_time = 2.0 * rise / gravity + tuning.jump_hold_time;

        let jumps = f64::from(tuning.max_jumps.clamp(1, 3));
        let dashes = tuning.dash_speed * tuning.dash_time * f64::from(tuning.max_dashes.min(2));
        let beat = (air_time / BEATS_IN_A_JUMP).clamp(1.0 / 1000.0, 1.0 / 50.0);
        Self {
            beat,
            ticks_in_a_beat: beat * stage.tick_rate(),
            leap: DVec2::new(run, rise / 4.0) * air_time * jumps + dashes + body,
            run_up: run * tuning.acceleration_time / 2.0,
            run,
            rise,
            gravity,
        }
    }

    /// So many beats, in whole ticks.
    #[inline]
    pub fn ticks(&self, beats: f64) -> u32 {
        (beats * self.ticks_in_a_beat + 0.5) as u32
    }
}
