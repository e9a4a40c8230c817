//! Deterministic 2D platformer movement: gravity, jumps, swept collision, slopes, moving platforms
//! and homing missiles. The same scene and inputs give the same bits on every platform.
//!
//! Units are pixels, seconds and degrees, and **y points down**. A character's position is the middle
//! of its feet.
//!
//! ```
//! use hangtime_core::{Buttons, Scene, World};
//!
//! let scene = Scene::from_json(r#"{
//!     "version": 1,
//!     "preset": "plain",
//!     "level": { "spawn": [0, 0], "blocks": [{ "kind": "solid", "rect": [-200, 0, 800, 16] }] }
//! }"#)?;
//! let mut world = World::new(&scene)?;
//! world.input(Buttons::RIGHT | Buttons::JUMP);
//! for _ in 0..20 {
//!     world.step();
//! }
//! assert_eq!(world.player().position().round().to_array(), [80.0, -100.0]);
//! # Ok::<(), hangtime_core::Error>(())
//! ```
//!
//! - A [`Scene`] is what a file holds: a [`Level`], a [`Tuning`] and a recorded run.
//! - A [`Stage`] is a level and a tuning, built. It never changes, and a [`LevelState`] holds what does.
//! - A [`View`] is those two at one tick. It steps a [`Character`], which is a small `Copy` value.
//! - A [`World`] is all of that with characters, missiles and dummies in it.

mod body;
mod bytes;
mod character;
mod dummy;
mod envelope;
mod hash;
mod level_state;
mod missile;
mod outline;
mod replay;
mod rules;
mod stage;
mod terrain;
mod view;
mod world;

use hangtime_scene::{error, input, scene, tuning};

pub use body::{Contact, Touching};
pub use character::{Character, FreeMotion, Happened, Outcome, Timers};
pub use dummy::Dummy;
pub use envelope::{Envelope, Heights};
pub use error::{Error, Result};
pub use glam::DVec2;
pub use hangtime_scene::{SceneOrTuning, json, limits};
pub use input::{Button, Buttons, Input, Pad};
pub use level_state::LevelState;
pub use missile::Missile;
pub use outline::Outline;
pub use replay::Replay;
pub use scene::{
    Block, Change, Crumble, DummySpec, Edit, Kind, Launcher, Level, Needs, Path, Rect, Scene, Shape, Shot,
    SourceData, Span, Splice, VERSION,
};
pub use stage::Stage;
pub use terrain::MoverIndex;
pub use tuning::{Description, Guidance, Param, Preset, Tuning, TuningPatch, Unit};
pub use view::{CastHit, View};
pub use world::{CharacterOptions, Event, EventKind, Snapshot, Subject, World};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
