//! Weightless round targets. Only a push or a moving block moves them.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use crate::body::{Body, Build, Inertia, Motion};
use crate::scene::DummySpec;
use crate::stage::Stage;
use crate::terrain::{Area, NONE, NUDGE, Probe, Roles};

/// A target for missiles. The terrain treats it as the square around its circle.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Dummy {
    pub(crate) body: Body,
    radius: f64,
}

impl Dummy {
    pub(crate) fn new(spec: &DummySpec, stage: &Stage, tick: u64) -> Self {
        let mut dummy = Self { body: Body::at(spec.at + DVec2::Y * spec.radius), radius: spec.radius };
        dummy.settle(stage, tick);
        dummy
    }

    /// Its centre.
    pub fn position(&self) -> DVec2 {
        self.body.position - DVec2::Y * self.radius
    }

    /// Pixels a second.
    pub fn velocity(&self) -> DVec2 {
        self.body.total_velocity()
    }

    /// In pixels.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Senses its surroundings afresh, after it was placed or the stage was changed.
    pub(crate) fn settle(&mut self, stage: &Stage, tick: u64) {
        let probe = self.build(stage).probe;
        self.body.position = stage.terrain.escape(&probe, self.body.position, tick);
        self.body.sense(&stage.terrain, &probe, tick);
    }

    /// Plays the tick after `tick`. Returns false if it fell out of the level or was crushed.
    pub(crate) fn step(&mut self, stage: &Stage, tick: u64) -> bool {
        let build = self.build(stage);
        if self.is_at_rest(stage, &build.probe) {
            return true;
        }
        let mut motion = Motion::new(&mut self.body, &stage.terrain, &build, tick);
        motion.hold_floor(false);
        motion.advance(&Inertia, stage.rules.seconds);
        motion.finish();
        motion.ending.is_none()
    }

    /// Whether it is still, and nothing is near that could move it or end it.
    fn is_at_rest(&self, stage: &Stage, probe: &Probe) -> bool {
        let mut rests = self.velocity() == DVec2::ZERO && !self.body.is_pushed();
        stage.terrain.for_each_near(
            probe.over(Area::at(self.body.position)).padded(NUDGE),
            &mut |_, piece| {
                rests &= piece.route == NONE && piece.role != Roles::PIT;
            },
        );
        rests
    }

    fn build(&self, stage: &Stage) -> Build {
        let character = stage.rules.build;
        let sees = Roles::BARRIERS | Roles::ONE_WAY | Roles::PIT;
        // A box needs some size, or it would slip between flush blocks.
        let half_width = self.radius.max(1e-3);
        let probe = Probe { half_width, height: 2.0 * half_width, sees, ..character.probe };
        Build { probe, ..character.unassisted() }
    }
}
