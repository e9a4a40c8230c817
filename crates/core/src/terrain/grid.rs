//! The spatial index: a grid of shortcuts into a tree.
//!
//! Each cell names at most four nodes that hold everything in or near it: nearly always the pieces
//! themselves. A query about the size of a body reads one cell, whatever the size of the level.
//! Larger queries start at the root. Memory grows with the number of pieces, not with their size.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

use super::NONE;
use super::tree::{self, Bounds, Node};

/// Marks a cell's entry as a node of the tree rather than a piece.
const SUBTREE: u32 = 1 << 31;
const CELLS_PER_PIECE: usize = 24;
const MOST_CELLS: usize = 1 << 18;

/// Four boxes, side by side so that they are tested at once.
#[derive(Clone, Copy)]
struct Cell {
    /// Lane `i` of each is a side of box `i`, in the order of [`Bounds`].
    sides: [Vec4; 4],
    entries: [u32; 4],
}

pub(super) struct Grid {
    nodes: Vec<Node>,
    /// Row by row, and then one for the whole tree.
    cells: Vec<Cell>,
    columns: usize,
    origin: Vec2,
    cells_per_pixel: f32,
    /// The column and row of the last cell.
    last: Vec2,
    /// The largest query that a cell answers.
    reach: Vec2,
}

impl Grid {
    pub fn new(boxes: &[(DVec2, DVec2)], body: DVec2) -> Self {
        // The level's endless edges count by the one side that has a place.
        let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for corner in boxes.iter().flat_map(|&(min, max)| [min, max]) {
            let placed = corner.abs().cmplt(DVec2::splat(1e9));
            min = DVec2::select(placed, min.min(corner), min);
            max = DVec2::select(placed, max.max(corner), max);
        }
        let (min, max) = if min.is_finite() { (min - body, max) } else { (DVec2::ZERO, DVec2::ZERO) };

        let budget = (CELLS_PER_PIECE * boxes.len() + 64).min(MOST_CELLS);
        let mut size = body.max_element().max(4.0);
        let counts = |size: f64| ((max - min) / size).floor() + 1.0;
        while counts(size).element_product() > budget as f64 {
            size *= 1.25;
        }
        let (columns, rows) = (counts(size).x as usize, counts(size).y as usize);

        let nodes = tree::build(boxes);
        let root: &[u32] = if nodes.is_empty() { &[] } else { &[0] };
        let mut grid = Self {
            cells: vec![Cell::new(&nodes, root); columns * rows + 1],
            nodes,
            columns,
            origin: min.as_vec2(),
            cells_per_pixel: 1.0 / size as f32,
            last: (counts(size) - 1.0).as_vec2(),
            // Room for a tick's motion around the body.
            reach: (body + size.max(body.max_element()) * 0.75).as_vec2(),
        };
        grid.fill([0..columns, 0..rows], root);
        grid
    }

    /// Narrows `entries` to a range of cells, then to each half of it.
    fn fill(&mut self, ranges: [Range<usize>; 2], entries: &[u32]) {
        let limits = self.window(&ranges).limits();
        let touches = |&index: &u32| self.nodes[index as usize].bounds.touches(limits);
        let (mut kept, mut count) = ([0; 5], 0);
        for &index in entries.iter().filter(|index| touches(index)) {
            kept[count] = index;
            count += 1;
        }
        // Swap a node for those of its children that touch, for as long as they fit.
        let mut slot = 0;
        while slot < count {
            let index = kept[slot];
            let children = (self.nodes[index as usize].piece == NONE).then(|| {
                [index + 1, self.nodes[index as usize + 1].end].map(|child| Some(child).filter(touches))
            });
            match children {
                Some([None, None]) => (count, kept[slot], slot) = (count - 1, kept[count - 1], 0),
                Some([Some(only), None] | [None, Some(only)]) => kept[slot] = only,
                Some([Some(first), Some(second)]) if count < 4 => {
                    (kept[slot], kept[count], count) = (first, second, count + 1);
                }
                _ => slot += 1,
            }
        }
        let entries = &kept[..count];

        let axis = usize::from(ranges[1].len() > ranges[0].len());
        let Range { start, end } = ranges[axis];
        if end - start == 1 {
            self.cells[ranges[1].start * self.columns + ranges[0].start] = Cell::new(&self.nodes, entries);
            return;
        }
        for half in [start..start.midpoint(end), start.midpoint(end)..end] {
            let mut ranges = ranges.clone();
            ranges[axis] = half;
            self.fill(ranges, entries);
        }
    }

