//! One person's playground: a design, the run that is being played in it, and a tuning to compare with.

use hangtime_core::{
    Change, Edit, Event, Input, Level, Pad, Preset, Result, Scene, Shot, Span, Stage, Tuning, TuningPatch,
    World,
};

use super::ghost;
use super::recording::{Mark, Recording, difference, headed_by};
use super::review::{Review, Stretch, Track};
use super::trail::Trail;

/// The character steps that opening a scene may take: an hour of play in a small level.
const FIRST_LOAD: usize = 1_000_000;

/// The design is the level and tuning that the user has now. Rewinding never takes it back.
///
/// During play, a change to it is recorded in the run. While paused, the run stays as it was
/// and a trail shows what the same inputs would do; that becomes the run when play resumes.
pub struct Session {
    recording: Recording,
    design: Stage,
    /// The design as it was when the run was last played. While it is the same, nothing is retuned.
    played_in: (Tuning, u64),
    stretch: Stretch,
    /// `None` during play.
    review: Option<Review>,
    pad: Pad,
    /// The design's level with the pinned tuning.
    pinned: Option<Stage>,
    ghost: Option<World>,
    /// The run and its trails leave the launchers out, until play resumes.
    rehearsing: bool,
}

impl Session {
    /// Opens a scene, paused at the end of its run. The design is the scene's own level and tuning.
    /// The rest of a long run is loaded by [`Session::advance_trails`].
    pub fn new(scene: Scene) -> Result<Self> {
        let design = Stage::new(&scene)?;
        let mut recording = Recording::on(design.clone(), scene);
        recording.load(FIRST_LOAD);
        let (stretch, review, pad, pinned, ghost, rehearsing) = Default::default();
        let played_in = identity(&design);
        let mut session =
            Self { recording, design, played_in, stretch, review, pad, pinned, ghost, rehearsing };
        session.pause();
        Ok(session)
    }

    /// Goes back to a scene that [`Session::scene`] gave, keeping the title, the pinned tuning and the stretch.
    pub fn reopen(&mut self, scene: Scene) -> Result<()> {
        let mut reopened = Self::new(Scene { name: self.recording.scene.name.clone(), ..scene })?;
        reopened.set_stretch(self.stretch);
        reopened.pin(self.pinned.as_ref().map(|pinned| *pinned.tuning()))?;
        *self = reopened;
        Ok(())
    }

    /// The present level and tuning.
    pub fn design(&self) -> &Stage {
        &self.design
    }

    /// The run as it was played.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The world to show.
    pub fn world(&self) -> &World {
        self.review.as_ref().map_or(self.recording.world(), Review::world)
    }

    /// The tick that is shown.
    pub fn cursor(&self) -> u64 {
        self.review.as_ref().map_or(self.recording.end(), |review| review.cursor)
    }

    /// The design with the run as it is shown. Playing it gives the same states.
    pub fn scene(&self) -> Scene {
        let run = match self.retuned_from() {
            Some(tick) => self.recording.retuned_scene(tick, &self.design),
            None => self.recording.scene.clone(),
        };
        headed_by(&self.design, run)
    }

    /// The design with other inputs, and no changes.
    pub fn scene_with(&self, inputs: Vec<Span>) -> Scene {
        let Scene { name, tick_rate, preset, source, .. } = &self.recording.scene;
        let (name, source, level) = (name.clone(), source.clone(), self.design.level().clone());
        Scene {
            name,
            source,
            inputs,
            tick_rate: *tick_rate,
            tuning: *self.design.tuning(),
            ..Scene::new(*preset, level)
        }
    }

    /// Sets the scene's title.
    pub fn rename(&mut self, name: Option<String>) {
        self.recording.scene.name = name;
    }

    /// Sets the preset that the tuning is said to start from. No value changes.
    pub fn set_preset(&mut self, preset: Preset) {
        self.recording.scene.preset = preset;
    }

    /// Changes some of the tuning, unless a value is refused.
    pub fn tune(&mut self, patch: TuningPatch) -> Result<()> {
        if self.review.is_none() {
            return self.change(Change { tuning: patch, ..Change::default() });
        }
        self.design = self.design.with_tuning(&patch.apply(*self.design.tuning())?)?;
        self.restart_trails();
        Ok(())
    }

    /// Changes the level, unless it is refused.
    pub fn edit(&mut self, level: Level) -> Result<()> {
        if self.review.is_none() {
            self.change(Change { edit: Edit::between(self.design.level(), &level), ..Change::default() })?;
        } else {
            self.design = self.design.with_level(level)?;
        }
        self.pin(self.pinned.as_ref().map(|pinned| *pinned.tuning()))
    }

    /// Fires a missile. Play resumes if it was paused.
    pub fn fire(&mut self, shot: Shot) -> Result<()> {
        self.resume();
        self.change(Change { fire: Some(shot), ..Change::default() })?;
        self.ghost.iter_mut().try_for_each(|ghost| ghost.fire(&shot))
    }

    fn change(&mut self, change: Change) -> Result<()> {
        self.recording.change(change)?;
        self.design = self.recording.world().stage().clone();
        self.played_in = identity(&self.design);
        Ok(())
    }

    /// Keeps a tuning to compare with, or lets it go.
    pub fn pin(&mut self, tuning: Option<Tuning>) -> Result<()> {
        self.pinned = tuning.map(|tuning| self.design.with_tuning(&tuning)).transpose()?;
        self.recall_ghost();
        self.restart_trails();
        Ok(())
    }

