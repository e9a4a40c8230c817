//! A speed that changes at a steady rate. Integrating ramp by ramp is exact.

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
