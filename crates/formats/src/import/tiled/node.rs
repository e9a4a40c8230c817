//! One tree for Tiled's XML and JSON, so that one reader serves both.
//!
//! Attributes and child elements are both fields, and a JSON list is a field repeated for each item.

use std::borrow::Cow;

use glam::DVec2;

use crate::import::budget::{Budget, Counted};
use crate::import::{Error, Result, limits};

#[derive(Debug, Default)]
pub(super) struct Node<'a> {
    pub fields: Vec<(Cow<'a, str>, Value<'a>)>,
}

#[derive(Debug)]
pub(super) enum Value<'a> {
    Text(Cow<'a, str>),
    Number(f64),
    Node(Node<'a>),
    /// The `<tile>` elements of a layer.
    Cells(Vec<u32>),
}

impl<'a> Value<'a> {
    pub fn node(&self) -> Option<&Node<'a>> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Text(text) => Some(Cow::Borrowed(text)),
            Self::Number(number) => Some(number.to_string().into()),
            _ => None,
        }
    }
}

impl<'a> Node<'a> {
    /// Parses a file whose root is a `kind`: a map, a tileset or a template.
    pub fn parse(text: &'a str, kind: &str, budget: &Budget) -> Result<Self> {
        budget.take(Counted::FileBytes, text.len())?;
        let (found, root) = if text.trim_start().starts_with('<') {
            super::xml::parse(text, budget)?
        } else {
            let root = super::json::parse(text, budget)?;
            // Files from before Tiled 1.0 have no type.
            let implied =
                [("layers", "map"), ("tilewidth", "tileset")].into_iter().find(|(key, _)| root.has(key));
            (root.text("type").or(implied.map(|(_, kind)| kind)).unwrap_or_default().to_owned(), root)
        };
        match found.as_str() {
            found if found == kind => Ok(root),
            "map" | "tileset" | "template" | "world" => {
                Err(Error::problem(format_args!("this is a Tiled {found}, where a {kind} is needed")))
            }
            _ if kind == "map" => Err(Error::problem("not a Tiled map or an LDtk project")),
            _ => Err(Error::problem(format_args!("not a Tiled {kind}"))),
        }
    }

    #[inline]
    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.fields.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn child(&self, key: &str) -> Option<&Self> {
        self.get(key)?.node()
    }

    /// The children that XML calls `singular`, and JSON that with an s.
    pub fn children(&self, singular: &str) -> impl Iterator<Item = &Self> {
        let is_wanted = move |name: &str| matches!(name.strip_prefix(singular), Some("" | "s"));
        self.fields.iter().filter(move |(name, _)| is_wanted(name)).filter_map(|(_, value)| value.node())
    }

    #[inline]
    pub fn text(&self, key: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.get(key)? {
            Value::Text(text) => Some(text != "0" && text != "false"),
            Value::Number(number) => Some(*number != 0.0),
            _ => Some(true),
        }
    }

    #[inline]
    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        match self.get(key) {
            Some(Value::Number(number)) => Ok(Some(*number)),
            Some(Value::Text(text)) => number(key, text).map(Some),
            _ => Ok(None),
        }
    }

    pub fn whole(&self, key: &str) -> Result<Option<u32>> {
        match self.number(key)? {
            Some(number) if f64::from(number as u32) != number => {
                Err(Error::problem(format_args!("{key} must be a whole number, 0 or more, not {number}")))
            }
            number => Ok(number.map(|number| number as u32)),
        }
    }

    /// Two numbers as a point. One that is left out is taken from `default`.
    #[inline]
    pub fn pair(&self, [x, y]: [&str; 2], default: DVec2) -> Result<DVec2> {
        Ok(DVec2::new(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }
}

pub(super) fn number(key: &str, text: &str) -> Result<f64> {
    let parsed = text.trim_ascii().parse().ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| Error::problem(format_args!("{key} must be a number, not \"{text:.40}\"")))
}

pub(super) fn check_depth(depth: usize) -> Result<()> {
    if depth > limits::NESTING {
        return Err(Error::problem(format_args!("nested deeper than the limit of {}", limits::NESTING)));
    }
    Ok(())
}
