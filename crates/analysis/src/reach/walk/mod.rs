//! Trying inputs with the real step function.

mod flood;
mod grain;
mod moves;
mod rollout;
mod tree;

pub(super) use flood::{Flood, Guide, LONGEST_WAIT};
pub(super) use grain::{FINEST, Grain, STRIDES};
pub(super) use rollout::{Arrival, Place, brake};
pub(super) use tree::{Action, Branch, State, Tree};
