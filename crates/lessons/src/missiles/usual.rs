//! Three ways to fly a missile, a hit test and a push.

use hangtime_core::DVec2;
use libm::{atan2, cos, remainder, sin};
use std::f64::consts::TAU;

pub struct Missile {
    pub position: DVec2,
    /// Radians from the x axis.
    pub rotation: f64,
    /// Pixels a second. Only thrust carries it from one frame to the next.
    pub velocity: DVec2,
}

pub struct Target {
    pub position: DVec2,
    /// The unit vector along which it was hit.
    pub direction: DVec2,
    /// Pixels a second.
    pub push: f64,
}

/// `stride` is the speed times the length of a frame.
pub fn fly_straight(it: &mut Missile, target: DVec2, stride: f64) {
    let to_target = target - it.position;
    let distance = to_target.length();
    if distance > 0.001 {
        let unit = to_target / distance;
        it.rotation = atan2(unit.y, unit.x);
        it.position += unit * stride;
    }
}

/// `reach` is the missile's radius plus the target's.
pub fn has_hit(it: &Missile, target: &Target, reach: f64) -> bool {
    it.position.distance(target.position) <= reach
}

pub fn start_push(target: &mut Target, it: &Missile, power: f64) {
    target.direction = DVec2::from_angle(it.rotation);
    target.push = power;
}

/// Once the push is down to 0, the scene is reset.
pub fn be_pushed(target: &mut Target, resistance: f64, dt: f64) {
    target.position += target.direction * target.push * dt;
    target.push = (target.push - resistance * dt).max(0.0);
}

/// The angle steers the acceleration, and the velocity follows late.
pub fn fly_by_thrust(it: &mut Missile, target: DVec2, thrust: f64, dt: f64) {
    let to_target = target - it.position;
    let angle = atan2(to_target.y, to_target.x);
    it.velocity.x += cos(angle) * thrust * dt;
    it.velocity.y += sin(angle) * thrust * dt;
    it.position += it.velocity * dt;
    it.rotation = atan2(it.velocity.y, it.velocity.x);
}

/// Turns the short way, by no more than `limit` on each frame.
pub fn fly_turning(it: &mut Missile, target: DVec2, stride: f64, limit: f64) {
    let to_target = target - it.position;
    let wanted = atan2(to_target.y, to_target.x);
    let turn = remainder(wanted - it.rotation, TAU);
    it.rotation += turn.clamp(-limit, limit);
    it.position.x += cos(it.rotation) * stride;
    it.position.y += sin(it.rotation) * stride;
}
