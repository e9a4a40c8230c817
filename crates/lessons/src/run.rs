//! An experiment, played in every lane.

use std::iter::repeat_n;

use hangtime_core::{Change, Edit, Result, Scene, Span};

use crate::dial::Values;
use crate::experiment::Experiment;
use crate::frame::Cue;
use crate::lane::Lane;

/// The longest that a learner's own run gets, in seconds.
const LONGEST: f64 = 30.0;

/// Every frame of every lane, for the experiment's script or for what the learner played.
pub struct Run {
    experiment: &'static Experiment,
    values: Values,
    scene: Scene,
    lanes: Vec<Lane>,
    cues: Vec<Cue>,
    /// The cues are the learner's, not the script's.
    played: bool,
}

impl Run {
    /// Plays the experiment's script.
    pub fn new(experiment: &'static Experiment, values: Values) -> Result<Self> {
        let mut run = Self::start(experiment, values)?;
        let cues = |span: &Span| repeat_n(Cue { held: span.hold, target: None }, span.ticks as usize);
        let script: Vec<Cue> = run.scene.inputs.iter().flat_map(cues).collect();
        script.into_iter().for_each(|cue| run.step(cue));
        Ok(run)
    }

    fn start(experiment: &'static Experiment, values: Values) -> Result<Self> {
        let scene = (experiment.scene)(&values);
        let lanes = (experiment.lanes)(&values, &scene)?;
        Ok(Self { experiment, values, scene, lanes, cues: Vec::new(), played: false })
    }

    fn replay(&self, values: Values, cues: &[Cue]) -> Result<Self> {
        let mut run = Self { played: true, ..Self::start(self.experiment, values)? };
        cues.iter().for_each(|&cue| run.step(cue));
        Ok(run)
    }

    fn step(&mut self, cue: Cue) {
        self.lanes.iter_mut().for_each(|lane| lane.step(cue, &self.scene, self.experiment.judge));
        self.cues.push(cue);
    }

    /// Turns a dial and plays the run again. At another frame rate, that is the script's run.
    pub fn set(&mut self, label: &str, value: f64) -> Result<()> {
        let values = self.values.clone().with(label, value)?;
        let keeps_cues = self.played && (self.experiment.scene)(&values).tick_rate == self.scene.tick_rate;
        *self =
            if keeps_cues { self.replay(values, &self.cues)? } else { Self::new(self.experiment, values)? };
        Ok(())
    }

    /// Forgets what follows `frame`, plays one more with `cue`, and returns that frame's number.
    /// A run that has reached its longest starts afresh.
    pub fn play(&mut self, frame: usize, cue: Cue) -> Result<usize> {
        let kept = if frame as f64 >= LONGEST * self.scene.tick_rate { 0 } else { frame };
        if kept < self.cues.len() {
            *self = self.replay(self.values.clone(), &self.cues[..kept])?;
        }
        let view = self.experiment.look.view;
        let target = cue.target.filter(|at| at.is_finite()).map(|at| at.clamp(view.min, view.max()));
        self.played = true;
        self.step(Cue { held: cue.held & self.experiment.look.buttons, target });
        Ok(self.cues.len())
    }

    /// What is being run.
    pub fn experiment(&self) -> &'static Experiment {
        self.experiment
    }

    /// The dials' values.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// The usual methods, and then the core.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The number of the last frame.
    pub fn last_frame(&self) -> usize {
        self.cues.len()
    }

    /// The level, the tuning and the script.
    pub fn setting(&self) -> &Scene {
        &self.scene
    }

    /// The core's lane as a scene for the playground.
    pub fn to_scene(&self) -> Scene {
        let mut scene = Scene { inputs: Vec::new(), ..self.scene.clone() };
        let mut level = scene.level.clone();
        for (tick, cue) in (0..).zip(&self.cues) {
            Span::append(&mut scene.inputs, cue.held.into());
            if let Some(at) = cue.target {
                let before = level.clone();
                level.dummies.iter_mut().for_each(|dummy| dummy.at = at);
                let moved = |edit| Change { tick, edit: Some(edit), ..Change::default() };
                scene.changes.extend(Edit::between(&before, &level).map(moved));
            }
        }
        scene
    }
}
