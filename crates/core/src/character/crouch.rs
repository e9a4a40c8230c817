//! Crouching and crawling: a lower body while down is held, and for as long as there is no room to stand.

use super::controls::Controls;
use super::{Character, Status};
use crate::input::Buttons;
use crate::view::View;

impl Character {
    /// Crouches on the ground, or stands up wherever there is room.
    pub(super) fn crouch(&mut self, controls: Controls, view: &View) {
        let wants_to = view.rules.can_crouch && controls.holds(Buttons::DOWN) && !self.is_climbing();
        let changes = match self.is_crouching() {
            true => {
                !wants_to && view.terrain.has_room(&view.rules.standing().probe, self.position(), view.tick)
            }
            false => wants_to && self.is_grounded(),
        };
        if changes {
            self.status.toggle(Status::CROUCHING);
            self.sense(view);
        }
    }
}
