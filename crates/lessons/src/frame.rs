//! What goes into a lane on each frame, and what comes out.

use hangtime_core::{Buttons, DVec2, Rect};
use serde::Serialize;

/// What the learner does on one frame. Every lane gets the same.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cue {
    /// The buttons that are down.
    pub held: Buttons,
    /// Where the missile's target is being held, if it is.
    pub target: Option<DVec2>,
}

/// One lane at the end of one frame.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Frame {
    /// The middle of a body's feet, or the centre of a missile.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub position: DVec2,
    /// Pixels a second.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub velocity: DVec2,
    /// The buttons that were down.
    pub held: Buttons,
    /// The method believes that the body is on the ground.
    pub grounded: bool,
    /// A jump started.
    pub jumped: bool,
    /// It went back to the start.
    pub reset: bool,
    /// The centre of a missile's target.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub target: Option<DVec2>,
    /// The missile has hit its target.
    pub hit: bool,
    /// The ids of the blocks that were tested or touched.
    pub lit: Vec<u32>,
    /// What to draw over it.
    pub marks: Vec<Mark>,
    /// The method's variables, each with a label.
    pub figures: Vec<(&'static str, String)>,
    /// The contact events and jumps of this frame.
    #[serde(skip)]
    pub log: Vec<String>,
}

/// What a mark's colour stands for.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// A construction line.
    Muted,
    /// The quantity that is being explained.
    Text,
    /// Something that counts or holds.
    Good,
    /// Something that goes wrong.
    Bad,
}

/// Something drawn over a lane, in the level's pixels.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "shape", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are plain geometry")]
pub enum Mark {
    /// A vector.
    Arrow {
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        from: DVec2,
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        by: DVec2,
        tone: Tone,
        label: &'static str,
    },
    /// A dashed line.
    Line {
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        from: DVec2,
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        by: DVec2,
        tone: Tone,
        label: &'static str,
    },
    /// A dashed circle.
    Circle {
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        centre: DVec2,
        radius: f64,
        tone: Tone,
    },
    /// A dashed rectangle.
    Box {
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 4]"))]
        rect: Rect,
        tone: Tone,
        label: &'static str,
    },
    /// An angle from the x axis, in radians.
    Angle {
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        at: DVec2,
        radians: f64,
    },
}

/// A number and its unit, with no sign on a zero.
pub(crate) fn amount(value: f64, decimals: usize, unit: &str) -> String {
    let text = format!("{:.decimals$}", value.abs());
    let sign = if value < 0.0 && text.contains(|digit| matches!(digit, '1'..='9')) { "−" } else { "" };
    format!("{sign}{text}{unit}")
}

pub(crate) fn pair(vector: DVec2, decimals: usize) -> String {
    format!("({}, {})", amount(vector.x, decimals, ""), amount(vector.y, decimals, ""))
}
