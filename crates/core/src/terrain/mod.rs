//! A built level: immutable pieces behind a spatial index, and the queries on them.
//! Nothing here moves a body.

mod area;
mod cast;
mod escape;
mod floor;
mod grid;
mod ledges;
mod piece;
pub(crate) mod polygon;
mod route;
mod touch;
mod tree;

pub(crate) use area::{Area, Sides, lanes};
pub(crate) use cast::{Hit, Sweep};
pub(crate) use floor::Floor;
pub(crate) use piece::{Face, Piece, Probe, Roles, Side};
pub(crate) use route::Moment;
pub(crate) use touch::Touch;

use glam::DVec2;

use crate::scene::{Kind, Level, Rect, Shape};
use grid::Grid;
use polygon::Trapezoid;
use route::{Frame, Route};

/// An overlap thinner than this is touching, in pixels. Rounding at the far edge of a level is 1e-10.
pub(crate) const SKIN: f64 = 1e-7;

/// A move that is just enough to pass from touching to overlapping, in pixels.
pub(crate) const NUDGE: f64 = 8.0 * SKIN;

/// Stands for no block, no piece or no route.
pub(crate) const NONE: u32 = u32::MAX;

pub(crate) struct Terrain {
    pub pieces: Vec<Piece>,
    routes: Vec<Route>,
    grid: Grid,
    /// The size of body that the grid was laid out for.
    body: DVec2,
}

impl Terrain {
    /// Builds a checked level. Queries about the size of `body` are the quickest.
    pub fn new(level: &Level, body: DVec2, tick_rate: f64) -> Self {
        let (mut pieces, mut routes) = (Vec::with_capacity(level.blocks.len() + 3), Vec::new());
        for (id, block) in level.blocks.iter().enumerate() {
            let mut route = NONE;
            if let Some(moving) = block.path.as_ref().and_then(|path| Route::new(path, tick_rate)) {
                route = routes.len() as u32;
                routes.push(moving);
            }
            let piece = |shape| Piece::new(shape, role_of(block.kind), id as u32, route, block.ground);
            match &block.shape {
                Shape::Rect(rect) => pieces.push(piece(upright(rect.min, rect.max()))),
                Shape::Polygon(points) => {
                    pieces.extend(polygon::slice(points).into_iter().flatten().map(piece))
                }
            }
        }
        pieces.extend(level.bounds.into_iter().flat_map(edges));

        let mut terrain = Self { grid: index(&pieces, &routes, body), pieces, routes, body };
        for id in 0..terrain.pieces.len() {
            terrain.pieces[id].covered = terrain.continues_upward(&terrain.pieces[id]);
        }
        let ladder_tops = terrain.ladder_tops();
        if !ladder_tops.is_empty() {
            terrain.pieces.extend(ladder_tops);
            terrain.grid = index(&terrain.pieces, &terrain.routes, body);
        }
        terrain
    }

    /// Whether queries for a body of this size are nearly as quick as they could be.
    pub fn suits(&self, body: DVec2) -> bool {
        let size = self.body.max_element();
        (body - self.body).max_element() <= size / 4.0 && body.max_element() >= size / 2.0
    }

    pub fn moves(&self) -> bool {
        !self.routes.is_empty()
    }

    /// The pieces that may touch `area`, in no promised order.
    #[inline(always)]
    pub fn near(&self, area: Area) -> impl Iterator<Item = (u32, &Piece)> {
        self.grid.overlapping(area).map(|id| (id, &self.pieces[id as usize]))
    }

    /// As [`Terrain::near`], compiled once for all that is seldom done.
    #[inline(never)]
    pub fn for_each_near<'a>(&'a self, area: Area, visit: &mut dyn FnMut(u32, &'a Piece)) {
        self.near(area).for_each(|(id, piece)| visit(id, piece));
    }

    /// Whether it is certain at a glance that nothing touches `area`.
    #[inline(always)]
    pub fn is_clear(&self, area: Area) -> bool {
        self.grid.overlapping(area).is_plainly_empty()
    }

    /// How far `piece` is from its own place at `moment`, and how fast it is moving.
    #[inline(always)]
    pub fn frame(&self, piece: &Piece, moment: Moment) -> Frame {
        if piece.route == NONE { Frame::STILL } else { self.routes[piece.route as usize].frame(moment) }
    }

    /// How far `piece` is from its own place at the end of `tick`.
    #[inline(always)]
    pub fn offset(&self, piece: &Piece, tick: u64) -> DVec2 {
        if piece.route == NONE { DVec2::ZERO } else { self.routes[piece.route as usize].offset(tick) }
    }
}

/// A moving piece is indexed by all the room that it ever takes, so the index never changes.
fn index(pieces: &[Piece], routes: &[Route], body: DVec2) -> Grid {
    let room = |piece: &Piece| match routes.get(piece.route as usize) {
        Some(route) => Area::new(piece.min + route.min, piece.max + route.max),
        None => Area::new(piece.min, piece.max),
    };
    Grid::new(&pieces.iter().map(room).collect::<Vec<_>>(), body)
}

fn role_of(kind: Kind) -> Roles {
    match kind {
        Kind::Solid => Roles::SOLID,
        Kind::OneWay => Roles::ONE_WAY,
        Kind::Hazard => Roles::HAZARD,
        Kind::Goal => Roles::GOAL,
        Kind::Ladder => Roles::LADDER,
        Kind::Spring => Roles::SPRING,
    }
}

fn upright(min: DVec2, max: DVec2) -> Trapezoid {
    Trapezoid { x: [min.x, max.x], top: [min.y; 2], bottom: [max.y; 2] }
}

/// The two walls and the pit around `bounds`.
fn edges(bounds: Rect) -> [Piece; 3] {
    const FAR: f64 = 1e30;
    let (min, max) = (bounds.min, bounds.max());
    let edge = |role, min: [f64; 2], max: [f64; 2]| {
        Piece::new(upright(min.into(), max.into()), role, NONE, NONE, false)
    };
    [
        edge(Roles::EDGE, [-FAR, -FAR], [min.x, FAR]),
        edge(Roles::EDGE, [max.x, -FAR], [FAR, FAR]),
        edge(Roles::PIT, [-FAR, max.y], [FAR, FAR]),
    ]
}
