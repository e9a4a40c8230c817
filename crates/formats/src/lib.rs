//! Other tools' formats: levels from Tiled and LDtk in, and scripts for game engines out.

#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "import")]
pub mod import;

/// Runs the guide's examples. The core's own package cannot hold a file from outside its folder.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding-rust.md")]
struct EmbeddingGuide;
