//! One person's playground: a design, the run that is being played in it, and a tuning to compare with.

use hangtime_core::{
    Change, Edit, Event, Input, Level, Pad, Preset, Result, Scene, Shot, Span, Stage, Tuning, TuningPatch,
    World,
};
use serde::{Deserialize, Serialize};

use super::ghost;
use super::recording::{Mark, Recording};
use super::review::{Review, Subject, Track};
use super::script::{Script, difference, does_something};
use super::trail::Trail;
use super::view::{Mode, Stretch, View};

/// In seconds: the rest at the end of a showcase, and the longest run that is one.
const SHOWCASE_REST: f64 = 1.2;
const LONGEST_SHOWCASE: f64 = 20.0;
/// Play pauses after this many seconds without input, so that a page left open does not record hours of nothing.
const LONGEST_IDLE: f64 = 120.0;

/// A run as it was played. With its design and a [`View`] it gives back all that was shown.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    /// As a scene holds them.
    pub inputs: Vec<Span>,
    /// As a scene holds them. The first gives the whole tuning that the run began with.
    pub changes: Vec<Change>,
}

/// The design is the level and tuning that the user has now. What is shown follows from it, the recording
/// and the [`View`], and [`Session::scene`] plays to the same states.
///
/// - A new level holds for the whole run. Only a launcher or a dummy that is moved during play is recorded.
/// - A new tuning is recorded during play. Otherwise it holds from the start of the stretch, and the
///   recording stays as it was until play resumes.
pub struct Session {
    design: Stage,
    /// The design's level with the pinned tuning.
    pinned: Option<Stage>,
    played: Recording,
    /// The run as it went before the level was edited, for its trail.
    unedited: Option<Recording>,
    view: View,
    /// `None` during play, and while the recording loads.
    review: Option<Review>,
    /// The recorded trail of the last review, while the next can go on with it.
    recorded_trail: Option<Trail>,
    /// What is shown until the review has got to the cursor.
    stand_in: Option<World>,
    pad: Pad,
    ghost: Option<World>,
    /// Ticks without input since play went live, or of the rest at the end of a showcase.
    waited: u64,
}

/// What is shown.
impl Session {
    /// Opens a scene, paused at the end of its run, which [`Session::work`] then loads.
    pub fn new(scene: &Scene) -> Result<Self> {
        let design = Stage::new(scene)?;
        let played = Recording::of(design.clone(), scene)?;
        let mut view = View { cursor: played.end(), ..View::default() };
        view.frame(&played);
        let pad = Pad::default();
        Ok(Self {
            design,
            played,
            view,
            pad,
            pinned: None,
            unedited: None,
            review: None,
            recorded_trail: None,
            stand_in: None,
            ghost: None,
            waited: 0,
        })
    }

    /// The present level and tuning.
    pub fn design(&self) -> &Stage {
        &self.design
    }

    /// The user's place in the run.
    pub fn view(&self) -> View {
        self.view
    }

    /// The last tick of the run.
    pub fn end(&self) -> u64 {
        self.played.end()
    }

    /// The last tick on which a control was held or a missile was fired.
    pub fn last_activity(&self) -> u64 {
        self.played.last_activity()
    }

    /// Whether the run changes the level as it goes. A new level would end that.
    pub fn has_edits(&self) -> bool {
        self.played.origin.fingerprint() != self.design.fingerprint()
            || self.played.script.changes.iter().any(|change| change.edit.is_some())
    }

    /// The world to show.
    pub fn world(&self) -> &World {
        let reviewed = self.review.as_ref().map(Review::world);
        let settled = reviewed.filter(|world| world.tick() == self.view.cursor);
        settled.or(self.stand_in.as_ref()).or(reviewed).unwrap_or(self.played.world())
    }

    /// During play, the world in which the pinned tuning follows the same input.
    pub fn ghost(&self) -> Option<&World> {
        self.ghost.as_ref().filter(|_| self.is_live())
    }

    /// One of the trails, as far as it has been worked out.
    pub fn trail(&self, track: Track) -> Option<&Trail> {
        self.review.as_ref()?.trail(track)
    }