    /// During play, the world in which the pinned tuning follows the same input.
    pub fn ghost(&self) -> Option<&World> {
        self.ghost.as_ref().filter(|_| self.review.is_none())
    }

    fn recall_ghost(&mut self) {
        self.ghost = self.pinned.clone().map(|stage| {
            let mut ghost = self.recording.world().clone();
            ghost.restage(stage);
            ghost
        });
    }

    /// Sets the controls. A press that ends before the next tick still counts.
    pub fn input(&mut self, input: Input) {
        self.pad.set(input);
    }

    /// Plays and records one tick, resuming first if paused.
    pub fn step(&mut self, events: &mut Vec<Event>) {
        self.resume();
        let input = self.pad.take();
        self.recording.record(input, Some(events));
        let Some(ghost) = &mut self.ghost else { return };
        ghost.input(input);
        ghost.step();
        if ghost::should_return(ghost, &self.recording) {
            self.recall_ghost();
        }
    }

    /// Stops at the end of the run.
    pub fn pause(&mut self) {
        if self.review.is_none() {
            self.review_at(self.recording.end());
        }
    }

    /// Pauses and shows `tick`. If that is the next tick, what happens on it is added to `events`.
    pub fn seek(&mut self, tick: u64, events: &mut Vec<Event>) {
        let tick = tick.min(self.recording.end());
        match &mut self.review {
            Some(review) if review.covers(tick) => review.seek(&self.recording, tick, events),
            _ => self.review_at(tick),
        }
    }

    /// Picks the part of the run that the trails cover.
    pub fn set_stretch(&mut self, stretch: Stretch) {
        self.stretch = stretch;
        if let Some(review) = &self.review {
            self.review_at(review.cursor);
        }
    }

    /// Plays on from the tick that is shown, with the design. The run after that tick is dropped.
    pub fn resume(&mut self) {
        let (retuned_from, cursor) = (self.retuned_from(), self.cursor());
        if self.review.take().is_none() {
            return;
        }
        self.rehearsing = false;
        self.recording.truncate(cursor);
        if let Some(tick) = retuned_from.filter(|&tick| tick <= cursor) {
            self.recording.retune(tick, &self.design);
        }
        let catch_up = difference(cursor, self.recording.world().stage(), &self.design);
        self.change(catch_up).expect("the design is built, so it is valid");
        self.recall_ghost();
    }

    /// Replaces the run with `inputs`, played in the design, and pauses on tick 0.
    pub fn restart(&mut self, inputs: Vec<Span>) -> Result<()> {
        self.start_run(inputs, false)
    }

    /// As [`Session::restart`], but without the launchers, as a route from the search needs.
    pub fn rehearse(&mut self, inputs: Vec<Span>) -> Result<()> {
        self.start_run(inputs, true)
    }

    fn start_run(&mut self, inputs: Vec<Span>, rehearsing: bool) -> Result<()> {
        let scene = self.scene_with(inputs);
        scene.check()?;
        self.rehearsing = rehearsing;
        let stage = self.as_played(&self.design);
        self.recording = Recording::on(stage.clone(), Scene { level: stage.level().clone(), ..scene });
        self.recording.load(usize::MAX);
        self.played_in = identity(&self.design);
        self.review_at(0);
        Ok(())
    }

    fn as_played(&self, stage: &Stage) -> Stage {
        if !self.rehearsing || stage.level().launchers.is_empty() {
            return stage.clone();
        }
        let level = Level { launchers: Vec::new(), ..stage.level().clone() };
        stage.with_level(level).expect("a valid level is valid without its launchers")
    }

    /// While paused, one of the trails as far as it has been worked out.
    pub fn trail(&self, track: Track) -> Option<&Trail> {
        self.review.as_ref()?.trail(track)
    }

    /// What happened to the player in the run as it is shown, in no promised order.
    pub fn marks(&self) -> Vec<Mark> {
        self.review
            .as_ref()
            .map_or_else(|| self.recording.marks().to_vec(), |review| review.marks(&self.recording))
    }

    /// Does about `work` character steps on loading the run, or else on each trail. Returns whether all is done.
    pub fn advance_trails(&mut self, work: usize) -> bool {
        if !self.recording.is_loaded() {
            self.recording.load(work);
            if self.recording.is_loaded() {
                self.review_at(self.recording.end());
            }
            return false;
        }
        self.review.as_mut().is_none_or(|review| review.advance(&self.recording, work))
    }

    fn retuned_from(&self) -> Option<u64> {
        self.review.as_ref()?.retuned_from(&self.recording)
    }

    fn review_at(&mut self, tick: u64) {
        self.review = Some(Review::new(&self.recording, tick, self.stretch));
        self.restart_trails();
    }

    fn restart_trails(&mut self) {
        let (design, pinned) =
            (self.as_played(&self.design), self.pinned.as_ref().map(|pinned| self.as_played(pinned)));
        let Some(review) = &mut self.review else { return };
        let differs = identity(&self.design) != self.played_in;
        review.restart_trails(&self.recording, differs.then_some(design), pinned);
    }
}

fn identity(stage: &Stage) -> (Tuning, u64) {
    (*stage.tuning(), stage.fingerprint())
}
