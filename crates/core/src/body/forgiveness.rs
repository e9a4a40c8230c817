//! Small moves round a corner that would otherwise stop the body: corner correction and steps.

use glam::DVec2;

use super::motion::{Chord, Motion};
use crate::terrain::{Floor, Hit, NUDGE, Roles, SKIN, Side, Sweep};

impl Motion<'_> {
    /// Slips a rising head round the corner of a ceiling, but never against the way it is moving.
    pub(super) fn correct_corner(&mut self, hit: &Hit, chord: &Chord) -> bool {
        let limit = self.build.corner_correction;
        if limit == 0.0 || chord.wish.y >= 0.0 || hit.face.normal.x != 0.0 {
            return false;
        }
        let from = self.body.position;
        let nearest = [DVec2::NEG_X, DVec2::X]
            .into_iter()
            .filter(|aside| aside.x * chord.wish.x >= 0.0)
            .filter_map(|aside| self.way_round(hit, aside, limit))
            .min_by(|a, b| from.distance_squared(*a).total_cmp(&from.distance_squared(*b)));
        self.body.position = nearest.unwrap_or(from);
        nearest.is_some()
    }

    /// Lifts a body that is not rising onto the low ledge that it ran into.
    pub(super) fn step_up(&mut self, hit: &Hit, chord: &mut Chord) -> bool {
        let limit = self.build.step_height;
        let runs_into_it = (chord.wish.x - self.carry) * hit.face.normal.x < 0.0;
        if limit == 0.0 || chord.wish.y < 0.0 || hit.face.normal.y != 0.0 || !runs_into_it {
            return false;
        }
        let Some(top) = self.way_round(hit, DVec2::NEG_Y, limit) else { return false };
        let Some(floor) = self.terrain.floor_ahead(&self.probe_now(), top, chord.wish.x, self.now) else {
            return false;
        };
        self.body.position = top;
        self.land(floor, chord);
        true
    }

    /// Lowers a body that ran off a ledge onto a floor just below.
    pub(super) fn step_down(&mut self, chord: &Chord) -> Option<Floor> {
        let (limit, floor) = (self.build.step_height, self.floor?);
        if limit == 0.0 {
            return None;
        }
        let probe = self.probe_now().seeing(!Roles::GOAL);
        let down = DVec2::new(NUDGE.copysign(chord.velocity.x - floor.velocity.x), limit + NUDGE);
        let hit = self.terrain.cast(&probe, &Sweep::instant(self.body.position, down, self.now))?;
        if Roles::TRIGGERS.intersects(self.terrain.pieces[hit.piece as usize].role) {
            return None;
        }
        let below = self.terrain.floor_ahead(&probe, hit.position, chord.velocity.x, self.now)?;
        self.body.position = hit.position;
        Some(below)
    }

    /// The nearest place, at most `limit` towards `aside`, from which the body gets past what it hit.
    fn way_round(&self, hit: &Hit, aside: DVec2, limit: f64) -> Option<DVec2> {
        let probe = self.build.probe.seeing(Roles::BARRIERS);
        let cast = |from, by| self.terrain.cast(&probe, &Sweep::instant(from, by, self.now));
        let (from, onward) = (self.body.position, -hit.face.normal * NUDGE);
        let (mut place, mut obstacle) = (from, hit.piece);
        loop {
            let piece = &self.terrain.pieces[obstacle as usize];
            let offset = self.terrain.frame(piece, self.now).offset;
            if aside.x != 0.0 && piece.bottom_slope != 0.0 {
                return None;
            }
            let clear = piece.clear_of(&probe, place, offset, aside);
            if (clear - from).dot(aside) > limit + SKIN || (clear - place).dot(aside) <= 0.0 {
                return None;
            }
            place = clear;
            // Flush blocks are one obstacle.
            match cast(place, onward).filter(|next| next.face.side(&probe) != Side::Floor) {
                Some(next) => obstacle = next.piece,
                None => return cast(from, place - from).is_none().then_some(place),
            }
        }
    }
}
