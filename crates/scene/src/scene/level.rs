//! A level as it is written down.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Block, Rect, Shot, check_point};
use crate::error::{Error, Result, check_count, check_each, check_range};
use crate::limits;

/// The blocks, launchers and dummies of a level, and where the player starts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a level object")]
pub struct Level {
    /// Where the middle of the player's feet starts.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub spawn: DVec2,
    /// Left, top, width and height. The sides are walls, the top is open, and the bottom respawns a body.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 4]>"))]
    pub bounds: Option<Rect>,
    /// The terrain.
    #[serde(default)]
    pub blocks: Vec<Block>,
    /// Sources of missiles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub launchers: Vec<Launcher>,
    /// Targets for missiles, other than the player.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dummies: Vec<DummySpec>,
}

/// Fires a missile on tick 1, and again at a steady interval.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a launcher object")]
pub struct Launcher {
    /// Where its missiles start.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub at: DVec2,
    /// Their first heading, in degrees: 0 is right and 90 is down.
    #[serde(default)]
    pub heading: f64,
    /// Seconds between missiles. Without it, the launcher fires once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub every: Option<f64>,
    /// Seconds before the first missile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay: Option<f64>,
    /// The index of the dummy to chase. Without it, missiles chase the player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::json::optional_whole")]
    pub target: Option<u32>,
}

/// A weightless round target.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Dummy"))]
#[serde(deny_unknown_fields, expecting = "a dummy object")]
pub struct DummySpec {
    /// Where its centre starts.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub at: DVec2,
    /// In pixels.
    #[serde(default = "default_radius")]
    pub radius: f64,
}

fn default_radius() -> f64 {
    12.0
}

impl Launcher {
    /// The missile that it fires.
    pub fn shot(&self) -> Shot {
        Shot { at: self.at, heading: self.heading, target: self.target }
    }

    fn check(&self, dummies: usize) -> Result<()> {
        self.shot().check(dummies)?;
        self.every.map_or(Ok(()), |every| check_range("every", every, 0.001..=limits::WAIT))?;
        self.delay.map_or(Ok(()), |delay| check_range("delay", delay, 0.0..=limits::WAIT))
    }
}

impl Level {
    /// Refuses a level that cannot be built.
    pub fn check(&self) -> Result<()> {
        self.check_all_but_blocks()?;
        check_each("blocks", &self.blocks, Block::check)
    }

    pub(super) fn check_all_but_blocks(&self) -> Result<()> {
        check_count("blocks", self.blocks.len(), limits::BLOCKS)?;
        check_count("launchers", self.launchers.len(), limits::LAUNCHERS)?;
        check_count("dummies", self.dummies.len(), limits::DUMMIES)?;
        check_point("spawn", self.spawn)?;
        if let Some(bounds) = self.bounds {
            bounds.check("bounds")?;
            if self.spawn.y > bounds.max().y {
                return Err(Error::invalid("spawn", "is below the bottom edge of the bounds"));
            }
        }
        check_each("launchers", &self.launchers, |launcher| launcher.check(self.dummies.len()))?;
        check_each("dummies", &self.dummies, |dummy| {
            check_point("at", dummy.at).and(check_range("radius", dummy.radius, 0.0..=10_000.0))
        })
    }
}
