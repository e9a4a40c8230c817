//! One tick of one character: read the controls, start moves, sweep, then take stock.

use super::controls::Controls;
use super::gravity::Gravity;
use super::run::Steering;
use super::{Character, Happened, Outcome, Status};
use crate::body::{Drive, Ending, Inertia, Motion, Ramp, Touching};
use crate::input::{Buttons, Input};
use crate::rules::Rules;
use crate::stage::Stage;
use crate::terrain::NONE;

struct Legs<'a> {
    steering: Steering<'a>,
    gravity: &'a Gravity,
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
        let rules = &stage.rules;
        let controls = self.read(input, rules);
        if self.is_lost() {
            *outcome = self.respawn(stage, tick + 1, Happened::empty());
            return;
        }
        let was_grounded = self.is_grounded();
        let happened = self.start_moves(&controls, stage, tick);
        if self.glide(&controls, stage, happened) {
            self.timers.count_down();
            *outcome =
                Outcome { happened: happened | self.note_ground(rules, was_grounded), ..Outcome::default() };
        } else {
            *outcome = self.sweep(controls, stage, tick, happened, was_grounded);
        }
    }

    /// Tries the shortcut, if nothing but running and gravity acts on this tick.
    #[inline(always)]
    fn glide(&mut self, controls: &Controls, stage: &Stage, happened: Happened) -> bool {
        let rules = &stage.rules;
        if self.is_coasting() | (self.timers.hold > 0) | controls.holds(Buttons::LIFT) {
            return false;
        }
        let spare = &mut None;
        let legs = self.legs(controls, rules, happened, spare);
        self.body.glide(&legs, &stage.terrain, &rules.build, rules.seconds)
    }

    #[inline(always)]
    fn is_coasting(&self) -> bool {
        self.is_climbing() | self.is_dashing()
    }

    /// What drives it on this tick. It also applies the fall cap, which may just have dropped.
    #[inline(always)]
    fn legs<'a>(
        &mut self,
        controls: &Controls,
        rules: &'a Rules,
        happened: Happened,
        spare: &'a mut Option<Gravity>,
    ) -> Legs<'a> {
        let gravity = self.gravity(controls, rules, spare);
        if self.body.velocity.y > gravity.cap && !self.is_coasting() {
            self.body.velocity.y = gravity.cap;
        }
        let on_ground = self.is_grounded() & !happened.contains(Happened::JUMP);
        Legs { steering: self.steering(controls, rules, on_ground), gravity }
    }

    /// Moves through whatever is in the way, and takes stock.
    #[inline(never)]
    fn sweep(
        &mut self,
        controls: Controls,
        stage: &Stage,
        tick: u64,
        mut happened: Happened,
        was_grounded: bool,
    ) -> Outcome {
        let rules = &stage.rules;
        let spare = &mut None;
        let legs = self.legs(&controls, rules, happened, spare);
        let (timers, coasting, was_pushed) = (self.timers, self.is_coasting(), self.body.is_pushed());
        let build = if self.has_finished() { &rules.finished_build } else { &rules.build };
        let mut motion = Motion::new(&mut self.body, &stage.terrain, build, tick);
        motion.hold_floor(legs.gravity.lifts_off() & !coasting);
        if coasting {
            coast(&mut motion, rules, timers.dash);
        } else if timers.hold > 0 {
            keep_launch_speed(&mut motion, &legs, rules.hold.lasts(timers.hold));
        }
        motion.advance(&legs, rules.seconds);
        let spring = motion.finish();
        let Motion { ending, reached_goal, hit_ceiling, impact_speed, .. } = motion;

        self.timers.count_down();
        let mut block = NONE;
        if hit_ceiling {
            self.timers.hold = 0;
        }
        if reached_goal {
            self.status |= Status::FINISHED;
            happened |= Happened::GOAL;
        }
        if was_pushed && !self.body.is_pushed() {
            happened |= Happened::KNOCKBACK_END;
        }
        if let Some(ending) = ending {
            return self.lose(ending, stage, tick + 1, happened);
        }
        if let Some(piece) = spring {
            block = stage.terrain.pieces[piece as usize].block;
            self.bounce(stage.level.blocks[block as usize].power.unwrap_or_default(), stage);
            happened |= Happened::SPRING;
        }
        Outcome { happened: happened | self.note_ground(rules, was_grounded), impact_speed, spring: block }
    }

    #[inline(always)]
    fn note_ground(&mut self, rules: &Rules, was_grounded: bool) -> Happened {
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
        }
    }

    #[cold]
    fn lose(&mut self, ending: Ending, stage: &Stage, tick: u64, happened: Happened) -> Outcome {
        let cause = match ending {
            // There is no free place to show it in, so it respawns at once.
            Ending::Crushed => return self.respawn(stage, tick, happened | Happened::CRUSH),
            Ending::Fell => Happened::FELL,
            Ending::Hazard => Happened::HAZARD,
        };
        self.status |= Status::LOST;
        Outcome { happened: happened | cause, ..Outcome::default() }
    }

    #[cold]
    fn respawn(&mut self, stage: &Stage, tick: u64, happened: Happened) -> Outcome {
        *self = Self { held: self.held, ..stage.spawn(tick) };
        Outcome { happened: happened | Happened::RESPAWN, ..Outcome::default() }
    }
}

/// Moves at a steady speed: on a ladder for the whole tick, or for what is left of a dash.
#[inline(never)]
fn coast(motion: &mut Motion, rules: &Rules, dash_ticks: u16) {
    motion.advance(&Inertia, if dash_ticks > 0 { rules.dash.lasts(dash_ticks) } else { rules.seconds });
    if dash_ticks == 1 {
        motion.body.velocity *= rules.tuning.dash_end_speed;
    }
}

#[inline(never)]
fn keep_launch_speed(motion: &mut Motion, legs: &Legs, seconds: f64) {
    motion.advance(&Legs { gravity: &legs.gravity.suspended(), ..*legs }, seconds);
}
