//! Builds blocks from the pieces of a map that have a role.

mod edges;
mod merge;
mod outline;
mod places;
mod slope;

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use hangtime_core::{Block, Kind, Rect, Shape, limits::BLOCKS};
use rustc_hash::FxHashMap;

use super::map::{Layer, Map, Object, union};
use super::roles::{Piece, Survey, Thing};
use super::tileset::{ID_BITS, TileRef};
use super::{Error, Result, limits};
pub(super) use edges::{bounds, extent, place_goal};
pub use edges::{replace_goal, replace_spawn};
use merge::Corners;
use outline::snap;
pub(super) use places::standing_place;
use slope::Slope;

/// In the order of the level's blocks.
const KINDS: [Kind; 6] = [Kind::Solid, Kind::OneWay, Kind::Ladder, Kind::Spring, Kind::Hazard, Kind::Goal];

/// What could not be built as the file has it, by piece.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trouble {
    LeftOut(String),
    SquareSlope,
}

pub(super) struct Built {
    pub blocks: Vec<Block>,
    pub troubles: BTreeMap<usize, Trouble>,
}

/// The blocks of each piece that `kind_of` gives a kind, by its index.
pub(super) fn blocks(
    map: &Map,
    survey: &Survey,
    whole_tiles: bool,
    kind_of: impl Fn(usize) -> Option<Kind>,
) -> Result<Built> {
    let mut builder = Builder {
        map,
        pieces: &survey.pieces,
        whole_tiles,
        tiles: Default::default(),
        shapes: 0,
        built: Built { blocks: Vec::new(), troubles: BTreeMap::new() },
    };
    let cast: Vec<(usize, Kind)> =
        (0..survey.pieces.len()).filter_map(|index| Some((index, kind_of(index)?))).collect();
    for on_layer in cast.chunk_by(|a, b| survey.pieces[a.0].layer == survey.pieces[b.0].layer) {
        builder.add_layer(&map.layers[survey.pieces[on_layer[0].0].layer], on_layer)?;
    }
    builder.finish()
}

/// Where a body stands that the editor shows as `piece`: at a point, or at the middle of the bottom of a shape.
pub(super) fn feet(map: &Map, piece: &Piece) -> DVec2 {
    let layer = &map.layers[piece.layer];
    let mut corner = None;
    let area = match (piece.thing, piece.object(map)) {
        (Thing::Cells(wanted), _) => {
            layer
                .cells
                .for_each_run(|at, value, _| corner = corner.or((value & ID_BITS == wanted).then_some(at)));
            corner.map(|min| Rect { min, size: layer.cells.size })
        }
        (_, object) => object.map(|object| {
            let shapes = outline::shapes(object, DAffine2::IDENTITY).unwrap_or_default();
            let point = Rect { min: object.place.translation, size: DVec2::ZERO };
            shapes.iter().map(Shape::bounds).reduce(union).unwrap_or(point)
        }),
    };
    snap(layer.offset + area.map_or(DVec2::ZERO, |area| area.min + area.size * DVec2::new(0.5, 1.0)))
}

/// A goal that is given as a point needs a size: one tile.
fn goal_at(point: DVec2, tile: DVec2) -> Shape {
    Shape::Rect(Rect { min: snap(point - tile / 2.0), size: tile })
}

struct Builder<'a> {
    map: &'a Map,
    pieces: &'a [Piece],
    whole_tiles: bool,
    /// The rectangles of tiles, which are yet to be merged, for each of [`KINDS`].
    tiles: [Vec<Corners>; KINDS.len()],
    /// Rectangles and corners of polygons so far.
    shapes: usize,
    built: Built,
}

