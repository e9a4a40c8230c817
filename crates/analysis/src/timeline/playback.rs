//! A world at some place in a recorded run, and sparse copies of it to seek by.

use hangtime_core::{Event, Missile, Replay, Result, Scene, Stage, World};

#[derive(Clone)]
pub(super) struct Playback {
    pub world: World,
    replay: Replay,
    /// It keeps its own level and tuning, and of the recorded changes takes only the fired missiles.
    retuned: bool,
}

impl Playback {
    pub fn start(stage: Stage, scene: &Scene) -> Self {
        let mut playback = Self { world: World::on(stage), replay: Replay::default(), retuned: false };
        playback.catch_up(scene);
        playback
    }

    /// Goes on from here with `design` in place of the recorded level and tuning.
    pub fn retuned(mut self, design: &Stage, scene: &Scene) -> Self {
        if self.tick() == 0 {
            (self.world, self.replay) = (World::on(design.clone()), Replay::default());
        } else {
            self.world.restage(design.clone());
        }
        self.retuned = true;
        self.catch_up(scene);
        self
    }

    pub fn tick(&self) -> u64 {
        self.world.tick()
    }

    /// Roughly what a tick costs now, in character steps.
    pub fn work_of_a_tick(&self) -> usize {
        1 + self.world.missiles().len() + self.world.dummies().len()
    }

    /// Applies the changes that are due.
    #[inline]
    pub fn catch_up(&mut self, scene: &Scene) {
        if !self.retuned {
            return self.try_changes(scene).expect("a recording keeps only changes that apply");
        }
        for shot in
            self.replay.changes_due(&scene.changes, self.tick()).iter().filter_map(|change| change.fire)
        {
            // Its dummy may not be in this level, and then it is not fired.
            let _ = self.world.fire(&shot);
        }
    }

    /// Applies the recorded changes that are due. If one is refused, they all stay due.
    #[inline]
    pub fn try_changes(&mut self, scene: &Scene) -> Result<()> {
        let before = self.replay;
        self.replay.apply_changes(scene, &mut self.world).inspect_err(|_| self.replay = before)
    }

    /// Plays the next tick. Past the end of the inputs, the controls stay as they are.
    #[inline]
    pub fn step(&mut self, scene: &Scene, events: Option<&mut Vec<Event>>) {
        if let Some(input) = self.replay.next_input(&scene.inputs) {
            self.world.input(input);
        }
        match events {
            Some(events) => self.world.step_with_events(events),
            None => self.world.step(),
        }
        self.catch_up(scene);
    }

    pub fn run_to(&mut self, tick: u64, scene: &Scene) {
        self.catch_up(scene);
        while self.tick() < tick {
            self.step(scene, None);
        }
    }
}

/// Copies of a playback, in order of tick. Seeking plays on from the nearest one.
pub(super) struct Keyframes {
    frames: Vec<Playback>,
    /// Ticks between two. It doubles whenever they outgrow their budget.
    interval: u64,
    bytes: usize,
}

impl Keyframes {
    const BUDGET: usize = 32 << 20;

    pub fn new(first: Playback, interval: u64) -> Self {
        Self { frames: vec![first], interval, bytes: 0 }
    }

    /// Keeps a copy of `playback` if one is due.
    #[inline]
    pub fn offer(&mut self, playback: &Playback) {
        let last = &self.frames[self.frames.len() - 1];
        if playback.tick() < last.tick() + self.interval {
            return;
        }
        self.bytes += weight(last, playback);
        self.frames.push(playback.clone());
        if self.bytes > Self::BUDGET {
            self.frames = self.frames.drain(..).step_by(2).collect();
            self.interval *= 2;
            self.reweigh();
        }
    }

    /// The last one at or before `tick`, or else the first.
    pub fn before(&self, tick: u64) -> &Playback {
        &self.frames[self.count_until(tick) - 1]
    }

    pub fn truncate(&mut self, tick: u64) {
        self.frames.truncate(self.count_until(tick));
        self.reweigh();
    }

    fn count_until(&self, tick: u64) -> usize {
        self.frames.partition_point(|frame| frame.tick() <= tick).max(1)
    }

    fn reweigh(&mut self) {
        self.bytes = self.frames.windows(2).map(|pair| weight(&pair[0], &pair[1])).sum();
    }
}

/// Roughly the bytes that keeping `frame` adds.
fn weight(previous: &Playback, frame: &Playback) -> usize {
    const PER_FRAME: usize = 1024;
    const PER_DUMMY: usize = 160;
    /// A block's share of a built level, index included.
    const PER_BLOCK: usize = 2048;
    let (world, level) = (&frame.world, frame.world.stage().level());
    let own_level = !std::ptr::eq(level, previous.world.stage().level());
    PER_FRAME
        + size_of_val::<[Missile]>(world.missiles())
        + world.dummies().len() * PER_DUMMY
        + if own_level { level.blocks.len() * PER_BLOCK } else { 0 }
}
