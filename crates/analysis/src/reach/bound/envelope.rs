//! The most tilted height that a body can gain before it next touches anything.
//!
//! A flight is best cut short just when it falls as steeply as the slope, whatever comes next.
//! So the gains of a body's speed and of each jump and dash that it has left simply add up.

use hangtime_core::{Character, Tuning};

use super::super::map::{Cell, Map};
use super::Lanes;

/// Each slope, as the speed of a fall that is as steep at top run speed, over a typical vertical speed.
const FALLS: Lanes = Lanes([0.0, 0.1, 0.25, 0.45, 0.7, 1.0, 1.5, 2.3]);
/// More than any level needs, and less than the field's mark for no way at all.
const BOUNDLESS: f32 = 1e25;

pub struct Envelope {
    /// Height for each pixel sideways.
    pub(super) slopes: Lanes,
    flight: Flight,
    /// What the grid, the core's forgiveness and rounding may add.
    slack: Lanes,
    ground_jump: Lanes,
    air_jump: Lanes,
    dash: Lanes,
    /// The most that is to be had in a cell, by the bits of what it holds.
    help: [Lanes; 16],
}

/// Free flight at top sideways speed.
#[derive(Clone, Copy)]
struct Flight {
    /// The falling speed at which no more is gained.
    falls: Lanes,
    /// Ranges of upward speed, each with half the inverse of the weakest gravity in it.
    bands: [(f64, f64, f64); 4],
}

impl Flight {
    fn new(tuning: &Tuning, falls: Lanes) -> Self {
        let rise = tuning.gravity * tuning.running_gravity.min(tuning.running_fall_gravity).min(1.0);
        let fall = tuning.gravity * tuning.fall_gravity * tuning.running_fall_gravity.min(1.0);
        let (apex, hang) = (tuning.apex_speed, tuning.apex_gravity.min(1.0));
        let bands =
            [(apex, 1e9, rise), (0.0, apex, rise * hang), (-apex, 0.0, fall * hang), (-1e9, -apex, fall)];
        Self { falls, bands: bands.map(|(low, high, gravity)| (low, high, 0.5 / gravity.max(1e-6))) }
    }

    /// The gain from this upward speed, which is first kept for `held` seconds.
    #[inline]
    fn gain(&self, speed: f64, held: f64) -> Lanes {
        let climb = |speed: f64| (self.falls + speed).max(Lanes::splat(0.0));
        self.bands.iter().fold(climb(speed) * held, |sum, &(low, high, weight)| {
            let (from, to) = (climb(speed.min(high).max(low)), climb(low));
            sum + (from - to) * (from + to) * weight
        })
    }
}

