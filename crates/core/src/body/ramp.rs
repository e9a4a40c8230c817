//! A speed that changes at a steady rate, or at one that drag makes die away. Integrating ramp by ramp is exact.

use glam::DVec2;

use wide::f64x2;

use super::Drive;
use crate::terrain::lanes;

/// A speed this near its limit has reached it, in pixels a second.
const REACHED: f64 = 1e-9;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Ramp {
    /// Pixels a second, each second.
    pub rate: f64,
    /// The speed at which the rate changes.
    pub limit: f64,
    /// The rate falls by this much for each unit of speed that is gained.
    pub drag: f64,
}

impl Ramp {
    pub const STEADY: Self = Self::new(0.0, 0.0);

    #[inline(always)]
    pub const fn new(rate: f64, limit: f64) -> Self {
        Self { rate, limit, drag: 0.0 }
    }

    /// Advances `speed` by `seconds` through the ramp that `ramp_at` gives for each speed, and returns the
    /// distance that it covers.
    pub fn follow(ramp_at: impl Fn(&mut f64) -> Self, speed: &mut f64, mut seconds: f64) -> f64 {
        let mut distance = 0.0;
        while seconds > 0.0 {
            let ramp = ramp_at(speed);
            let part = ramp.lasts(*speed, seconds);
            distance += part * ramp.advance(speed, part);
            seconds -= part;
        }
        distance
    }

    /// The time in which its first rate would gain as much as it does in `seconds`.
    #[inline(always)]
    fn undragged(&self, seconds: f64) -> f64 {
        if self.drag == 0.0 { seconds } else { -libm::expm1(-self.drag * seconds) / self.drag }
    }

    /// Whether `speed` is at or past the limit.
    #[inline(always)]
    fn is_reached(&self, speed: f64) -> bool {
        (self.limit - speed) * self.rate < REACHED * self.rate.abs()
    }

    /// How much of `seconds` it lasts, starting from `speed`.
    #[inline(always)]
    pub fn lasts(&self, speed: f64, seconds: f64) -> f64 {
        let ends = (self.limit - speed - self.rate * self.undragged(seconds)) * self.rate
            < -REACHED * self.rate.abs();
        if !ends {
            return seconds;
        }
        let undragged = (self.limit - speed) / self.rate;
        if self.drag == 0.0 { undragged } else { -libm::log1p(-self.drag * undragged) / self.drag }
    }

    /// Advances `speed` by no longer than the ramp lasts, and returns its mean over that time.
    #[inline(always)]
    pub fn advance(&self, speed: &mut f64, seconds: f64) -> f64 {
        let (start, undragged) = (*speed, self.undragged(seconds));
        let (end, decay) = (start + self.rate * undragged, self.drag * seconds);
        *speed = if self.is_reached(end) { self.limit } else { end };
        // With less decay than this, the exact mean would lose more to rounding than it gains.
        if decay < 1e-6 { 0.5 * (start + end) } else { start + self.rate * (seconds - undragged) / decay }
    }
}

/// How both parts of a velocity change.
pub(super) struct Ramps {
    sideways: Ramp,
    pub vertical: Ramp,
}

impl Ramps {
    /// What `drive` does to `velocity`. A body that is `held` by a floor or a ceiling does not fall.
    #[inline(always)]
    pub fn of(drive: &(impl Drive + ?Sized), velocity: &mut DVec2, held: bool) -> Self {
        let sideways = drive.sideways(&mut velocity.x);
        Self { sideways, vertical: if held { Ramp::STEADY } else { drive.vertical(velocity.y) } }
    }

    /// The velocity after `seconds`, if neither comes to its limit by then. It knows no drag.
    #[inline(always)]
    pub fn outlast(&self, velocity: DVec2, seconds: f64) -> Option<DVec2> {
        let rate = f64x2::from_array([self.sideways.rate, self.vertical.rate]);
        let limit = f64x2::from_array([self.sideways.limit, self.vertical.limit]);
        let end = lanes(velocity) + rate * seconds;
        ((limit - end) * rate).simd_lt(rate.abs() * REACHED).none().then(|| end.to_array().into())
    }

    /// How much of `seconds` both last.
    #[inline(always)]
    pub fn last(&self, velocity: DVec2, seconds: f64) -> f64 {
        self.vertical.lasts(velocity.y, self.sideways.lasts(velocity.x, seconds))
    }

    /// Advances `velocity` by no longer than they last, and returns its mean over that time.
    #[inline(always)]
    pub fn advance(&self, velocity: &mut DVec2, seconds: f64) -> DVec2 {
        DVec2::new(
            self.sideways.advance(&mut velocity.x, seconds),
            self.vertical.advance(&mut velocity.y, seconds),
        )
    }
}