    /// What happened to the player in the run as it is shown, in no promised order.
    pub fn marks(&self) -> Vec<Mark> {
        self.review
            .as_ref()
            .map_or_else(|| self.played.marks().to_vec(), |review| review.marks(self.subject()))
    }

    /// Does about `work` character steps on loading the run, or else on each trail. Returns false if nothing
    /// was left to do.
    pub fn work(&mut self, work: usize) -> bool {
        if self.is_live() || self.review.as_ref().is_some_and(Review::is_complete) {
            return false;
        }
        self.load(work);
        self.reviewing(|review, subject| review.advance(subject, work));
        true
    }

    /// The design, with no run.
    pub fn scene_of_design(&self) -> Scene {
        let scene = Scene::new(Preset::default(), self.design.level().clone());
        Scene { tick_rate: self.design.tick_rate(), tuning: *self.design.tuning(), ..scene }
    }

    /// The design with the run as it is shown. A change on tick 0 goes back to what the run began with, so a
    /// game or a check that reads the scene gets the latest work.
    pub fn scene(&mut self) -> Scene {
        self.load(usize::MAX);
        let (origin, Script { inputs, mut changes }) = match self.subject().retuning(self.view.from) {
            Some(design) => self.played.retuned(self.view.from, design),
            None => (self.played.origin.clone(), self.played.script.clone()),
        };
        changes.splice(..0, Some(difference(&self.design, &origin)).filter(does_something));
        Scene { inputs, changes, ..self.scene_of_design() }
    }

    /// The run as it was played.
    pub fn run(&self) -> Run {
        let Script { inputs, mut changes } = self.played.script.clone();
        let tuning = TuningPatch::from(self.played.origin.tuning());
        changes.insert(0, Change { tuning, ..difference(&self.design, &self.played.origin) });
        Run { inputs, changes }
    }
}

/// Changing the design and the run. What is refused changes nothing.
impl Session {
    /// Changes the tuning.
    pub fn tune(&mut self, tuning: &Tuning) -> Result<()> {
        if self.is_live() {
            let tuning = TuningPatch::between(self.design.tuning(), tuning);
            return self.record(Change { tuning, ..Change::default() });
        }
        self.design = self.design.with_tuning(tuning)?;
        self.view.retuned = true;
        self.review_design_anew();
        Ok(())
    }

    /// Changes the level.
    pub fn edit(&mut self, level: Level) -> Result<()> {
        let Some(edit) = Edit::between(self.design.level(), &level) else { return Ok(()) };
        let props =
            Edit { launchers: edit.launchers.clone(), dummies: edit.dummies.clone(), ..Edit::default() };
        if self.is_live() && edit == props {
            self.record(Change { edit: Some(edit), ..Change::default() })?;
        } else {
            self.design = self.design.with_level(level)?;
            self.move_run_to_design();
        }
        self.pin(self.pinned.as_ref().map(|pinned| *pinned.tuning()))
    }

    /// Keeps a tuning to compare with, or lets it go.
    pub fn pin(&mut self, tuning: Option<Tuning>) -> Result<()> {
        self.pinned = tuning.map(|tuning| self.design.with_tuning(&tuning)).transpose()?;
        self.recall_ghost();
        self.review_design_anew();
        Ok(())
    }

    /// Goes back to what [`Session::run`] gave, paused. If the level is another since, the run's edits are left out.
    pub fn set_run(&mut self, Run { inputs, changes }: Run, view: View, same_level: bool) -> Result<()> {
        let mut script = Script { inputs, changes };
        if !same_level {
            script.move_to(self.design.level());
        }
        let scene = Scene { inputs: script.inputs, changes: script.changes, ..self.scene_of_design() };
        scene.check()?;
        self.start(Recording::of(self.design.clone(), &scene)?, View { mode: Mode::Paused, ..view });
        self.view.cursor = view.cursor.min(self.end());
        self.view.retuned |= view.mode == Mode::Live || !same_level;
        if view.mode == Mode::Live || !self.view.holds_cursor() || view.to > self.end() {
            self.view.frame(&self.played);
        }
        Ok(())
    }

