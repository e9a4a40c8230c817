//! The numbers that make up a character's feel.

mod param;
mod patch;
mod presets;
mod table;

pub use param::{Description, Param, Unit};
pub use patch::TuningPatch;
pub use presets::Preset;
pub use table::Tuning;

use crate::error::Result;

/// How a missile steers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Guidance {
    /// Moves straight at the target.
    Direct,
    /// Turns towards the target at a limited rate.
    Turn,
    /// Accelerates towards the target.
    Thrust,
}

impl param::Numeric for Guidance {
    const CHOICES: &'static [&'static str] = &["direct", "turn", "thrust"];

    fn to_number(self) -> f64 {
        (self as u8).into()
    }

    fn from_number(number: f64) -> Self {
        [Self::Direct, Self::Turn, Self::Thrust][number as usize]
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Preset::Default.tuning()
    }
}

impl Tuning {
    /// Sets `param`, unless the value is outside its range.
    pub fn set(&mut self, param: Param, value: f64) -> Result<()> {
        param.check(value).map_err(|error| error.within("tuning"))?;
        self.store(param, value);
        Ok(())
    }

    /// Refuses a tuning in which any value is outside its range.
    pub fn check(&self) -> Result<()> {
        Param::all()
            .try_for_each(|param| param.check(self.get(param)))
            .map_err(|error| error.within("tuning"))
    }

    /// The same, with the moves switched off that this version of the scene format did not have.
    pub(crate) fn as_of(self, version: u32) -> Self {
        let later = if version < 2 { Self::PLAIN } else { self };
        Self {
            release_factor: later.release_factor,
            vertical_drag: later.vertical_drag,
            ground_drag: later.ground_drag,
            air_drag: later.air_drag,
            braking_drag: later.braking_drag,
            landing_wait: later.landing_wait,
            crouch_height: later.crouch_height,
            mantle_height: later.mantle_height,
            ..self
        }
    }

    /// The same feel in a level whose pixels are `factor` times as many, as far as the ranges allow.
    pub fn scaled(mut self, factor: f64) -> Self {
        for param in Param::all().filter(|param| param.unit().has_pixels()) {
            let (min, max) = param.valid().into_inner();
            self.store(param, (self.get(param) * factor).clamp(min, max));
        }
        self
    }
}
