//! The end of a tick, when the level reacts to where the characters went.

use bytemuck::{Pod, Zeroable};

use super::tick::{Listener, tell};
use super::{EventKind, OwnTuning, Subject, World};
use crate::scene::Kind;
use crate::terrain::{Area, Roles, Touch};

/// A character in a block. Lists of them are in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Visit {
    pub character: u32,
    pub block: u32,
}

impl World {
    /// Whether any character is in the sensor `id`.
    pub fn is_sensing(&self, id: u32) -> bool {
        self.state.sensing.iter().any(|visit| visit.block == id)
    }

    /// Whether [`World::react`] may have anything to do.
    #[inline(always)]
    pub(super) fn has_reactions(&self) -> bool {
        !self.scratch.visits.is_empty() | !self.state.sensing.is_empty() | self.state.level.is_crumbling()
    }

    /// Reacts to the visits of the tick that has just ended.
    pub(super) fn react(&mut self, listener: &mut Listener) {
        self.update_sensors(listener);
        let (geometry, state, scratch) = (&*self.stage.geometry, &mut self.state, &mut self.scratch);
        let mut note = |subject, kind: EventKind| {
            scratch.reshaped.extend(kind.reshaped_block());
            tell(listener, subject, kind);
        };
        for visits in scratch.visits.chunk_by(|a, b| a.character == b.character) {
            let (index, blocks) = (visits[0].character, visits.iter().map(|visit| visit.block));
            let feet = state.characters[index as usize].position();
            state
                .level
                .react(geometry, blocks, feet, state.tick, &mut |kind| note(Subject::Character(index), kind));
        }
        let is_occupied = |area: Area| {
            let mut characters = state.characters.iter().zip(&state.tunings);
            characters.any(|(it, own)| {
                it.area(own.as_ref().map_or(&self.stage.rules, |own| &own.rules)).overlaps(&area)
            }) || state.dummies.iter().any(|dummy| dummy.area().overlaps(&area))
        };
        state.level.crumble(geometry, state.tick, &is_occupied, &mut |kind| note(Subject::PLAYER, kind));
        scratch.visits.clear();

        if !scratch.reshaped.is_empty() {
            while let Some(id) = self.scratch.reshaped.pop() {
                self.settle_around(id);
            }
            if listener.is_some() {
                self.tell_changed_supports(listener);
            }
        }
    }

    /// A sensor that is crossed within one tick is both entered and left.
    fn update_sensors(&mut self, listener: &mut Listener) {
        let (state, scratch) = (&mut self.state, &mut self.scratch);
        let view = self.stage.view(&state.level, state.tick);
        std::mem::swap(&mut state.sensing, &mut scratch.sensed);
        state.sensing.clear();
        let mut announce = |visit: &Visit, kind| tell(listener, Subject::Character(visit.character), kind);
        let is_sensor =
            |visit: &&Visit| view.block(visit.block).is_some_and(|block| block.kind == Kind::Sensor);
        for visit in scratch.sensed.iter().filter(|visit| scratch.visits.binary_search(visit).is_err()) {
            announce(visit, EventKind::SensorExit { id: visit.block });
        }
        for visit in scratch.visits.iter().filter(is_sensor) {
            let (index, id) = (visit.character as usize, visit.block);
            if scratch.sensed.binary_search(visit).is_err() {
                announce(visit, EventKind::SensorEnter { id });
            }
            let (character, rules) =
                (&state.characters[index], OwnTuning::view(&state.tunings[index], &view).rules);
            let (probe, mut is_inside) = (character.build(rules).probe.seeing(Roles::SENSOR), false);
            view.terrain.touching(&probe, character.position(), state.tick, &mut |_, piece, _, touch| {
                is_inside |= piece.block == id && matches!(touch, Touch::Inside);
            });
            match is_inside {
                true => state.sensing.push(*visit),
                false => announce(visit, EventKind::SensorExit { id }),
            }
        }
    }

    /// Tells of the supports that have come or gone since the characters moved.
    fn tell_changed_supports(&mut self, listener: &mut Listener) {
        let (state, now) = (&self.state, &mut self.scratch.supports);
        let view = self.stage.view(&state.level, state.tick);
        for (index, known) in self.supports.iter_mut().enumerate() {
            OwnTuning::view(&state.tunings[index], &view).supports(&state.characters[index], now);
            EventKind::of_supports(known, now, 0.0, &mut |kind| {
                tell(listener, Subject::Character(index as u32), kind)
            });
        }
    }
}
