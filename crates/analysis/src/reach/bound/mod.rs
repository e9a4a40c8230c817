//! A cheap test that proves most flights hopeless, so that the search need not fly them.
//!
//! Tilt the level by a slope, so that each pixel of sideways travel is worth that much height. In the air,
//! the tilted height that a body can still attain never grows: that is its [`Envelope`]. The least tilted
//! height that is needed to get from a place to a target, round the walls, is its [`Field`]. A body whose
//! envelope falls short of the field at any slope cannot get there.
//!
//! Both are only ever too hopeful. Nothing is called reachable on their word.

mod envelope;
mod field;

pub(super) use envelope::Envelope;
pub(super) use field::Field;

/// A number for each slope.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lanes([f32; 8]);

impl Lanes {
    const fn splat(value: f32) -> Self {
        Self([value; 8])
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    // `f32::min` and `max` look out for NaN, which keeps them from being one instruction.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if b < a { b } else { a })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { b } else { a })
    }

    /// Whether it is at least `other` at every slope.
    #[inline(always)]
    fn covers(self, other: Self) -> bool {
        self.0.into_iter().zip(other.0).fold(true, |all, (a, b)| all & (a >= b))
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident),*) => {$(
        impl std::ops::$trait for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }

        impl std::ops::$trait<f64> for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(Self::splat(other as f32))
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul);
