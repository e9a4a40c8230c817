//! A tick's move through whatever is in the way, and the rule that no assist may cause a death.

use glam::DVec2;

use super::controls::Controls;
use super::run::Steering;
use super::step::Legs;
use super::{Character, Happened, Outcome, Status};
use crate::body::{Assist, Build, Ending, Inertia, Motion};
use crate::input::{Buttons, Input};
use crate::rules::Rules;
use crate::terrain::{NONE, Roles, Triggers};
use crate::view::View;

/// How far a flight is followed to see where a corner correction leads, in seconds.
const FORESIGHT: f64 = 2.0;

/// A tick whose controls have been read and whose moves have started.
pub(super) struct Start<'a> {
    pub view: &'a View<'a>,
    pub input: Input,
    pub controls: Controls,
    pub happened: Happened,
    /// Where the character was, and whether it was on the ground, before that.
    pub origin: DVec2,
    pub was_grounded: bool,
}

impl Character {
    /// Sweeps, and takes an assist back if the body would have lived without it.
    pub(super) fn sweep_safely(&mut self, start: &Start, touched: &mut Vec<u32>) -> Outcome {
        let (mut unassisted, build) = (*self, self.build(start.view.rules));
        let (mut outcome, assist) = self.sweep(start, build, touched);
        if assist.is_none() && touched.is_empty() {
            return outcome;
        }
        let dies_now = outcome.is_fatal();
        let mut kept = 0..touched.len();
        if assist.is_some_and(|assist| dies_now || assist == Assist::Corner && self.is_doomed(start, touched))
        {
            let from = touched.len();
            let (other_outcome, _) = unassisted.sweep(start, &build.unassisted(), touched);
            let other_touched = from..touched.len();
            if !other_outcome.is_fatal() && (dies_now || !unassisted.is_doomed(start, touched)) {
                *self = unassisted;
                outcome = other_outcome;
                kept = other_touched;
            }
        }
        touched.truncate(kept.end);
        touched.drain(..kept.start);
        touched.sort_unstable();
        touched.dedup();
        outcome
    }

    /// Whether its jump ends in death if the buttons stay as they are. The jump is followed to its apex,
    /// and on to its landing if the player does not steer.
    fn is_doomed(mut self, start: &Start, touched: &mut Vec<u32>) -> bool {
        let (mut view, controls) = (*start.view, start.controls);
        let (input, mut outcome) = (Input { pressed: Buttons::empty(), ..start.input }, Outcome::default());
        let is_lifted = controls.holds(Buttons::LIFT) && view.tuning().lift_acceleration > 0.0;
        for _ in 0..(FORESIGHT / view.rules.seconds) as u32 {
            let flies = !self.is_grounded() && !self.is_climbing() && !is_lifted;
            let is_foreseen = self.velocity().y < 0.0 || controls.steer == 0.0;
            if !flies || !is_foreseen || outcome.happened.intersects(Happened::DEATH | Happened::GOAL) {
                break;
            }
            view = view.next();
            self.play(&view, input, touched, &mut outcome, |this, start, touched| {
                this.sweep(start, this.build(start.view.rules), touched).0
            });
        }
        outcome.is_fatal()
    }

    /// Moves through whatever is in the way, and takes stock.
    fn sweep(&mut self, start: &Start, build: &Build, touched: &mut Vec<u32>) -> (Outcome, Option<Assist>) {
        let Start { view, controls, happened, origin, .. } = *start;
        let (rules, spare) = (view.rules, &mut None);
        let mut legs = self.legs(&controls, view, happened, spare);
        let surface =
            view.terrain.find_piece(self.body.floor).and_then(|piece| view.terrain.underfoot(piece));
        let slipping = surface
            .filter(|_| !happened.contains(Happened::JUMP))
            .map(|block| legs.steering.gait.with_grip(block.grip));
        legs.steering = Steering { gait: slipping.as_ref().unwrap_or(legs.steering.gait), ..legs.steering };

        let (timers, coasting, before) = (self.timers, self.is_coasting(), self.body);
        let (held, pressed) = (controls.held_or_tilted(), controls.pressed);
        let triggers =
            Triggers { wanted: self.wanted_triggers(), held, pressed, origin, touched, goal: None };
        let mut motion = Motion::new(&mut self.body, &view.terrain, build, view.tick, triggers);
        motion.hold_floor(legs.gravity.lifts_off() & !coasting);
        if coasting {
            coast(&mut motion, rules, timers.dash);
        } else if timers.hold > 0 {
            let suspended = Legs { gravity: &legs.gravity.suspended(), ..legs };
            motion.advance(&suspended, rules.hold.lasts(timers.hold));
        }
        motion.advance(&legs, rules.seconds);
        let spring = motion.finish();
        let Motion {
            ending,
            hit_ceiling,
            impact_speed,
            assist,
            culprit,
            triggers: Triggers { goal, .. },
            ..
        } = motion;

        self.timers.count_down();
        if hit_ceiling {
            self.timers.hold = 0;
        }
        if before.is_grounded() && !self.is_grounded() {
            self.left_footing = before.floor_velocity(&view.terrain, view.tick).as_vec2();
        }
        let mut outcome =
            Outcome { happened, impact_speed, goal: goal.unwrap_or(NONE), block: culprit, swept: true };
        outcome.happened.set(Happened::GOAL, goal.is_some());
        outcome.happened.set(Happened::KNOCKBACK_END, before.is_pushed() && !self.body.is_pushed());
        self.status.set(Status::FINISHED, self.has_finished() || goal.is_some());
        if let Some(ending) = ending {
            outcome.happened |= self.end_move(ending, culprit, &view.next());
        } else if let Some(piece) = spring {
            self.launch(view.terrain.power(piece), &view.next());
            outcome.happened |= Happened::SPRING;
            outcome.block = view.terrain.piece(piece).block;
        } else if self.is_passing() {
            self.end_passage(&view.next());
        }
        if !outcome.happened.intersects(Happened::DEATH) {
            outcome.happened |= self.note_ground(rules, start.was_grounded);
        }
        (outcome, assist)
    }

    fn wanted_triggers(&self) -> Roles {
        let mut wanted = Roles::TRIGGERS;
        wanted.set(Roles::GOAL, !self.has_finished());
        wanted.set(Roles::COLLECTIBLES, self.collects());
        wanted
    }

    /// Does what the block `culprit` does to a body whose move it ended.
    #[cold]
    fn end_move(&mut self, ending: Ending, culprit: u32, view: &View) -> Happened {
        self.status.set(Status::LOST, matches!(ending, Ending::Fell | Ending::Hazard));
        match ending {
            Ending::Fell => Happened::FELL,
            Ending::Hazard => Happened::HAZARD,
            // There is no free place to show it in, so it respawns at once.
            Ending::Crushed => Happened::CRUSH | self.respawn(view).happened,
            Ending::Teleported => {
                self.teleport(
                    view.terrain.block(culprit).and_then(|block| block.to).unwrap_or_default(),
                    view,
                );
                Happened::TELEPORT
            }
        }
    }
}

/// Moves at a steady speed: on a ladder or a ledge for the whole tick, or for what is left of a dash.
fn coast(motion: &mut Motion, rules: &Rules, dash_ticks: u16) {
    motion.advance(&Inertia, if dash_ticks > 0 { rules.dash.lasts(dash_ticks) } else { rules.seconds });
    if dash_ticks == 1 {
        motion.body.velocity *= rules.tuning.dash_end_speed;
    }
}
