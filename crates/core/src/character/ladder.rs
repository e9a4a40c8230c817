//! Ladders. Up or down grabs one; a jump, a dash, a hit or leaving it lets go.

use glam::DVec2;

use super::controls::Controls;
use super::{Character, Status};
use crate::body::Touching;
use crate::stage::Stage;
use crate::terrain::{NONE, NUDGE, Roles, SKIN};

impl Character {
    /// Grabs, climbs or lets go, for a character that touches a ladder or was on one.
    pub(super) fn climb(&mut self, controls: &Controls, stage: &Stage, tick: u64) {
        let (rules, way) = (&stage.rules, controls.vertical());
        let inside = self.touching().contains(Touching::LADDER);
        let may_grab = way != 0.0 && self.timers.regrab == 0 && !self.is_dashing();
        if !self.is_climbing() && !may_grab {
            return;
        }
        let ladders = self.ladder_span(stage, tick);
        let holds = if way > 0.0 && self.body.floor != NONE {
            // Climbing down goes on through a platform only where the ladder does.
            ladders.bottom > self.position().y + SKIN && self.drop_through(stage, tick)
        } else {
            inside
        };
        if !holds {
            return self.let_go();
        }
        self.status |= Status::CLIMBING;
        self.refill();
        self.timers.wall_lock = 0;

        // Stop with the feet on the top, rather than hop off it.
        let to_top = (ladders.top - self.position().y) / rules.seconds;
        let vy = (way * rules.tuning.climb_speed + ladders.velocity.y).max(to_top + ladders.velocity.y);
        let carry = if self.body.floor == NONE { ladders.velocity.x } else { 0.0 };
        self.body.velocity = DVec2::new(controls.steer * rules.tuning.climb_speed + carry, vy);
        self.body.drift = 0.0;
    }

    pub(super) fn let_go(&mut self) {
        if self.is_climbing() {
            self.status -= Status::CLIMBING;
            self.body.velocity.y = 0.0;
        }
    }

    /// How far up and down the ladders at the body reach.
    fn ladder_span(&self, stage: &Stage, tick: u64) -> LadderSpan {
        let mut span = LadderSpan { top: f64::INFINITY, bottom: f64::NEG_INFINITY, velocity: DVec2::ZERO };
        let probe = stage.rules.build.probe.seeing(Roles::LADDER);
        let mut first = NONE;
        stage.terrain.touching(&probe, self.position(), tick, |id, piece, offset, _| {
            let top = piece.top_at(&probe, self.position().x - offset.x) + offset.y;
            span.top = span.top.min(if piece.covered { f64::NEG_INFINITY } else { top });
            span.bottom = span.bottom.max(piece.max.y + offset.y);
            if id < first {
                (first, span.velocity) =
                    (id, (stage.terrain.offset(piece, tick + 1) - offset) / stage.rules.seconds);
            }
        });
        // A ladder may go on under a platform in another piece, which the body does not touch yet.
        let below = self.position() + DVec2::new(0.0, NUDGE);
        stage.terrain.touching(&probe, below, tick, |_, piece, offset, _| {
            span.bottom = span.bottom.max(piece.max.y + offset.y);
        });
        span
    }
}

struct LadderSpan {
    top: f64,
    bottom: f64,
    velocity: DVec2,
}
