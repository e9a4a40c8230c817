//! What is done in a run, apart from what comes of it.

use hangtime_core::{Change, Edit, Level, Span, Stage, Tuning, TuningPatch};

/// The controls on each tick, and what is changed between ticks.
#[derive(Clone, Default)]
pub(super) struct Script {
    pub inputs: Vec<Span>,
    /// In order of tick. Those on tick 0 only fire missiles.
    pub changes: Vec<Change>,
}

impl Script {
    pub fn ticks(&self) -> u64 {
        self.inputs.iter().map(|span| u64::from(span.ticks)).sum()
    }

    /// The ticks at its end on which no control is held.
    pub fn idle_ticks(&self) -> u64 {
        let idle = self.inputs.iter().rev().take_while(|span| span.hold.is_empty() && span.x == 0.0);
        idle.map(|span| u64::from(span.ticks)).sum()
    }

    /// Forgets everything after `tick`.
    pub fn truncate(&mut self, tick: u64) {
        let mut left = tick;
        self.inputs.retain_mut(|span| {
            span.ticks = left.min(span.ticks.into()) as u32;
            left -= u64::from(span.ticks);
            span.ticks > 0
        });
        self.changes.truncate(self.changes_until(tick).len());
    }

    pub fn changes_until(&self, tick: u64) -> &[Change] {
        &self.changes[..self.changes.partition_point(|change| u64::from(change.tick) <= tick)]
    }

    /// The tuning on `tick`, in a run that starts with `first`.
    pub fn tuning_on(&self, tick: u64, first: Tuning) -> Tuning {
        let apply = |tuning, change: &Change| change.tuning.apply(tuning).expect("the script was checked");
        self.changes_until(tick).iter().fold(first, apply)
    }

    /// Makes `patch` the last change of the tuning, on `tick`.
    pub fn retune(&mut self, tick: u64, patch: TuningPatch) {
        let later = self.changes.split_off(self.changes_until(tick).len());
        let retuning = Change { tick: tick as u32, tuning: patch, ..Change::default() };
        let changes = [retuning].into_iter().chain(later.iter().map(untuned));
        self.changes.extend(changes.filter(does_something));
    }

    /// Takes out its edits, so that it can be played in `level` throughout.
    pub fn move_to(&mut self, level: &Level) {
        self.changes.retain_mut(|change| {
            change.edit = None;
            change
                .fire
                .take_if(|shot| shot.target.is_some_and(|dummy| dummy as usize >= level.dummies.len()));
            does_something(change)
        });
    }
}

pub(super) fn untuned(change: &Change) -> Change {
    Change { tuning: TuningPatch::default(), ..change.clone() }
}

pub(super) fn does_something(change: &Change) -> bool {
    *change != Change { tick: change.tick, ..Change::default() }
}

/// The change that turns one stage into the other.
pub(super) fn difference(from: &Stage, to: &Stage) -> Change {
    let edit = Edit::between(from.level(), to.level());
    Change { tuning: TuningPatch::between(from.tuning(), to.tuning()), edit, ..Change::default() }
}

/// The level of `stage` with the tuning of `design`. That is mostly the design itself, which is already built.
pub(super) fn tuned_as(stage: &Stage, design: &Stage) -> Stage {
    if stage.fingerprint() == design.fingerprint() {
        return design.clone();
    }
    stage.with_tuning(design.tuning()).expect("the design is built, so its tuning is valid")
}
