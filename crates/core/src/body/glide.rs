//! A shortcut through the nine ticks in ten on which a body meets nothing new.
//!
//! It moves the body as if in the open, along the floor and the wall that it already has, and then
//! asks the index once whether that was true. If there is any doubt it changes nothing, and the
//! sweep plays the tick. So it decides no collision, and a test holds it to the sweep's bits.

use glam::DVec2;

use super::contacts::distance_to_top;
use super::ramp::Ramps;
use super::{Body, Build, Drive, Touching};
use crate::terrain::{Area, NONE, NUDGE, Roles, SKIN, Sides, Terrain};

/// A tick's motion, on the guess that nothing new is in the way.
struct Guess {
    position: DVec2,
    velocity: DVec2,
    /// Around every place of the feet.
    path: Area,
    /// The walls that were taken to stop it.
    walls: Touching,
}

impl Body {
    /// Plays the `seconds` after `tick` and returns true, or returns false and leaves the body as it is.
    /// A body that `collects` is left to the sweep when it is near a pick-up or a checkpoint.
    #[inline(always)]
    pub fn glide(
        &mut self,
        drive: &impl Drive,
        terrain: &Terrain,
        build: &Build,
        (tick, seconds): (u64, f64),
        collects: bool,
    ) -> bool {
        // Whether it has any push or drift, in one test.
        if self.push.x.to_bits() | self.push.y.to_bits() | self.drift.to_bits() != 0 {
            return false;
        }
        let on_floor = self.floor != NONE && self.velocity.y >= 0.0;
        if on_floor && !terrain.geometry.pieces.get(self.floor as usize).is_some_and(|piece| piece.plain) {
            return false;
        }
        let guess = self.guess(drive, on_floor, seconds);
        let around = build.probe.over(guess.path).padded(2.0 * SKIN);
        let may_collect = collects & terrain.geometry.has_collectibles();
        if terrain.is_disturbed(around, tick) || may_collect && terrain.has_collectible_in(around) {
            return false;
        }
        let Some((floor, touching)) = self.confirm(&guess, (around, tick), on_floor, terrain, build) else {
            return false;
        };
        (self.position, self.velocity) = (guess.position, guess.velocity);
        (self.floor, self.touching) = (floor, touching);
        true
    }

    #[inline(always)]
    fn guess(&self, drive: &impl Drive, on_floor: bool, until: f64) -> Guess {
        let Self { mut position, mut velocity, .. } = *self;
        if on_floor {
            velocity.y = 0.0;
        }
        let (mut path, mut walls, mut elapsed) = (Area::at(position), Touching::empty(), 0.0);
        loop {
            let (ramps, left) = (Ramps::of(drive, &mut velocity, on_floor), until - elapsed);
            let (mut by, mut end) = (velocity, until);
            if let Some(after) = ramps.outlast(velocity, left) {
                (by, velocity) = (0.5 * (by + after) * left, after);
            } else {
                let seconds = ramps.last(velocity, left);
                end = if seconds < left { elapsed + seconds } else { until };
                by = ramps.advance(&mut velocity, seconds) * (end - elapsed);
            }
            if self.touching.intersects(Touching::WALL_LEFT | Touching::WALL_RIGHT) {
                let ahead = if by.x < 0.0 { Touching::WALL_LEFT } else { Touching::WALL_RIGHT };
                if self.touching.contains(ahead) && by.x.abs() > NUDGE && velocity.x * by.x > 0.0 {
                    (walls, by.x, velocity.x) = (walls | ahead, 0.0, 0.0);
                }
            }
            position += by;
            (path, elapsed) = (path.including(position), end);
            if end >= until {
                return Guess { position, velocity, path, walls };
            }
        }
    }

    /// The floor and the contacts at the end of a guess that holds.
    #[inline(always)]
    fn confirm(
        &self,
        guess: &Guess,
        (around, tick): (Area, u64),
        on_floor: bool,
        terrain: &Terrain,
        build: &Build,
    ) -> Option<(u32, Touching)> {
        let (probe, feet) = (&build.probe, Area::at(guess.position));
        let (highest, lowest) = (guess.path.min(), guess.path.max());
        let (mut floor, mut touching, mut unproven) = (NONE, Touching::empty(), guess.walls);
        if on_floor {
            let piece = &terrain.geometry.pieces[self.floor as usize];
            let within = piece.outline(probe).passed_by(&guess.path.inverted(), SKIN);
            if within != !Sides::TOP {
                return None;
            }
            (floor, touching) = (self.floor, Touching::floor(piece.footing));
        }

        let known = floor;
        for (id, piece) in terrain.built_near(around) {
            if id == known {
                continue;
            }
            if !piece.plain {
                if piece.route == NONE || terrain.comes_into(piece, around, tick) {
                    return None;
                }
                continue;
            }
            let outline = piece.outline(probe);
            if outline.passed_by(&guess.path, SKIN).is_all() {
                return None;
            }
            if !outline.passed_by(&feet, -SKIN).is_all() {
                continue;
            }
            let (min, max) = (outline.min(), outline.max());
            match !outline.passed_by(&feet, SKIN) {
                Sides::TOP if on_floor && min.y == highest.y => {
                    let rank = |id: u32| {
                        (distance_to_top(&terrain.geometry.pieces[id as usize], probe, guess.position.x), id)
                    };
                    // Still pieces tie in the same way on every tick.
                    floor = if terrain.is_better(rank(id), Some(rank(floor)), 0) { id } else { floor };
                    touching |= Touching::floor(piece.footing);
                }
                Sides::TOP => return None,
                _ if piece.role == Roles::ONE_WAY => {}
                Sides::BOTTOM => touching |= Touching::CEILING,
                side @ (Sides::LEFT | Sides::RIGHT) => {
                    let wall = Touching::wall(side == Sides::RIGHT, piece.footing);
                    let x = if side == Sides::LEFT { min.x } else { max.x };
                    touching |= wall;
                    let too_high_to_step = highest.y - min.y > build.highest_step() + NUDGE;
                    let is_no_lip = max.y - lowest.y > build.roughness + NUDGE;
                    if too_high_to_step && is_no_lip && (highest.x, lowest.x) == (x, x) {
                        unproven -= wall;
                    }
                }
                _ => {}
            }
        }
        unproven.is_empty().then_some((floor, touching))
    }
}
