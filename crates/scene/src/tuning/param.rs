//! What the table says about each parameter.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::table::{DESCRIPTIONS, SPECS};
use crate::error::{Error, Number, Result, check_range, unknown_name};

/// The height of the body that the table's slider ranges are made for, in pixels.
const USUAL_BODY_HEIGHT: f64 = 28.0;

/// One parameter of a [`Tuning`](super::Tuning).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Param(pub(crate) usize);

/// What validation needs. It is apart from the words, so that a game does not ship those.
pub(super) struct Spec {
    pub name: &'static str,
    pub unit: Unit,
    pub valid: RangeInclusive<f64>,
    pub choices: &'static [&'static str],
}

/// How to present a parameter to a person.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Description {
    /// The heading that it sits under.
    pub group: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// One line on what it does and how to switch it off.
    pub help: &'static str,
    /// The useful range, for a body of the usual height. [`Param::slider_range`] scales it to any other.
    pub slider: [f64; 2],
}

/// What a parameter measures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Pixels.
    Length,
    /// Pixels a second.
    Speed,
    /// Pixels a second, each second.
    Acceleration,
    /// Seconds.
    Time,
    /// Times a second.
    Rate,
    /// Degrees.
    Angle,
    /// Degrees a second.
    TurnRate,
    /// A multiplier or a share.
    Factor,
    /// A whole number.
    Count,
    /// One of [`Param::choices`], by its index.
    Choice,
}

impl Unit {
    /// The unit as it is written after a number.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Length => "px",
            Self::Speed => "px/s",
            Self::Acceleration => "px/s²",
            Self::Time => "s",
            Self::Rate => "/s",
            Self::Angle => "°",
            Self::TurnRate => "°/s",
            Self::Factor => "×",
            Self::Count | Self::Choice => "",
        }
    }

    /// Whether values grow with the size of a pixel.
    pub fn has_pixels(self) -> bool {
        matches!(self, Self::Length | Self::Speed | Self::Acceleration)
    }
}

impl Param {
    /// Every parameter, in the table's order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SPECS.len()).map(Self)
    }

    /// The parameter with this name in a scene file. The error suggests the nearest name.
    pub fn named(name: &str) -> Result<Self> {
        Self::all().find(|param| param.name() == name).ok_or_else(|| {
            Error::invalid("tuning", unknown_name("key", name, &mut Self::all().map(Self::name)))
        })
    }

    /// Its place in [`Param::all`].
    pub fn index(self) -> usize {
        self.0
    }

    /// Its key in a scene file.
    pub fn name(self) -> &'static str {
        SPECS[self.0].name
    }

    /// What it measures.
    pub fn unit(self) -> Unit {
        SPECS[self.0].unit
    }

    /// The values that are accepted.
    pub fn valid(self) -> RangeInclusive<f64> {
        SPECS[self.0].valid.clone()
    }

    /// The names of its values, if its unit is [`Unit::Choice`].
    pub fn choices(self) -> &'static [&'static str] {
        SPECS[self.0].choices
    }

    /// Its label, help and slider range.
    pub fn description(self) -> &'static Description {
        &DESCRIPTIONS[self.0]
    }

    /// The ends of its slider, for a body that is `body_height` pixels tall.
    pub fn slider_range(self, body_height: f64) -> [f64; 2] {
        // A power of two keeps the ends at round numbers.
        let scale = libm::exp2(libm::log2(body_height / USUAL_BODY_HEIGHT).round());
        let factor = if self.unit().has_pixels() { scale } else { 1.0 };
        let (least, most) = self.valid().into_inner();
        self.description().slider.map(|end| (end * factor).clamp(least, most))
    }

    /// Refuses a value that this parameter cannot take.
    pub fn check(self, value: f64) -> Result<()> {
        check_range(self.name(), value, self.valid())?;
        if matches!(self.unit(), Unit::Count | Unit::Choice) && value.fract() != 0.0 {
            return Err(Error::invalid(
                self.name(),
                format_args!("must be a whole number, not {}", Number(value)),
            ));
        }
        Ok(())
    }
}

/// A field type of the table, seen as a number.
pub(super) trait Numeric: Copy {
    const CHOICES: &'static [&'static str] = &[];
    fn to_number(self) -> f64;
    fn from_number(number: f64) -> Self;
}

impl Numeric for f64 {
    fn to_number(self) -> f64 {
        self
    }
    fn from_number(number: f64) -> Self {
        number
    }
}

impl Numeric for u8 {
    fn to_number(self) -> f64 {
        self.into()
    }
    fn from_number(number: f64) -> Self {
        number as u8
    }
}

/// Declares the `Tuning` struct, its plain values and both halves of the table from one list.
macro_rules! parameters {
    ($($group:literal { $(
        #[doc = $help:literal]
        $name:ident: $type:ty = $plain:expr, $label:literal, $unit:ident,
        valid $min:literal to $max:literal, slider $low:literal to $high:literal;
    )* })*) => {
        /// Every number that decides how a character and its missiles move, and how they are shown.
        #[derive(Debug, Clone, Copy, PartialEq)]
        #[non_exhaustive]
        pub struct Tuning {
            $($(#[doc = $help] pub $name: $type,)*)*
        }

        enum Index {
            $($(#[allow(non_camel_case_types)] $name,)*)*
        }

        impl Tuning {
            /// Textbook physics, with every assist off.
            pub const PLAIN: Self = Self { $($($name: $plain,)*)* };

            /// The value of `param`. A choice is given by its index.
            pub fn get(&self, param: Param) -> f64 {
                [$($(self.$name.to_number(),)*)*][param.0]
            }

            pub(super) fn store(&mut self, param: Param, value: f64) {
                $($(if param.0 == Index::$name as usize {
                    self.$name = Numeric::from_number(value);
                })*)*
            }
        }

        pub(super) static SPECS: &[Spec] = &[$($(Spec {
            name: stringify!($name),
            unit: Unit::$unit,
            valid: $min as f64..=$max as f64,
            choices: <$type>::CHOICES,
        },)*)*];

        pub(super) static DESCRIPTIONS: &[Description] = &[$($(Description {
            group: $group,
            label: $label,
            help: $help.trim_ascii(),
            slider: [$low as f64, $high as f64],
        },)*)*];
    };
}
pub(super) use parameters;
