//! A bounding volume hierarchy, flattened in depth-first order so that walking it needs no stack.

use std::ops::Range;

use glam::{DVec2, Vec4, Vec4Swizzles};

use super::{Area, NONE};

/// A box as left, top, right and bottom. Rounding to `f32` keeps order, so boxes that touch still touch.
#[derive(Clone, Copy)]
pub(super) struct Bounds(pub Vec4);

impl Bounds {
    #[inline(always)]
    pub fn new(area: Area) -> Self {
        let [min, max] = [area.min(), area.max()].map(|corner| corner.as_vec2());
        Self(Vec4::new(min.x, min.y, max.x, max.y))
    }

    #[inline(always)]
    pub fn touches(self, other: Self) -> bool {
        let (starts, ends) =
            (self.0.xy().extend(other.0.x).extend(other.0.y), other.0.zw().extend(self.0.z).extend(self.0.w));
        starts.cmple(ends).all()
    }

    fn union(self, other: Self) -> Self {
        Self(Vec4::from((self.0.min(other.0).xy(), self.0.max(other.0).zw())))
    }
}

pub(super) struct Node {
    pub bounds: Bounds,
    /// The index just past its descendants, which follow it.
    pub end: u32,
    /// The piece, if it is a leaf.
    pub piece: u32,
}

/// The tree over `boxes`. The root comes first.
pub(super) fn build(boxes: &[(DVec2, DVec2)]) -> Vec<Node> {
    let leaf =
        |(piece, &(min, max)): (usize, &(DVec2, DVec2))| (Bounds::new(Area::new(min, max)), piece as u32);
    let mut leaves: Vec<_> = boxes.iter().enumerate().map(leaf).collect();
    let mut nodes = Vec::with_capacity(2 * leaves.len());
    if !leaves.is_empty() {
        grow(&mut nodes, &mut leaves);
    }
    nodes
}

fn grow(nodes: &mut Vec<Node>, leaves: &mut [(Bounds, u32)]) {
    let index = nodes.len();
    let bounds = leaves.iter().fold(leaves[0].0, |all, &(bounds, _)| all.union(bounds));
    if let [(_, piece)] = *leaves {
        nodes.push(Node { bounds, end: index as u32 + 1, piece });
        return;
    }
    nodes.push(Node { bounds, end: 0, piece: NONE });

    // Twice the centre, in the first two lanes. The level's endless edges must not decide the axis.
    let centre = |bounds: &Bounds| (bounds.0 + bounds.0.zwxy()).clamp(Vec4::splat(-4e6), Vec4::splat(4e6));
    let (low, high) = leaves.iter().fold((Vec4::INFINITY, Vec4::NEG_INFINITY), |(low, high), (bounds, _)| {
        (low.min(centre(bounds)), high.max(centre(bounds)))
    });
    let axis = usize::from(high.y - low.y > high.x - low.x);
    let divide = low[axis].midpoint(high[axis]);
    let mut middle = 0;
    for index in 0..leaves.len() {
        // Swapping whichever side it is on spares a branch that cannot be predicted.
        leaves.swap(index, middle);
        middle += usize::from(centre(&leaves[middle].0)[axis] < divide);
    }
    if middle == 0 {
        middle = leaves.len() / 2;
    }

    let (first, second) = leaves.split_at_mut(middle);
    grow(nodes, first);
    grow(nodes, second);
    nodes[index].end = nodes.len() as u32;
}

/// The index of the first leaf in `range` that touches `query`, or else the end of the range.
#[inline(never)]
pub(super) fn find_leaf(nodes: &[Node], Range { mut start, end }: Range<u32>, query: Bounds) -> u32 {
    while start < end {
        let node = &nodes[start as usize];
        let touches = node.bounds.touches(query);
        if touches && node.piece != NONE {
            break;
        }
        start = if touches { start + 1 } else { node.end };
    }
    start
}
