//! Other tools' formats: levels from Tiled and LDtk in, and scripts for game engines out.

#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "import")]
pub mod import;
