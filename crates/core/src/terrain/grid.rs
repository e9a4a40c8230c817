//! The spatial index: a grid of shortcuts into a tree.
//!
//! Each cell names at most four nodes that hold everything in or near it: nearly always the pieces
//! themselves. A query about the size of a body reads one cell, whatever the size of the level.
//! Larger queries start at the root. Memory grows with the number of pieces, not with their size.

use std::ops::Range;

use glam::{DVec2, Vec4, Vec4Swizzles};
use wide::f64x2;

use super::area::lanes;
use super::tree::{self, Bounds, Node};
use super::{Area, NONE};

/// Marks a cell's entry as a node of the tree rather than a piece.
const SUBTREE: u32 = 1 << 31;
const MOST_CELLS: usize = 1 << 18;
/// Adding this leaves the nearest whole number in the low bits. A cast would check its range.
const ROUND: f64 = (1u64 << 52) as f64;

/// Four boxes, side by side so that they are tested at once.
#[derive(Clone, Copy)]
struct Cell {
    /// Lane `i` of each is a side of box `i`, in the order of [`Bounds`].
    sides: [Vec4; 4],
    entries: [u32; 4],
}

pub(crate) struct Grid {
    nodes: Vec<Node>,
    /// Row by row.
    cells: Vec<Cell>,
    /// Answers for the whole tree.
    whole: Cell,
    columns: usize,
    /// The middle of the first cell.
    origin: f64x2,
    cells_per_pixel: f64x2,
    /// The column and row of the first cell and the last, plus `ROUND`.
    first: f64x2,
    last: f64x2,
    /// The largest query that a cell answers.
    reach: f64x2,
}

impl Grid {
    /// Indexes each id by its box. More cells take longer to fill, and answer sooner.
    pub fn new(items: impl Iterator<Item = (u32, Area)>, body: DVec2, cells_per_piece: usize) -> Self {
        let (ids, boxes): (Vec<u32>, Vec<Area>) = items.unzip();
        let mut nodes = tree::build(&boxes);
        for leaf in nodes.iter_mut().filter(|node| node.piece != NONE) {
            leaf.piece = ids[leaf.piece as usize];
        }
        let (min, max) =
            extent(&boxes, &nodes).map_or((DVec2::ZERO, DVec2::ZERO), |area| (area.min() - body, area.max()));

        let budget = (cells_per_piece * boxes.len() + 64).min(MOST_CELLS);
        // A cell as large as the body would overflow among close pieces, such as a field of coins.
        let mut size = (body.max_element() / 2.0).max(4.0);
        let counts = |size: f64| ((max - min).max(DVec2::ZERO) / size).floor() + 1.0;
        while counts(size).element_product() > budget as f64 {
            size *= 1.25;
        }
        let (columns, rows) = (counts(size).x as usize, counts(size).y as usize);

        let root: &[u32] = if nodes.is_empty() { &[] } else { &[0] };
        let mut grid = Self {
            cells: vec![Cell::new(&nodes, root); columns * rows],
            whole: Cell::new(&nodes, root),
            nodes,
            columns,
            origin: lanes(min + size / 2.0),
            cells_per_pixel: f64x2::splat(1.0 / size),
            first: f64x2::splat(ROUND),
            last: lanes(counts(size) - 1.0) + ROUND,
            // Room for most ticks' motion around the body. With more, cells overflow and the tree is walked.
            reach: lanes(body + size.max(body.max_element()) * 0.5),
        };
        grid.fill([0..columns, 0..rows], root);
        grid
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Narrows `entries` to a range of cells, then to each half of it.
    fn fill(&mut self, ranges: [Range<usize>; 2], entries: &[u32]) {
        let window = self.window(&ranges);
        let touches = |&index: &u32| self.nodes[index as usize].bounds.touches(window);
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
        /// Covers rounding, in pixels.
        const SLACK: f64 = 1e-3;
        let corner = |cell: f64x2| self.origin + (cell - 0.5) / self.cells_per_pixel;
        let first = f64x2::from_array([columns.start as f64, rows.start as f64]);
        let past = f64x2::from_array([columns.end as f64, rows.end as f64]);
        Bounds::new(Area {
            min: first.simd_eq(f64x2::ZERO).select(f64x2::NEG_INFINITY, corner(first) - SLACK),
            max: (past + ROUND).simd_gt(self.last).select(f64x2::INFINITY, corner(past) + self.reach + SLACK),
        })
    }

    /// The cell that answers for `area`.
    #[inline(always)]
    fn cell(&self, area: Area) -> &Cell {
        if (area.max - area.min).simd_le(self.reach).to_bitmask() != 0b11 {
            return &self.whole;
        }
        let place = ((area.min - self.origin) * self.cells_per_pixel + self.first).fast_max(self.first);
        let [column, _, row, _]: [u32; 4] = bytemuck::cast(place.fast_min(self.last));
        &self.cells[row as usize * self.columns + column as usize]
    }

    /// The pieces whose boxes touch `area`.
    #[inline(always)]
    pub fn overlapping(&self, area: Area) -> Overlapping<'_> {
        let (cell, query) = (self.cell(area), Bounds::new(area));
        let [left, top, right, bottom] = cell.sides;
        let hits = left.cmple(query.0.zzzz())
            & top.cmple(query.0.wwww())
            & right.cmpge(query.0.xxxx())
            & bottom.cmpge(query.0.yyyy());
        Overlapping { nodes: &self.nodes, entries: &cell.entries, pending: hits.bitmask(), query, walk: 0..0 }
    }
}

/// What the cells should cover. A far-off piece is left to the outer ones, or it would make them all coarse.
fn extent(boxes: &[Area], nodes: &[Node]) -> Option<Area> {
    let bulk = tree::bulk(nodes)?.0.as_dvec4();
    let bulk = Area::new(bulk.xy(), bulk.zw());
    let mut placed = Area::new(DVec2::INFINITY, DVec2::NEG_INFINITY);
    for corner in boxes.iter().flat_map(|area| [area.min, area.max]) {
        // The level's endless edges count by the one side that has a place.
        let has_place = corner.abs().simd_lt(f64x2::splat(1e9));
        placed.min = has_place.select(placed.min.fast_min(corner), placed.min);
        placed.max = has_place.select(placed.max.fast_max(corner), placed.max);
    }
    Some(Area { min: placed.min.fast_max(bulk.min), max: placed.max.fast_min(bulk.max) })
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
    query: Bounds,
    /// What is left of the subtree that is being walked.
    walk: Range<u32>,
}

impl Overlapping<'_> {
    #[inline(always)]
    pub fn is_plainly_empty(&self) -> bool {
        self.pending == 0
    }
}

impl Iterator for Overlapping<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        loop {
            if !self.walk.is_empty() {
                let leaf = tree::find_leaf(self.nodes, self.walk.clone(), self.query);
                self.walk.start = leaf + 1;
                if leaf < self.walk.end {
                    return Some(self.nodes[leaf as usize].piece);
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
