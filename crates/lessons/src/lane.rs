//! One method, and everything that it has done in a run.

use hangtime_core::{DVec2, Scene};
use serde::Serialize;

use crate::experiment::Judge;
use crate::frame::{Cue, Frame};

/// A way to move something, one frame at a time.
pub(crate) trait Method {
    fn step(&mut self, cue: Cue);

    /// As things are now.
    fn frame(&self) -> Frame;
}

/// The first time that something went wrong.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fault {
    /// The frame that shows it.
    pub frame: usize,
    /// Where the body was.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub at: DVec2,
    /// What went wrong, for a learner.
    pub what: String,
}

/// A method's part of a run.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Lane {
    /// The method's name.
    pub title: &'static str,
    /// Each different fault, in order of time.
    pub faults: Vec<Fault>,
    /// From frame 0.
    #[serde(skip)]
    pub frames: Vec<Frame>,
    #[serde(skip)]
    method: Box<dyn Method>,
}

impl Lane {
    pub(crate) fn new(title: &'static str, method: impl Method + 'static) -> Self {
        Self { title, faults: Vec::new(), frames: vec![method.frame()], method: Box::new(method) }
    }

    pub(crate) fn step(&mut self, cue: Cue, scene: &Scene, judge: Judge) {
        self.method.step(cue);
        let frame = Frame { held: cue.held, ..self.method.frame() };
        let at = frame.position;
        self.frames.push(frame);
        let is_new = |what: &String| self.faults.iter().all(|fault| fault.what != *what);
        if let Some(what) = judge(scene, &self.frames).filter(is_new) {
            self.faults.push(Fault { frame: self.frames.len() - 1, at, what });
        }
    }

    /// The lines of its log up to `frame`, each with its frame, the newest first.
    pub fn log(&self, frame: usize) -> impl Iterator<Item = (usize, &str)> {
        let frames = self.frames.iter().enumerate().take(frame.saturating_add(1)).rev();
        frames.flat_map(|(index, frame)| frame.log.iter().rev().map(move |line| (index, line.as_str())))
    }
}
