//! One tick of a world: characters move, then dummies, then launchers fire and missiles fly.

use glam::DVec2;

use super::{Event, EventKind, State, Subject, World};
use crate::character::Happened;
use crate::dummy::Dummy;
use crate::missile::{Fate, Missile, Target};
use crate::stage::Stage;

/// Where events go, if anywhere.
type Listener<'a> = Option<&'a mut Vec<Event>>;

fn tell(listener: &mut Listener, subject: Subject, kind: EventKind) {
    if let Some(events) = listener {
        events.push(Event { kind, subject });
    }
}

impl World {
    /// Plays one tick. Once its lists have grown to size, it allocates nothing.
    #[inline]
    pub fn step(&mut self) {
        let (stage, state) = (&*self.stage, &mut self.state);
        let player_from = state.characters[0].position();
        state.characters[0].step(stage, state.pads[0].take(), state.tick, &mut self.outcome);
        for (character, pad) in state.characters.iter_mut().zip(&mut state.pads).skip(1) {
            stage.step(character, pad.take(), state.tick);
        }
        self.finish_tick(player_from, None);
    }

    /// Plays one tick, and adds what happened to `events`.
    pub fn step_with_events(&mut self, events: &mut Vec<Event>) {
        let (stage, state, [before, after]) = (&*self.stage, &mut self.state, &mut self.supports);
        let player_from = state.characters[0].position();
        for (index, (character, pad)) in state.characters.iter_mut().zip(&mut state.pads).enumerate() {
            stage.supports(character, state.tick, before);
            let outcome = stage.step(character, pad.take(), state.tick);
            stage.supports(character, state.tick + 1, after);
            let subject = Subject::Character(index as u32);
            EventKind::of(outcome, before, after, &mut |kind| events.push(Event { kind, subject }));
            if index == 0 {
                self.outcome = outcome;
            }
        }
        self.finish_tick(player_from, Some(events));
    }

    /// The `contact_begin` of each support that the player has now, for a listener that starts here.
    pub fn opening_events(&self) -> Vec<Event> {
        let mut supports = Vec::new();
        self.stage.supports(self.player(), self.tick(), &mut supports);
        let begins = supports.iter().filter_map(|contact| EventKind::begin(contact, 0.0));
        begins.map(|kind| Event { kind, subject: Subject::PLAYER }).collect()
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
    }

    #[inline(never)]
    fn move_dummies(&mut self, listener: &mut Listener) {
        let (stage, tick) = (&*self.stage, self.state.tick);
        self.dummy_targets.clear();
        for (index, dummy) in self.state.dummies.iter_mut().enumerate() {
            let subject = Subject::Dummy(index as u32);
            let (mut from, was_pushed) = (dummy.position(), dummy.body.is_pushed());
            if !dummy.step(stage, tick) {
                *dummy = Dummy::new(&stage.level.dummies[index], stage, tick + 1);
                from = dummy.position();
                tell(listener, subject, EventKind::Respawn);
            } else if was_pushed && !dummy.body.is_pushed() {
                tell(listener, subject, EventKind::KnockbackEnd);
            }
            self.dummy_targets.push(Target::new(
                [from, dummy.position()],
                DVec2::ZERO,
                dummy.radius(),
                &stage.rules,
            ));
        }
    }

    #[inline(never)]
    fn fly_missiles(&mut self, player_from: DVec2, listener: &mut Listener) {
        let (stage, state) = (&*self.stage, &mut self.state);
        let (rules, tuning) = (&stage.rules, stage.tuning());
        for launcher in stage.schedule.due(state.tick) {
            if state.missiles.len() == crate::limits::MISSILES {
                break;
            }
            state.launch(&stage.level.launchers[launcher].shot(), stage);
        }

        let to = state.characters[0].position();
        let from = if self.outcome.happened.contains(Happened::RESPAWN) { to } else { player_from };
        let half_size = DVec2::new(tuning.body_width, tuning.body_height) / 2.0;
        let player = Target::new([from, to].map(|feet| feet - DVec2::Y * half_size.y), half_size, 0.0, rules);

        fly(&mut state.missiles, (&player, &self.dummy_targets), stage, state.tick, &mut self.ended);
        for &(index, fate) in &self.ended {
            self.outcome.happened |= state.end_flight(state.missiles[index], fate, stage, listener);
        }
        remove_each(&mut state.missiles, self.ended.drain(..).map(|(index, _)| index));
    }
}

/// Flies every missile, and lists those whose flights end.
#[inline(never)]
fn fly(
    missiles: &mut [Missile],
    (player, dummies): (&Target, &[Target]),
    stage: &Stage,
    tick: u64,
    ended: &mut Vec<(usize, Fate)>,
) {
    let (flight, terrain) = (&stage.rules.flight, &*stage.terrain);
    for (index, missile) in missiles.iter_mut().enumerate() {
        let target = missile.target().map_or(player, |index| &dummies[index as usize]);
        if let Some(fate) = missile.fly(flight, target, terrain, tick) {
            ended.push((index, fate));
        }
    }
}

/// Removes the items at `indices`, which ascend. It moves whole stretches, unlike `retain`.
fn remove_each<T: Copy>(items: &mut Vec<T>, indices: impl Iterator<Item = usize>) {
    let (mut start, mut kept) = (0, 0);
    for end in indices.chain([items.len()]) {
        items.copy_within(start..end, kept);
        (start, kept) = (end + 1, kept + end - start);
    }
    items.truncate(kept);
}

impl State {
    /// Returns what happened to the player.
    #[inline(never)]
    fn end_flight(
        &mut self,
        missile: Missile,
        fate: Fate,
        stage: &Stage,
        listener: &mut Listener,
    ) -> Happened {
        let subject = missile.target().map_or(Subject::PLAYER, Subject::Dummy);
        let (point, direction) = (missile.position(), missile.direction());
        if fate != Fate::Hit {
            tell(listener, subject, EventKind::MissileEnd { point, expired: fate == Fate::Expired });
            return Happened::empty();
        }
        tell(listener, subject, EventKind::MissileHit { point, direction });
        let push = direction * stage.tuning().missile_power;
        match missile.target() {
            Some(index) => self.dummies[index as usize].body.knock(push),
            None => stage.push(&mut self.characters[0], push),
        }
        if subject == Subject::PLAYER { Happened::HIT } else { Happened::empty() }
    }
}
