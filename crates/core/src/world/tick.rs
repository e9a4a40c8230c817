//! One tick of a world: characters move, then dummies, then missiles fly, and then the level reacts.

use std::sync::Arc;

use glam::DVec2;

use super::event::note_ids;
use super::reactions::Visit;
use super::{Event, EventKind, OwnTuning, Subject, World, view_of};
use crate::character::{Character, Outcome};
use crate::dummy::Dummy;
use crate::missile::Target;
use crate::view::View;

/// How many ticks one index of crowded moving blocks serves. With more, each block's box grows.
const MOVER_TICKS: u64 = 32;

/// Where events go, if anywhere.
pub(super) type Listener<'a> = Option<&'a mut Vec<Event>>;

pub(super) fn tell(listener: &mut Listener, subject: Subject, kind: EventKind) {
    if let Some(events) = listener {
        events.push(Event { kind, subject });
    }
}

impl World {
    /// Plays one tick. Once its lists have grown to size it allocates nothing, unless items change or
    /// hundreds of paths cross.
    #[inline]
    pub fn step(&mut self) {
        self.heard = 0;
        self.untold_doors.clear();
        let player_from = self.move_characters(|_, _, _, _| {});
        self.finish_tick(player_from, None);
    }

    /// Plays one tick, and adds what happened to `events`.
    pub fn step_with_events(&mut self, events: &mut Vec<Event>) {
        let opened = self.untold_doors.drain(..).map(|id| EventKind::Door { id });
        events.extend(opened.map(|kind| Event { kind, subject: Subject::PLAYER }));
        self.note_supports();
        let (mut known, mut now) =
            (std::mem::take(&mut self.supports), std::mem::take(&mut self.scratch.supports));
        let player_from = self.move_characters(|index, character, outcome, view| {
            view.next().supports(character, &mut now);
            let subject = Subject::Character(index as u32);
            EventKind::of(*outcome, &mut known[index], &now, &mut |kind| {
                events.push(Event { kind, subject })
            });
        });
        self.supports = known;
        self.scratch.supports = now;
        self.finish_tick(player_from, Some(events));
    }

    /// Works out the supports of the characters whose supports are not known.
    pub(super) fn note_supports(&mut self) {
        let (state, count) = (&self.state, self.state.characters.len());
        let view = view_of(&self.stage, &state.level, state.tick, &self.movers);
        self.supports.resize(count, Vec::new());
        for index in self.heard..count {
            OwnTuning::view(&state.tunings[index], &view)
                .supports(&state.characters[index], &mut self.scratch.supports);
            note_ids(&self.scratch.supports, &mut self.supports[index]);
        }
        self.heard = count;
    }

    /// The `contact_begin` of each support that the player has now, for a listener that starts here.
    pub fn opening_events(&self) -> Vec<Event> {
        let mut supports = Vec::new();
        OwnTuning::view(&self.state.tunings[0], &self.view()).supports(self.player(), &mut supports);
        let begins = supports.iter().filter_map(|contact| EventKind::begin(contact, 0.0));
        begins.map(|kind| Event { kind, subject: Subject::PLAYER }).collect()
    }

    /// Steps every character against the same level state, and returns where the player was.
    #[inline(always)]
    fn move_characters(&mut self, mut stepped: impl FnMut(usize, &Character, &Outcome, &View)) -> DVec2 {
        if self.stage.geometry.movers.is_crowded {
            self.index_movers();
        }
        let (state, scratch) = (&mut self.state, &mut self.scratch);
        let view = view_of(&self.stage, &state.level, state.tick, &self.movers);
        let (player_from, mut other_outcome) = (state.characters[0].position(), Outcome::default());
        let each = state.characters.iter_mut().zip(&mut state.pads).zip(&state.tunings);
        for (index, ((character, pad), own)) in each.enumerate() {
            let own_view = own.as_ref().map(|own| View { rules: &own.rules, ..view });
            let (view, outcome) = (
                own_view.as_ref().unwrap_or(&view),
                if index == 0 { &mut self.outcome } else { &mut other_outcome },
            );
            character.step(view, pad.take(), &mut scratch.touched, outcome);
            if !scratch.touched.is_empty() {
                scratch
                    .visits
                    .extend(scratch.touched.drain(..).map(|block| Visit { character: index as u32, block }));
            }
            stepped(index, character, outcome, view);
        }
        player_from
    }

    fn index_movers(&mut self) {
        let tick = self.state.tick;
        if !self.movers.as_ref().is_some_and(|movers| movers.covers(tick) && movers.covers(tick + 1)) {
            self.movers = self.stage.movers_during(tick..=tick + MOVER_TICKS + 1).map(Arc::new);
        }
    }

    #[inline(always)]
    fn finish_tick(&mut self, player_from: DVec2, mut listener: Listener) {
        if !self.state.dummies.is_empty() {
            self.move_dummies(&mut listener);
        }
        if !self.state.missiles.is_empty() || !self.stage.schedule.is_empty() {
            self.fly_missiles(player_from, &mut listener);
        }
        self.state.tick += 1;
        if self.has_reactions() {
            self.react(&mut listener);
        }
        self.is_edited = false;
    }

    fn move_dummies(&mut self, listener: &mut Listener) {
        let view = view_of(&self.stage, &self.state.level, self.state.tick, &self.movers);
        self.scratch.dummy_targets.clear();
        for (index, dummy) in self.state.dummies.iter_mut().enumerate() {
            let subject = Subject::Dummy(index as u32);
            let (mut from, was_pushed) = (dummy.position(), dummy.body.is_pushed());
            if !dummy.step(&view) {
                *dummy = Dummy::new(&self.stage.level.dummies[index], &view.next());
                from = dummy.position();
                tell(listener, subject, EventKind::Respawn);
            } else if was_pushed && !dummy.body.is_pushed() {
                tell(listener, subject, EventKind::KnockbackEnd);
            }
            let target = Target::new([from, dummy.position()], DVec2::ZERO, dummy.radius(), view.rules);
            self.scratch.dummy_targets.push(target);
        }
    }
}
