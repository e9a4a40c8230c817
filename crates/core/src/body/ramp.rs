//! A speed that changes at a steady rate. Integrating ramp by ramp is exact.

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
}

impl Ramp {
    pub const STEADY: Self = Self { rate: 0.0, limit: 0.0 };

    /// Whether `speed` is at or past the limit.
    #[inline(always)]
    fn is_reached(&self, speed: f64) -> bool {
        (self.limit - speed) * self.rate < REACHED * self.rate.abs()
    }

    /// How much of `seconds` it lasts, starting from `speed`.
    #[inline(always)]
    pub fn lasts(&self, speed: f64, seconds: f64) -> f64 {
        if (self.limit - speed - self.rate * seconds) * self.rate < -REACHED * self.rate.abs() {
            (self.limit - speed) / self.rate
        } else {
            seconds
        }
    }

    /// Advances `speed` by no longer than the ramp lasts, and returns its mean over that time.
    #[inline(always)]
    pub fn advance(&self, speed: &mut f64, seconds: f64) -> f64 {
        let (start, end) = (*speed, *speed + self.rate * seconds);
        *speed = if self.is_reached(end) { self.limit } else { end };
        0.5 * (start + end)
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

    /// The velocity after `seconds`, if neither comes to its limit by then.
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
