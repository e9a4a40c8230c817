//! A run that is not live: the world on the tick that is shown, and the trails around it.

use hangtime_core::{Event, Stage, World};

use super::playback::Playback;
use super::recording::{Mark, Recording};
use super::trail::Trail;
use super::view::{Stretch, View};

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

/// All that a review is worked out from.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub view: View,
    pub design: &'a Stage,
    pub pinned: Option<&'a Stage>,
    /// It is loaded.
    pub played: &'a Recording,
    /// The run as it went before the level was edited.
    pub unedited: Option<&'a Recording>,
}

pub(super) struct Review {
    /// By [`Track`].
    trails: [Option<Trail>; 3],
    shown: Playback,
}

impl Subject<'_> {
    /// The design, if its tuning changes the run from `tick` on.
    pub fn retuning(&self, tick: u64) -> Option<&Stage> {
        Some(self.design).filter(|design| self.view.retuned && !self.played.is_tuned_as(tick, design))
    }

    /// The run on the first tick of the stretch, as it goes on from there.
    fn start(&self) -> Playback {
        let playback = self.played.playback_at(self.view.from);
        match self.retuning(self.view.from) {
            Some(design) => playback.retuned(design, &self.played.script),
            None => playback,
        }
    }

    fn recording_of(&self, track: usize) -> &Recording {
        self.unedited.filter(|_| track == Track::Recorded as usize).unwrap_or(self.played)
    }
}

impl Review {
    /// `recorded` is the recorded trail of the same stretch, if that has been begun.
    pub fn new(subject: Subject, recorded: Option<Trail>) -> Self {
        let Subject { view, played, .. } = subject;
        let trail = |stage: Option<&Stage>| Trail::new(played, view, stage.cloned());
        let retuning = subject.retuning(if view.stretch == Stretch::Jumps { 0 } else { view.from });
        let trails = [
            recorded.or_else(|| Some(Trail::new(subject.recording_of(Track::Recorded as usize), view, None))),
            (retuning.is_some() || subject.unedited.is_some()).then(|| trail(retuning)),
            subject.pinned.map(|pinned| trail(Some(pinned))),
        ];
        let mut review = Self { trails, shown: subject.start() };
        review.seek(subject);
        review
    }

    pub fn into_recorded_trail(mut self) -> Option<Trail> {
        self.trails[Track::Recorded as usize].take()
    }

    pub fn world(&self) -> &World {
        &self.shown.world
    }

    pub fn trail(&self, track: Track) -> Option<&Trail> {
        self.trails[track as usize].as_ref()
    }

    /// The recorded marks, with those of the retuned trail in place of the ones that it covers.
    pub fn marks(&self, Subject { view, played, .. }: Subject) -> Vec<Mark> {
        let Some(trail) = self.trail(Track::Retuned).filter(|_| view.stretch != Stretch::Jumps) else {
            return played.marks().to_vec();
        };
        let is_retuned = |mark: &Mark| (view.from + 1..=view.to).contains(&mark.tick.into());
        let kept = played.marks().iter().copied().filter(|mark| !is_retuned(mark));
        kept.chain(trail.marks().filter(is_retuned)).collect()
    }

    pub fn is_complete(&self) -> bool {
        self.trails.iter().flatten().all(Trail::is_complete)
    }

    /// Does about `work` character steps on each trail.
    pub fn advance(&mut self, subject: Subject, work: usize) {
        for (track, trail) in self.trails.iter_mut().enumerate() {
            trail.iter_mut().for_each(|trail| trail.advance(subject.recording_of(track), work));
        }
        if self.shown.tick() != subject.view.cursor {
            self.seek(subject);
        }
    }

    /// Shows the cursor's tick, or the nearest that the retuned trail has got to.
    pub fn seek(&mut self, subject: Subject) {
        let Subject { view, played, .. } = subject;
        if subject.retuning(view.from).is_none() {
            self.shown = played.playback_at(view.cursor);
        } else if let Some(on_trail) =
            self.trail(Track::Retuned).and_then(|trail| trail.playback_at(view.cursor, played))
        {
            self.shown = on_trail;
        } else {
            self.shown = subject.start();
            self.shown.run_to(view.cursor, &played.script);
        }
    }

    /// Shows the cursor's tick, which has moved on by one.
    pub fn step(&mut self, subject: Subject, events: &mut Vec<Event>) {
        self.shown.run_to(subject.view.cursor - 1, &subject.played.script);
        self.shown.step(&subject.played.script, Some(events));
    }
}
