//! The fields of LDtk's JSON that a level's shape needs. Any that a version leaves out has a default.

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::values::{List, Whole};

pub type Uid = Whole<i64>;

#[derive(Deserialize, Default)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Root<'a> {
    pub defs: Definitions<'a>,
    pub levels: List<'a, Level<'a>>,
    pub worlds: List<'a, World<'a>>,
    #[serde(rename = "worldLayout")]
    pub layout: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct World<'a> {
    pub identifier: String,
    pub levels: List<'a, Level<'a>>,
    #[serde(rename = "worldLayout")]
    pub layout: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Level<'a> {
    pub identifier: String,
    pub uid: Option<Uid>,
    pub iid: Option<String>,
    pub world_x: Option<f64>,
    pub world_y: Option<f64>,
    pub world_depth: Option<Uid>,
    pub px_wid: f64,
    pub px_hei: f64,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub layer_instances: List<'a, Layer<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Definitions<'a> {
    pub layers: List<'a, LayerDefinition<'a>>,
    pub tilesets: List<'a, TilesetDefinition<'a>>,
    pub entities: List<'a, EntityDefinition<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct LayerDefinition<'a> {
    pub uid: Uid,
    pub int_grid_values: List<'a, GridValue>,
    pub int_grid_values_groups: List<'a, GridGroup>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    /// The point that a tile of another size shares with its cell, from 0 to 1.
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct GridValue {
    /// Before 0.8, values are numbered by their order.
    pub value: Option<Whole<u32>>,
    pub identifier: Option<String>,
    pub group_uid: Uid,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct GridGroup {
    pub uid: Uid,
    pub identifier: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct TilesetDefinition<'a> {
    pub uid: Uid,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: f64,
    pub tile_grid_size: f64,
    pub spacing: f64,
    pub padding: f64,
    pub enum_tags: List<'a, EnumTag<'a>>,
    pub custom_data: List<'a, CustomData>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct EnumTag<'a> {
    pub enum_value_id: String,
    pub tile_ids: List<'a, Whole<u32>>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: Whole<u32>,
    pub data: String,
}

/// An entity repeats its pivot since 0.7, its size since 0.8 and its tags since 1.0. Before, they are only here.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct EntityDefinition<'a> {
    pub identifier: String,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub tags: List<'a, String>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Layer<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: Whole<u32>,
    #[serde(rename = "__cHei")]
    pub rows: Whole<u32>,
    #[serde(rename = "__gridSize")]
    pub grid_size: f64,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    /// Since 0.5. Before, a layer's own offset is the whole of it.
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: Option<f64>,
    pub px_offset_x: f64,
    pub px_offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<Uid>,
    pub layer_def_uid: Uid,
    pub visible: Option<bool>,
    pub int_grid_csv: List<'a, Whole<u32>>,
    /// The cells before 0.8.
    pub int_grid: List<'a, SparseCell>,
    pub grid_tiles: List<'a, Tile>,
    pub auto_layer_tiles: List<'a, Tile>,
    pub entity_instances: List<'a, Entity<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseCell {
    pub coord_id: Whole<u32>,
    /// Counts from 0.
    pub v: Whole<u32>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Tile {
    pub px: DVec2,
    /// Its id.
    pub t: Whole<u32>,
    /// Bit 0 flips it horizontally, and bit 1 vertically.
    pub f: Whole<u32>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Entity<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: Option<DVec2>,
    #[serde(rename = "__tags")]
    pub tags: List<'a, String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub iid: String,
    pub px: DVec2,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: List<'a, Field<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: Option<Uid>,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

#[derive(Deserialize, Default)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Option<&'a RawValue>,
}

/// A field's value that is an object: a point, a reference to an entity, or else a tile.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pointer {
    pub cx: Option<f64>,
    pub cy: Option<f64>,
    pub entity_iid: Option<String>,
    pub level_iid: Option<String>,
}
