//! Wall slide and wall jump. Both need an upright wall that gives footing.

use glam::DVec2;

use super::controls::Controls;
use super::{Character, Status};
use crate::body::Touching;
use crate::rules::Rules;
use crate::stage::Stage;
use crate::terrain::{Moment, NUDGE, Roles, Sweep};

impl Character {
    #[inline(always)]
    pub(super) fn slides_down_wall(&self, controls: &Controls, rules: &Rules) -> bool {
        if rules.tuning.wall_slide_speed == 0.0 {
            return false;
        }
        let grip = if controls.steer < 0.0 { Touching::GRIP_LEFT } else { Touching::GRIP_RIGHT };
        self.touching().contains(grip) && controls.steer != 0.0
    }

    /// Jumps off a wall within reach, trying first the one that it faces.
    pub(super) fn wall_jump(&mut self, stage: &Stage, tick: u64) -> bool {
        let (rules, tuning) = (&stage.rules, &stage.rules.tuning);
        if tuning.wall_jump_power == 0.0 {
            return false;
        }
        let probe = rules.build.probe.seeing(Roles::BARRIERS);
        let has_wall = |&side: &f64| {
            let reach = DVec2::new(side * (tuning.wall_jump_reach + NUDGE), 0.0);
            let hit =
                stage.terrain.cast(&probe, &Sweep::instant(self.position(), reach, Moment::after(tick)));
            hit.is_some_and(|hit| {
                hit.face.normal.y == 0.0 && stage.terrain.pieces[hit.piece as usize].footing
            })
        };
        let Some(side) = [self.facing(), -self.facing()].into_iter().find(has_wall) else { return false };

        self.start_jump(tuning.wall_jump_power, stage);
        (self.body.velocity.x, self.body.drift) = (0.0 - side * tuning.wall_jump_speed, 0.0);
        self.timers.wall_lock = rules.wall_lock_ticks;
        self.status.set(Status::FACING_LEFT, side > 0.0);
        true
    }
}
