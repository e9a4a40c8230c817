//! Joins the rectangles of neighbouring tiles, without changing the area that they cover.

use glam::DVec2;

/// The top left and bottom right corners.
pub(super) type Corners = [DVec2; 2];

/// Adds `next` to a list that grows from left to right, as part of the last one if it carries that on.
pub(super) fn push(rects: &mut Vec<Corners>, next: Corners) {
    match rects.last_mut() {
        Some([min, max]) if (min.y, max.y, max.x) == (next[0].y, next[1].y, next[0].x) => max.x = next[1].x,
        _ => rects.push(next),
    }
}

/// Joins rectangles that touch or overlap along `axis` (0 for x) and match across it.
pub(super) fn along(axis: usize, rects: &mut Vec<Corners>) {
    let across = 1 - axis;
    let lane = |[min, max]: &Corners| [min[across], max[across]];
    rects.sort_by(|a, b| {
        let by = |a: f64, b: f64| a.total_cmp(&b);
        by(a[0][across], b[0][across]).then(by(a[1][across], b[1][across])).then(by(a[0][axis], b[0][axis]))
    });
    rects.dedup_by(|next, kept| {
        let joins = lane(next) == lane(kept) && next[0][axis] <= kept[1][axis];
        if joins {
            kept[1][axis] = kept[1][axis].max(next[1][axis]);
        }
        joins
    });
}
