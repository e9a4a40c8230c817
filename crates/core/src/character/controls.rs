//! The input as the moves see it.

use super::{Character, Status};
use crate::input::{Buttons, Input};
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub(super) struct Controls {
    pub held: Buttons,
    pub pressed: Buttons,
    /// From -1 (left) to 1 (right), from the buttons or the stick.
    pub steer: f64,
}

impl Controls {
    #[inline(always)]
    pub fn holds(&self, buttons: Buttons) -> bool {
        self.held.intersects(buttons)
    }

    /// The held buttons, with a tilted stick as left or right.
    pub fn held_or_tilted(&self) -> Buttons {
        let mut held = self.held;
        if self.steer != 0.0 {
            held |= if self.steer < 0.0 { Buttons::LEFT } else { Buttons::RIGHT };
        }
        held
    }

    /// -1 for up, 1 for down, else 0.
    pub fn vertical(&self) -> f64 {
        self.held.axis(Buttons::UP, Buttons::DOWN).into()
    }
}

impl Character {
    #[inline(always)]
    pub(super) fn read(&mut self, input: Input, rules: &Rules) -> Controls {
        let pressed = input.held & (input.pressed | !self.held);
        self.held = input.held;
        if self.is_stunned() {
            return Controls { held: Buttons::empty(), pressed: Buttons::empty(), steer: 0.0 };
        }
        let mut steer = f64::from(input.held.axis(Buttons::LEFT, Buttons::RIGHT));
        let (travel, dead_zone) = (input.stick.abs(), rules.tuning.stick_dead_zone);
        if travel > dead_zone && !input.held.intersects(Buttons::LEFT | Buttons::RIGHT) {
            steer = ((travel.min(1.0) - dead_zone) / (1.0 - dead_zone)).copysign(input.stick);
        }
        if steer != 0.0 {
            self.status.set(Status::FACING_LEFT, steer < 0.0);
        }
        Controls { held: input.held, pressed, steer }
    }
}
