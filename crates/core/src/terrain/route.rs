//! Where a moving block is. Its place is a function of the tick alone.

use glam::DVec2;

use crate::scene::Path;

/// A time during play.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Moment {
    /// The last tick that has ended.
    pub tick: u64,
    /// Seconds since then.
    pub elapsed: f64,
}

impl Moment {
    pub fn after(tick: u64) -> Self {
        Self { tick, elapsed: 0.0 }
    }
}

/// A block's motion. Within a tick it moves in a straight line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame {
    pub offset: DVec2,
    /// Pixels a second.
    pub velocity: DVec2,
}

impl Frame {
    pub const STILL: Self = Self { offset: DVec2::ZERO, velocity: DVec2::ZERO };
}

#[derive(PartialEq)]
struct Leg {
    /// Distance along the route at which it starts.
    start: f64,
    from: DVec2,
    direction: DVec2,
}

#[derive(PartialEq)]
pub(super) struct Route {
    legs: Vec<Leg>,
    /// There and back, in pixels.
    round_trip: f64,
    speed: f64,
    tick_rate: f64,
    /// The corners of the box around every offset.
    pub min: DVec2,
    pub max: DVec2,
}

impl Route {
    /// `None` if the path goes nowhere.
    pub fn new(path: &Path, tick_rate: f64) -> Option<Self> {
        let (mut legs, mut length, mut from) = (Vec::new(), 0.0, DVec2::ZERO);
        let (mut min, mut max) = (from, from);
        for &to in &path.by {
            let distance = from.distance(to);
            if distance > super::SKIN {
                legs.push(Leg { start: length, from, direction: (to - from) / distance });
                (length, from, min, max) = (length + distance, to, min.min(to), max.max(to));
            }
        }
        let route = Self { legs, round_trip: 2.0 * length, speed: path.speed, tick_rate, min, max };
        (length > 0.0 && path.speed > 0.0).then_some(route)
    }

    pub fn offset(&self, tick: u64) -> DVec2 {
        let travelled = tick as f64 * self.speed / self.tick_rate;
        let distance = (travelled - (travelled / self.round_trip).round_ties_even() * self.round_trip).abs();
        let leg = &self.legs[self.legs[1..].partition_point(|leg| leg.start <= distance)];
        leg.from + leg.direction * (distance - leg.start)
    }

    pub fn frame(&self, moment: Moment) -> Frame {
        let start = self.offset(moment.tick);
        let velocity = (self.offset(moment.tick + 1) - start) * self.tick_rate;
        Frame { offset: start + velocity * moment.elapsed, velocity }
    }
}