    /// All that a query which starts in these cells can touch. The outer cells go on for ever.
    fn window(&self, [columns, rows]: &[Range<usize>; 2]) -> Bounds {
        /// Covers the rounding of `f32` at the far edge of a level, in pixels.
        const SLACK: f64 = 1.0;
        let corner = |cell: DVec2| self.origin.as_dvec2() + cell / f64::from(self.cells_per_pixel);
        let first = DVec2::new(columns.start as f64, rows.start as f64);
        let past = DVec2::new(columns.end as f64, rows.end as f64);
        Bounds::new(
            DVec2::select(first.cmpeq(DVec2::ZERO), DVec2::NEG_INFINITY, corner(first) - SLACK),
            DVec2::select(
                past.cmpgt(self.last.as_dvec2()),
                DVec2::INFINITY,
                corner(past) + self.reach.as_dvec2() + SLACK,
            ),
        )
    }

    /// The pieces whose boxes touch the one from `min` to `max`.
    #[inline(always)]
    pub fn overlapping(&self, min: DVec2, max: DVec2) -> Overlapping<'_> {
        let query = Bounds::new(min, max);
        let limits = query.limits();
        let wide = |pair: Vec2| Vec4::from((pair, pair));
        let place =
            ((query.0 - wide(self.origin)) * self.cells_per_pixel).max(Vec4::ZERO).min(wide(self.last));
        let fits = (limits - query.0).cmple(wide(self.reach)).all();
        let index = if fits {
            place.y as i32 as usize * self.columns + place.x as i32 as usize
        } else {
            self.cells.len() - 1
        };
        let cell = &self.cells[index];
        let [left, top, right, bottom] = cell.sides;
        let hits = left.cmple(limits.xxxx())
            & top.cmple(limits.yyyy())
            & right.cmple(limits.zzzz())
            & bottom.cmple(limits.wwww());
        Overlapping {
            nodes: &self.nodes,
            entries: &cell.entries,
            pending: hits.bitmask(),
            limits,
            walk: 0..0,
        }
    }
}

impl Cell {
    fn new(nodes: &[Node], indices: &[u32]) -> Self {
        let mut cell = Self { sides: [Vec4::NAN; 4], entries: [0; 4] };
        for (slot, &index) in indices.iter().enumerate() {
            let node = &nodes[index as usize];
            for (side, lanes) in cell.sides.iter_mut().enumerate() {
                lanes[slot] = node.bounds.0[side];
            }
            cell.entries[slot] = if node.piece == NONE { index | SUBTREE } else { node.piece };
        }
        cell
    }
}

pub(super) struct Overlapping<'a> {
    nodes: &'a [Node],
    entries: &'a [u32; 4],
    /// A bit for each of the cell's entries that is still to come.
    pending: u32,
    limits: Vec4,
    /// What is left of the subtree that is being walked.
    walk: Range<u32>,
}

impl Iterator for Overlapping<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        loop {
            while !self.walk.is_empty() {
                let node = &self.nodes[self.walk.start as usize];
                let touches = node.bounds.touches(self.limits);
                self.walk.start = if touches { self.walk.start + 1 } else { node.end };
                if touches && node.piece != NONE {
                    return Some(node.piece);
                }
            }
            if self.pending == 0 {
                return None;
            }
            let entry = self.entries[self.pending.trailing_zeros() as usize % 4];
            self.pending &= self.pending - 1;
            if entry & SUBTREE == 0 {
                return Some(entry);
            }
            let root = entry ^ SUBTREE;
            self.walk = root + 1..self.nodes[root as usize].end;
        }
    }
}
