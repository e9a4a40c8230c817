//! A resolution: how often the controls may change, and which states count as alike.

use std::hash::{Hash, Hasher};

use hangtime_core::{Buttons, Character, DVec2, Touching};
use rustc_hash::FxHasher;

use super::super::map::{Clock, Map};
use super::State;

/// Beats between changes of the controls, at each level from the coarsest on.
pub const STRIDES: [f64; 5] = [10.0, 5.0, 2.0, 1.0, 0.35];
/// The last level that is always worth a try. The one after it has finer cells only.
pub const FINEST: usize = 3;
/// The most sideways speeds in the air that each level tells apart, from standing to top speed.
const SPEEDS: [f64; 5] = [1.0, 2.0, 4.0, 6.0, 12.0];

#[derive(Clone, Copy)]
pub struct Grain {
    pub level: usize,
    /// Ticks between changes of the controls.
    pub stride: u32,
    /// The size of a cell, in pixels.
    pub cell: DVec2,
    /// Cells for each pixel a second: sideways in the air, sideways on the ground, and vertically.
    per_speed: [f64; 3],
    /// Below 1 for very weak gravity, whose long way down leaves time to steer anywhere.
    sky_fineness: f64,
    /// Whether letting go of jump changes the rise.
    short_hops: bool,
    /// The walls that the tuning can use.
    pub walls: Touching,
}

/// A set of states that count as alike, and how good one of them is.
#[derive(Clone, Copy)]
pub struct Rank {
    pub cell: u64,
    /// How far it could go to the left and to the right, in cells. A better state is followed even if its
    /// cell is taken, so the longest leap is never lost to a lesser one that came first.
    pub merit: [f32; 2],
}

impl Rank {
    /// For a state that is followed whatever else has been near it.
    pub const SEED: Self = Self { cell: 0, merit: [f32::INFINITY; 2] };
}

impl Grain {
    pub fn new(map: &Map, level: usize) -> Self {
        let (tuning, scale) = (map.stage.tuning(), &map.scale);
        let sky_fineness = (tuning.gravity / scale.gravity).max(1.0 / 64.0);
        // A flight of many seconds is first tried with few changes of course.
        let beats = STRIDES[level] * if level == 0 && sky_fineness < 1.0 { 3.0 } else { 1.0 };
        let (seconds, body) = (beats * scale.beat, DVec2::new(tuning.body_width, tuning.body_height));
        let travel = DVec2::new(scale.run, scale.rise / 2.0) * scale.beat;
        let per_speed = |times: [f64; 3], most: f64| {
            let slowest = times.into_iter().fold(0.0, f64::max);
            if slowest == 0.0 {
                0.0
            } else {
                (slowest / seconds / 3.5).round().clamp(1.0, most) / scale.run.max(1.0)
            }
        };
        let in_air = [tuning.air_acceleration_time, tuning.air_braking_time, tuning.air_turning_time];
        let on_ground = [tuning.acceleration_time, tuning.turning_time, tuning.air_acceleration_time];
        let uses_walls = tuning.wall_jump_power > 0.0 || tuning.wall_slide_speed > 0.0;
        Self {
            level,
            stride: scale.ticks(beats).max(1),
            cell: travel.clamp(body / 16.0, body) * beats,
            per_speed: [
                per_speed(in_air, SPEEDS[level]),
                per_speed(on_ground, 3.0 * SPEEDS[level]),
                1.0 / (1.5 * scale.gravity * seconds),
            ],
            sky_fineness,
            short_hops: tuning.jump_hold_time > 0.0
                || tuning.release_gravity > 1.0
                || tuning.release_speed < 1.0,
            walls: if uses_walls { Touching::GRIP_LEFT | Touching::GRIP_RIGHT } else { Touching::empty() },
        }
    }

    /// Whether gravity is so weak that a jump lasts far longer than the search's sense of time.
    pub fn floats(&self) -> bool {
        self.sky_fineness < 1.0
    }

    pub fn steers_at_once(&self) -> bool {
        self.per_speed[0] == 0.0
    }

    /// Ticks for which a mover counts as being in the same place.
    pub fn moment(&self, clock: Clock) -> f64 {
        let most_moments = [8.0, 24.0].get(self.level).unwrap_or(&f64::INFINITY);
        (self.cell.x / clock.speed)
            .clamp(clock.period / most_moments, clock.period / 4.0)
            .max(self.stride.into())
    }

    /// Whether letting go of jump now would change the flight.
    #[inline]
    pub fn release_matters(&self, map: &Map, character: &Character) -> bool {
        let (tuning, fall) = (map.stage.tuning(), character.velocity().y);
        let hangs = tuning.apex_speed > 0.0 && tuning.apex_gravity != 1.0 && self.level > 1;
        character.is_jumping() && (self.short_hops && fall < 0.0 || hangs && fall < tuning.apex_speed)
    }

