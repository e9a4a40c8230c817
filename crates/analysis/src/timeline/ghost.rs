//! The ghost plays the same input with the pinned tuning, and so drifts away from the player.

use hangtime_core::{DVec2, Happened, World};

/// After the player has stood idle this long, the ghost comes back to it, in seconds.
const PATIENCE: f64 = 0.6;

/// `idle` is the ticks since the last input.
pub(super) fn should_return(ghost: &World, world: &World, idle: u64) -> bool {
    let at_rest = |world: &World| world.player().is_grounded() && world.player().velocity() == DVec2::ZERO;
    let apart =
        ghost.player().position() != world.player().position() || ghost.level_state() != world.level_state();
    let waited = idle as f64 > PATIENCE * world.stage().tick_rate();
    world.outcome().happened.contains(Happened::RESPAWN)
        || waited && apart && at_rest(world) && at_rest(ghost)
}
