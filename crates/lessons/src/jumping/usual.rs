//! A double jump, and two ways to land.

use hangtime_core::Rect;

use crate::body::Body;

pub struct Jumper {
    pub body: Body,
    /// Since it last landed.
    pub jumps: u8,
    pub key_is_down: bool,
}

/// The keyboard calls this again and again while the key is held.
pub fn on_key_down(it: &mut Jumper, jump_speed: f64) {
    if !it.key_is_down && it.jumps < 2 {
        it.body.velocity.y = -jump_speed;
        it.jumps += 1;
    }
    it.key_is_down = true;
}

pub fn on_key_up(it: &mut Jumper) {
    it.key_is_down = false;
}

pub fn on_landing(it: &mut Jumper) {
    it.body.velocity.y = 0.0;
    it.jumps = 0;
}

/// Moves first, and then looks at where it is.
pub fn land_by_overlap(body: &mut Body, fall: f64, platforms: &[Rect]) -> bool {
    let mut landed = false;
    body.feet.y += fall;
    for platform in platforms {
        if body.overlaps(platform) && fall > 0.0 {
            body.feet.y = platform.min.y;
            landed = true;
        }
    }
    landed
}

/// Looks first, and falls no further than the nearest top.
pub fn land_by_distance(body: &mut Body, mut fall: f64, platforms: &[Rect]) -> bool {
    let mut landed = false;
    for platform in platforms {
        if !body.overlaps_sideways(platform) {
            continue;
        }
        let distance = (platform.min.y - body.feet.y).abs();
        if distance <= fall {
            fall = distance;
            landed = true;
        }
    }
    body.feet.y += fall;
    landed
}
