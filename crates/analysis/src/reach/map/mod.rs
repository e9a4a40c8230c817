//! What can be told about a level before any step is taken.
//!
//! Everything here is in the space of the feet: blocks are grown by the body's size, and the body is a point.

mod movers;
mod space;
mod surfaces;

pub(super) use movers::{Clock, Movers};
pub(super) use space::{Cell, Space};
pub(super) use surfaces::{Surface, Surfaces};

use hangtime_core::{DVec2, Kind, Outline, Rect, Stage};

use super::scale::Scale;

pub(super) struct Map {
    pub stage: Stage,
    pub scale: Scale,
    pub movers: Movers,
    pub surfaces: Surfaces,
    /// For each surface, boxes that hold everywhere that feet on it can be.
    pub surface_areas: Vec<Vec<Rect>>,
    pub space: Space,
    pub goals: Vec<Outline>,
    /// Boxes, one of which the feet must meet for the body to enter a goal.
    pub goal_areas: Vec<Rect>,
    /// Going further out to the sides or down than this gains nothing.
    pub arena: Rect,
}

impl Map {
    pub fn new(stage: Stage) -> Self {
        let (scale, level) = (Scale::new(&stage), stage.level());
        let mut movers = Movers::new(&stage);
        let spawn = Rect { min: stage.spawn(0).position(), size: DVec2::ZERO };
        let built = stage.outlines().map(|outline| movers.room(&outline)).fold(spawn, union);
        let built = inside_edges(&stage, built);
        let arena = grown(built, scale.leap * 2.0);
        movers.lay_out_zones(arena, scale.leap);
        let surfaces = Surfaces::new(&stage, &movers, &scale);
        let space = Space::new(&stage, built, &movers, &surfaces);
        let surface_areas = surfaces.all.iter().map(|surface| space.areas_of(surface, &movers)).collect();
        let is_goal = |outline: &Outline| level.blocks[outline.id() as usize].kind == Kind::Goal;
        let goals: Vec<_> = stage.outlines().filter(is_goal).collect();
        let goal_areas = goals.iter().flat_map(|goal| ways_in(&stage, &movers, goal, spawn)).collect();
        Self { goals, goal_areas, scale, movers, surfaces, surface_areas, space, arena, stage }
    }
}

/// The open parts of a goal's rim. One that is set flush in a wall has none.
fn ways_in(stage: &Stage, movers: &Movers, goal: &Outline, spawn: Rect) -> Vec<Rect> {
    let inner = grown(goal.bounds(), DVec2::splat(-1e-5));
    if !goal.is_box() || movers.moves(goal.id()) || distance(goal.bounds(), spawn) == 0.0 {
        return vec![movers.room(goal)];
    }
    let (min, max) = (inner.min, inner.max());
    let sides =
        [min.with_x(max.x), max.with_x(min.x)].into_iter().flat_map(|corner| [[min, corner], [corner, max]]);
    sides
        .flat_map(|side| exposed(stage, movers, side, &[Kind::Solid]))
        .map(|[from, to]| spanning(from, to))
        .collect()
}

/// The part of `area` that the level's sides and bottom leave to the feet.
fn inside_edges(stage: &Stage, area: Rect) -> Rect {
    let Some(bounds) = stage.level().bounds else { return area };
    let half_width = stage.tuning().body_width / 2.0;
    let min = DVec2::new(bounds.min.x + half_width, f64::NEG_INFINITY);
    let max = bounds.max() - DVec2::new(half_width, 0.0);
    let corner = area.min.max(min).min(max);
    Rect::between(corner, area.max().min(max).max(corner))
}

/// The stretches of the line between `ends` that are in no still block of the given kinds.
fn exposed(stage: &Stage, movers: &Movers, ends: [DVec2; 2], kinds: &[Kind]) -> Vec<[DVec2; 2]> {
    /// A shorter stretch at an end is only a corner, in pixels. Between two blocks it is an exact fit.
    const CORNER: f64 = 1e-4;
    let [from, to] = ends;
    let cover = |outline: Outline| {
        let kind = stage.level().blocks[outline.id() as usize].kind;
        // A spring acts even if it lies flush with the floor.
        let sunk = DVec2::new(0.0, if kind == Kind::Spring { CORNER } else { 0.0 });
        (kinds.contains(&kind) && !movers.moves(outline.id()))
            .then(|| outline.crossing(from + sunk, to + sunk))?
    };
    let mut covered: Vec<_> =
        stage.outlines_near(grown(spanning(from, to), DVec2::splat(CORNER))).filter_map(cover).collect();
    covered.sort_by(|a, b| a[0].total_cmp(&b[0]));
    covered.push([1.0, 1.0]);

    let (mut start, mut open, length) = (0.0, Vec::new(), from.distance(to));
    for [enter, leave] in covered {
        let least = if start == 0.0 || enter == 1.0 { CORNER } else { 0.0 };
        if (enter - start) * length > least {
            open.push([start, enter].map(|share| from + (to - from) * share));
        }
        start = leave.max(start);
    }
    open
}

pub(super) fn spanning(a: DVec2, b: DVec2) -> Rect {
    Rect::between(a.min(b), a.max(b))
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect::between(a.min.min(b.min), a.max().max(b.max()))
}

fn grown(rect: Rect, by: DVec2) -> Rect {
    Rect::between(rect.min - by, rect.max() + by)
}

/// The distance between the nearest points of two rectangles.
pub(super) fn distance(a: Rect, b: Rect) -> f64 {
    (a.min - b.max()).max(b.min - a.max()).max(DVec2::ZERO).length()
}
