//! A built level: immutable pieces behind a spatial index, and the queries on them.
//! Nothing here moves a body.

mod area;
mod cast;
mod escape;
mod floor;
mod grid;
mod ladders;
mod piece;
pub(crate) mod polygon;
mod route;
mod steps;
mod touch;
mod tree;

pub(crate) use area::{Area, Sides, lanes};
pub(crate) use cast::{Hit, Sweep};
pub(crate) use floor::Floor;
pub(crate) use piece::{Face, Piece, Probe, Roles, Side};
pub(crate) use route::Moment;
pub(crate) use steps::Detour;
pub(crate) use touch::Touch;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use crate::scene::{Block, Kind, Level, Rect, Shape};
use grid::Grid;
use polygon::Trapezoid;
use route::{Frame, Route};

/// An overlap thinner than this is touching, in pixels. Rounding at the far edge of a level is 1e-10.
pub(crate) const SKIN: f64 = 1e-7;

/// A move that is just enough to pass from touching to overlapping, in pixels.
pub(crate) const NUDGE: f64 = 8.0 * SKIN;

/// Shapes that are drawn by hand are never quite flush. A lip up to this high is passed over, in pixels.
pub(crate) const ROUGHNESS: f64 = 0.125;

/// A face that leans by no more than this slope, 5 degrees, acts as an upright or a level one.
pub(crate) const NEARLY_SQUARE: f64 = 0.0875;

/// Stands for no block, no piece or no route.
pub(crate) const NONE: u32 = u32::MAX;

pub(crate) struct Terrain {
    level: Arc<Level>,
    /// In order of block id, with the edges of the level last.
    pub pieces: Vec<Piece>,
    routes: Vec<Route>,
    grid: Grid,
    /// The size of body that the grid was laid out for.
    body: DVec2,
}

impl Terrain {
    /// Builds a checked level. Queries about the size of `body` are the quickest.
    pub fn new(level: Arc<Level>, body: DVec2, tick_rate: f64) -> Self {
        let (mut pieces, mut routes) = (Vec::with_capacity(level.blocks.len() + 3), Vec::new());
        // Blocks with equal paths share a route, and so are known to move as one.
        let mut route_ids = BTreeMap::new();
        for (id, block) in level.blocks.iter().enumerate() {
            let route = block.path.as_ref().map_or(NONE, |path| {
                let key = (path.speed.to_bits(), bytemuck::cast_slice::<_, u64>(&path.by));
                *route_ids.entry(key).or_insert_with(|| {
                    let Some(route) = Route::new(path, tick_rate) else { return NONE };
                    routes.push(route);
                    routes.len() as u32 - 1
                })
            });
            let piece = |shape| Piece::new(shape, role_of(block.kind), id as u32, route, block.ground);
            match &block.shape {
                Shape::Rect(rect) => pieces.push(piece(upright(rect.min, rect.max()))),
                Shape::Polygon(points) => {
                    pieces.extend(polygon::slice(points).into_iter().flatten().map(piece))
                }
            }
        }
        pieces.extend(ladders::tops(&pieces));
        pieces.sort_by_key(|piece| piece.block);
        pieces.extend(level.bounds.into_iter().flat_map(edges));

        let mut terrain = Self { grid: index(&pieces, &routes, body), level, pieces, routes, body };
        for id in 0..terrain.pieces.len() {
            terrain.pieces[id].covered = terrain.continues_upward(&terrain.pieces[id]);
        }
        terrain
    }

    /// Whether a slanted platform goes on upward in another piece, so that the joint is no ledge.
    fn continues_upward(&self, piece: &Piece) -> bool {
        /// No real joint has more pieces at it, and a heap of them must not take quadratic time.
        const MOST_NEIGHBOURS: usize = 256;
        if !Roles::PLATFORMS.intersects(piece.role) || piece.top_slope == 0.0 {
            return false;
        }
        let peak = piece.peak();
        let beyond = peak.x - NUDGE.copysign(piece.top_slope);
        self.near(Area::at(peak).padded(NUDGE)).take(MOST_NEIGHBOURS).any(|(_, other)| {
            (other.role, other.route) == (piece.role, piece.route)
                && other.top_slope * piece.top_slope > 0.0
                && (other.min.x..other.max.x).contains(&beyond)
                && other.slanted_top(&Probe::POINT).gap(peak).abs() <= SKIN
        })
    }

    /// The block that piece `id` is a part of. An edge of the level has none.
    pub fn block_of(&self, id: u32) -> Option<&Block> {
        self.level.blocks.get(self.pieces.get(id as usize)?.block as usize)
    }

    /// The launch speed of piece `id`, or 0 if it is no spring.
    pub fn power(&self, id: u32) -> f64 {
        self.block_of(id).and_then(|block| block.power).unwrap_or(0.0)
    }

    /// Whichever of two springs launches a body that meets both.
    pub fn stronger_spring(&self, known: Option<u32>, id: u32, tick: u64) -> Option<u32> {
        known.filter(|&known| !self.wins_tie(id, known, tick)).or(Some(id))
    }

    /// Whether the first of two ranked pieces is the better one: it has the lower rank, or wins the tie.
    /// Any piece is better than none.
    #[inline(always)]
    pub fn is_better<R: PartialOrd>(&self, (rank, id): (R, u32), best: Option<(R, u32)>, tick: u64) -> bool {
        best.is_none_or(|(best, other)| rank < best || rank == best && self.wins_tie(id, other, tick))
    }

    /// Ties go by what pieces are and never by their ids, so the order of a level's blocks decides nothing.
    /// The stronger spring comes first, then still ground, then footing.
    #[cold]
    fn wins_tie(&self, id: u32, other: u32, tick: u64) -> bool {
        let key = |id: u32| {
            let piece = &self.pieces[id as usize];
            let Frame { offset, velocity } = self.frame(piece, Moment::after(tick));
            let slopes = DVec2::new(piece.top_slope, piece.bottom_slope);
            let (speed, role) = (velocity.abs().to_array(), piece.role.bits());
            let shape =
                [velocity, piece.min + offset, piece.max + offset, slopes].map(|pair| pair.to_array());
            (-self.power(id), speed, !piece.footing, role, shape)
        };
        key(id) < key(other)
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
