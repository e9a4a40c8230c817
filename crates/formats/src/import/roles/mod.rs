//! Decides what each thing in a map is to the player.

mod choose;
mod marks;
mod propose;
mod survey;
mod words;

use std::fmt;
use std::str::FromStr;

use hangtime_core::Kind;
use serde::Serialize;

use super::Error;
pub(super) use choose::{Casting, choose};
pub(super) use marks::is_switched_off;
pub(super) use propose::{Proposal, propose};
pub(super) use survey::{Piece, Survey, Thing};

/// What a part of a level becomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the kinds of block are described in the core")]
pub enum Role {
    Solid,
    OneWay,
    Hazard,
    Ladder,
    Spring,
    Spawn,
    Goal,
    /// It is left out.
    None,
}

impl Role {
    const ALL: [Self; 8] = [
        Self::Solid,
        Self::OneWay,
        Self::Hazard,
        Self::Ladder,
        Self::Spring,
        Self::Spawn,
        Self::Goal,
        Self::None,
    ];

    /// As it is written in `NAME=KIND`.
    pub fn name(self) -> &'static str {
        ["solid", "one_way", "hazard", "ladder", "spring", "spawn", "goal", "none"][self as usize]
    }

    pub(super) fn kind(self) -> Option<Kind> {
        match self {
            Self::Solid => Some(Kind::Solid),
            Self::OneWay => Some(Kind::OneWay),
            Self::Hazard => Some(Kind::Hazard),
            Self::Ladder => Some(Kind::Ladder),
            Self::Spring => Some(Kind::Spring),
            Self::Goal => Some(Kind::Goal),
            Self::Spawn | Self::None => None,
        }
    }
}

/// A role that the user gives, written `NAME=KIND`.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// A [`Row::name`], or any layer, group, class, name, tag, property or value.
    pub name: String,
    /// Its role.
    pub role: Role,
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, kind) = text.rsplit_once('=').unwrap_or_default();
        let kind = kind.trim().to_ascii_lowercase().replace(['-', '_', ' '], "");
        let role = Role::ALL.into_iter().find(|role| role.name().replace('_', "") == kind);
        role.map(|role| Self { name: name.to_owned(), role }).ok_or_else(|| Error::Role(text.to_owned()))
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.role.name())
    }
}

/// The things on one layer that bear one label, and their role.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Row {
    /// What a [`Choice`] calls exactly these: `layer/label`, or `layer/*` for things without a label.
    pub name: String,
    /// The layer, after the groups that it is in.
    pub layer: String,
    /// The class, name, tag or property that they share.
    pub label: Option<String>,
    /// How many there are.
    pub count: usize,
    /// What they are: "tile" or "object".
    pub unit: &'static str,
    /// What they become.
    pub role: Role,
    /// What the rules make of them.
    pub proposed: Role,
    /// Why they have their role.
    pub reason: String,
    /// Whether the user gave it.
    pub chosen: bool,
    /// Whether the file could as well mean something else.
    pub unsure: bool,
}

impl Row {
    /// Its name in a sentence.
    pub fn title(&self) -> &str {
        if self.label.is_some() { &self.name } else { &self.layer }
    }

    /// Such as "12 tiles".
    pub fn amount(&self) -> String {
        format!("{} {}{}", self.count, self.unit, if self.count == 1 { "" } else { "s" })
    }
}
