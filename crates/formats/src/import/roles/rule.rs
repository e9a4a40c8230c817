//! What a user says of the things that bear a name: their role, and what the file leaves open about them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use glam::DVec2;
use hangtime_core::{Block, Button, Crumble, Kind, Needs, Path};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Role;
use crate::import::Error;
use crate::import::ldtk::Whole;
use crate::json;

/// What things become. Each field that is left out is read from the level, or guessed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// What they are to the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// The width and height of each, in pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub size: Option<DVec2>,
    /// The point that stays where it is when `size` is given, from [0, 0] at the top left to [1, 1]. It is the
    /// middle of the bottom edge, or the middle for a point.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub anchor: Option<DVec2>,
    /// The heights of a tile's left and right sides, as shares of the tile from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slope: Option<[f64; 2]>,
    /// The way that an object moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Track>,
    /// How fast it moves, in pixels a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Amount>,
    /// A spring's launch speed, in pixels a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power: Option<Amount>,
    /// What a pick-up gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// What opens a door, or makes a goal count: any name of some pick-ups, and how many of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<BTreeMap<String, Count>>,
    /// Where a teleport puts the middle of the feet.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub to: Option<DVec2>,
    /// The button that works a teleport.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub button: Option<Button>,
    /// A solid or a one-way gives way after it is stood on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crumble: Option<Crumble>,
    /// Multiplies the ground rates of a body on it. Ice has less than 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grip: Option<f64>,
    /// The sideways speed that it gives a body on it, as a conveyor does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub belt: Option<f64>,
    /// Whether a ladder's climber passes through the floors that it crosses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<bool>,
    /// False for a solid that gives no footing and no wall jump.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<bool>,
}

/// A number, or the name of the property that holds it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "must be a number, or the name of a property")]
#[allow(missing_docs, reason = "the type's own line says it")]
pub enum Amount {
    Number(f64),
    Property(String),
}

/// How many pick-ups are needed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", expecting = "must be a whole number, or \"all\"")]
pub enum Count {
    /// Every one in the level.
    All,
    /// This many.
    #[serde(untagged)]
    Exactly(#[serde(deserialize_with = "whole")] u32),
}

/// Python and Godot write 2 as `2.0`.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Whole::deserialize(deserializer).map(|Whole(count)| count)
}

/// The way that an object moves.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    rename_all = "snake_case",
    expecting = "must be \"still\", \"outline\" or a list of offsets, as [[x, y]]"
)]
pub enum Track {
    /// It does not move.
    Still,
    /// What is drawn is its path: a line, or a rectangle along whose longer side it goes.
    Outline,
    /// Through these offsets from its own place, and back.
    #[serde(untagged)]
    By(#[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 2]>"))] Vec<DVec2>),
}

/// A rule that the user gives, written `NAME=KIND`, or `NAME={...}` with the rule in JSON.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// A [`Row::name`](super::Row::name); any layer, group, class, name, tag, property or value; or tiles by id.
    pub name: String,
    /// What becomes of those things.
    pub rule: Rule,
}

/// Choices in order. In JSON they are an object, whose values are roles or rules.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "BTreeMap<String, Written>"))]
pub struct Rules(pub Vec<Choice>);

impl Rule {
    /// A rule that gives only a role.
    pub fn of(role: Role) -> Self {
        Self { role: Some(role), ..Self::default() }
    }

    /// Refuses a value out of range, or a field that does not suit the rule's own role.
    pub fn check(&self) -> hangtime_core::Result<()> {
        let refuse = |field, problem| Err(hangtime_core::Error::invalid(field, problem));
        let are_shares = |pair: [f64; 2]| pair.iter().all(|share| (0.0..=1.0).contains(share));
        match self {
            Self { size: Some(size), .. } if size.min_element() <= 0.0 => refuse("size", "must be above 0"),
            Self { anchor: Some(anchor), .. } if !are_shares(anchor.to_array()) => {
                refuse("anchor", "must be from 0 to 1")
            }
            Self { slope: Some(sides), .. } if !are_shares(*sides) || *sides == [0.0; 2] => {
                refuse("slope", "must be from 0 to 1, and not both 0")
            }
            Self { speed: Some(Amount::Number(..0.0)), .. } => refuse("speed", "must be 0 or more"),
            _ => self.role.and_then(Role::kind).map_or(Ok(()), |kind| self.check_for(kind)),
        }
    }

