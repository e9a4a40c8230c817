//! Deterministic 2D platformer movement.

mod error;
mod input;
pub mod json;
pub mod limits;
mod scene;
mod terrain;
mod tuning;

pub use error::{Error, Result};
pub use glam::DVec2;
pub use input::{Buttons, Input, Pad};
pub use scene::{
    Block, Change, DummySpec, Edit, Kind, Launcher, Level, Path, Rect, Scene, Shape, Shot, Source, Span,
    Splice, VERSION,
};
pub use tuning::{Description, Guidance, Param, Preset, Tuning, TuningPatch, Unit};
