//! The sliders and switches of an experiment.

use hangtime_core::{Error, Result};
use serde::Serialize;

/// A number that the learner can change.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Dial {
    /// What it is called. No other dial of its experiment has the same label.
    pub label: &'static str,
    /// As it is written after a number.
    pub unit: &'static str,
    /// A line that says what it does.
    pub help: &'static str,
    /// The least and the most that it takes.
    pub range: [f64; 2],
    /// It takes only whole numbers.
    pub whole: bool,
    /// It is off at 0 and on at 1.
    pub switch: bool,
    /// Its value when the page opens.
    pub initial: f64,
    /// Its value after "Break it".
    pub broken: f64,
}

impl Dial {
    pub(crate) const FRAME_RATE: Self = Self::new("Frame rate", "/s", [10.0, 240.0], 60.0).whole();

    pub(crate) const fn new(label: &'static str, unit: &'static str, range: [f64; 2], initial: f64) -> Self {
        Self { label, unit, help: "", range, whole: false, switch: false, initial, broken: initial }
    }

    pub(crate) const fn switch(label: &'static str, on: bool) -> Self {
        Self { switch: true, ..Self::new(label, "", [0.0, 1.0], on as u8 as f64).whole() }
    }

    pub(crate) const fn whole(self) -> Self {
        Self { whole: true, ..self }
    }

    pub(crate) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(crate) const fn starts_at(self, initial: f64) -> Self {
        Self { initial, broken: initial, ..self }
    }

    pub(crate) const fn breaks_at(self, broken: f64) -> Self {
        Self { broken, ..self }
    }
}

/// A value for each dial of an experiment.
#[derive(Debug, Clone)]
pub struct Values {
    dials: &'static [Dial],
    numbers: Vec<f64>,
}

impl Values {
    pub(crate) fn new(dials: &'static [Dial], pick: fn(&Dial) -> f64) -> Self {
        Self { dials, numbers: dials.iter().map(pick).collect() }
    }

    /// In the order of the dials.
    pub fn numbers(&self) -> &[f64] {
        &self.numbers
    }

    /// The same but for the dial with this label, unless that does not take `value`.
    pub fn with(mut self, label: &str, value: f64) -> Result<Self> {
        let index = self.position(label).ok_or_else(|| Error::invalid(label, "there is no such slider"))?;
        let Dial { range: [least, most], whole, .. } = self.dials[index];
        if !(least..=most).contains(&value) || (whole && value.fract() != 0.0) {
            let kind = if whole { "a whole number " } else { "" };
            return Err(Error::invalid(label, format_args!("must be {kind}from {least} to {most}")));
        }
        self.numbers[index] = value;
        Ok(self)
    }

    /// The value of `dial`, or its initial one if this experiment does not offer it.
    pub(crate) fn of(&self, dial: Dial) -> f64 {
        self.position(dial.label).map_or(dial.initial, |index| self.numbers[index])
    }

    pub(crate) fn is_on(&self, switch: Dial) -> bool {
        self.of(switch) == 1.0
    }

    fn position(&self, label: &str) -> Option<usize> {
        self.dials.iter().position(|dial| dial.label == label)
    }
}
