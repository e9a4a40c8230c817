//! An upright box whose two axes are worked on at once. In WebAssembly a scalar `min` is a branch.

use glam::DVec2;
use wide::f64x2;

bitflags::bitflags! {
    /// Some sides of a box.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Sides: u32 {
        const LEFT = 1;
        const TOP = 1 << 1;
        const RIGHT = 1 << 2;
        const BOTTOM = 1 << 3;
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Area {
    pub(super) min: f64x2,
    pub(super) max: f64x2,
}

#[inline(always)]
pub(crate) fn lanes(vector: DVec2) -> f64x2 {
    f64x2::from_array(vector.to_array())
}

impl Area {
    pub const EVERYWHERE: Self = Self { min: f64x2::NEG_INFINITY, max: f64x2::INFINITY };

    #[inline(always)]
    pub fn new(min: DVec2, max: DVec2) -> Self {
        Self { min: lanes(min), max: lanes(max) }
    }

    #[inline(always)]
    pub fn at(point: DVec2) -> Self {
        Self::new(point, point)
    }

    #[inline(always)]
    pub fn min(&self) -> DVec2 {
        self.min.to_array().into()
    }

    #[inline(always)]
    pub fn max(&self) -> DVec2 {
        self.max.to_array().into()
    }

    /// The middle of its bottom edge.
    pub fn foot(&self) -> DVec2 {
        self.max().with_x(self.min().x.midpoint(self.max().x))
    }

    #[inline(always)]
    pub fn including(self, point: DVec2) -> Self {
        Self { min: self.min.fast_min(lanes(point)), max: self.max.fast_max(lanes(point)) }
    }

    /// Moves the left and top outward by `before`, and the right and bottom by `after`.
    #[inline(always)]
    pub fn grown(self, before: DVec2, after: DVec2) -> Self {
        Self { min: self.min - lanes(before), max: self.max + lanes(after) }
    }

    #[inline(always)]
    pub fn padded(self, margin: f64) -> Self {
        self.grown(DVec2::splat(margin), DVec2::splat(margin))
    }

    /// All that it covers while it is shifted by any offset in `offsets`.
    pub fn shifted_within(self, offsets: Self) -> Self {
        Self { min: self.min + offsets.min, max: self.max + offsets.max }
    }

    /// The part that is also in `other`, which it must touch.
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.fast_max(other.min), max: self.max.fast_min(other.max) }
    }

    #[inline(always)]
    pub fn touches(&self, other: &Self) -> bool {
        (self.min.simd_le(other.max) & other.min.simd_le(self.max)).all()
    }

    /// Whether they share more than an edge.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.passed_by(other, super::SKIN).is_all()
    }

    /// With its corners swapped. It passes a side only if all of it does.
    #[inline(always)]
    pub fn inverted(self) -> Self {
        Self { min: self.max, max: self.min }
    }

    /// The sides that `other` reaches past, inward, by more than `depth`. It overlaps if that is all four.
    #[inline(always)]
    pub fn passed_by(&self, other: &Self, depth: f64) -> Sides {
        let passed = |gap: f64x2| gap.simd_lt(f64x2::splat(-depth)).to_bitmask();
        Sides::from_bits_retain(passed(self.min - other.max) | passed(other.min - self.max) << 2)
    }
}
