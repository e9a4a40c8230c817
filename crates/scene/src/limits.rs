//! The largest inputs that are accepted. Anything past them is refused with an [`Error`](crate::error::Error).

/// Size of a scene file, in bytes.
pub const SCENE_BYTES: usize = 32 << 20;
/// Blocks in a level, and again blocks that a host has added and not removed.
pub const BLOCKS: usize = 200_000;
/// Points of one polygon or path.
pub const POINTS: usize = 4_096;
/// Launchers in a level.
pub const LAUNCHERS: usize = 100_000;
/// Dummies in a level.
pub const DUMMIES: usize = 10_000;
/// Missiles in flight. At the limit, launchers hold their fire.
pub const MISSILES: usize = 100_000;
/// Characters in a world.
pub const CHARACTERS: usize = 1_000_000;
/// Distance of any point from the origin along either axis, in pixels.
pub const COORDINATE: f64 = 1_000_000.0;
/// Any speed that a scene or a caller sets, in pixels a second.
pub const SPEED: f64 = 100_000.0;
/// Length of a scene's inputs, in ticks: 19 days at 60 ticks a second.
pub const TICKS: u64 = 100_000_000;
/// Bytes of a block's name, or of an item's.
pub const NAME_BYTES: usize = 1_000;
/// Different items that one door or goal needs.
pub const NEEDS: usize = 1_000;
/// Any interval or delay in a level, in seconds.
pub const WAIT: f64 = 1_000_000.0;
