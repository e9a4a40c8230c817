//! What a body does when it meets a surface, or runs out of floor.

use glam::DVec2;

use super::Ramp;
use super::motion::{Chord, Drive, Ending, Motion};
use super::slide::{Blocker, Blockers};
use crate::terrain::{Floor, Hit, Probe, Roles, Side};

impl Motion<'_> {
    /// The body's probe, less the platform that has let it go.
    pub(super) fn probe_now(&self) -> Probe {
        Probe { passes: self.passes, ..self.build.probe }
    }

    pub(super) fn meet(&mut self, hit: &Hit, chord: &mut Chord, blockers: &mut Blockers) {
        let piece = self.terrain.piece(hit.piece);
        if hit.velocity != DVec2::ZERO || Roles::DEADLY.intersects(piece.role) {
            self.culprit = piece.block;
        }
        match (piece.role, hit.face.side(&self.build.probe)) {
            (Roles::HAZARD, _) => self.end(Ending::Hazard, chord),
            (Roles::PIT, _) => self.end(Ending::Fell, chord),
            (role, side) if Roles::BARRIERS.intersects(role) && self.pass_lip(hit, side) => {
                *blockers = Blockers::default()
            }
            (role, Side::Floor) => {
                if role == Roles::SPRING {
                    self.spring = self.terrain.stronger_spring(self.spring, hit.piece, self.now.tick);
                }
                self.land(
                    self.terrain.floor_of(&self.build.probe, hit.piece, &hit.face, self.now.tick),
                    chord,
                );
            }
            (_, Side::Wall) if self.step_up(hit, chord) => *blockers = Blockers::default(),
            (_, Side::Ceiling) if self.correct_corner(hit, chord) => *blockers = Blockers::default(),
            (_, side) => blockers.add(Blocker { normal: hit.face.normal, velocity: hit.velocity, side }),
        }
    }

    pub(super) fn pass_ledge(&mut self, chord: &mut Chord, drive: &dyn Drive) {
        let ahead =
            self.terrain.floor_ahead(&self.probe_now(), self.body.position, chord.velocity.x, self.now);
        match ahead.or_else(|| self.step_across(chord)) {
            Some(floor) => self.land(floor, chord),
            None => self.leave_floor(chord, drive),
        }
    }

    /// Works out the velocity that the floor and `blockers` leave, and takes away the speed that is lost.
    /// Returns false if they leave the body no room.
    pub(super) fn deflect(&mut self, chord: &mut Chord, blockers: &Blockers, drive: &dyn Drive) -> bool {
        let Some(velocity) = blockers.resolve(chord.wish, self.floor.as_ref()) else {
            match self.floor {
                Some(floor) => self.squeeze(floor.piece, floor.velocity, chord, drive),
                None => self.ending = Some(Ending::Crushed),
            }
            return self.ending.is_none() && self.deflect(chord, blockers, drive);
        };
        if self.floor.is_some_and(|floor| velocity.y < floor.follow(velocity.x).y - 1e-6) {
            self.floor = None;
        } else if self.floor.is_none() && chord.wish.y < 0.0 && velocity.y > chord.wish.y {
            self.body.stop_vertically();
            (self.hit_ceiling, chord.wish.y, chord.gravity) = (true, 0.0, 0.0);
            return self.deflect(chord, blockers, drive);
        }
        if velocity.x != chord.wish.x {
            let (into, allowed) = ((chord.wish.x - velocity.x).signum(), velocity.x - self.carry);
            self.body.stop_sideways(into, allowed);
            if (chord.wish.x - self.carry) * into > 0.0 {
                chord.wish.x = self.carry + (allowed * into).max(0.0) * into;
            }
        }
        chord.velocity = velocity;
        true
    }

    /// `piece` leaves the body no room. A solid crushes it; a platform that bodies pass through leaves it behind.
    pub(super) fn squeeze(&mut self, piece: u32, velocity: DVec2, chord: &mut Chord, drive: &dyn Drive) {
        if !Roles::PLATFORMS.intersects(self.terrain.piece(piece).role) {
            self.ending = Some(Ending::Crushed);
            return;
        }
        self.passes = Some(velocity);
        if self.floor.is_some() {
            self.leave_floor(chord, drive);
        }
    }

    pub(super) fn land(&mut self, floor: Floor, chord: &mut Chord) {
        if self.floor.is_none() {
            self.rewind_fall(chord);
            self.impact_speed = self.body.total_velocity().y - floor.velocity.y;
            self.body.stop_vertically();
            chord.wish = DVec2::new(chord.wish.x + (floor.carry - self.carry - self.body.drift), 0.0);
            chord.gravity = 0.0;
            self.carry = floor.carry;
            self.body.drift = 0.0;
        }
        self.floor = Some(floor);
        self.triggers.tread_on(self.terrain, self.terrain.piece(floor.piece));
    }

    /// Starts to fall, for the rest of the chord.
    fn leave_floor(&mut self, chord: &mut Chord, drive: &dyn Drive) {
        self.floor = None;
        let seconds = chord.end - self.now.elapsed;
        let distance = Ramp::follow(|vy| drive.vertical(*vy), &mut self.body.velocity.y, seconds);
        if seconds > 0.0 {
            (chord.wish.y, chord.gravity) = (distance / seconds, self.body.velocity.y / seconds);
        }
    }

    fn end(&mut self, ending: Ending, chord: &Chord) {
        self.rewind_fall(chord);
        self.ending = Some(ending);
    }

    /// The body holds its speed for the end of the chord. This takes it back to now.
    fn rewind_fall(&mut self, chord: &Chord) {
        self.body.velocity.y -= chord.gravity * (chord.end - self.now.elapsed);
    }
}
