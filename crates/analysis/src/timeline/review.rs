//! A paused run: the tick that is shown, and the trails around it.

use std::ops::RangeInclusive;

use hangtime_core::{Event, Stage, World};

use super::playback::Playback;
use super::recording::{Mark, Recording};
use super::trail::{Cover, Trail};

/// How long "the last few seconds" are.
const RECENT_SECONDS: f64 = 4.0;

/// The part of the run that is played again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stretch {
    /// The last few seconds of play, or those around the tick that is shown.
    #[default]
    Recent,
    /// Each jump, from its recorded take-off.
    Jumps,
    /// The whole run.
    All,
}

/// The trails that can be drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Track {
    /// The run as it was played.
    Recorded,
    /// The same inputs with the present level and tuning, once those differ from the run's.
    Retuned,
    /// The same inputs with the pinned tuning.
    Pinned,
}

pub(super) struct Review {
    pub cursor: u64,
    cover: Cover,
    /// By [`Track`].
    trails: [Option<Trail>; 3],
    /// The retuned level and tuning.
    design: Option<Stage>,
    shown: Playback,
}

impl Review {
    pub fn new(recording: &Recording, cursor: u64, stretch: Stretch) -> Self {
        let cover = match stretch {
            Stretch::Recent => Cover::Ticks(recent(recording, cursor)),
            Stretch::Jumps => Cover::Jumps,
            Stretch::All => Cover::Ticks(0..=recording.end()),
        };
        let trails = [Some(Trail::new(recording, &cover, None)), None, None];
        Self { cursor, cover, trails, design: None, shown: recording.playback_at(cursor) }
    }

    pub fn world(&self) -> &World {
        &self.shown.world
    }

    pub fn trail(&self, track: Track) -> Option<&Trail> {
        self.trails[track as usize].as_ref()
    }

    pub fn covers(&self, tick: u64) -> bool {
        match &self.cover {
            Cover::Ticks(ticks) => ticks.contains(&tick),
            Cover::Jumps => true,
        }
    }

    /// The recorded marks, with those of the retuned trail in place of the ones that it covers.
    pub fn marks(&self, recording: &Recording) -> Vec<Mark> {
        let (Cover::Ticks(ticks), Some(trail)) = (&self.cover, self.trail(Track::Retuned)) else {
            return recording.marks().to_vec();
        };
        let is_retuned =
            |mark: &Mark| u64::from(mark.tick) > *ticks.start() && ticks.contains(&mark.tick.into());
        let kept = recording.marks().iter().copied().filter(|mark| !is_retuned(mark));
        kept.chain(trail.marks().filter(is_retuned)).collect()
    }

    /// The tick from which a retuning holds. Separate jumps make no one run, so theirs starts at the end.
    pub fn retuned_from(&self, recording: &Recording) -> Option<u64> {
        self.design.as_ref().map(|_| match &self.cover {
            Cover::Ticks(ticks) => *ticks.start(),
            Cover::Jumps => recording.end(),
        })
    }

    /// Starts the retuned and the pinned trail afresh. `None` removes one.
    pub fn restart_trails(&mut self, recording: &Recording, design: Option<Stage>, pinned: Option<Stage>) {
        let trail = |stage| Trail::new(recording, &self.cover, Some(stage));
        self.trails[Track::Retuned as usize] = design.clone().map(trail);
        self.trails[Track::Pinned as usize] = pinned.map(trail);
        self.design = design;
        self.show(recording);
    }

    /// Does about `work` character steps on each trail. Returns whether all are complete.
    pub fn advance(&mut self, recording: &Recording, work: usize) -> bool {
        self.trails.iter_mut().flatten().for_each(|trail| trail.advance(recording, work));
        if self.shown.tick() != self.cursor {
            self.show(recording);
        }
        self.trails.iter().flatten().all(Trail::is_complete)
    }

    pub fn seek(&mut self, recording: &Recording, tick: u64, events: &mut Vec<Event>) {
        self.cursor = tick;
        let shows_one_run = self.design.is_none() || self.cover != Cover::Jumps;
        if shows_one_run && tick == self.shown.tick() + 1 {
            self.shown.step(&recording.scene, Some(events));
        } else {
            self.show(recording);
        }
    }

    fn show(&mut self, recording: &Recording) {
        let on_trail = self.trail(Track::Retuned).and_then(|trail| trail.playback_at(self.cursor, recording));
        self.shown = on_trail.unwrap_or_else(|| {
            let recorded = recording.playback_at(self.cursor);
            match &self.design {
                Some(design) => recorded.retuned(design, &recording.scene),
                None => recorded,
            }
        });
    }
}

/// A few seconds of ticks that hold `cursor`. Near the end, they reach back past the time that the
/// player took to move a hand from the keys to the pause button.
fn recent(recording: &Recording, cursor: u64) -> RangeInclusive<u64> {
    let length = (RECENT_SECONDS * recording.scene.tick_rate) as u64;
    let (end, active) = (recording.end(), recording.last_activity());
    let last_start = if end - active < 8 * length { active } else { end }.saturating_sub(length);
    if cursor >= last_start {
        return last_start..=end;
    }
    let start = cursor.saturating_sub(length / 2);
    start..=(start + length).min(end)
}