    /// At the coarsest level a jump from the ground goes straight up or on the way that the body was going,
    /// as a person's would. This is that way.
    #[inline]
    pub fn takeoff_way(&self, character: &Character) -> Option<Buttons> {
        (self.level == 0 && character.is_grounded())
            .then(|| character.held() & (Buttons::LEFT | Buttons::RIGHT))
    }

    /// `timed` says which movers matter. `brink` sets apart a state on the last tick on which it can jump.
    #[inline]
    pub fn rank(&self, map: &Map, timed: &[bool], state: &State, brink: bool) -> Rank {
        let (character, mut hasher) = (&state.character, FxHasher::default());
        let (mut position, velocity, grounded) =
            (character.position(), character.velocity(), character.is_grounded());

        for (order, mover) in map.movers.near(position).filter(|&mover| timed[mover]).enumerate() {
            let clock = map.movers.all[mover].clock;
            let phase = f64::from(state.tick) % clock.period;
            hasher.write_u32((phase / (self.moment(clock) * (1 + order) as f64)) as u32 + 1);
        }
        if grounded {
            (state.ground, self.takeoff_way(character)).hash(&mut hasher);
            if let Some(block) = map.stage.at(0).carrier(character).filter(|&block| map.movers.moves(block)) {
                position -= map.stage.at(state.tick.into()).offset(block);
            }
        }
        let place = (position - map.arena.min) / self.cell;
        let (mut row, mut fineness) = (place.y as i32, 1.0);
        if place.y < 0.0 {
            // Rows double in height above the arena, so that the open top has few of them.
            (row, fineness) = (-1 - ((1.0 - place.y) as u64).ilog2() as i32, self.sky_fineness);
        }
        let speed = (velocity.x * self.per_speed[usize::from(grounded)]).round_ties_even() as i32;
        let fall = (velocity.y * self.per_speed[2] * fineness).floor() as i32;
        (
            (place.x * f64::max(fineness, 0.25)) as i32,
            row,
            speed,
            fall,
            brink,
            self.moves_left(map, character),
        )
            .hash(&mut hasher);

        let merit = |way: f64| {
            if f64::from(speed) * way < 0.0 {
                f32::NEG_INFINITY
            } else {
                self.merit(map, character, place, way, brink) as f32
            }
        };
        Rank { cell: hasher.finish(), merit: [merit(-1.0), merit(1.0)] }
    }

    /// All but place and speed that decides what a character can do next.
    #[inline]
    fn moves_left(&self, map: &Map, character: &Character) -> u64 {
        let (tuning, timers) = (map.stage.tuning(), character.timers());
        let flags = [
            character.is_grounded(),
            character.is_climbing(),
            character.has_finished(),
            character.touching().intersects(self.walls),
            character.touching().contains(Touching::LADDER),
            character.drift() != 0.0,
            character.held().contains(Buttons::JUMP) && self.release_matters(map, character),
            timers.coyote > 0,
            timers.wall_lock > 0,
            timers.dash_cooldown > 0,
            timers.regrab > 0,
        ];
        let strides =
            |ticks: u16| if ticks == 0 { 0 } else { u32::from(ticks).div_ceil(self.stride).min(255) as u8 };
        let dashes = tuning.max_dashes.saturating_sub(character.dashes_used());
        let counts =
            [air_jumps(map, character).min(3), dashes.min(3), strides(timers.hold), strides(timers.dash)];
        flags.into_iter().fold(u32::from_le_bytes(counts).into(), |bits, flag| bits << 1 | u64::from(flag))
    }

    /// `place` is in cells, and `way` is -1 or 1.
    #[inline]
    fn merit(&self, map: &Map, character: &Character, place: DVec2, way: f64, brink: bool) -> f64 {
        /// A fall counts as over at this share of a jump's speed.
        const FALL: f64 = 0.7;
        let (scale, velocity) = (&map.scale, character.velocity());
        let (ahead, pace) = (way * place.x, way * velocity.x / scale.run.max(1.0));
        if place.y < 0.0 {
            return 0.0;
        }
        if character.is_grounded() && !brink {
            // The better state is the one with the longer run behind it, until top speed is sure.
            let run_up = scale.run_up / self.cell.x;
            return (pace * pace.abs() * run_up - ahead).min(run_up - ahead.floor() - 1.0);
        }
        let climb = (FALL * scale.rise - velocity.y).max(0.0);
        let spare = f64::from(air_jumps(map, character)) * scale.rise * scale.rise;
        let height = (climb * climb + spare) / (2.0 * scale.gravity * self.cell.y) - place.y;
        let to_speed = scale.run * map.stage.tuning().air_acceleration_time / (2.0 * self.cell.x);
        let range = ahead - (1.0 - pace) * (1.0 - pace).abs() * to_speed + FALL * height;
        if brink { 16.0 * range } else { range }
    }
}

#[inline]
pub fn air_jumps(map: &Map, character: &Character) -> u8 {
    map.stage.tuning().max_jumps.saturating_sub(1).saturating_sub(character.air_jumps_used())
}
