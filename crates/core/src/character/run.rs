//! Running: acceleration, braking and turning, on the ground and in the air.

use super::Character;
use super::controls::Controls;
use crate::body::Ramp;
use crate::input::Buttons;
use crate::rules::{Gait, Rules};

/// A change of speed that takes less than this is made at once, in seconds. A wall would otherwise
/// undo it, and it be made again, without end within one tick.
const AT_ONCE: f64 = 2e-5;

/// How the sideways speed is driven on one tick.
#[derive(Clone, Copy)]
pub(super) struct Steering<'a> {
    pub target: f64,
    pub gait: &'a Gait,
}

impl Character {
    #[inline(always)]
    pub(super) fn steering<'a>(
        &self,
        controls: &Controls,
        rules: &'a Rules,
        on_ground: bool,
    ) -> Steering<'a> {
        let pace = usize::from(controls.holds(Buttons::RUN)) | usize::from(self.is_crouching()) << 1;
        let gait = &rules.gaits[pace][usize::from(on_ground)];
        let target =
            if self.timers.wall_lock > 0 { self.body.velocity.x } else { controls.steer * gait.top_speed };
        Steering { target, gait }
    }
}

impl Steering<'_> {
    #[inline(always)]
    pub fn ramp(&self, vx: &mut f64) -> Ramp {
        let ramp = self.undragged_ramp(vx);
        let drag = if self.target == 0.0 { self.gait.braking_drag } else { self.gait.drag };
        Ramp { rate: ramp.rate + drag * (self.target - *vx), drag, ..ramp }
    }

    #[inline(always)]
    pub fn undragged_ramp(&self, vx: &mut f64) -> Ramp {
        let mut ramp = self.towards_target(*vx);
        // At most twice: it may stop at once, and then start at once.
        for _ in 0..2 {
            if ramp.rate * AT_ONCE <= (ramp.limit - *vx).abs() {
                break;
            }
            *vx = ramp.limit;
            ramp = self.towards_target(*vx);
        }
        Ramp::new(if *vx > self.target { -ramp.rate } else { ramp.rate }, ramp.limit)
    }

    /// The speed at the start or the end of `seconds`, whichever is the faster.
    pub fn fastest_within(&self, mut vx: f64, seconds: f64) -> f64 {
        let ramp = self.ramp(&mut vx);
        let start = vx;
        ramp.advance(&mut vx, ramp.lasts(start, seconds));
        if vx.abs() > start.abs() { vx } else { start }
    }

    /// Its rate has no sign yet.
    #[inline(always)]
    fn towards_target(&self, vx: f64) -> Ramp {
        if vx == self.target {
            Ramp::STEADY
        } else if vx * self.target < 0.0 {
            Ramp::new(self.gait.turning, 0.0)
        } else if vx.abs() < self.target.abs() {
            Ramp::new(self.gait.acceleration, self.target)
        } else {
            Ramp::new(self.gait.braking, self.target)
        }
    }
}
