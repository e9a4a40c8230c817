//! What a scene file holds: a level, a tuning and a recorded run. This crate reads, checks and writes
//! them, and plays nothing. Programs use it through `hangtime-core`, which re-exports it.

pub mod error;
pub mod input;
pub mod json;
pub mod limits;
pub mod polygon;
pub mod scene;
mod scene_or_tuning;
pub mod tuning;

pub use scene_or_tuning::SceneOrTuning;
