//! Questions about a scene that are answered by running the core.

pub mod reach;
pub mod solve;
