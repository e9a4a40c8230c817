//! One tick of one character: read the controls, start moves, sweep, then take stock.

use super::controls::Controls;
use super::gravity::Gravity;
use super::run::Steering;
use super::sweep::Start;
use super::{Character, Happened, Outcome, Status};
use crate::body::{Drive, Ramp, Touching};
use crate::input::{Buttons, Input};
use crate::rules::Rules;
use crate::terrain::{Detour, Moment};
use crate::view::View;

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

/// Legs that are known to have no drag, so that the shortcut is compiled without its exponentials.
struct Undragged<'a>(Legs<'a>);

impl Drive for Undragged<'_> {
    #[inline(always)]
    fn sideways(&self, vx: &mut f64) -> Ramp {
        self.0.steering.undragged_ramp(vx)
    }

    #[inline(always)]
    fn vertical(&self, vy: f64) -> Ramp {
        self.0.gravity.undragged_ramp(vy)
    }
}

impl Character {
    /// Plays the tick after the view's. `touched` must be empty, and is filled as [`View::step`] says.
    /// The outcome is written in place, as copying what was only just written stalls a processor.
    #[inline]
    pub(crate) fn step(&mut self, view: &View, input: Input, touched: &mut Vec<u32>, outcome: &mut Outcome) {
        self.play(view, input, touched, outcome, Self::sweep_safely);
    }

    /// Plays a tick, with `sweep` for any that the shortcut cannot take.
    pub(super) fn play(
        &mut self,
        view: &View,
        input: Input,
        touched: &mut Vec<u32>,
        outcome: &mut Outcome,
        sweep: fn(&mut Self, &Start, &mut Vec<u32>) -> Outcome,
    ) {
        let controls = self.read(input, view.rules);
        if self.is_lost() {
            *outcome = self.respawn(&view.next());
            return;
        }
        let (origin, was_grounded) = (self.position(), self.is_grounded());
        let happened = self.start_moves(&controls, view);
        if self.glide(&controls, view, happened) {
            self.timers.count_down();
            *outcome = Outcome {
                happened: happened | self.note_ground(view.rules, was_grounded),
                ..Outcome::default()
            };
        } else {
            *outcome = sweep(self, &Start { view, input, controls, happened, origin, was_grounded }, touched);
        }
    }

    #[inline(always)]
    fn start_moves(&mut self, controls: &Controls, view: &View) -> Happened {
        let mut happened = Happened::empty();
        if self.touching().intersects(Touching::LADDER | Touching::LADDER_TOP) | self.is_climbing() {
            self.climb(*controls, view);
            if self.is_passing() {
                return happened;
            }
        }
        if view.rules.can_crouch & controls.holds(Buttons::DOWN) | self.is_crouching() {
            self.crouch(*controls, view);
        }
        let is_at_wall = self.touching().intersects(Touching::WALL_LEFT | Touching::WALL_RIGHT);
        if view.rules.can_mantle & is_at_wall | self.is_mantling() {
            self.mantle(*controls, view);
        }
        if controls.pressed.contains(Buttons::DASH) {
            happened = self.try_dash(*controls, view.rules);
        }
        happened | self.jump(controls, view)
    }

    /// Tries the shortcut, if nothing but running and gravity acts on this tick.
    #[inline(always)]
    fn glide(&mut self, controls: &Controls, view: &View, happened: Happened) -> bool {
        let rules = view.rules;
        if self.is_coasting() | (self.timers.hold > 0) | controls.holds(Buttons::LIFT) | rules.has_drag {
            return false;
        }
        let spare = &mut None;
        let legs = Undragged(self.legs(controls, view, happened, spare));
        let (build, collects) = (self.build(rules), self.collects());
        self.body.glide(&legs, &view.terrain, build, (view.tick, rules.seconds), collects)
    }

    /// Whether it moves at a steady speed, without gravity or steering.
    #[inline(always)]
    pub(super) fn is_coasting(&self) -> bool {
        self.status.intersects(Status::CLIMBING | Status::MANTLING) | self.is_dashing()
    }

    /// What drives it on this tick. It also applies the fall cap, which may just have dropped.
    #[inline(always)]
    pub(super) fn legs<'a>(
        &mut self,
        controls: &Controls,
        view: &View<'a>,
        happened: Happened,
        spare: &'a mut Option<Gravity>,
    ) -> Legs<'a> {
        let gravity = self.gravity(controls, view, spare);
        if self.body.velocity.y > gravity.cap && !self.is_coasting() {
            self.body.velocity.y = gravity.cap;
        }
        let on_ground = self.is_grounded() & !happened.contains(Happened::JUMP);
        Legs { steering: self.steering(controls, view.rules, on_ground), gravity }
    }

    #[inline(always)]
    pub(super) fn note_ground(&mut self, rules: &Rules, was_grounded: bool) -> Happened {
        if self.is_grounded() {
            self.stand(rules);
        }
        if self.is_grounded() & !was_grounded { Happened::LAND } else { Happened::empty() }
    }

    /// What ending a tick on the ground does.
    #[inline(always)]
    pub(super) fn stand(&mut self, rules: &Rules) {
        self.refill();
        self.timers.coyote = rules.coyote_ticks + 1;
        self.timers.wall_lock = 0;
    }

    /// It, as it looks for a way past something.
    pub(super) fn detour<'a>(&self, view: &'a View) -> Detour<'a> {
        let (build, now) = (self.build(view.rules), Moment::after(view.tick));
        Detour {
            terrain: &view.terrain,
            probe: build.probe,
            from: self.position(),
            now,
            roughness: build.roughness,
        }
    }
}
