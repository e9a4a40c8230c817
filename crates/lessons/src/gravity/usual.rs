//! A falling box, counted in frames.

pub const SIZE: f64 = 40.0;
/// Where the top of the box starts.
pub const START: f64 = 40.0;

pub struct Faller {
    /// Of its top.
    pub y: f64,
    /// Pixels a frame.
    pub speed: f64,
}

/// Called once for each frame that is drawn.
pub fn fall_steadily(it: &mut Faller) {
    it.y += it.speed;
}

/// Called once for each frame that is drawn.
pub fn fall_faster(it: &mut Faller, gain: f64) {
    it.speed += gain;
    it.y += it.speed;
}

/// Called after the move, and before the frame is drawn.
pub fn return_to_start(it: &mut Faller, floor: f64) -> bool {
    let is_past = it.y + SIZE > floor;
    if is_past {
        it.y = START;
    }
    is_past
}

/// The line that sets the speed is easy to forget.
pub fn start_over(it: &mut Faller, floor: f64) {
    if return_to_start(it, floor) {
        it.speed = 0.0;
    }
}
