//! Where an imported level came from, and what the user chose for it.

use glam::DVec2;
use hangtime_core::{Result, Scene, SourceData};
use serde::{Deserialize, Serialize};

use crate::json;

/// Where an imported level came from. It does not affect play; the next import of the file starts from it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Source {
    /// The name of the editor's file.
    pub file: String,
    /// The level within it, where it has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// The height of its tiles, in pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tile_height: Option<f64>,
    /// The roles that the user chose, each as `NAME=KIND`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<String>,
    /// The spawn that the user placed, instead of the file's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub spawn: Option<DVec2>,
    /// The goal that the user placed, instead of the file's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<PlacedGoal>,
    /// Whether tiles are taken whole, in spite of their collision shapes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub whole_tiles: bool,
    /// What the import left out, a line each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<String>,
}

impl Source {
    /// The source of `scene`, if that was imported.
    pub fn of(scene: &Scene) -> Result<Option<Self>> {
        scene.source.as_ref().map(SourceData::read).transpose()
    }

    /// As a scene holds it.
    pub fn to_data(&self) -> SourceData {
        // Text keeps the order of the keys, which a `Value` would not.
        serde_json::from_str(&json::write(self, 0)).expect("it is an object")
    }
}

/// A goal that is not in the editor's file.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PlacedGoal {
    /// The last column of tiles that is not a wall.
    RightEdge,
    /// One tile around this point.
    At(#[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))] DVec2),
}
