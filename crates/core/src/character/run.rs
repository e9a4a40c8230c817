//! Running: acceleration, braking and turning, on the ground and in the air.

use super::Character;
use super::controls::Controls;
use crate::body::Ramp;
use crate::input::Buttons;
use crate::rules::{Gait, Rules};

/// How the sideways speed is driven on one tick.
#[derive(Clone, Copy)]
pub(super) struct Steering<'a> {
    target: f64,
    gait: &'a Gait,
}

impl Character {
    #[inline(always)]
    pub(super) fn steering<'a>(
        &self,
        controls: &Controls,
        rules: &'a Rules,
        on_ground: bool,
    ) -> Steering<'a> {
        let gait = &rules.gaits[usize::from(controls.holds(Buttons::RUN))][usize::from(on_ground)];
        let target =
            if self.timers.wall_lock > 0 { self.body.velocity.x } else { controls.steer * gait.top_speed };
        Steering { target, gait }
    }
}

impl Steering<'_> {
    #[inline(always)]
    pub fn ramp(&self, vx: &mut f64) -> Ramp {
        while *vx != self.target {
            let (rate, limit) = if *vx * self.target < 0.0 {
                (self.gait.turning, 0.0)
            } else if vx.abs() < self.target.abs() {
                (self.gait.acceleration, self.target)
            } else {
                (self.gait.braking, self.target)
            };
            if rate < f64::INFINITY {
                return Ramp { rate: rate.copysign(limit - *vx), limit };
            }
            *vx = limit;
        }
        Ramp::STEADY
    }
}
