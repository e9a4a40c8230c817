//! The fields of LDtk's JSON that a level's shape needs. Any that a version leaves out has a default.

use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Project<'a> {
    pub defs: Definitions,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
    pub worlds: Vec<World<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct World<'a> {
    pub identifier: String,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level<'a> {
    pub identifier: String,
    pub uid: Option<i64>,
    pub px_wid: f64,
    pub px_hei: f64,
    pub external_rel_path: Option<String>,
    /// Parsed only for the level that is wanted.
    #[serde(borrow)]
    pub layer_instances: Option<&'a RawValue>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<GridGroup>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct GridValue {
    /// Before 0.8, values are numbered by their order.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: i64,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct GridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: f64,
    pub tile_grid_size: f64,
    pub spacing: f64,
    pub padding: f64,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: f64,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<u32>,
    /// The cells before 0.8.
    pub int_grid: Option<Vec<SparseCell>>,
    pub grid_tiles: Vec<Tile>,
    pub auto_layer_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseCell {
    pub coord_id: usize,
    /// Counts from 0.
    pub v: u32,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Tile {
    pub px: DVec2,
    /// Its id.
    pub t: u32,
    /// Bit 0 flips it horizontally, and bit 1 vertically.
    pub f: u32,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: DVec2,
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub px: DVec2,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: Option<i64>,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
