//! The blocks that a level is made of.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Number, Result, check_count, check_each, check_range};
use crate::limits;
use crate::terrain::polygon;

/// What a block does to a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Stops bodies and missiles from every side.
    Solid,
    /// Stops only feet that come from above.
    OneWay,
    /// Sends a body that enters it back to the spawn.
    Hazard,
    /// Ends the level.
    Goal,
    /// Can be climbed, and its top stood on, when the tuning has a climb speed.
    Ladder,
    /// Launches a body that lands on it or walks into it.
    Spring,
}

/// An upright rectangle. In a file it is `[left, top, width, height]`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 4]", into = "[f64; 4]")]
pub struct Rect {
    /// The top left corner.
    pub min: DVec2,
    /// Width and height.
    pub size: DVec2,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { min: DVec2::new(left, top), size: DVec2::new(width, height) }
    }

    /// The rectangle between two corners.
    pub fn between(min: DVec2, max: DVec2) -> Self {
        Self { min, size: max - min }
    }

    /// The bottom right corner.
    pub fn max(&self) -> DVec2 {
        self.min + self.size
    }

    pub(crate) fn check(&self, field: &str) -> Result<()> {
        check_point(field, self.min)?;
        if !(self.size.x > 0.0 && self.size.y > 0.0) {
            let [x, y] = self.size.to_array().map(Number);
            return Err(Error::invalid(
                field,
                format_args!("width and height must be above 0, not {x} and {y}"),
            ));
        }
        check_point(field, self.max())
    }
}

impl From<[f64; 4]> for Rect {
    fn from([left, top, width, height]: [f64; 4]) -> Self {
        Self::new(left, top, width, height)
    }
}

impl From<Rect> for [f64; 4] {
    fn from(rect: Rect) -> Self {
        [rect.min.x, rect.min.y, rect.size.x, rect.size.y]
    }
}

/// The outline of a block.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// An upright rectangle.
    Rect(Rect),
    /// Corners in either order. It may be concave, but must not cross itself.
    Polygon(Vec<DVec2>),
}

impl Shape {
    /// The smallest upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Polygon(points) => Rect::between(
                points.iter().copied().fold(DVec2::INFINITY, DVec2::min),
                points.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max),
            ),
        }
    }
}

/// The route of a moving block. It travels through each offset and back, for ever.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with `by` and `speed`")]
pub struct Path {
    /// Offsets from the block's own place.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 2]>"))]
    pub by: Vec<DVec2>,
    /// Pixels a second.
    pub speed: f64,
}

/// A piece of a level. Its id is its index in the level's list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "BlockFile"))]
#[serde(try_from = "BlockFile", into = "BlockFile")]
pub struct Block {
    /// What it does.
    pub kind: Kind,
    /// Where it is on tick 0.
    pub shape: Shape,
    /// Whether it gives footing. Without it, a body rests on the block but cannot jump off it.
    pub ground: bool,
    /// A spring's launch speed, in pixels a second.
    pub power: Option<f64>,
    /// Its route, if it moves.
    pub path: Option<Path>,
}

impl Block {
    /// A still block that gives footing.
    pub fn new(kind: Kind, shape: Shape) -> Self {
        Self { kind, shape, ground: true, power: None, path: None }
    }

    /// A still rectangle from `[left, top, width, height]`.
    pub fn rect(kind: Kind, rect: [f64; 4]) -> Self {
        Self::new(kind, Shape::Rect(rect.into()))
    }

    /// Refuses a block that cannot be built.
    pub fn check(&self) -> Result<()> {
        match &self.shape {
            Shape::Rect(rect) => rect.check("rect")?,
            Shape::Polygon(points) => {
                check_points("polygon", points)?;
                polygon::slice(points).map_err(|fault| Error::invalid("polygon", fault))?;
            }
        }
        match (self.kind, self.power) {
            (Kind::Spring, Some(power)) => check_range("power", power, 0.0..=limits::SPEED)?,
            (Kind::Spring, None) => return Err(Error::invalid("power", "a spring needs one")),
            (_, Some(_)) => return Err(Error::invalid("power", "only a spring has one")),
            (_, None) => {}
        }
        if let Some(path) = &self.path {
            check_points("path.by", &path.by)?;
            check_range("path.speed", path.speed, 0.0..=limits::SPEED)?;
        }
        Ok(())
    }
}

#[inline(never)]
pub(crate) fn check_point(field: &str, point: DVec2) -> Result<()> {
    let range = -limits::COORDINATE..=limits::COORDINATE;
    check_range(field, point.x, range.clone()).and(check_range(field, point.y, range))
}

fn check_points(field: &str, points: &[DVec2]) -> Result<()> {
    check_count(field, points.len(), limits::POINTS)?;
    check_each(field, points, |&point| check_point("", point))
}

/// A piece of the level, with either a `rect` or a `polygon`. Its id is its index.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Block"))]
#[serde(deny_unknown_fields, expecting = "a block object")]
struct BlockFile {
    kind: Kind,
    /// Left, top, width and height.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 4]>"))]
    rect: Option<Rect>,
    /// Corners in either order. It must not cross itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<[f64; 2]>>"))]
    polygon: Option<Vec<DVec2>>,
    /// False for a block that stops a body but gives no footing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ground: Option<bool>,
    /// A spring's launch speed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    power: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<Path>,
}

impl TryFrom<BlockFile> for Block {
    type Error = &'static str;

    fn try_from(
        BlockFile { kind, rect, polygon, ground, power, path }: BlockFile,
    ) -> Result<Self, Self::Error> {
        let shape = match (rect, polygon) {
            (Some(rect), None) => Shape::Rect(rect),
            (None, Some(points)) => Shape::Polygon(points),
            (None, None) => return Err("needs a rect or a polygon"),
            (Some(_), Some(_)) => return Err("has both a rect and a polygon; keep one"),
        };
        Ok(Self { kind, shape, ground: ground.unwrap_or(true), power, path })
    }
}

impl From<Block> for BlockFile {
    fn from(Block { kind, shape, ground, power, path }: Block) -> Self {
        let (rect, polygon) = match shape {
            Shape::Rect(rect) => (Some(rect), None),
            Shape::Polygon(points) => (None, Some(points)),
        };
        Self { kind, rect, polygon, ground: (!ground).then_some(false), power, path }
    }
}
