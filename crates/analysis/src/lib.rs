//! Questions about a scene that are answered by running the core.

pub mod knockback;
pub mod measure;
pub mod reach;
pub mod solve;
pub mod timeline;
