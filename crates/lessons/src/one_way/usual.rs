//! A one-way platform made by switching a contact off, and the engine that asks about it.

use hangtime_core::Rect;

use crate::body::Body;

/// The engine asks this before it resolves a contact. y points down.
pub fn contact_is_on(ball: &Body, block: &Rect) -> bool {
    ball.centre().y <= block.min.y
}

/// The engine has moved the ball, and now undoes any overlap.
pub fn resolve(ball: &mut Body, block: &Rect) {
    if ball.overlaps(block) && contact_is_on(ball, block) {
        ball.feet.y = block.min.y;
        ball.velocity.y = ball.velocity.y.min(0.0);
    }
}

/// Continuous collision: a move ends where it first touches.
pub fn stop_at_first_touch(ball: &mut Body, from: f64, block: &Rect) {
    if from <= block.min.y && ball.feet.y > block.min.y {
        ball.feet.y = block.min.y;
        ball.velocity.y = 0.0;
    }
}
