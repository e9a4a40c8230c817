//! An occupancy grid: where the feet surely cannot be, and where a flight may start afresh.

use std::collections::BTreeSet;
use std::ops::Range;

use hangtime_core::{Block, DVec2, Heights, Kind, LevelState, Outline, Rect};

use crate::reach::layout::geometry::{grown, spanning};
use crate::reach::layout::{Layout, PlaceKind, exposed, inside_edges};

/// Past this, cells grow. That costs time, never a route.
const MOST_CELLS: f64 = 250_000.0;
/// A cell is covered in this many strips each way, so that several blocks can fill it together.
const STRIPS: usize = 8;
/// Far more than the core's rounding and far less than anything built, in pixels.
const HAIR: f64 = 1e-4;

bitflags::bitflags! {
    /// What a cell holds.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Cell: u8 {
        /// Something to jump from on the way, such as a ladder or a ground whose arrival matters.
        const FOOTING = 1;
        /// A wall to slide down or jump off.
        const WALL = 1 << 1;
        const SPRING = 1 << 2;
        /// A moving block or a belt.
        const CARRIER = 1 << 3;
        /// Solids and hazards that are always there fill it.
        const FULL = 1 << 4;
        /// A flight that comes here may start afresh.
        const RELAY = 1 << 5;
    }
}

/// The cells on its rim also stand for everything beyond them.
#[derive(Clone)]
pub struct Grid {
    origin: DVec2,
    /// The side of a cell, in pixels.
    pub side: f64,
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<Cell>,
    /// What the cells' size and the core's assists may add to any flight.
    pub slack: Heights,
    /// The most that can be gained from a cell, by its bits.
    gains: [Heights; 16],
    /// The most that can be gained anywhere.
    pub most_gain: Heights,
}

impl Grid {
    /// The grid of a level whose doors are as in `state`. The `ridden` blocks start flights, but relay none.
    pub fn new(layout: &Layout, state: &LevelState, ridden: &BTreeSet<u32>) -> Self {
        let relay = |block: u32| if ridden.contains(&block) { Cell::empty() } else { Cell::RELAY };
        let mut grid = Self::empty(layout);
        let mut covered = vec![0; grid.cells.len()];
        for outline in layout.lowest.outlines() {
            let (id, block) = (outline.id(), layout.block(outline.id()));
            let is_shut = block.kind == Kind::Door && state.is_enabled(id);
            if (is_shut || is_lasting(block) || block.kind == Kind::Hazard) && !layout.movers.moves(id) {
                grid.cover(&outline, &mut covered);
            }
        }
        for outline in layout.stage.outlines() {
            grid.mark_block(layout, &outline, relay(outline.id()));
            if layout.block(outline.id()).through {
                layout
                    .movers
                    .rooms(outline.id(), outline.bounds())
                    .flat_map(|room| grid.within(room))
                    .for_each(|index| covered[index] = 0);
            }
        }
        for ground in
            layout.places_of(PlaceKind::Ground).filter(|&ground| layout.place(ground).arrival_matters)
        {
            grid.mark_ground(layout, ground, relay(layout.place(ground).block));
        }
        for (cell, _) in grid.cells.iter_mut().zip(covered).filter(|&(_, strips)| strips == u64::MAX) {
            *cell = Cell::FULL;
        }
        grid.most_gain = grid.gain(grid.cells.iter().fold(Cell::FOOTING, |all, &cell| all | cell));
        grid
    }

    fn empty(layout: &Layout) -> Self {
        let (tuning, size, envelope) = (layout.lowest.tuning(), layout.built.size, &layout.envelope);
        let fewest = (size.element_product() / MOST_CELLS).sqrt().max(8.0 * size.element_sum() / MOST_CELLS);
        let side = (0.6 * tuning.body_width.min(tuning.body_height)).max(fewest);
        let area = inside_edges(&layout.stage, grown(layout.built, DVec2::splat(1.5 * side)));
        let [columns, rows] = (area.size / side).ceil().to_array().map(|cells| (cells as usize).max(1));

        let slack = envelope.assists + (envelope.slopes * 2.0 + 0.01) * side as f32;
        let sources = [envelope.from_ground, envelope.from_wall, envelope.from_spring, envelope.from_carrier];
        // Even with no jump, such a cell leads on to the next of its kind.
        let onward = (envelope.slopes + 1.0) * (1.1 * side) as f32;
        let gains = std::array::from_fn(|bits| {
            let held = sources.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            held.fold(onward, |most, (_, gain)| most.fast_max(gain + slack))
        });
        let cells = vec![Cell::empty(); columns * rows];
        Self { origin: area.min, side, columns, rows, cells, slack, gains, most_gain: onward }
    }

    /// The most that a body can gain from a cell that holds `cell`.
    #[inline]
    pub fn gain(&self, cell: Cell) -> Heights {
        self.gains[usize::from(cell.bits()) % self.gains.len()]
    }

    #[inline]
    pub fn index(&self, position: DVec2) -> usize {
        let [column, row] = self.column_and_row(position);
        row * self.columns + column
    }

    /// How far `y` is above the top of the grid.
    #[inline]
    pub fn height(&self, y: f64) -> Heights {
        Heights::splat((self.origin.y - y) as f32)
    }

    /// The heights of the bottom and the top of a row.
    #[inline]
    pub fn row_heights(&self, row: usize) -> [Heights; 2] {
        [row + 1, row].map(|line| Heights::splat(-(line as f64 * self.side) as f32))
    }

