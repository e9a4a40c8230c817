//! Jumping: from the ground and in mid-air, coyote time, the buffer, short hops, drop-through and springs.

use glam::DVec2;

use super::controls::Controls;
use super::gravity::by_takeoff;
use super::{Character, Happened, Status};
use crate::body::Touching;
use crate::input::Buttons;
use crate::stage::Stage;
use crate::terrain::{Moment, NONE, NUDGE, Roles, Side, Touch};

impl Character {
    #[inline(always)]
    pub(super) fn jump(&mut self, controls: &Controls, stage: &Stage, tick: u64) -> Happened {
        let mut happened = Happened::empty();
        if controls.pressed.contains(Buttons::JUMP) {
            self.timers.buffer = stage.rules.buffer_ticks + 1;
        }
        if self.timers.buffer > 0 {
            happened = self.try_jump(*controls, stage, tick);
        }
        if self.status.contains(Status::JUMPING) & !controls.holds(Buttons::JUMP) {
            self.release(stage);
        }
        happened
    }

    #[inline(never)]
    fn try_jump(&mut self, controls: Controls, stage: &Stage, tick: u64) -> Happened {
        let tuning = &stage.rules.tuning;
        if controls.holds(Buttons::DOWN) && self.drop_through(stage, tick) {
            self.timers.buffer = 0;
            return Happened::empty();
        }
        if (self.timers.coyote > 0 || self.is_climbing()) && tuning.max_jumps > 0 {
            let platform = self.platform_velocity(stage, tick);
            self.take_off(1.0, controls, stage);
            self.body.velocity.y += platform.y.min(0.0) * tuning.inherit_upward;
            self.body.drift += platform.x * tuning.inherit_sideways;
            return Happened::JUMP;
        }
        if self.wall_jump(stage, tick) {
            return Happened::JUMP | Happened::WALL_JUMP;
        }
        if self.air_jumps_used < tuning.max_jumps.saturating_sub(1) {
            self.air_jumps_used += 1;
            self.take_off(tuning.air_jump_power, controls, stage);
            return Happened::JUMP | Happened::AIR_JUMP;
        }
        Happened::empty()
    }

    fn take_off(&mut self, power: f64, controls: Controls, stage: &Stage) {
        let tuning = &stage.rules.tuning;
        self.start_jump(power, stage);
        if stage.rules.takeoff_matters {
            let above_walking = self.body.velocity.x.abs() - tuning.walk_speed;
            self.takeoff = (above_walking / (tuning.run_speed - tuning.walk_speed)).clamp(0.0, 1.0) as f32;
            self.body.velocity.y *= by_takeoff(self.takeoff, tuning.running_jump_power);
        }
        self.body.velocity.x += tuning.jump_boost * controls.steer;
    }

    /// What every jump does. `power` is relative to the tuning's jump power.
    pub(super) fn start_jump(&mut self, power: f64, stage: &Stage) {
        if self.is_climbing() {
            self.let_go();
            self.timers.regrab = stage.rules.regrab_ticks;
        }
        self.end_dash(&stage.rules);
        self.end_jump();
        self.status |= Status::JUMPING;
        (self.timers.buffer, self.timers.coyote, self.timers.wall_lock) = (0, 0, 0);
        self.timers.hold = stage.rules.hold.ticks;
        self.body.velocity.y = 0.0 - stage.rules.tuning.jump_power * power;
    }

    fn release(&mut self, stage: &Stage) {
        let tuning = &stage.rules.tuning;
        self.status = (self.status - Status::JUMPING) | Status::RELEASED;
        self.timers.hold = 0;
        if tuning.release_speed < 1.0 {
            self.body.velocity.y = self.body.velocity.y.max(0.0 - tuning.jump_power * tuning.release_speed);
        }
    }

    /// Puts the feet just under the platforms that they are on, unless a solid holds them too.
    pub(super) fn drop_through(&mut self, stage: &Stage, tick: u64) -> bool {
        if self.body.floor == NONE {
            return false;
        }
        let probe = stage.rules.build.probe;
        let mut on_solid = false;
        stage.terrain.touching(&probe.seeing(Roles::SOLID), self.position(), tick, &mut |_, _, _, touch| {
            on_solid |= matches!(touch, Touch::Against(Side::Floor, _));
        });
        if on_solid {
            return false;
        }
        // A platform that sinks or slopes away must not get under the feet again.
        let floor = stage.terrain.floor_under(&probe, self.body.floor, self.position().x, tick);
        self.body.velocity.y = floor.velocity.y.max(0.0) + (floor.slope * self.velocity().x).max(0.0);
        self.body.position.y += NUDGE * (1.0 + floor.slope.abs());
        (self.body.floor, self.timers.coyote) = (NONE, 0);
        self.body.touching -= Touching::GROUND;
        true
    }

    /// Launches it off a spring, as if from a landing.
    pub(super) fn bounce(&mut self, power: f64, stage: &Stage) {
        self.let_go();
        self.end_dash(&stage.rules);
        self.refill();
        // A buffered press would spend an air jump at once, and lose the launch.
        (self.timers.buffer, self.timers.coyote) = (0, 0);
        (self.body.velocity.y, self.body.push.y, self.body.floor) = (-power, 0.0, NONE);
        self.body.touching -= Touching::GROUND;
    }

    fn platform_velocity(&self, stage: &Stage, tick: u64) -> DVec2 {
        let piece = stage.terrain.pieces.get(self.body.floor as usize);
        piece.map_or(DVec2::ZERO, |piece| stage.terrain.frame(piece, Moment::after(tick)).velocity)
    }
}