impl Builder<'_> {
    fn add_layer(&mut self, layer: &Layer, cast: &[(usize, Kind)]) -> Result<()> {
        let mut by_value: FxHashMap<u32, Vec<(usize, Kind)>> = FxHashMap::default();
        for &(index, kind) in cast {
            match self.pieces[index].thing {
                Thing::Cells(value) => by_value.entry(value).or_default().push((index, kind)),
                Thing::Object(object) => {
                    self.add_object(index, kind, &layer.objects[object], layer.offset)?
                }
            }
        }
        // The shapes that a value puts in a cell, worked out once.
        let mut stamps: FxHashMap<u32, Vec<(Kind, Shape)>> = FxHashMap::default();
        let mut outcome = Ok(());
        layer.cells.for_each_run(|corner, value, count| {
            if outcome.is_err() {
                return;
            }
            let stamp = stamps.entry(value).or_insert_with(|| {
                let pieces = by_value.get(&(value & ID_BITS)).map_or(&[][..], Vec::as_slice);
                self.stamp(pieces, self.map.tile(value), layer.cells.size)
            });
            outcome = stamp.iter().try_for_each(|(kind, shape)| {
                self.add_run(*kind, shape, layer.offset + corner, layer.cells.size.x, count)
            });
        });
        outcome
    }

    fn stamp(&mut self, pieces: &[(usize, Kind)], tile: TileRef, cell: DVec2) -> Vec<(Kind, Shape)> {
        let place = self.map.tilesets[tile.tileset].place_in_cell(tile, cell);
        let mut stamp = Vec::new();
        for &(index, kind) in pieces {
            stamp.extend(self.tile_shapes(index, tile, place).into_iter().map(|shape| (kind, shape)));
        }
        stamp
    }

    fn add_run(&mut self, kind: Kind, shape: &Shape, corner: DVec2, step: f64, count: usize) -> Result<()> {
        let starts = (0..count).map(|index| corner + DVec2::new(step * index as f64, 0.0));
        match shape {
            Shape::Rect(rect) => {
                let rects = &mut self.tiles[KINDS.iter().position(|&known| known == kind).unwrap_or(0)];
                let before = rects.len();
                // Tiles as wide as their cells make one rectangle.
                let (copies, width) =
                    if rect.size.x == step { (1, step * count as f64) } else { (count, rect.size.x) };
                for min in starts.take(copies).map(|start| start + rect.min) {
                    merge::push(rects, [snap(min), snap(min + DVec2::new(width, rect.size.y))]);
                }
                let added = rects.len() - before;
                self.count(added)
            }
            Shape::Polygon(points) => starts.into_iter().try_for_each(|start| {
                self.add_block(
                    kind,
                    Shape::Polygon(points.iter().map(|&point| snap(start + point)).collect()),
                )
            }),
        }
    }

    fn add_object(&mut self, index: usize, kind: Kind, object: &Object, offset: DVec2) -> Result<()> {
        let offset = DAffine2::from_translation(offset);
        let tileset = object.tile.map(|tile| (tile, &self.map.tilesets[tile.tileset]));
        let shapes = match tileset {
            // A picture that is fitted into its object's box does not change the box.
            Some((tile, tileset)) if !tileset.keeps_aspect || !self.pieces[index].shapes.is_empty() => {
                self.tile_shapes(index, tile, offset * object.place * tileset.place_in_box(tile, object.size))
            }
            _ if kind == Kind::Goal && object.is_point() => {
                vec![goal_at((offset * object.place).translation, self.map.tile_size)]
            }
            _ => self.usable(index, outline::shapes(object, offset)),
        };
        shapes.into_iter().try_for_each(|shape| self.add_block(kind, shape))
    }

    /// A tile's collision shapes, or its slope, or else the whole of it.
    fn tile_shapes(&mut self, index: usize, tile: TileRef, place: DAffine2) -> Vec<Shape> {
        let (map, piece) = (self.map, &self.pieces[index]);
        if let Some(own) = piece.tile(map).filter(|_| !piece.shapes.is_empty() && !self.whole_tiles) {
            let shapes = piece.shapes.iter().map(|&shape| outline::shapes(&own.shapes[shape], place));
            return shapes.flat_map(|shapes| self.usable(index, shapes)).collect();
        }
        let size = map.tilesets[tile.tileset].size_of(tile.id);
        let corners = match slope::of(&piece.labels(map), size.y) {
            Some(Slope::Heights(heights)) => slope::outline(heights, size),
            Some(Slope::Unknown) => {
                self.built.troubles.insert(index, Trouble::SquareSlope);
                outline::corners(size)
            }
            None => outline::corners(size),
        };
        self.usable(index, outline::polygon(&corners, place))
    }

    fn usable(&mut self, index: usize, shapes: Result<Vec<Shape>, String>) -> Vec<Shape> {
        shapes.unwrap_or_else(|why| {
            self.built.troubles.insert(index, Trouble::LeftOut(why));
            Vec::new()
        })
    }

    fn add_block(&mut self, kind: Kind, shape: Shape) -> Result<()> {
        let corners = if let Shape::Polygon(points) = &shape { points.len() } else { 1 };
        self.built.blocks.push(Block::new(kind, shape));
        self.count(corners)
    }

    fn count(&mut self, shapes: usize) -> Result<()> {
        self.shapes += shapes;
        let (limit, noun) = match self {
            _ if self.shapes > limits::SHAPES => (limits::SHAPES, "rectangles and corners before merging"),
            _ if self.built.blocks.len() > BLOCKS => (BLOCKS, "blocks"),
            _ => return Ok(()),
        };
        Err(Error::problem(format_args!(
            "the level needs more than the limit of {limit} {noun}; give fewer layers a role"
        )))
    }

    fn finish(mut self) -> Result<Built> {
        let unmerged = std::mem::take(&mut self.built.blocks);
        for (kind, mut rects) in KINDS.into_iter().zip(std::mem::take(&mut self.tiles)) {
            merge::along(0, &mut rects);
            // Each of a stack of one-way tiles is a floor.
            if kind != Kind::OneWay {
                merge::along(1, &mut rects);
            }
            for [min, max] in rects {
                self.add_block(kind, Shape::Rect(Rect { min, size: snap(max - min) }))?;
            }
        }
        self.built.blocks.extend(unmerged);
        self.count(0)?;
        Ok(self.built)
    }
}
