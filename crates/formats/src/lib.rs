//! Files: levels from Tiled and LDtk in, and scene files and scripts for game engines out.

#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "import")]
pub mod import;
pub mod json;
#[cfg(feature = "schema")]
mod schema;
mod source;

#[cfg(feature = "schema")]
pub use schema::SceneSchema;
pub use source::{PlacedGoal, Source};

/// Runs the guide's examples. The core's own package cannot hold a file from outside its folder.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding-rust.md")]
struct EmbeddingGuide;