    /// Starts a new run, live.
    pub fn restart(&mut self) {
        let stretch = if self.view.showcase { Stretch::default() } else { self.view.stretch };
        self.start(
            Recording::new(self.design.clone(), Script::default()),
            View { stretch, ..View::default() },
        );
        self.resume();
    }

    /// Shows these inputs off in place of the run, without the launchers, as a route from the search needs.
    pub fn rehearse(&mut self, inputs: Vec<Span>) -> Result<()> {
        let unarmed = Level { launchers: Vec::new(), ..self.design.level().clone() };
        let changes =
            vec![Change { edit: Edit::between(self.design.level(), &unarmed), ..Change::default() }];
        let view = View { showcase: true, stretch: Stretch::All, ..View::default() };
        self.set_run(
            Run { inputs, changes: changes.into_iter().filter(does_something).collect() },
            view,
            true,
        )?;
        self.view.frame(&self.played);
        Ok(())
    }

    /// Fires a missile. Play resumes if it was paused.
    pub fn fire(&mut self, shot: Shot) -> Result<()> {
        self.resume();
        self.record(Change { fire: Some(shot), ..Change::default() })?;
        self.ghost.iter_mut().try_for_each(|ghost| ghost.fire(&shot))
    }
}

/// The transport.
impl Session {
    /// Sets the controls. A press that ends before the next tick still counts.
    pub fn input(&mut self, input: Input) {
        self.pad.set(input);
    }

    /// Lets one tick pass, and adds what happens on it to `events`. Returns false if the world did not move.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> bool {
        if self.view.mode == Mode::Watching && self.view.cursor == self.end() && !self.view.showcase {
            self.resume();
        }
        match self.view.mode {
            Mode::Live => self.play_tick(events),
            Mode::Watching if self.view.cursor < self.end() => self.watch_tick(events),
            Mode::Watching => {
                self.waited += 1;
                if self.waited >= self.ticks_in(SHOWCASE_REST) {
                    self.show(0);
                }
                return false;
            }
            Mode::Paused => return false,
        }
        true
    }

    /// Plays what is left of the run, and then goes live.
    pub fn play(&mut self) {
        if self.view.cursor < self.end() || self.view.showcase {
            self.view.mode = Mode::Watching;
        } else {
            self.resume();
        }
    }

    /// Makes a short run a showcase, from its start.
    pub fn show_off(&mut self) {
        if (1..=self.ticks_in(LONGEST_SHOWCASE)).contains(&self.end()) {
            self.view = View { showcase: true, stretch: Stretch::All, to: self.end(), ..View::default() };
            self.review_anew();
        }
    }

    /// Pauses and shows `tick`.
    pub fn seek(&mut self, tick: u64) {
        let was_live = self.is_live();
        self.view.mode = Mode::Paused;
        self.view.showcase = false;
        if was_live {
            self.view.retuned = true;
            self.set_stretch(self.view.stretch);
        }
        self.show(tick.min(self.end()));
    }

    /// Picks the part of the run that is played again.
    pub fn set_stretch(&mut self, stretch: Stretch) {
        self.view.stretch = stretch;
        self.view.retuned = !self.is_live();
        self.view.frame(&self.played);
        self.review_anew();
    }

    /// Plays on live from the tick that is shown, with the design. The run after that tick is dropped.
    pub fn resume(&mut self) {
        if self.is_live() {
            return;
        }
        self.load(usize::MAX);
        self.played.truncate(self.view.cursor);
        if self.subject().retuning(self.view.from).is_some() {
            self.played.retune(self.view.from, &self.design);
        }
        let catch_up = difference(self.played.world().stage(), &self.design);
        self.record(catch_up).expect("the design is built, so it is valid");
        self.view =
            View { mode: Mode::Live, stretch: self.view.stretch, cursor: self.end(), ..View::default() };
        self.unedited = None;
        self.waited = 0;
        self.review_anew();
        self.recall_ghost();
    }
}

impl Session {
    fn is_live(&self) -> bool {
        self.view.mode == Mode::Live
    }

    fn ticks_in(&self, seconds: f64) -> u64 {
        (seconds * self.design.tick_rate()) as u64
    }

