//! LDtk's layers in the terms of the shared model: an IntGrid's values are the tiles of a blank tileset.

use glam::{DAffine2, DVec2};
use hangtime_core::Rect;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::schema::{self, Definitions, Entity, LayerDefinition, TilesetDefinition};
use crate::import::files::resolve;
use crate::import::map::{CellBudget, Cells, Chunk, Labels, Layer, LayerKind, Map, Object, Property};
use crate::import::tileset::{FLIP_BITS, ID_BITS, Image, Tile, TileRef, Tileset};
use crate::import::{Error, Result, limits};

/// Indices of the two tilesets that no layer names.
const BLANK: usize = 0;
const ENTITY_PICTURES: usize = 1;

struct Reader<'p> {
    map: Map,
    /// Each tileset's index in the map, by its uid.
    tilesets: FxHashMap<i64, usize>,
    definitions: &'p Definitions,
    budget: CellBudget,
    next_id: u32,
}

pub(super) fn read(instances: Vec<schema::Layer>, definitions: &Definitions, path: &str) -> Result<Map> {
    if instances.len() > limits::LAYERS {
        return Err(Error::problem(format_args!("more than the limit of {} layers", limits::LAYERS)));
    }
    let grid = instances.iter().find(|layer| layer.kind == "IntGrid");
    let grid = grid.or(instances.iter().find(|layer| layer.kind != "Entities")).or(instances.first());
    let tile_size = DVec2::splat(grid.map_or(16.0, |layer| layer.grid_size));
    let mut tilesets =
        vec![Tileset::blank(tile_size), Tileset { keeps_aspect: true, ..Tileset::blank(tile_size) }];
    let uids = definitions.tilesets.iter().map(|definition| definition.uid).zip(tilesets.len()..).collect();
    tilesets.extend(definitions.tilesets.iter().map(|definition| tileset(definition, path)));
    let map = Map { tile_size, tilesets, ..Map::default() };
    let mut reader = Reader { map, tilesets: uids, definitions, budget: CellBudget::default(), next_id: 1 };
    // The file lists layers from the front.
    for instance in instances.into_iter().rev() {
        let name = instance.identifier.clone();
        reader.add_layer(instance).map_err(|error| error.in_layer(&name))?;
    }
    Ok(reader.map)
}

