//! A project's tilesets and IntGrid values, as tilesets of the shared model.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::schema::{LayerDefinition, TilesetDefinition};
use super::values::Whole;
use crate::import::Result;
use crate::import::budget::{Budget, Counted};
use crate::import::files::resolve;
use crate::import::map::{Labels, clipped};
use crate::import::tileset::{Image, Tile, Tileset};

/// `path` is the project's.
pub(super) fn tileset(definition: &TilesetDefinition, path: &str, budget: &Budget) -> Result<Tileset> {
    let &TilesetDefinition { spacing, padding, px_wid, .. } = definition;
    let grid = definition.tile_grid_size.max(1.0);
    let mut tileset = Tileset {
        name: definition.identifier.clone(),
        tile_size: DVec2::splat(grid),
        image: definition
            .rel_path
            .as_ref()
            .map(|image| Image { path: resolve(path, image).into(), clear: None }),
        // Unlike Tiled, LDtk counts a column that the image cuts short.
        columns: ((px_wid - 2.0 * padding) / (grid + spacing)).ceil() as u32,
        margin: padding,
        spacing,
        hangs_from_top: true,
        ..Tileset::default()
    };
    let mut add_tag = |Whole(id), tag: &str| {
        budget.take(Counted::Objects, 1)?;
        tileset.tiles.entry(id).or_default().labels.tags.push(tag.chars().take(80).collect());
        Ok(())
    };
    definition.enum_tags.for_each(|tag| tag.tile_ids.for_each(|id| add_tag(id, &tag.enum_value_id)))?;
    definition.custom_data.for_each(|custom| add_tag(custom.tile_id, &custom.data))?;
    Ok(tileset)
}

/// A blank tileset with a tile for each value of an IntGrid.
pub(super) fn values(definition: &LayerDefinition, grid: f64, budget: &Budget) -> Result<Tileset> {
    let groups = definition.int_grid_values_groups.read(budget, Counted::Objects)?;
    let groups: FxHashMap<_, _> =
        groups.into_iter().filter_map(|group| Some((group.uid, group.identifier?))).collect();
    let mut tileset = Tileset::blank(DVec2::splat(grid));
    for (value, order) in definition.int_grid_values.read(budget, Counted::Objects)?.into_iter().zip(1..) {
        let Whole(number) = value.value.unwrap_or(Whole(order));
        let labels = Labels {
            name: value.identifier.map_or_else(|| number.to_string(), |name| clipped(&name).to_owned()),
            tags: groups.get(&value.group_uid).map(|name| clipped(name).to_owned()).into_iter().collect(),
            ..Labels::default()
        };
        tileset.tiles.insert(number, Tile { labels, ..Tile::default() });
    }
    Ok(tileset)
}
