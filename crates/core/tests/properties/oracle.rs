//! Geometry worked out in another way than the core's, to check it against.

use hangtime_core::{Block, Character, DVec2, Kind, Scene, Shape};

use crate::generate::CAGE;

/// The part of a polygon where `depth` is not negative.
pub fn clip(points: &[DVec2], depth: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (index, &from) in points.iter().enumerate() {
        let to = points[(index + 1) % points.len()];
        if depth(from) >= 0.0 {
            kept.push(from);
        }
        if depth(from) * depth(to) < 0.0 {
            kept.push(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
        }
    }
    kept
}

fn offset(block: &Block, seconds: f64) -> DVec2 {
    let Some(path) = &block.path else { return DVec2::ZERO };
    let mut stops = [&[DVec2::ZERO], &path.by[..]].concat();
    stops.extend(stops.clone().into_iter().rev());
    let length: f64 = stops.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let mut left = seconds * path.speed % length;
    for leg in stops.windows(2) {
        if left < leg[0].distance(leg[1]) {
            return leg[0] + (leg[1] - leg[0]).normalize() * left;
        }
        left -= leg[0].distance(leg[1]);
    }
    DVec2::ZERO
}

/// Whether the body, less a margin for rounding, shares any area with a solid.
pub fn is_in_solid(scene: &Scene, character: &Character, tick: u64) -> bool {
    let half = DVec2::new(scene.tuning.body_width, scene.tuning.body_height) / 2.0;
    let centre = character.position() - DVec2::Y * half.y;
    scene.level.blocks.iter().filter(|block| block.kind == Kind::Solid).any(|block| {
        let (shift, bounds) = (offset(block, tick as f64 / scene.tick_rate) - centre, block.shape.bounds());
        let half = half - 2e-6;
        if (bounds.min + shift).cmpge(half).any() || (bounds.max() + shift).cmple(-half).any() {
            return false;
        }
        let Shape::Polygon(points) = &block.shape else { return true };
        let mut points: Vec<_> = points.iter().map(|&point| point + shift).collect();
        for side in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
            points = clip(&points, |point| half.dot(side.abs()) - point.dot(side));
        }
        let twice_area: f64 =
            (0..points.len()).map(|i| points[i].perp_dot(points[(i + 1) % points.len()])).sum();
        twice_area.abs() > 1e-9
    })
}

pub fn is_caged(scene: &Scene, character: &Character) -> bool {
    let centre = character.position() - DVec2::Y * scene.tuning.body_height / 2.0 - scene.level.spawn;
    (0..CAGE.len())
        .all(|index| (CAGE[(index + 1) % CAGE.len()] - CAGE[index]).perp_dot(centre - CAGE[index]) > 0.0)
}
