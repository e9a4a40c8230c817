//! A tick's move through whatever is in the way, and the rule that no assist may cause a death.

use super::controls::Controls;
use super::step::Legs;
use super::{Character, Happened, Outcome, Status};
use crate::body::{Assist, Build, Ending, Inertia, Motion};
use crate::input::{Buttons, Input};
use crate::rules::Rules;
use crate::stage::Stage;
use crate::terrain::NONE;

/// How far a flight is followed to see where a corner correction leads, in seconds.
const FORESIGHT: f64 = 2.0;

/// A tick whose controls have been read and whose moves have started.
pub(super) struct Start<'a> {
    pub stage: &'a Stage,
    pub tick: u64,
    pub input: Input,
    pub controls: Controls,
    pub happened: Happened,
    pub was_grounded: bool,
}

impl Character {
    /// Sweeps, and takes an assist back if the body would have lived without it.
    #[inline(never)]
    pub(super) fn sweep_safely(&mut self, start: &Start) -> Outcome {
        let (mut unassisted, build) = (*self, self.build(&start.stage.rules));
        let (outcome, assist) = self.sweep(start, build);
        let dies_now = outcome.is_fatal();
        let Some(assist) = assist else { return outcome };
        if !dies_now && (assist != Assist::Corner || !self.is_doomed(start)) {
            return outcome;
        }
        let (other_outcome, _) = unassisted.sweep(start, &build.unassisted());
        if other_outcome.is_fatal() || !dies_now && unassisted.is_doomed(start) {
            return outcome;
        }
        *self = unassisted;
        other_outcome
    }

    /// Whether its jump ends in death if the buttons stay as they are. The jump is followed to its apex,
    /// and on to its landing if the player does not steer.
    fn is_doomed(mut self, start: &Start) -> bool {
        let Start { stage, tick, controls, .. } = *start;
        let (input, mut outcome) = (Input { pressed: Buttons::empty(), ..start.input }, Outcome::default());
        let is_lifted = controls.holds(Buttons::LIFT) && stage.tuning().lift_acceleration > 0.0;
        for tick in (tick + 1..).take((FORESIGHT * stage.tick_rate()) as usize) {
            let flies = !self.is_grounded() && !self.is_climbing() && !is_lifted;
            let is_foreseen = self.velocity().y < 0.0 || controls.steer == 0.0;
            if !flies || !is_foreseen || outcome.happened.intersects(Happened::DEATH | Happened::GOAL) {
                break;
            }
            self.play(stage, input, tick, &mut outcome, |this, start| {
                this.sweep(start, this.build(&stage.rules)).0
            });
        }
        outcome.is_fatal()
    }

    fn build<'a>(&self, rules: &'a Rules) -> &'a Build {
        if self.has_finished() { &rules.finished_build } else { &rules.build }
    }

    /// Moves through whatever is in the way, and takes stock.
    #[inline(never)]
    fn sweep(&mut self, start: &Start, build: &Build) -> (Outcome, Option<Assist>) {
        let Start { stage, tick, controls, mut happened, .. } = *start;
        let rules = &stage.rules;
        let spare = &mut None;
        let legs = self.legs(&controls, stage, tick, happened, spare);
        let (timers, coasting, before) = (self.timers, self.is_coasting(), self.body);
        let mut motion = Motion::new(&mut self.body, &stage.terrain, build, tick);
        motion.hold_floor(legs.gravity.lifts_off() & !coasting);
        if coasting {
            coast(&mut motion, rules, timers.dash);
        } else if timers.hold > 0 {
            let suspended = Legs { gravity: &legs.gravity.suspended(), ..legs };
            motion.advance(&suspended, rules.hold.lasts(timers.hold));
        }
        motion.advance(&legs, rules.seconds);
        let spring = motion.finish();
        let Motion { ending, reached_goal, hit_ceiling, impact_speed, assist, .. } = motion;

        self.timers.count_down();
        if hit_ceiling {
            self.timers.hold = 0;
        }
        if before.is_grounded() && !self.is_grounded() {
            self.left_footing = before.floor_velocity(&stage.terrain, tick);
        }
        if reached_goal {
            self.status |= Status::FINISHED;
            happened |= Happened::GOAL;
        }
        if before.is_pushed() && !self.body.is_pushed() {
            happened |= Happened::KNOCKBACK_END;
        }
        if let Some(ending) = ending {
            return (self.lose(ending, stage, tick + 1, happened), assist);
        }
        if let Some(piece) = spring {
            self.bounce(stage.terrain.power(piece), rules);
            happened |= Happened::SPRING;
        }
        happened |= self.note_ground(rules, start.was_grounded);
        let spring = spring.map_or(NONE, |piece| stage.terrain.pieces[piece as usize].block);
        (Outcome { happened, impact_speed, spring, swept: true }, assist)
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
        Outcome { happened: happened | cause, swept: true, ..Outcome::default() }
    }
}

/// Moves at a steady speed: on a ladder for the whole tick, or for what is left of a dash.
fn coast(motion: &mut Motion, rules: &Rules, dash_ticks: u16) {
    motion.advance(&Inertia, if dash_ticks > 0 { rules.dash.lasts(dash_ticks) } else { rules.seconds });
    if dash_ticks == 1 {
        motion.body.velocity *= rules.tuning.dash_end_speed;
    }
}