    /// Refuses the fields that a block of this `kind` cannot have.
    pub(in crate::import) fn check_for(&self, kind: Kind) -> hangtime_core::Result<()> {
        let mut sample = self.block(kind);
        sample.item.clone_from(&self.item);
        sample.needs = self.needs.iter().flatten().map(|(item, _)| (item.clone(), 1)).collect();
        sample.power = match self.power {
            Some(Amount::Number(power)) => Some(power),
            _ => (self.power.is_some() || kind == Kind::Spring).then_some(0.0),
        };
        if let Some(Track::By(offsets)) = &self.path {
            sample.path = Some(Path::new(offsets.clone(), 0.0));
        }
        match kind {
            Kind::Door if sample.needs.is_empty() => sample.needs = Needs::from([("key".into(), 1)]),
            Kind::Teleport => sample.to = self.to.or(Some(DVec2::ZERO)),
            _ => {}
        }
        sample.check()
    }

    /// A block with the fields that need nothing from the level. Its shape is yet to be given.
    pub(in crate::import) fn block(&self, kind: Kind) -> Block {
        let plain = Block::rect(kind, [0.0, 0.0, 1.0, 1.0]);
        Block {
            to: self.to,
            button: self.button,
            crumble: self.crumble,
            grip: self.grip.unwrap_or(plain.grip),
            belt: self.belt.unwrap_or(plain.belt),
            through: self.through.unwrap_or(plain.through),
            ground: self.ground.unwrap_or(plain.ground),
            ..plain
        }
    }

    fn written(&self) -> Written {
        let only_role = self.role.filter(|&role| *self == Self::of(role));
        only_role.map_or_else(|| Written::Rule(self.clone().into()), Written::Role)
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(start) = text.find("={").filter(|_| text.trim_end().ends_with('}')) {
            let name = text[..start].to_owned();
            let rule = json::read(&text[start + 1..]).and_then(|rule: Rule| rule.check().map(|()| rule));
            let rule = rule.map_err(|error| Error::rule(&name, &error))?;
            return Ok(Self { name, rule });
        }
        let (name, kind) = text.rsplit_once('=').unwrap_or_default();
        let role = Role::named(kind).ok_or_else(|| Error::Role(text.to_owned()))?;
        Ok(Self { name: name.to_owned(), rule: Rule::of(role) })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.rule.written() {
            Written::Role(role) => write!(formatter, "{}={}", self.name, role.name()),
            Written::Rule(rule) => write!(formatter, "{}={}", self.name, json::write(&rule, 0)),
        }
    }
}

/// A role, or a rule that says more.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RoleOrRule"))]
#[serde(untagged)]
enum Written {
    Role(Role),
    Rule(Box<Rule>),
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|choice| (&choice.name, choice.rule.written())))
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Rules {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object of names and roles")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, RoleOrRule(rule))) = map.next_entry()? {
            self.0.push(Choice { name, rule });
        }
        Ok(self)
    }
}

/// Reads what [`Written`] writes. An untagged enum would not say which field is wrong.
#[derive(Default)]
struct RoleOrRule(Rule);

impl<'de> Deserialize<'de> for RoleOrRule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for RoleOrRule {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a role, or an object with `role`")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        Role::named(name)
            .map(|role| Self(Rule::of(role)))
            .ok_or_else(|| E::unknown_variant(name, &Role::NAMES))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        Rule::deserialize(MapAccessDeserializer::new(map)).map(Self)
    }
}