    /// The cells that `area` touches.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let ([left, top], [right, bottom]) =
            (self.column_and_row(area.min - HAIR), self.column_and_row(area.max() + HAIR));
        let columns = self.columns;
        (top..=bottom).flat_map(move |row| row * columns + left..=row * columns + right)
    }

    /// The box around the cells between two columns and rows.
    pub fn area_of(&self, first: [usize; 2], last: [usize; 2]) -> Rect {
        let corner =
            |[column, row]: [usize; 2]| self.origin + DVec2::new(column as f64, row as f64) * self.side;
        spanning(corner(first), corner(last) + self.side)
    }

    /// Makes `ground` a footing, and whatever else is in `cell`.
    pub fn mark_ground(&mut self, layout: &Layout, ground: u32, cell: Cell) {
        let side = self.side;
        layout
            .targets_of(ground)
            .flat_map(|target| layout.cover(target, side))
            .for_each(|area| self.mark(area, cell | Cell::FOOTING));
    }

    #[inline]
    fn column_and_row(&self, position: DVec2) -> [usize; 2] {
        let cell = (position - self.origin) / self.side;
        [(cell.x as usize).min(self.columns - 1), (cell.y as usize).min(self.rows - 1)]
    }

    fn mark(&mut self, area: Rect, cell: Cell) {
        self.within(area).for_each(|index| self.cells[index] |= cell);
    }

    fn mark_block(&mut self, layout: &Layout, outline: &Outline, relay: Cell) {
        let (id, tuning, bounds) = (outline.id(), layout.stage.tuning(), outline.bounds());
        let (block, wall_reach) = (layout.block(id), DVec2::new(tuning.wall_jump_reach + 0.125, 0.0));
        // The floor under a door, a crumbling block or a teleport is no surface, but may come to be stood on.
        let may_be_stood_in = block.kind == Kind::Door || block.crumble.is_some();
        let mut cell = match block.kind {
            Kind::Ladder if tuning.climb_speed > 0.0 => Cell::FOOTING,
            Kind::Spring => Cell::SPRING,
            Kind::Teleport => {
                return layout
                    .movers
                    .rooms(id, bounds)
                    .for_each(|room| self.mark(room, relay | Cell::FOOTING));
            }
            Kind::Solid | Kind::Door | Kind::OneWay
                if !block.ground || outline.is_steep() || may_be_stood_in =>
            {
                Cell::FOOTING
            }
            Kind::Solid | Kind::Door | Kind::OneWay => Cell::empty(),
            _ => return,
        };
        cell.set(Cell::CARRIER, layout.movers.moves(id) || block.belt != 0.0);
        if !cell.is_empty() {
            layout.movers.rooms(id, bounds).for_each(|room| self.mark(grown(room, wall_reach), relay | cell));
        }
        let uses_walls = tuning.wall_jump_power > 0.0 || tuning.wall_slide_speed > 0.0;
        if uses_walls && matches!(block.kind, Kind::Solid | Kind::Door) && !layout.movers.moves(id) {
            let lowest_bottom = bounds.max().y - (tuning.body_height - layout.lowest.tuning().body_height);
            for x in [bounds.min.x, bounds.max().x] {
                for [top, bottom] in exposed(
                    &layout.lowest,
                    &layout.movers,
                    [bounds.min.with_x(x), DVec2::new(x, lowest_bottom)],
                    is_lasting,
                ) {
                    self.mark(
                        grown(
                            spanning(top, bottom.with_y(bottom.y + bounds.max().y - lowest_bottom)),
                            wall_reach,
                        ),
                        relay | Cell::WALL,
                    );
                }
            }
        }
    }

    /// Sets a bit for each small square of a cell that lies wholly inside `outline`.
    fn cover(&self, outline: &Outline, covered: &mut [u64]) {
        let (bounds, strip) = (grown(outline.bounds(), DVec2::splat(-HAIR)), self.side / STRIPS as f64);
        let strips = |axis: usize, from: f64, to: f64| {
            let count = [self.columns, self.rows][axis] * STRIPS;
            let at = |value: f64| (value - self.origin[axis]) / strip;
            at(from).ceil() as usize..(at(to) as usize).min(count)
        };
        let (across, down) =
            (strips(0, bounds.min.x, bounds.max().x), strips(1, bounds.min.y, bounds.max().y));
        if outline.is_box() {
            return self.fill(across, down, covered);
        }
        // The outline is convex, so a strip is inside wherever both of its sides are.
        let inside = |line: usize| {
            let x = self.origin.x + line as f64 * strip;
            let shares = outline.crossing(bounds.min.with_x(x), bounds.max().with_x(x))?;
            Some(shares.map(|share| bounds.min.y + share * bounds.size.y))
        };
        for line in across {
            if let (Some(left), Some(right)) = (inside(line), inside(line + 1)) {
                let down = strips(1, left[0].max(right[0]) + HAIR, left[1].min(right[1]) - HAIR);
                self.fill(line..line + 1, down, covered);
            }
        }
    }

    fn fill(&self, across: Range<usize>, down: Range<usize>, covered: &mut [u64]) {
        let bits = |strips: &Range<usize>, cell: usize, width: usize| {
            let below =
                |strip: usize| (1u128 << (strip.saturating_sub(cell * STRIPS).min(STRIPS) * width)) - 1;
            (below(strips.end) & !below(strips.start)) as u64
        };
        for row in down.start / STRIPS..down.end.div_ceil(STRIPS) {
            let rows = bits(&down, row, STRIPS);
            for column in across.start / STRIPS..across.end.div_ceil(STRIPS) {
                covered[row * self.columns + column] |=
                    rows & (bits(&across, column, 1) * 0x0101_0101_0101_0101);
            }
        }
    }
}

/// Whether it is a solid that is always there.
fn is_lasting(block: &Block) -> bool {
    block.kind == Kind::Solid && block.crumble.is_none()
}
