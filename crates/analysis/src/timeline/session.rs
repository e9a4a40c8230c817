//! One person's playground: a design, the run that is being played in it, and a tuning to compare with.

use hangtime_core::{
    Change, DVec2, Edit, Event, Happened, Input, Level, Pad, Result, Scene, Shot, Span, Stage, Tuning,
    TuningPatch, World,
};

use super::recording::{Recording, difference, headed_by};
use super::review::{Review, Stretch, Track};
use super::trail::Trail;

/// After the player has stood idle this long, the ghost comes back to it, in seconds.
const GHOST_PATIENCE: f64 = 0.6;

/// The design is the level and tuning that the user has now. Rewinding never takes it back.
///
/// During play, a change to it is recorded in the run. While paused, the run stays as it was
/// and a trail shows what the same inputs would do; that becomes the run when play resumes.
pub struct Session {
    recording: Recording,
    design: Stage,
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
    /// Opens a scene, paused at the end of its run.
    pub fn new(scene: Scene) -> Result<Self> {
        let recording = Recording::new(scene)?;
        let design = recording.world().stage().clone();
        let (stretch, pad) = Default::default();
        let mut session = Self {
            recording,
            design,
            stretch,
            review: None,
            pad,
            pinned: None,
            ghost: None,
            rehearsing: false,
        };
        session.pause();
        Ok(session)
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

        let (world, idle) = (self.recording.world(), self.recording.end() - self.recording.last_activity());
        let at_rest =
            |world: &World| world.player().is_grounded() && world.player().velocity() == DVec2::ZERO;
        let apart = ghost.player().position() != world.player().position();
        let waited = idle as f64 > GHOST_PATIENCE * self.design.tick_rate();
        if world.outcome().happened.contains(Happened::RESPAWN)
            || waited && apart && at_rest(world) && at_rest(ghost)
        {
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

    /// Does about `work` character steps on each trail. Returns whether all are complete.
    pub fn advance_trails(&mut self, work: usize) -> bool {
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
        let played = self.recording.world().stage();
        let differs = played.tuning() != design.tuning() || played.fingerprint() != design.fingerprint();
        review.restart_trails(&self.recording, differs.then_some(design), pinned);
    }
}
