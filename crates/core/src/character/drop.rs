//! Dropping through the one-way platforms underfoot.

use glam::DVec2;

use super::Character;
use crate::body::Touching;
use crate::stage::Stage;
use crate::terrain::{Area, NEARLY_SQUARE, NONE, NUDGE, Roles, Side};

/// Under usual gravity, feet take no longer than this to sink past the terrain's roughness, in seconds.
const SINKING_TIME: f64 = 0.02;

impl Character {
    /// Puts the feet just under the platforms that they are on, unless a solid holds them too.
    pub(super) fn drop_through(&mut self, stage: &Stage, tick: u64) -> bool {
        if self.body.floor == NONE {
            return false;
        }
        let detour = self.detour(stage, tick);
        let lowest = self.position() + DVec2::Y * detour.roughness;
        let solid = detour.cast(Roles::SOLID, self.position(), lowest - self.position());
        if solid.is_some_and(|solid| solid.face.side(&detour.probe) == Side::Floor) {
            return false;
        }
        // A platform that sinks or slopes away must not get under the feet again.
        let floor = stage.terrain.floor_under(&detour.probe, self.body.floor, lowest.x, tick);
        self.body.velocity.y = floor.velocity.y.max(0.0) + (floor.slope * self.velocity().x).max(0.0);
        let lowest = solid.map_or(lowest, |solid| solid.position).y - NUDGE;
        self.body.position.y = self.lowest_platform(lowest, stage, tick) + NUDGE * (1.0 + floor.slope.abs());
        self.body.floor = NONE;
        self.body.touching -= Touching::GROUND;
        self.timers.coyote = 0;
        true
    }

    /// The y of the lowest top above `limit`, underfoot or just ahead of a run.
    /// Platforms that are nearly flush are passed as one.
    fn lowest_platform(&self, limit: f64, stage: &Stage, tick: u64) -> f64 {
        let (feet, probe) = (self.position(), &stage.rules.build.probe);
        let ahead = DVec2::new(feet.x + self.velocity().x * SINKING_TIME, limit);
        let mut lowest = feet.y;
        stage.terrain.for_each_near(probe.over(Area::at(feet).including(ahead)), &mut |_, piece| {
            let offset = stage.terrain.offset(piece, tick);
            if Roles::PLATFORMS.intersects(piece.role) && piece.top_slope.abs() <= NEARLY_SQUARE {
                let tops = [feet.x, ahead.x].map(|x| piece.top_at(probe, x - offset.x) + offset.y);
                lowest = tops.into_iter().filter(|&top| top <= limit).fold(lowest, f64::max);
            }
        });
        lowest
    }
}
