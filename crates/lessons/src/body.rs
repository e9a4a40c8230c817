//! The box that the usual methods move, and the geometry by which every lane is judged.

use hangtime_core::{Buttons, DVec2, Rect, Scene};

use crate::frame::Frame;

/// Edges nearer than this are touching, in pixels.
pub(crate) const HAIR: f64 = 1e-6;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Body {
    pub feet: DVec2,
    pub velocity: DVec2,
    pub size: DVec2,
}

impl Body {
    pub fn at(feet: DVec2, scene: &Scene) -> Self {
        let size = DVec2::new(scene.tuning.body_width, scene.tuning.body_height);
        Self { feet, velocity: DVec2::ZERO, size }
    }

    pub fn spawn(scene: &Scene) -> Self {
        Self::at(scene.level.spawn, scene)
    }

    pub fn centre(&self) -> DVec2 {
        self.feet - DVec2::Y * self.size.y / 2.0
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.centre() - self.size / 2.0, size: self.size }
    }

    /// How far it reaches into `block` along each axis. A gap is negative.
    pub fn depth(&self, block: &Rect) -> DVec2 {
        (self.rect().max() - block.min).min(block.max() - self.rect().min)
    }

    pub fn overlaps(&self, block: &Rect) -> bool {
        self.depth(block).min_element() > HAIR
    }

    pub fn overlaps_sideways(&self, block: &Rect) -> bool {
        self.depth(block).x > HAIR
    }

    /// The unit vector out of the side of `block` that it lies against, if it does.
    pub fn touches(&self, block: &Rect) -> Option<DVec2> {
        let depth = self.depth(block);
        let away = (self.centre() - (block.min + block.size / 2.0)).signum();
        let axis = if depth.x < depth.y { DVec2::X } else { DVec2::Y };
        (depth.min_element().abs() <= HAIR && depth.max_element() > HAIR).then_some(away * axis)
    }

    pub fn stands_on(&self, block: &Rect) -> bool {
        self.touches(block) == Some(DVec2::NEG_Y)
    }

    /// Speeds up downwards for `seconds`, and returns how far that takes it. It is the exact step of
    /// the first lesson, so that a later lesson's lanes differ only in what that lesson is about.
    pub fn accelerate(&mut self, gravity: f64, seconds: f64) -> f64 {
        let before = self.velocity.y;
        self.velocity.y += gravity * seconds;
        before.midpoint(self.velocity.y) * seconds
    }

    /// Runs for a frame, as far as the sides of the level allow.
    pub fn run(&mut self, held: Buttons, scene: &Scene) {
        let way = f64::from(held.contains(Buttons::RIGHT)) - f64::from(held.contains(Buttons::LEFT));
        self.velocity.x = way * scene.tuning.run_speed;
        self.feet.x += self.velocity.x / scene.tick_rate;
        if let Some(bounds) = scene.level.bounds {
            let margin = self.size.x / 2.0;
            self.feet.x = self.feet.x.clamp(bounds.min.x + margin, bounds.max().x - margin);
        }
    }

    pub fn has_fallen_out(&self, scene: &Scene) -> bool {
        scene.level.bounds.is_some_and(|bounds| self.feet.y >= bounds.max().y)
    }

    pub fn frame(&self) -> Frame {
        Frame { position: self.feet, velocity: self.velocity, ..Frame::default() }
    }
}

/// The blocks of a scene, in order of id.
pub(crate) fn rects(scene: &Scene) -> Vec<Rect> {
    scene.level.blocks.iter().map(|block| block.shape.bounds()).collect()
}

/// Whether the feet went from above `block` to below its top between two frames.
pub(crate) fn fell_through(scene: &Scene, [before, now]: [&Frame; 2], block: &Rect) -> bool {
    let is_over = |frame: &Frame| Body::at(frame.position, scene).overlaps_sideways(block);
    let crossed = before.position.y <= block.min.y + HAIR && now.position.y > block.min.y + HAIR;
    crossed && is_over(before) && is_over(now)
}
