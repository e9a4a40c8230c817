//! Gravity: its strength on the way up and down, the hang at the apex, the fall cap and lift.

use super::controls::Controls;
use super::{Character, Status};
use crate::body::Ramp;
use crate::input::Buttons;
use crate::rules::Rules;

/// How the vertical speed is driven on one tick. Each field is a speed or an acceleration.
#[derive(Clone, Copy)]
pub(super) struct Gravity {
    rise: f64,
    fall: f64,
    /// Speeds below this get `hang` times the gravity.
    apex: f64,
    hang: f64,
    pub cap: f64,
    lift: f64,
}

impl Character {
    #[inline(always)]
    pub(super) fn gravity(&self, controls: &Controls, rules: &Rules) -> Gravity {
        let tuning = &rules.tuning;
        let released = self.status.contains(Status::RELEASED);
        let mut gravity = Gravity {
            rise: tuning.gravity * if released { tuning.release_gravity } else { 1.0 },
            fall: tuning.gravity * tuning.fall_gravity,
            apex: if controls.holds(Buttons::JUMP) { tuning.apex_speed } else { 0.0 },
            hang: tuning.apex_gravity,
            cap: rules.fall_cap,
            lift: 0.0,
        };
        if self.takeoff > 0.0 {
            let falling = self.by_takeoff(tuning.running_fall_gravity);
            gravity.rise *= if released { falling } else { self.by_takeoff(tuning.running_gravity) };
            gravity.fall *= falling;
        }
        if controls.holds(Buttons::DOWN) {
            gravity.fall *= tuning.fast_fall;
            gravity.cap *= tuning.fast_fall;
        }
        if controls.holds(Buttons::LIFT) {
            gravity.lift = tuning.lift_acceleration;
        }
        if self.slides_down_wall(controls, rules) {
            gravity.cap = gravity.cap.min(tuning.wall_slide_speed);
        }
        gravity
    }

    /// 1 for a standing jump, `running` for one at full speed, and in between for the rest.
    pub(super) fn by_takeoff(&self, running: f64) -> f64 {
        1.0 + f64::from(self.takeoff) * (running - 1.0)
    }
}

impl Gravity {
    /// The same, while holding jump keeps the launch speed.
    pub fn suspended(self) -> Self {
        Self { rise: 0.0, ..self }
    }

    /// Whether it takes a body off the ground.
    #[inline(always)]
    pub fn lifts_off(&self) -> bool {
        self.lift > 0.0 && self.ramp(0.0).rate < 0.0
    }

    #[inline(always)]
    pub fn ramp(&self, vy: f64) -> Ramp {
        // Were the speed to grow from here, downward.
        let (gravity, limit) = if vy >= self.apex {
            (self.fall, self.cap)
        } else if vy >= 0.0 {
            (self.fall * self.hang, if self.apex < self.cap { self.apex } else { self.cap })
        } else if vy >= -self.apex {
            (self.rise * self.hang, 0.0)
        } else {
            (self.rise, 0.0 - self.apex)
        };
        if gravity <= self.lift {
            return self.lifted(vy);
        }
        if vy < limit { Ramp { rate: gravity - self.lift, limit } } else { Ramp::STEADY }
    }

    /// Were the speed to grow upward.
    fn lifted(&self, vy: f64) -> Ramp {
        let (gravity, limit) = if vy > self.apex {
            (self.fall, self.apex)
        } else if vy > 0.0 {
            (self.fall * self.hang, 0.0)
        } else if vy > -self.apex {
            (self.rise * self.hang, -self.apex)
        } else {
            (self.rise, f64::NEG_INFINITY)
        };
        if gravity < self.lift { Ramp { rate: gravity - self.lift, limit } } else { Ramp::STEADY }
    }
}
