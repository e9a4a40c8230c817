//! The one swept move. A tick is split wherever an acceleration changes, and each part is swept as a chord.

use glam::DVec2;

use super::ramp::Ramps;
use super::slide::Blockers;
use super::{Body, Ramp};
use crate::terrain::{Floor, Hit, Moment, NONE, NUDGE, Probe, Roles, Sweep, Terrain, Triggers};

/// What accelerates a body.
pub(crate) trait Drive {
    /// How the sideways speed changes from `vx`. A change that takes no time is made at once.
    fn sideways(&self, vx: &mut f64) -> Ramp;
    /// How the vertical speed changes from `vy`, in the air.
    fn vertical(&self, vy: f64) -> Ramp;
}

/// No acceleration.
pub(crate) struct Inertia;

impl Drive for Inertia {
    fn sideways(&self, _: &mut f64) -> Ramp {
        Ramp::STEADY
    }

    fn vertical(&self, _: f64) -> Ramp {
        Ramp::STEADY
    }
}

/// A body's size and how the terrain treats it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Build {
    pub probe: Probe,
    /// Push speed lost each second.
    pub resistance: f64,
    pub corner_correction: f64,
    pub step_height: f64,
    /// The highest lip that is passed as if the surface were smooth, in pixels.
    pub roughness: f64,
}

impl Build {
    /// The highest ledge that a body on the ground steps onto or down from.
    #[inline(always)]
    pub fn highest_step(&self) -> f64 {
        self.step_height + self.roughness
    }

    /// The same, without corner correction and steps.
    pub fn unassisted(&self) -> Self {
        Self { corner_correction: 0.0, step_height: 0.0, ..*self }
    }
}

/// A move that the player did not ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Assist {
    Step,
    Corner,
}

/// Why a body's move ended before its tick did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Fell,
    Hazard,
    Crushed,
    Teleported,
}

/// One body's move through one tick.
pub(crate) struct Motion<'a> {
    pub body: &'a mut Body,
    pub(super) terrain: &'a Terrain<'a>,
    pub(super) build: &'a Build,
    pub(super) now: Moment,
    pub(super) floor: Option<Floor>,
    /// The sideways speed of the block that carries it.
    pub(super) carry: f64,
    /// A ceiling ended the rise, so the rest of the tick goes along it.
    pub hit_ceiling: bool,
    /// How fast it landed, if it did.
    pub impact_speed: f64,
    pub triggers: Triggers<'a>,
    /// The id of the block that ended its move, or else of the last moving one that it met.
    pub culprit: u32,
    /// The piece of a spring that it landed on.
    pub(super) spring: Option<u32>,
    /// The assist that moved it, if any did.
    pub assist: Option<Assist>,
    /// The velocity of a platform that has let it go.
    pub(super) passes: Option<DVec2>,
    pub ending: Option<Ending>,
}

/// A part of a tick with steady accelerations, as it is being swept.
pub(super) struct Chord {
    /// The mean velocity that the body would have in the open.
    pub wish: DVec2,
    /// The velocity that the surfaces around it leave.
    pub velocity: DVec2,
    /// When it ends, in seconds into the tick.
    pub end: f64,
    /// The rate of the vertical speed.
    pub gravity: f64,
}

impl<'a> Motion<'a> {
    /// Starts the tick after `tick`.
    #[inline(always)]
    pub fn new(
        body: &'a mut Body,
        terrain: &'a Terrain,
        build: &'a Build,
        tick: u64,
        triggers: Triggers<'a>,
    ) -> Self {
        Self {
            body,
            terrain,
            build,
            now: Moment::after(tick),
            floor: None,
            carry: 0.0,
            hit_ceiling: false,
            impact_speed: 0.0,
            triggers,
            culprit: NONE,
            spring: None,
            assist: None,
            passes: None,
            ending: None,
        }
    }

    /// Keeps a resting body on its floor, unless something lifts it.
    pub fn hold_floor(&mut self, pulled_up: bool) {
        let Some(piece) = self.terrain.find_piece(self.body.floor) else { return };
        if !self.body.is_rising() && !pulled_up {
            self.culprit = piece.block;
            let floor = self.terrain.floor_under(
                &self.build.probe,
                self.body.floor,
                self.body.position.x,
                self.now.tick,
            );
            self.body.stop_vertically();
            self.floor = Some(floor);
            self.carry = floor.carry;
        }
    }

