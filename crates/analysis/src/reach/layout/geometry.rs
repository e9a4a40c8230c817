//! Rectangles, as the search uses them.

use hangtime_core::{DVec2, Rect};
use rstar::AABB;

pub fn point(at: DVec2) -> Rect {
    Rect { min: at, size: DVec2::ZERO }
}

pub fn spanning(a: DVec2, b: DVec2) -> Rect {
    Rect::between(a.min(b), a.max(b))
}

pub fn union(a: Rect, b: Rect) -> Rect {
    Rect::between(a.min.min(b.min), a.max().max(b.max()))
}

pub fn grown(rect: Rect, by: DVec2) -> Rect {
    Rect::between(rect.min - by, rect.max() + by)
}

pub fn shifted(rect: Rect, by: DVec2) -> Rect {
    Rect { min: rect.min + by, ..rect }
}

/// All that `area` covers while it is shifted by any offset in `offsets`.
pub fn swept(area: Rect, offsets: Rect) -> Rect {
    Rect { min: area.min + offsets.min, size: area.size + offsets.size }
}

/// How far apart two rectangles are along each axis.
pub fn gap(a: Rect, b: Rect) -> DVec2 {
    (a.min - b.max()).max(b.min - a.max()).max(DVec2::ZERO)
}

/// The distance between the nearest points of two rectangles.
pub fn distance(a: Rect, b: Rect) -> f64 {
    gap(a, b).length()
}

pub fn aabb(rect: Rect) -> AABB<[f64; 2]> {
    AABB::from_corners(rect.min.into(), rect.max().into())
}

/// Boxes that together cover the line between `ends`, none more than `side` across it.
pub fn boxes_along([from, to]: [DVec2; 2], side: f64) -> impl Iterator<Item = Rect> {
    /// With more, a long diagonal would cost more to mark than its tighter boxes save.
    const MOST: f64 = 64.0;
    let count = ((to - from).abs().min_element() / side).ceil().clamp(1.0, MOST);
    let at = move |part: u32| from + (to - from) * (f64::from(part) / count);
    (0..count as u32).map(move |part| spanning(at(part), at(part + 1)))
}
