//! Whole numbers and lists, as LDtk's files hold them.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::import::budget::{Budget, Counted};
use crate::import::{Error, Result};

/// Reads a file's text, or a part of it.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Error::json(text, &error))
}

/// A whole number. A tool that rewrites a project may save 48 as `48.0`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Whole<T>(pub T);

impl<'a, T: TryFrom<i64>> Deserialize<'a> for Whole<T> {
    fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(reader)?;
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole
            .map(Self)
            .ok_or_else(|| de::Error::custom(format_args!("{number} is not a whole number in range")))
    }
}

/// A list that stays text until it is wanted. Its items can then be counted against the limits as they come.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
pub struct List<'a, T> {
    #[serde(borrow)]
    text: Option<&'a RawValue>,
    #[serde(skip)]
    item: PhantomData<T>,
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self { text: None, item: PhantomData }
    }
}

impl<'a, T: Deserialize<'a>> List<'a, T> {
    /// Whether the file has no list here, not even an empty one.
    pub fn is_absent(&self) -> bool {
        self.text.is_none()
    }

    /// Its items, each of which is taken from the budget as a `counted`.
    pub fn read(&self, budget: &Budget, counted: Counted) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.for_each(|item| budget.take(counted, 1).map(|()| items.push(item)))?;
        Ok(items)
    }

    /// Calls `visit` with each item, until it fails.
    pub fn for_each(&self, visit: impl FnMut(T) -> Result<()>) -> Result<()> {
        let Some(text) = self.text.map(RawValue::get) else { return Ok(()) };
        let mut outcome = Ok(());
        let each = Each { visit, outcome: &mut outcome, item: PhantomData };
        let parsed = serde_json::Deserializer::from_str(text).deserialize_seq(each);
        outcome.and(parsed.map_err(|error| Error::json(text, &error)))
    }
}

struct Each<'o, T, F> {
    visit: F,
    /// The error of `visit` is handed out here, as serde would keep only its words.
    outcome: &'o mut Result<()>,
    item: PhantomData<T>,
}

impl<'a, T: Deserialize<'a>, F: FnMut(T) -> Result<()>> Visitor<'a> for Each<'_, T, F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while self.outcome.is_ok()
            && let Some(item) = items.next_element()?
        {
            *self.outcome = (self.visit)(item);
        }
        Ok(())
    }
}