    /// Moves the body until `until` seconds into the tick.
    pub fn advance(&mut self, drive: &dyn Drive, until: f64) {
        let mut resistance = self.build.resistance;
        while self.now.elapsed < until && self.ending.is_none() {
            let body = &mut *self.body;
            let ramps = Ramps::of(drive, &mut body.velocity, self.floor.is_some() || self.hit_ceiling);
            let left = until - self.now.elapsed;
            let mut seconds = ramps.last(body.velocity, left);
            let mut wish = DVec2::new(body.drift + self.carry, 0.0);
            if body.is_pushed() {
                seconds = body.push_lasts(resistance, ramps.vertical.rate, seconds);
                wish += body.fade_push(resistance, seconds);
            }
            wish += ramps.advance(&mut body.velocity, seconds);

            let end = if seconds < left { self.now.elapsed + seconds } else { until };
            let velocity = self.floor.map_or(wish, |floor| floor.follow(wish.x));
            let chord = Chord { wish, velocity, end, gravity: ramps.vertical.rate };
            if let Some(stop) = self.travel(&self.build.probe, &chord) {
                let push = self.body.push;
                self.go_on(chord, stop, drive);
                if self.body.push != push {
                    // What a surface leaves of a push fades as before for the rest of the tick,
                    // so how far it carries does not depend on where the tick is split.
                    resistance *= self.body.push.length() / push.length();
                }
            }
        }
    }

    /// Moves along `chord` until it ends or something stops the body.
    fn travel(&mut self, probe: &Probe, chord: &Chord) -> Option<Stop> {
        let (from, start) = (self.body.position, self.now);
        let left = chord.end - start.elapsed;
        let ledge =
            self.floor.and_then(|floor| floor.ends_within(from.x, chord.velocity.x, start.elapsed, left));
        let seconds = ledge.unwrap_or(left);
        let by = chord.velocity * seconds;

        let sweep = Sweep { from, by, start, seconds };
        let mut near =
            if self.terrain.geometry.has_collectibles() { Roles::COLLECTIBLES } else { Roles::empty() };
        let hit = self.terrain.cast_past(probe, &sweep, &mut near);
        if near.intersects(self.triggers.wanted)
            && let Some(teleport) =
                self.terrain.cross(probe, &sweep, hit.map_or(1.0, |hit| hit.deep), &mut self.triggers)
        {
            self.ending = Some(Ending::Teleported);
            self.culprit = teleport;
            return None;
        }
        if let Some(hit) = hit {
            self.body.position =
                self.floor.map_or(hit.position, |floor| floor.meet(&hit, from + by * hit.fraction));
            self.now.elapsed += seconds * hit.fraction;
            return Some(Stop::Hit(hit));
        }
        self.now.elapsed = if ledge.is_some() { start.elapsed + seconds } else { chord.end };
        let to = from + by;
        self.body.position = self.floor.map_or(to, |floor| to.with_y(floor.y_at(to.x, self.now.elapsed)));
        ledge.map(|_| Stop::Ledge)
    }

    /// Responds to each stop in turn, until the chord ends.
    fn go_on(&mut self, mut chord: Chord, mut stop: Stop, drive: &dyn Drive) {
        /// More surfaces than this at one instant leave no way on.
        const MOST_STALLS: u32 = 12;
        /// Bounds the work of one chord. Top speed over one-pixel blocks stays below it.
        const MOST_STOPS: u32 = 20_000;
        /// Stops that are less than this apart, in seconds, and in the same place, are at one instant.
        const INSTANT: f64 = 1e-6;
        let mut blockers = Blockers::default();
        let (mut stalls, mut presser) = (0, None);
        for _ in 0..MOST_STOPS {
            match stop {
                Stop::Hit(hit) => {
                    presser = (hit.velocity != DVec2::ZERO).then_some((hit.piece, hit.velocity)).or(presser);
                    self.meet(&hit, &mut chord, &mut blockers);
                }
                Stop::Ledge => self.pass_ledge(&mut chord, drive),
                Stop::Freed => {}
            }
            if self.ending.is_some() || !self.deflect(&mut chord, &blockers, drive) {
                return;
            }
            let since = self.now.elapsed;
            let Some(next) = self.travel(&self.probe_now(), &chord) else { return };
            stop = next;
            let seconds = self.now.elapsed - since;
            if seconds > INSTANT || chord.velocity.abs().max_element() * seconds > NUDGE {
                (stalls, presser) = (0, None);
                if let Stop::Hit(_) = stop {
                    // They may be behind the body now. Any that is not will be met again at once.
                    blockers = Blockers::default();
                }
            } else if stalls == MOST_STALLS {
                // Between still surfaces it can stay where it is. A moving one goes on, and squeezes it.
                let Some((piece, velocity)) = presser.take() else { break };
                self.squeeze(piece, velocity, &mut chord, drive);
                (stalls, stop) = (0, Stop::Freed);
            }
            stalls += 1;
        }
        self.now.elapsed = chord.end;
    }
}

enum Stop {
    Hit(Hit),
    /// The floor ends or bends.
    Ledge,
    /// What it was stuck between has let it go, or crushed it.
    Freed,
}
