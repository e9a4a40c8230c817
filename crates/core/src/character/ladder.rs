//! Ladders. Up or down grabs one; a jump, a dash, a hit or leaving it lets go.

use glam::DVec2;

use super::controls::Controls;
use super::{Character, Status};
use crate::body::Touching;
use crate::input::Buttons;
use crate::stage::Stage;
use crate::terrain::{Moment, NONE, NUDGE, Probe, Roles, SKIN, Sweep, Touch};

/// The ladders that a body is in, or on top of.
struct Ladders {
    /// The y of the nearest top above the feet.
    top: f64,
    /// Whether one goes on under the feet.
    go_on_below: bool,
    velocity: DVec2,
}

impl Character {
    /// Grabs, climbs or lets go, for a character that touches a ladder or was on one.
    #[inline(never)]
    pub(super) fn climb(&mut self, controls: Controls, stage: &Stage, tick: u64) {
        let (rules, way) = (&stage.rules, controls.vertical());
        let may_grab = way != 0.0 && self.timers.regrab == 0 && !self.is_dashing();
        if !self.is_climbing() && !may_grab {
            return;
        }
        let ladders = self.ladders(stage, tick);
        let holds = if way > 0.0 && self.body.floor != NONE {
            // Climbing down goes on through a platform only where the ladder does.
            ladders.go_on_below
                && (self.drop_through(stage, tick) || self.slip_into_hole(controls, stage, tick))
        } else {
            self.touching().contains(Touching::LADDER)
        };
        if !holds {
            return self.let_go();
        }
        self.status |= Status::CLIMBING;
        self.refill();
        self.timers.wall_lock = 0;
        self.timers.coyote = rules.coyote_ticks + 1;
        self.left_footing = DVec2::ZERO;

        // Stop with the feet on the top, rather than hop off it.
        let to_top = (ladders.top - self.position().y) / rules.seconds;
        let climb = DVec2::new(controls.steer, way) * rules.tuning.climb_speed;
        // On a floor, the floor carries it.
        let carry = if self.body.floor == NONE || way < 0.0 { ladders.velocity } else { DVec2::ZERO };
        (self.body.velocity, self.body.drift) = (climb.with_y(climb.y.max(to_top)) + carry, 0.0);
    }

    /// Slips feet that clip the rim of a ladder's hole into it, as corner correction does a head.
    fn slip_into_hole(&mut self, controls: Controls, stage: &Stage, tick: u64) -> bool {
        let (detour, build) = (self.detour(stage, tick), &stage.rules.build);
        let place = detour.cast(Roles::SOLID, self.position(), DVec2::Y * build.roughness).and_then(|rim| {
            detour.round_either_corner(&rim, DVec2::Y, controls.steer, build.corner_correction)
        });
        let is_safe = |&place: &DVec2| {
            let (start, seconds) = (Moment::after(tick), stage.rules.seconds);
            let by = (DVec2::new(controls.steer, 1.0) * stage.tuning().climb_speed + self.push()) * seconds;
            stage
                .terrain
                .cast(&build.probe.seeing(Roles::HAZARD), &Sweep { from: place, by, start, seconds })
                .is_none()
        };
        let only_climbs =
            !controls.pressed.intersects(Buttons::JUMP | Buttons::DASH) && self.timers.buffer == 0;
        let Some(place) = place.filter(|place| only_climbs && is_safe(place)) else { return false };
        let mut slipped = *self;
        slipped.body.position = place;
        slipped.body.sense(&stage.terrain, &build.probe, tick);
        let fits = slipped.ladders(stage, tick).go_on_below
            && (slipped.body.floor == NONE || slipped.drop_through(stage, tick));
        if fits {
            *self = slipped;
        }
        fits
    }

    pub(super) fn let_go(&mut self) {
        if self.is_climbing() {
            self.status -= Status::CLIMBING;
            self.body.velocity.y = 0.0;
        }
    }

    fn ladders(&self, stage: &Stage, tick: u64) -> Ladders {
        let mut ladders = Ladders { top: f64::NEG_INFINITY, go_on_below: false, velocity: DVec2::ZERO };
        let probe = stage.rules.build.probe.seeing(Roles::LADDER | Roles::LADDER_TOP);
        let (feet, mut first) = (self.position().y, None);
        // Just under the feet, so that a ladder that goes on below a platform counts.
        let below = self.position() + DVec2::Y * NUDGE;
        stage.terrain.touching(&probe, below, tick, &mut |id, piece, offset, touch| {
            let Touch::Inside = touch else { return };
            if piece.role == Roles::LADDER_TOP && piece.min.y + offset.y < feet - SKIN {
                ladders.top = ladders.top.max(piece.min.y + offset.y);
            }
            if piece.role == Roles::LADDER {
                ladders.go_on_below |=
                    piece.gaps(&Probe { height: 0.0, ..probe }, below - offset).overlaps_by(SKIN);
                if stage.terrain.is_better(((), id), first, tick) {
                    first = Some(((), id));
                    ladders.velocity = stage.terrain.frame(piece, Moment::after(tick)).velocity;
                }
            }
        });
        ladders
    }
}