    fn subject(&self) -> Subject<'_> {
        let Self { view, design, pinned, played, unedited, .. } = self;
        Subject { view: *view, design, pinned: pinned.as_ref(), played, unedited: unedited.as_ref() }
    }

    fn reviewing(&mut self, act: impl FnOnce(&mut Review, Subject)) {
        if let Some(mut review) = self.review.take() {
            act(&mut review, self.subject());
            self.review = Some(review);
        }
    }

    /// Has the review worked out again, after a change to the recording or the stretch.
    fn review_anew(&mut self) {
        self.review_design_anew();
        self.recorded_trail = None;
    }

    /// As that, after a change that leaves the recorded trail as it is.
    fn review_design_anew(&mut self) {
        self.stand_in = (!self.is_live()).then(|| self.world().clone());
        if let Some(review) = self.review.take() {
            self.recorded_trail = review.into_recorded_trail();
        }
    }

    fn load(&mut self, work: usize) {
        self.played.load(work);
        if self.played.is_loaded() && self.review.is_none() && !self.is_live() {
            if self.view.stretch == Stretch::Jumps && self.view.mode == Mode::Paused {
                self.view.frame(&self.played);
            }
            let recorded = self.recorded_trail.take();
            self.review = Some(Review::new(self.subject(), recorded));
        }
    }

    fn start(&mut self, played: Recording, view: View) {
        self.played = played;
        self.view = view;
        self.unedited = None;
        self.review_anew();
        self.stand_in = None;
    }

    fn record(&mut self, change: Change) -> Result<()> {
        self.played.change(change)?;
        self.design = self.played.world().stage().clone();
        Ok(())
    }

    fn move_run_to_design(&mut self) {
        self.review_design_anew();
        let moved = self.played.moved_to(&self.design);
        let before = std::mem::replace(&mut self.played, moved);
        if self.is_live() {
            self.played.load(usize::MAX);
            let catch_up = difference(self.played.world().stage(), &self.design);
            return self.record(catch_up).expect("the design is built, so it is valid");
        }
        let unedited = self.unedited.take().or(Some(before).filter(Recording::is_loaded));
        self.unedited = unedited.filter(|run| run.origin.fingerprint() != self.design.fingerprint());
        self.recorded_trail.take_if(|_| self.unedited.is_none());
        self.stand_in.iter_mut().for_each(|world| world.restage(self.design.clone()));
        self.view.retuned = true;
    }

    /// Moves the cursor, and the stretch with it if need be.
    fn show(&mut self, tick: u64) {
        self.view.cursor = tick;
        self.waited = 0;
        let by_jumps = self.view.stretch == Stretch::Jumps;
        let leaves_stretch = !self.view.holds_cursor();
        if by_jumps || leaves_stretch {
            self.view.frame(&self.played);
        }
        if leaves_stretch && !by_jumps {
            self.review_anew();
        }
        self.reviewing(Review::seek);
    }

    /// The stretch grows rather than moves, so that what is watched is one run.
    fn watch_tick(&mut self, events: &mut Vec<Event>) {
        if self.view.cursor == self.view.to {
            self.view.to = self.end();
            self.review_anew();
        }
        self.load(usize::MAX);
        self.view.cursor += 1;
        self.reviewing(|review, subject| review.step(subject, events));
    }

    fn play_tick(&mut self, events: &mut Vec<Event>) {
        let input = self.pad.take();
        self.played.record(input, events);
        self.view.cursor = self.end();
        self.waited = if input == Input::default() { self.waited + 1 } else { 0 };
        if let Some(ghost) = &mut self.ghost {
            ghost.input(input);
            ghost.step();
            if ghost::should_return(ghost, self.played.world(), self.waited) {
                self.recall_ghost();
            }
        }
        if self.waited >= self.ticks_in(LONGEST_IDLE) {
            self.seek(self.end());
        }
    }

    fn recall_ghost(&mut self) {
        self.ghost = self.pinned.clone().map(|stage| {
            let mut ghost = self.played.world().clone();
            ghost.restage(stage);
            ghost
        });
    }
}
