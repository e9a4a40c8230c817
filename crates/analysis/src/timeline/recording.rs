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

/// A run that grows as it is played, and can be visited at any tick for the same small cost.
pub struct Recording {
    /// Its tuning and level are those of tick 0.
    pub(super) scene: Scene,
    keyframes: Keyframes,
    /// The end of the run.
    head: Playback,
    marks: Vec<Mark>,
}

impl Recording {
    /// Plays the scene's run through.
    pub fn new(scene: Scene) -> Result<Self> {
        Stage::new(&scene).map(|stage| Self::on(stage, scene))
    }

    /// `stage` is the scene's level and tuning, built.
    pub(super) fn on(stage: Stage, mut scene: Scene) -> Self {
        let end = scene.ticks();
        scene.inputs.retain(|span| span.ticks > 0);
        scene.changes.retain(|change| u64::from(change.tick) <= end);
        let head = Playback::start(stage, &scene);
        let keyframes = Keyframes::new(head.clone(), KEYFRAME_INTERVAL);
        let mut recording = Self { scene, keyframes, head, marks: Vec::new() };
        recording.play_to(end);
        recording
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
        self.end() - idle.map(|span| u64::from(span.ticks)).sum::<u64>()
    }

    /// Plays and records one more tick.
    pub fn record(&mut self, input: Input, events: Option<&mut Vec<Event>>) {
        Span::append(&mut self.scene.inputs, input);
        self.step(events);
    }

    /// Applies and records `change` now, whatever its tick, unless it is refused.
    pub fn change(&mut self, change: Change) -> Result<()> {
        let change = Change { tick: self.end() as u32, ..change };
        if change == (Change { tick: change.tick, ..Change::default() }) {
            return Ok(());
        }
        self.scene.changes.push(change);
        self.head.try_changes(&self.scene).inspect_err(|_| drop(self.scene.changes.pop()))
    }

    /// Forgets everything after `tick`.
    pub fn truncate(&mut self, tick: u64) {
        self.rewind(tick);
        let mut left = self.end();
        self.scene.inputs.retain_mut(|span| {
            span.ticks = left.min(span.ticks.into()) as u32;
            left -= u64::from(span.ticks);
            span.ticks > 0
        });
        self.scene.changes.retain(|change| u64::from(change.tick) <= tick);
    }

    /// Plays the same inputs again with `design` in force from `tick` on.
    pub fn retune(&mut self, tick: u64, design: &Stage) {
        let (scene, end) = (self.retuned_scene(tick, design), self.end());
        if tick == 0 {
            *self = Self::on(design.clone(), scene);
            return;
        }
        self.rewind(tick);
        self.scene = scene;
        self.head.catch_up(&self.scene);
        self.play_to(end);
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

    fn play_to(&mut self, end: u64) {
        while self.end() < end {
            self.step(None);
        }
    }

    fn step(&mut self, events: Option<&mut Vec<Event>>) {
        self.head.step(&self.scene, events);
        self.keyframes.offer(&self.head);
        let happened = self.world().outcome().happened - Happened::KNOCKBACK_END;
        if !happened.is_empty() {
            self.marks.push(Mark { tick: self.end() as u32, happened });
        }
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
