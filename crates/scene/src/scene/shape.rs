//! Rectangles and polygons.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Number, Result, check_count, check_each, check_range};
use crate::limits;
use crate::polygon;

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
    pub(super) fn check(&self) -> Result<()> {
        match self {
            Self::Rect(rect) => rect.check("rect"),
            Self::Polygon(points) => {
                check_points("polygon", points)?;
                polygon::slice(points).map(drop).map_err(|fault| Error::invalid("polygon", fault))
            }
        }
    }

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

/// Refuses a point that is too far from the origin, or is not a number.
pub fn check_point(field: &str, point: DVec2) -> Result<()> {
    let range = -limits::COORDINATE..=limits::COORDINATE;
    check_range(field, point.x, range.clone()).and(check_range(field, point.y, range))
}

pub(super) fn check_points(field: &str, points: &[DVec2]) -> Result<()> {
    check_count(field, points.len(), limits::POINTS)?;
    check_each(field, points, |&point| check_point("", point))
}
