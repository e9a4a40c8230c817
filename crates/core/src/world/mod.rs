//! Characters, missiles and dummies on a stage.

mod event;
mod snapshot;
mod tick;

pub use event::{Event, EventKind, Subject};
pub use snapshot::Snapshot;

use std::sync::Arc;

use glam::DVec2;

use crate::body::Contact;
use crate::character::{Character, Outcome};
use crate::dummy::Dummy;
use crate::error::{Error, Result, check_count, check_range};
use crate::input::{Input, Pad};
use crate::limits;
use crate::missile::{Fate, Missile, Target};
use crate::scene::{Change, Level, Scene, Shot, check_point};
use crate::stage::Stage;
use crate::tuning::Tuning;
use snapshot::State;

/// A running simulation. Cloning one is cheap: the clones share the built level.
///
/// The first character is the player, which missiles chase. Characters do not collide with each other.
#[derive(Clone)]
pub struct World {
    stage: Arc<Stage>,
    state: State,
    /// What the player did on the last tick.
    outcome: Outcome,
    /// Kept between ticks only so that a step allocates nothing.
    dummy_targets: Vec<Target>,
    ended: Vec<(usize, Fate)>,
    supports: [Vec<Contact>; 2],
}

impl World {
    /// The scene on tick 0, with the player at the spawn. Its inputs and changes are not played;
    /// a [`Replay`](crate::Replay) does that.
    pub fn new(scene: &Scene) -> Result<Self> {
        Stage::new(scene).map(Self::on)
    }

    /// Tick 0 on a stage that is already built.
    pub fn on(stage: Stage) -> Self {
        let state = State {
            characters: vec![stage.spawn(0)],
            pads: vec![Pad::default()],
            dummies: stage.level.dummies.iter().map(|spec| Dummy::new(spec, &stage, 0)).collect(),
            ..State::default()
        };
        let (outcome, dummy_targets, ended, supports) = Default::default();
        Self { stage: Arc::new(stage), state, outcome, dummy_targets, ended, supports }
    }

    /// Its level and tuning.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The first character.
    #[inline]
    pub fn player(&self) -> &Character {
        &self.state.characters[0]
    }

    /// What the player did on the last tick. It costs nothing, unlike [`World::step_with_events`].
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Every character, the player first.
    pub fn characters(&self) -> &[Character] {
        &self.state.characters
    }

    /// The missiles in flight, the oldest first.
    pub fn missiles(&self) -> &[Missile] {
        &self.state.missiles
    }

    /// The dummies, in the level's order.
    pub fn dummies(&self) -> &[Dummy] {
        &self.state.dummies
    }

    /// Sets the player's controls until the next call. A press that ends before the next step still counts.
    #[inline]
    pub fn input(&mut self, input: impl Into<Input>) {
        self.state.pads[0].set(input.into());
    }

    /// The controls of every character, in the same order.
    pub fn pads(&mut self) -> &mut [Pad] {
        &mut self.state.pads
    }

    /// Changes the tuning from the next tick on. A body that a new size buries is freed.
    pub fn tune(&mut self, tuning: &Tuning) -> Result<()> {
        self.restage(self.stage.with_tuning(tuning)?);
        Ok(())
    }

    /// Changes the level and carries the state over. A body that the new level buries is freed.
    pub fn edit(&mut self, level: Level) -> Result<()> {
        self.restage(self.stage.with_level(level)?);
        Ok(())
    }

    /// Carries the state over to another stage. A dummy that the new level places differently starts afresh.
    pub fn restage(&mut self, stage: Stage) {
        let old = std::mem::replace(&mut self.stage, Arc::new(stage));
        let (specs, state) = (&self.stage.level.dummies, &mut self.state);
        let kept = |index: usize, spec| {
            state.dummies.get(index).filter(|_| old.level.dummies[index] == spec).copied()
        };
        let dummy =
            |(index, &spec)| kept(index, spec).unwrap_or_else(|| Dummy::new(&spec, &self.stage, state.tick));
        state.dummies = specs.iter().enumerate().map(dummy).collect();
        state.missiles.retain(|missile| missile.target().is_none_or(|index| (index as usize) < specs.len()));
        self.settle();
    }

    fn settle(&mut self) {
        let (stage, state) = (&*self.stage, &mut self.state);
        state.characters.iter_mut().for_each(|character| character.settle(stage, state.tick));
        state.dummies.iter_mut().for_each(|dummy| dummy.settle(stage, state.tick));
    }

    /// Applies a recorded change now, whatever its tick.
    pub fn apply(&mut self, change: &Change) -> Result<()> {
        let mut stage = None;
        if !change.tuning.0.is_empty() {
            stage = Some(self.stage.with_tuning(&change.tuning.apply(*self.stage.tuning())?)?);
        }
        if let Some(edit) = &change.edit {
            let tuned = stage.as_ref().unwrap_or(&self.stage);
            stage = Some(tuned.with_level(edit.apply(tuned.level().clone())?)?);
        }
        if let Some(shot) = &change.fire {
            shot.check(stage.as_ref().unwrap_or(&self.stage).level.dummies.len())?;
        }
        stage.into_iter().for_each(|stage| self.restage(stage));
        change.fire.iter().for_each(|shot| self.state.launch(shot, &self.stage));
        Ok(())
    }

    /// Fires a missile, which starts to move on the next tick.
    pub fn fire(&mut self, shot: &Shot) -> Result<()> {
        shot.check(self.state.dummies.len())?;
        check_count("missiles", self.state.missiles.len() + 1, limits::MISSILES)?;
        self.state.launch(shot, &self.stage);
        Ok(())
    }

    /// Keeps only the missiles for which `keep` is true.
    pub fn retain_missiles(&mut self, keep: impl FnMut(&Missile) -> bool) {
        self.state.missiles.retain(keep);
    }

    /// Adds a character at `position`, or the nearest free place, and returns its index.
    pub fn add_character(&mut self, position: DVec2) -> Result<usize> {
        check_point("position", position)?;
        check_count("characters", self.state.characters.len() + 1, limits::CHARACTERS)?;
        self.state.characters.push(self.stage.place(position, self.state.tick));
        self.state.pads.push(Pad::default());
        Ok(self.state.characters.len() - 1)
    }

    /// Removes a character; those after it move down one index. The last one cannot be removed.
    pub fn remove_character(&mut self, index: usize) -> Result<()> {
        self.character(index)?;
        if self.state.characters.len() == 1 {
            return Err(Error::invalid("character", "a world needs at least one"));
        }
        self.state.characters.remove(index);
        self.state.pads.remove(index);
        Ok(())
    }

    /// The character with this index.
    pub fn character(&self, index: usize) -> Result<&Character> {
        let count = self.state.characters.len();
        let missing =
            || Error::invalid("character", format_args!("there is no {index}; the world has {count}"));
        self.state.characters.get(index).ok_or_else(missing)
    }

    /// Pushes a character as a hit does, starting at this velocity.
    pub fn push(&mut self, index: usize, velocity: DVec2) -> Result<()> {
        self.character(index)?;
        check_range("push", velocity.length(), 0.0..=limits::SPEED)?;
        self.stage.push(&mut self.state.characters[index], velocity);
        Ok(())
    }
}