impl Envelope {
    pub fn new(map: &Map) -> Self {
        let (tuning, blocks, tick) =
            (map.stage.tuning(), &map.stage.level().blocks, 1.0 / map.stage.tick_rate());
        let (run, side) = (map.scale.run.max(1e-3), map.space.side);
        let cap = if tuning.max_fall_speed > 0.0 { tuning.max_fall_speed } else { f64::INFINITY };
        let falls = (FALLS * map.scale.rise).min(Lanes::splat(cap as f32));
        let (slopes, flight) = (falls * (1.0 / run), Flight::new(tuning, falls));

        let dash_end = tuning.dash_speed * tuning.dash_end_speed;
        let wall_push = if tuning.wall_jump_power > 0.0 { tuning.wall_jump_speed } else { 0.0 };
        let boosts = tuning.jump_boost * f64::from(tuning.max_jumps);
        let fastest = run.max(dash_end).max(wall_push).max(tuning.climb_speed) + boosts;
        let burst = slopes * overshoot(tuning, fastest - run, 0.0);
        let jump = |flight: &Flight, power: f64, extra: f64| {
            let speed = tuning.jump_power * power * tuning.running_jump_power.max(1.0) + extra;
            flight.gain(speed, tuning.jump_hold_time) + burst
        };
        // A jump outruns ground that rises under it.
        let floors = map.stage.outlines().flat_map(|outline| outline.floors().collect::<Vec<_>>());
        let steepest = floors.map(|[from, to]| (to.y - from.y).abs() / (to.x - from.x)).fold(0.0, f64::max);
        let outrun = |lift: f64| (steepest * fastest + lift - tuning.jump_power * 2.0 / 3.0).max(0.0);
        let dash = |flight: &Flight| {
            let along =
                slopes.zip(slopes, |a, b| (1.0 + a * b).sqrt()) * (tuning.dash_speed * tuning.dash_time);
            if tuning.dash_speed > 0.0 {
                along + flight.gain(dash_end, 0.0) + burst
            } else {
                Lanes::splat(0.0)
            }
        };
        let spare = |flight: &Flight| {
            jump(flight, tuning.air_jump_power, 0.0) * f64::from(tuning.max_jumps.saturating_sub(1))
                + dash(flight) * f64::from(tuning.max_dashes)
        };
        // Running off the edge in a dash that the ground has refunded comes before the jump.
        let launch = |flight: &Flight, extra: f64| {
            flight.gain(0.0, 0.0).min(flight.falls * (tuning.coyote_time + tick))
                + dash(flight)
                + jump(flight, 1.0, extra)
                + spare(flight)
        };
        let wall = |flight: &Flight| {
            let pushed = slopes * overshoot(tuning, wall_push - run, tuning.wall_jump_lock);
            jump(flight, tuning.wall_jump_power, 0.0) + pushed + spare(flight)
        };
        let power = blocks.iter().filter_map(|block| block.power).fold(0.0, f64::max);

        let carry = map.movers.all.iter().map(|mover| mover.clock.speed / tick).fold(0.0, f64::max);
        let carried = Flight { falls: slopes * (run + carry * tuning.inherit_sideways), ..flight };
        let past_cap = carried
            .falls
            .zip(falls, |fall, own| if fall > cap as f32 && fall > own { BOUNDLESS } else { 0.0 });
        let thrown = (launch(&carried, outrun(carry * (1.0 + steepest)).max(carry * tuning.inherit_upward))
            + past_cap
            + slopes * (carry * tick))
            .max(wall(&flight));

        let sideways = 2.0 * (side + tuning.corner_correction) + run * tick;
        let slack = slopes * sideways + (tuning.step_height + 0.01 * side);
        let gains = [
            launch(&flight, outrun(0.0)),
            wall(&flight),
            flight.gain(power, 0.0) + burst + spare(&flight),
            thrown,
        ];
        // Even with no jump, such a cell leads on to the next of its kind.
        let onward = (slopes + 1.0) * (1.1 * side);
        let help = std::array::from_fn(|bits| {
            let held = gains.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            held.fold(onward, |most, (_, gain)| most.max(gain + slack)).min(Lanes::splat(BOUNDLESS))
        });
        let (ground_jump, air_jump) = (
            jump(&flight, 1.0, outrun(carry).max(carry * tuning.inherit_upward)),
            jump(&flight, tuning.air_jump_power, 0.0),
        );
        Self { slopes, flight, slack, ground_jump, air_jump, dash: dash(&flight), help }
    }

    /// The most that a body can gain from a cell that holds `cell`.
    #[inline]
    pub(super) fn help(&self, cell: Cell) -> Lanes {
        self.help[usize::from(cell.bits()) % self.help.len()]
    }

    /// The most that `character` can gain.
    #[inline]
    pub(super) fn gain(&self, map: &Map, character: &Character) -> Lanes {
        let (tuning, timers, velocity) = (map.stage.tuning(), character.timers(), character.velocity());
        let seconds = |ticks: u16| f64::from(ticks) / map.stage.tick_rate();
        let air_jumps = tuning.max_jumps.saturating_sub(1).saturating_sub(character.air_jumps_used());
        let dashes = f64::from(tuning.max_dashes.saturating_sub(character.dashes_used()))
            + f64::from(timers.dash.min(1));
        let mut gain = self.slack + self.air_jump * f64::from(air_jumps) + self.dash * dashes;
        if timers.dash == 0 {
            let surplus = overshoot(tuning, velocity.x.abs() - map.scale.run, seconds(timers.wall_lock));
            gain = gain + self.flight.gain(-velocity.y, seconds(timers.hold)) + self.slopes * surplus;
        }
        if timers.coyote > 0 {
            gain = gain + self.ground_jump;
        }
        if character.drift() != 0.0 || timers.coyote > 0 && character.left_footing().x != 0.0 {
            // It outruns the slopes, so only its height is bounded.
            gain.0[1..].fill(BOUNDLESS);
        }
        gain
    }
}

/// How much further a body flies for being `surplus` over top speed, which it first keeps for `held` seconds.
#[inline]
fn overshoot(tuning: &Tuning, surplus: f64, held: f64) -> f64 {
    let surplus = surplus.max(0.0);
    surplus * (held + surplus * tuning.air_braking_time / (2.0 * tuning.run_speed.max(1.0)))
}
