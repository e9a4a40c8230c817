//! One tick of one character: read the controls, start moves, sweep, then take stock.

use glam::DVec2;

use super::controls::Controls;
use super::gravity::Gravity;
use super::run::Steering;
use super::sweep::Start;
use super::{Character, Happened, Outcome};
use crate::body::{Drive, Ramp, Touching};
use crate::input::{Buttons, Input};
use crate::rules::Rules;
use crate::stage::Stage;
use crate::terrain::{Detour, Moment};

pub(super) struct Legs<'a> {
    pub steering: Steering<'a>,
    pub gravity: &'a Gravity,
}

impl Drive for Legs<'_> {
    #[inline(always)]
    fn sideways(&self, vx: &mut f64) -> Ramp {
        self.steering.ramp(vx)
    }

    #[inline(always)]
    fn vertical(&self, vy: f64) -> Ramp {
        self.gravity.ramp(vy)
    }
}

impl Character {
    /// Plays the tick after `tick`.
    /// The outcome is written in place, as copying what was only just written stalls a processor.
    #[inline(never)]
    pub(crate) fn step(&mut self, stage: &Stage, input: Input, tick: u64, outcome: &mut Outcome) {
        self.play(stage, input, tick, outcome, Self::sweep_safely);
    }

    /// Plays a tick, with `sweep` for any that the shortcut cannot take.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        stage: &Stage,
        input: Input,
        tick: u64,
        outcome: &mut Outcome,
        sweep: impl FnOnce(&mut Self, &Start) -> Outcome,
    ) {
        let rules = &stage.rules;
        let controls = self.read(input, rules);
        if self.is_lost() {
            *outcome = self.respawn(stage, tick + 1, Happened::empty());
            return;
        }
        let was_grounded = self.is_grounded();
        let happened = self.start_moves(&controls, stage, tick);
        if self.glide(&controls, stage, tick, happened) {
            self.timers.count_down();
            *outcome =
                Outcome { happened: happened | self.note_ground(rules, was_grounded), ..Outcome::default() };
        } else {
            *outcome = sweep(self, &Start { stage, tick, input, controls, happened, was_grounded });
        }
    }

    /// Tries the shortcut, if nothing but running and gravity acts on this tick.
    #[inline(always)]
    fn glide(&mut self, controls: &Controls, stage: &Stage, tick: u64, happened: Happened) -> bool {
        let rules = &stage.rules;
        if self.is_coasting() | (self.timers.hold > 0) | controls.holds(Buttons::LIFT) {
            return false;
        }
        let spare = &mut None;
        let legs = self.legs(controls, stage, tick, happened, spare);
        self.body.glide(&legs, &stage.terrain, &rules.build, rules.seconds)
    }

    #[inline(always)]
    pub(super) fn is_coasting(&self) -> bool {
        self.is_climbing() | self.is_dashing()
    }

    /// What drives it on this tick. It also applies the fall cap, which may just have dropped.
    #[inline(always)]
    pub(super) fn legs<'a>(
        &mut self,
        controls: &Controls,
        stage: &'a Stage,
        tick: u64,
        happened: Happened,
        spare: &'a mut Option<Gravity>,
    ) -> Legs<'a> {
        let gravity = self.gravity(controls, stage, tick, spare);
        if self.body.velocity.y > gravity.cap && !self.is_coasting() {
            self.body.velocity.y = gravity.cap;
        }
        let on_ground = self.is_grounded() & !happened.contains(Happened::JUMP);
        Legs { steering: self.steering(controls, &stage.rules, on_ground), gravity }
    }

    #[inline(always)]
    pub(super) fn note_ground(&mut self, rules: &Rules, was_grounded: bool) -> Happened {
        if self.is_grounded() {
            self.stand(rules);
        }
        if self.is_grounded() & !was_grounded { Happened::LAND } else { Happened::empty() }
    }

    #[inline(always)]
    fn start_moves(&mut self, controls: &Controls, stage: &Stage, tick: u64) -> Happened {
        let mut happened = Happened::empty();
        if self.touching().intersects(Touching::LADDER | Touching::LADDER_TOP) | self.is_climbing() {
            self.climb(*controls, stage, tick);
        }
        if controls.pressed.contains(Buttons::DASH) {
            happened = self.try_dash(*controls, &stage.rules);
        }
        happened | self.jump(controls, stage, tick)
    }

    /// What ending a tick on the ground does.
    #[inline(always)]
    pub(crate) fn stand(&mut self, rules: &Rules) {
        self.refill();
        (self.timers.coyote, self.timers.wall_lock) = (rules.coyote_ticks + 1, 0);
    }

    /// Senses its surroundings afresh, after it was placed or the stage was changed.
    pub(crate) fn settle(&mut self, stage: &Stage, tick: u64) {
        let (probe, was_grounded) = (&stage.rules.build.probe, self.is_grounded());
        if self.is_lost() {
            return;
        }
        self.body.position = stage.terrain.escape(probe, self.body.position, tick);
        self.body.sense(&stage.terrain, probe, tick);
        if self.is_grounded() {
            self.stand(&stage.rules);
        } else if was_grounded {
            self.timers.coyote = stage.rules.coyote_ticks;
            self.left_footing = DVec2::ZERO;
        }
    }

    /// It, as it looks for a way past something at the end of `tick`.
    pub(super) fn detour<'a>(&self, stage: &'a Stage, tick: u64) -> Detour<'a> {
        let (terrain, build) = (&stage.terrain, &stage.rules.build);
        let (from, now) = (self.position(), Moment::after(tick));
        Detour { terrain, probe: build.probe, from, now, roughness: build.roughness }
    }

    #[cold]
    pub(super) fn respawn(&mut self, stage: &Stage, tick: u64, happened: Happened) -> Outcome {
        *self = Self { held: self.held, ..stage.spawn(tick) };
        Outcome { happened: happened | Happened::RESPAWN, ..Outcome::default() }
    }
}
