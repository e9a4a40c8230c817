//! A run as inputs, changes and sparse snapshots.

use hangtime_core::{
    Change, Edit, Event, Happened, Input, Result, Scene, Shot, Span, Stage, TuningPatch, World,
};

use super::playback::{Keyframes, Playback};

/// Ticks between snapshots. A seek plays at most this many.
const KEYFRAME_INTERVAL: u64 = 60;

/// Something that happened to the player, to show on a timeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    /// The tick on which it happened.
    pub tick: u32,
    /// What it was.
    pub happened: Happened,
}

impl Mark {
    /// `None` if nothing worth a mark happened.
    pub(super) fn of(tick: u32, happened: Happened) -> Option<Self> {
        let happened = happened - Happened::KNOCKBACK_END;
        (!happened.is_empty()).then_some(Self { tick, happened })
    }
}

/// A run that grows as it is played, and can be visited at any tick for the same small cost.
pub struct Recording {
    /// Its tuning and level are those of tick 0.
    pub(super) scene: Scene,
    /// The ticks of the scene's inputs.
    length: u64,
    keyframes: Keyframes,
    /// The end of the run.
    head: Playback,
    marks: Vec<Mark>,
}

impl Recording {
    /// `stage` is the scene's level and tuning, built. The run is on tick 0 until it is loaded.
    pub(super) fn on(stage: Stage, mut scene: Scene) -> Self {
        let length = scene.ticks();
        scene.inputs.retain(|span| span.ticks > 0);
        scene.changes.retain(|change| u64::from(change.tick) <= length);
        let head = Playback::start(stage, &scene);
        let keyframes = Keyframes::new(head.clone(), KEYFRAME_INTERVAL);
        Self { scene, length, keyframes, head, marks: Vec::new() }
    }

    /// Plays about `work` character steps further through the scene's inputs.
    pub(super) fn load(&mut self, mut work: usize) {
        while work > 0 && !self.is_loaded() {
            self.step(None);
            work = work.saturating_sub(self.head.work_of_a_tick());
        }
    }

    /// Whether it has played all of its inputs. Until then, it ends where it has got to.
    pub fn is_loaded(&self) -> bool {
        self.end() == self.length
    }

    /// The last tick.
    pub fn end(&self) -> u64 {
        self.head.tick()
    }

    /// The world on the last tick.
    pub fn world(&self) -> &World {
        &self.head.world
    }

    /// The world on `tick`, with the changes of that tick applied.
    pub fn world_at(&self, tick: u64) -> World {
        self.playback_at(tick).world
    }

    pub(super) fn playback_at(&self, tick: u64) -> Playback {
        let mut playback = self.keyframes.before(tick).clone();
        playback.run_to(tick.min(self.end()), &self.scene);
        playback
    }

    /// Each tick on which something happened to the player, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The last tick on which a control was held.
    pub fn last_activity(&self) -> u64 {
        let idle = self.scene.inputs.iter().rev().take_while(|span| span.hold.is_empty() && span.x == 0.0);
        (self.length - idle.map(|span| u64::from(span.ticks)).sum::<u64>()).min(self.end())
    }

    /// Plays and records one more tick.
    pub(super) fn record(&mut self, input: Input, events: Option<&mut Vec<Event>>) {
        Span::append(&mut self.scene.inputs, input);
        self.length += 1;
        self.step(events);
    }

    /// Applies and records `change` now, whatever its tick, unless it is refused.
    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        let change = Change { tick: self.end() as u32, ..change };
        if change == (Change { tick: change.tick, ..Change::default() }) {
            return Ok(());
        }
        self.scene.changes.push(change);
        self.head.try_changes(&self.scene).inspect_err(|_| drop(self.scene.changes.pop()))
    }

    /// Forgets everything after `tick`.
    pub(super) fn truncate(&mut self, tick: u64) {
        self.rewind(tick);
        self.length = self.end();
        let mut left = self.length;
        self.scene.inputs.retain_mut(|span| {
            span.ticks = left.min(span.ticks.into()) as u32;
            left -= u64::from(span.ticks);
            span.ticks > 0
        });
        self.scene.changes.retain(|change| u64::from(change.tick) <= tick);
    }

    /// Plays the same inputs again with `design` in force from `tick` on.
    pub(super) fn retune(&mut self, tick: u64, design: &Stage) {
        let scene = self.retuned_scene(tick, design);
        if tick == 0 {
            *self = Self::on(design.clone(), scene);
        } else {
            self.rewind(tick);
            self.scene = scene;
            self.head.catch_up(&self.scene);
        }
        self.load(usize::MAX);
    }

    /// The run with `design` in force from `tick` on. Nothing is played beyond that tick.
    pub(super) fn retuned_scene(&self, tick: u64, design: &Stage) -> Scene {
        let mut scene = self.scene.clone();
        let kept = if tick == 0 {
            0
        } else {
            scene.changes.partition_point(|change| u64::from(change.tick) <= tick)
        };
        let later = scene.changes.split_off(kept);
        if tick == 0 {
            (scene.tuning, scene.level) = (*design.tuning(), design.level().clone());
        } else {
            scene.changes.push(difference(tick, self.world_at(tick).stage(), design));
        }
        let has_target =
            |shot: Shot| shot.target.is_none_or(|index| (index as usize) < design.level().dummies.len());
        let shots = later.iter().filter(|change| change.fire.is_some_and(has_target));
        scene.changes.extend(shots.map(|&Change { tick, fire, .. }| Change {
            tick,
            fire,
            ..Change::default()
        }));
        scene
    }

    fn rewind(&mut self, tick: u64) {
        self.head = self.playback_at(tick);
        self.keyframes.truncate(tick);
        self.marks.truncate(self.marks.partition_point(|mark| u64::from(mark.tick) <= tick));
    }

    fn step(&mut self, events: Option<&mut Vec<Event>>) {
        self.head.step(&self.scene, events);
        self.keyframes.offer(&self.head);
        self.marks.extend(Mark::of(self.end() as u32, self.world().outcome().happened));
    }
}

/// The change on `tick` that turns one stage into the other.
pub(super) fn difference(tick: u64, from: &Stage, to: &Stage) -> Change {
    let edit = Edit::between(from.level(), to.level());
    Change { tick: tick as u32, tuning: TuningPatch::between(from.tuning(), to.tuning()), edit, fire: None }
}

/// The same run, in a scene whose own tuning and level are `design`. A change on tick 0 goes back to
/// the ones that the run began with. So a game or a check that reads the scene gets the latest work.
pub(super) fn headed_by(design: &Stage, mut scene: Scene) -> Scene {
    let edit = Edit::between(design.level(), &scene.level);
    let back =
        Change { tuning: TuningPatch::between(design.tuning(), &scene.tuning), edit, ..Change::default() };
    if back != Change::default() {
        scene.changes.insert(0, back);
        (scene.tuning, scene.level) = (*design.tuning(), design.level().clone());
    }
    scene
}