impl Reader<'_> {
    fn add_layer(&mut self, mut instance: schema::Layer) -> Result<()> {
        if instance.grid_size < 1.0 {
            return Err(Error::problem("it needs a __gridSize of 1 or more"));
        }
        let unknown = LayerDefinition::default();
        let definition = self.definitions.layers.iter().find(|layer| layer.uid == instance.layer_def_uid);
        let definition = definition.unwrap_or(&unknown);
        let offset = DVec2::new(instance.offset_x, instance.offset_y);
        let opacity = if instance.visible == Some(false) { 0.0 } else { instance.opacity.unwrap_or(1.0) };
        let size = DVec2::splat(instance.grid_size);
        let empty = |name: String, kind| Layer {
            parallax: definition.parallax_factor_x != 0.0 || definition.parallax_factor_y != 0.0,
            cells: Cells { size, ..Cells::default() },
            ..Layer::new(vec![Labels { name, ..Labels::default() }], kind, offset, opacity)
        };
        let name = instance.identifier.clone();
        let mut layer = match instance.kind.as_str() {
            "IntGrid" => {
                let mut values = empty(name.clone(), LayerKind::Values);
                values.cells.chunks.extend(self.values(&mut instance, definition)?);
                self.map.layers.push(values);
                empty(format!("{name} (tiles)"), LayerKind::AutoTiles)
            }
            "AutoLayer" => empty(name, LayerKind::AutoTiles),
            "Entities" => empty(name, LayerKind::Objects),
            _ => empty(name, LayerKind::Tiles),
        };
        let tiles = || instance.auto_layer_tiles.iter().chain(&instance.grid_tiles);
        let tileset = instance.tileset_uid.and_then(|uid| self.tilesets.get(&uid)).copied().unwrap_or(BLANK);
        let first = self.claim_ids(tileset, tiles().map(|tile| tile.t).max().unwrap_or(0))?;
        let flips = |bits: u32| (bits & 1) * FLIP_BITS[0] + (bits >> 1 & 1) * FLIP_BITS[1];
        layer.cells.loose = tiles().map(|tile| (tile.px, (first + tile.t) | flips(tile.f))).collect();
        layer.objects =
            instance.entity_instances.into_iter().map(|entity| self.entity(entity, size)).collect();
        self.map.layers.push(layer);
        Ok(())
    }

    /// Sets aside cell values for the tiles of `tileset` up to `last`, and returns that of its tile 0.
    fn claim_ids(&mut self, tileset: usize, last: u32) -> Result<u32> {
        let first = self.next_id;
        self.next_id = first.saturating_add(last).saturating_add(1);
        if self.next_id > ID_BITS {
            return Err(Error::problem(format_args!("{last} is too large for a tile or a value")));
        }
        self.map.first_ids.push((first, tileset));
        Ok(first)
    }

    fn values(
        &mut self,
        instance: &mut schema::Layer,
        definition: &LayerDefinition,
    ) -> Result<Option<Chunk>> {
        let schema::Layer { columns, rows, .. } = *instance;
        self.budget.next_layer();
        let count = self.budget.take(columns, rows)?;
        let mut values = std::mem::take(&mut instance.int_grid_csv);
        if let Some(sparse) = instance.int_grid.as_ref().filter(|_| values.is_empty()) {
            values.resize(count, 0);
            for cell in sparse.iter().filter(|cell| cell.coord_id < count) {
                values[cell.coord_id] = cell.v.saturating_add(1);
            }
        }
        if values.len() != count {
            let found = values.len();
            return Err(Error::problem(format_args!(
                "it should have {columns} × {rows} cells, but holds {found}"
            )));
        }
        let mut tileset = Tileset::blank(DVec2::splat(instance.grid_size));
        for (value, order) in definition.int_grid_values.iter().zip(1..) {
            let group = definition.int_grid_values_groups.iter().find(|group| group.uid == value.group_uid);
            let number = value.value.unwrap_or(order);
            let labels = Labels {
                name: value.identifier.clone().unwrap_or_else(|| number.to_string()),
                tags: group.and_then(|group| group.identifier.clone()).into_iter().collect(),
                ..Labels::default()
            };
            tileset.tiles.insert(number, Tile { labels, ..Tile::default() });
        }
        self.map.tilesets.push(tileset);
        let first = self.claim_ids(self.map.tilesets.len() - 1, values.iter().copied().max().unwrap_or(0))?;
        values.iter_mut().filter(|value| **value != 0).for_each(|value| *value += first);
        Ok((count > 0).then_some(Chunk { start: DVec2::ZERO, columns: columns as usize, values }))
    }

    fn entity(&mut self, entity: Entity, cell: DVec2) -> Object {
        let size = DVec2::new(entity.width.unwrap_or(cell.x), entity.height.unwrap_or(cell.y));
        let tile = entity.tile.filter(|rect| rect.w > 0.0 && rect.h > 0.0).and_then(|rect| {
            let image = self.map.tilesets[*self.tilesets.get(&rect.tileset_uid?)?].image.clone();
            let pictures = &mut self.map.tilesets[ENTITY_PICTURES].tiles;
            let id = pictures.len() as u32;
            pictures.insert(
                id,
                Tile { image, area: Some(Rect::new(rect.x, rect.y, rect.w, rect.h)), ..Tile::default() },
            );
            Some(TileRef { tileset: ENTITY_PICTURES, id, flips: [false; 3] })
        });
        let properties = entity.field_instances.into_iter().filter_map(|field| {
            let value = match field.value {
                Value::String(text) => text,
                plain @ (Value::Bool(_) | Value::Number(_)) => plain.to_string(),
                _ => return None,
            };
            Some(Property { name: field.identifier, value, is_enum: field.kind.contains("Enum") })
        });
        Object {
            labels: Labels {
                class: entity.identifier,
                tags: entity.tags,
                properties: properties.collect(),
                ..Labels::default()
            },
            place: DAffine2::from_translation(entity.px - entity.pivot * size),
            size,
            tile,
            depth: Some(0.0),
            ..Object::default()
        }
    }
}

fn tileset(definition: &TilesetDefinition, path: &str) -> Tileset {
    let &TilesetDefinition { spacing, padding, px_wid, .. } = definition;
    let grid = definition.tile_grid_size.max(1.0);
    let mut tileset = Tileset {
        name: definition.identifier.clone(),
        tile_size: DVec2::splat(grid),
        image: definition.rel_path.as_ref().map(|image| Image { path: resolve(path, image), clear: None }),
        // Unlike Tiled, LDtk counts a column that the image cuts short.
        columns: ((px_wid - 2.0 * padding) / (grid + spacing)).ceil() as u32,
        margin: padding,
        spacing,
        hangs_from_top: true,
        ..Tileset::default()
    };
    let tagged =
        definition.enum_tags.iter().flat_map(|tag| tag.tile_ids.iter().map(|&id| (id, &tag.enum_value_id)));
    for (id, tag) in tagged.chain(definition.custom_data.iter().map(|custom| (custom.tile_id, &custom.data)))
    {
        tileset.tiles.entry(id).or_default().labels.tags.push(tag.chars().take(80).collect());
    }
    tileset
}
