//! One comparison of a usual method with the core.

use hangtime_core::{Buttons, Error, Level, Preset, Rect, Result, Scene, Span};
use serde::Serialize;

use crate::dial::{Dial, Values};
use crate::frame::Frame;
use crate::lane::Lane;
use crate::{gravity, ground, jumping, missiles, one_way};

/// Names the fault that the last of a lane's frames shows, if it shows one.
pub(crate) type Judge = fn(&Scene, &[Frame]) -> Option<String>;

/// A scene, the methods to run in it, and the dials that change them.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Experiment {
    /// Its name in a page's address.
    pub name: &'static str,
    /// Its sliders and switches.
    pub dials: &'static [Dial],
    /// How it is shown and played.
    #[serde(flatten)]
    pub look: Look,
    /// The scene that the core plays, with the inputs that every lane gets.
    #[serde(skip)]
    pub(crate) scene: fn(&Values) -> Scene,
    #[serde(skip)]
    pub(crate) lanes: fn(&Values, &Scene) -> Result<Vec<Lane>>,
    #[serde(skip)]
    pub(crate) judge: Judge,
}

/// How the thing that moves is drawn.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each looks like its name")]
pub enum Actor {
    Box,
    Runner,
    Ball,
    Missile,
}

/// What a page needs to know to show an experiment.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Look {
    /// What moves.
    pub actor: Actor,
    /// The part of the level that a lane shows.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 4]"))]
    pub view: Rect,
    /// The buttons that do something.
    pub buttons: Buttons,
    /// The share of real speed at which it is easy to follow.
    pub pace: f64,
    /// A velocity is drawn as the way that it covers in this many seconds.
    pub arrow: f64,
    /// Blocks are drawn apart, each with its id.
    pub numbered: bool,
    /// The feet are also shown magnified, as the fault is a matter of a few pixels.
    pub magnified: bool,
}

impl Look {
    pub(crate) const fn new(actor: Actor, view: Rect, buttons: Buttons) -> Self {
        Self { actor, view, buttons, pace: 1.0, arrow: 0.15, numbered: false, magnified: false }
    }
}

impl Experiment {
    /// Those of every lesson, in the order in which they are taught.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [gravity::ALL, jumping::ALL, ground::ALL, one_way::ALL, missiles::ALL].into_iter().flatten()
    }

    /// The one with this name.
    pub fn named(name: &str) -> Result<&'static Self> {
        Self::all().find(|each| each.name == name).ok_or_else(|| Error::invalid(name, "no such experiment"))
    }

    /// Values at which the usual method seems to work.
    pub fn initial(&self) -> Values {
        Values::new(self.dials, |dial| dial.initial)
    }

    /// Values at which its fault appears.
    pub fn broken(&self) -> Values {
        Values::new(self.dials, |dial| dial.broken)
    }
}

/// A scene with textbook physics, at the chosen frame rate. Each stretch of `script` is in seconds.
pub(crate) fn scripted(name: &str, values: &Values, level: Level, script: &[(f64, Buttons)]) -> Scene {
    let tick_rate = values.of(Dial::FRAME_RATE);
    let span = |&(seconds, held): &(f64, Buttons)| Span::hold((seconds * tick_rate).round() as u32, held);
    Scene {
        name: Some(format!("Lesson: {name}")),
        tick_rate,
        inputs: script.iter().map(span).filter(|span| span.ticks > 0).collect(),
        ..Scene::new(Preset::Plain, level)
    }
}

pub(crate) const IDLE: Buttons = Buttons::empty();
pub(crate) const LEAP: Buttons = Buttons::RIGHT.union(Buttons::JUMP);
pub(crate) const RUN_AND_JUMP: Buttons = LEAP.union(Buttons::LEFT);
