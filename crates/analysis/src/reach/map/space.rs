//! A grid over the level that says where the feet surely cannot be, and where a flight may start afresh.
//! It errs only towards hope.

use std::ops::Range;

use hangtime_core::{DVec2, Kind, Outline, Rect, Stage};

use super::{Movers, Surface, Surfaces, exposed, grown, inside_edges, spanning};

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
        /// Something to jump from on the way, such as a ladder or a surface whose arrival matters.
        const FOOTING = 1;
        /// A wall to slide down or jump off.
        const WALL = 1 << 1;
        const SPRING = 1 << 2;
        /// A moving block that can carry or push.
        const MOVER = 1 << 3;
        /// Any surface.
        const SURFACE = 1 << 4;
        /// Still solids and hazards fill it.
        const FULL = 1 << 5;
    }
}

/// The cells on its rim also stand for everything beyond them.
pub struct Space {
    origin: DVec2,
    /// The side of a cell, in pixels.
    pub side: f64,
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<Cell>,
}

impl Space {
    pub fn new(stage: &Stage, built: Rect, movers: &Movers, surfaces: &Surfaces) -> Self {
        let tuning = stage.tuning();
        let fewest = (built.size.element_product() / MOST_CELLS)
            .sqrt()
            .max(8.0 * built.size.element_sum() / MOST_CELLS);
        let side = (0.6 * tuning.body_width.min(tuning.body_height)).max(fewest);
        let area = inside_edges(stage, grown(built, DVec2::splat(1.5 * side)));
        let [columns, rows] = (area.size / side).ceil().to_array().map(|cells| (cells as usize).max(1));
        let mut space =
            Self { origin: area.min, side, columns, rows, cells: vec![Cell::empty(); columns * rows] };

        let mut covered = vec![0; columns * rows];
        for outline in stage.outlines() {
            let kind = stage.level().blocks[outline.id() as usize].kind;
            if matches!(kind, Kind::Solid | Kind::Hazard) && !movers.moves(outline.id()) {
                space.cover(&outline, &mut covered);
            }
            space.mark_help(stage, movers, &outline);
        }
        for surface in &surfaces.all {
            let cell = if surface.arrival_matters { Cell::SURFACE | Cell::FOOTING } else { Cell::SURFACE };
            for area in space.areas_of(surface, movers) {
                space.mark(area, cell);
            }
        }
        for (cell, _) in space.cells.iter_mut().zip(covered).filter(|&(_, strips)| strips == u64::MAX) {
            *cell = Cell::FULL;
        }
        space
    }

    #[inline]
    pub fn index(&self, position: DVec2) -> usize {
        let [column, row] = self.column_and_row(position);
        row * self.columns + column
    }

    /// How far `y` is above the top of the grid.
    #[inline]
    pub fn height(&self, y: f64) -> f32 {
        (self.origin.y - y) as f32
    }

    /// The height of the bottom of a row.
    #[inline]
    pub fn row_height(&self, row: usize) -> f32 {
        -((row + 1) as f64 * self.side) as f32
    }

    /// The cells that `area` touches.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let ([left, top], [right, bottom]) =
            (self.column_and_row(area.min - HAIR), self.column_and_row(area.max() + HAIR));
        let columns = self.columns;
        (top..=bottom).flat_map(move |row| row * columns + left..=row * columns + right)
    }

    /// Boxes that hold everywhere that feet on `surface` can be.
    pub fn areas_of(&self, surface: &Surface, movers: &Movers) -> Vec<Rect> {
        let [left, right] = surface.ends;
        let count = ((right.y - left.y).abs() / self.side).ceil().max(1.0);
        let at = |part: u32| left + (right - left) * (f64::from(part) / count);
        (0..count as u32).map(|part| movers.sweep(surface.block, spanning(at(part), at(part + 1)))).collect()
    }

    #[inline]
    fn column_and_row(&self, position: DVec2) -> [usize; 2] {
        let cell = (position - self.origin) / self.side;
        [(cell.x as usize).min(self.columns - 1), (cell.y as usize).min(self.rows - 1)]
    }

    fn mark(&mut self, area: Rect, cell: Cell) {
        self.within(area).for_each(|index| self.cells[index] |= cell);
    }

    fn mark_help(&mut self, stage: &Stage, movers: &Movers, outline: &Outline) {
        let (tuning, block) = (stage.tuning(), &stage.level().blocks[outline.id() as usize]);
        let (room, bounds) = (movers.room(outline), outline.bounds());
        let wall_reach = DVec2::new(tuning.wall_jump_reach, 0.0);
        match block.kind {
            Kind::Hazard | Kind::Goal | Kind::Pickup | Kind::Checkpoint | Kind::Teleport | Kind::Sensor => {
                return;
            }
            Kind::Ladder if tuning.climb_speed == 0.0 => return,
            Kind::Ladder => self.mark(room, Cell::FOOTING),
            Kind::Spring => self.mark(room, Cell::SPRING),
            Kind::Solid | Kind::Door | Kind::OneWay if !block.ground || outline.is_steep() => {
                self.mark(room, Cell::FOOTING)
            }
            Kind::Solid | Kind::Door | Kind::OneWay => {}
        }
        if movers.moves(outline.id()) {
            self.mark(grown(room, wall_reach), Cell::MOVER);
        } else if block.kind == Kind::Solid && (tuning.wall_jump_power > 0.0 || tuning.wall_slide_speed > 0.0)
        {
            for x in [bounds.min.x, bounds.max().x] {
                let wall = [bounds.min.with_x(x), bounds.max().with_x(x)];
                for [top, bottom] in exposed(stage, movers, wall, &[Kind::Solid]) {
                    self.mark(grown(spanning(top, bottom), wall_reach), Cell::WALL);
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
