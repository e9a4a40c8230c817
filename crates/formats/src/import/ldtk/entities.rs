//! LDtk's entities, as objects of the shared model.

use glam::{DAffine2, DVec2};
use serde_json::value::RawValue;

use super::schema::{Entity, EntityDefinition};
use super::values::{List, parse};
use crate::import::Result;
use crate::import::budget::{Budget, Counted};
use crate::import::map::{Labels, Object, Property};

/// What an entity takes from its definition, if it does not say so itself.
#[derive(Default)]
pub(super) struct Defaults {
    width: Option<f64>,
    height: Option<f64>,
    pivot: DVec2,
    tags: Vec<String>,
}

impl Defaults {
    pub fn of(definition: &EntityDefinition, budget: &Budget) -> Result<Self> {
        Ok(Self {
            width: definition.width,
            height: definition.height,
            pivot: DVec2::new(definition.pivot_x, definition.pivot_y),
            tags: definition.tags.read(budget, Counted::Values)?,
        })
    }
}

/// `entity` without its picture. One with no size at all fills a `cell`.
pub(super) fn object(entity: Entity, defaults: &Defaults, cell: DVec2, budget: &Budget) -> Result<Object> {
    let tags = if entity.tags.is_absent() {
        defaults.tags.clone()
    } else {
        entity.tags.read(budget, Counted::Values)?
    };
    let mut labels = Labels { class: entity.identifier, tags, ..Labels::default() };
    for field in entity.field_instances.read(budget, Counted::Values)? {
        if let Some(value) = field.value.map_or(Ok(None), |value| field_text(value, budget))? {
            let is_enum = field.kind.contains("Enum") && !field.kind.starts_with("Array");
            labels.properties.push(Property { name: field.identifier, value, is_enum });
        }
    }
    budget.take(Counted::Inherited, labels.weight())?;
    let size = DVec2::new(
        entity.width.or(defaults.width).unwrap_or(cell.x),
        entity.height.or(defaults.height).unwrap_or(cell.y),
    );
    let place = DAffine2::from_translation(entity.px - entity.pivot.unwrap_or(defaults.pivot) * size);
    Ok(Object { labels, place, size, depth: Some(0.0), ..Object::default() })
}

fn field_text(value: &RawValue, budget: &Budget) -> Result<Option<String>> {
    if !value.get().starts_with('[') {
        return plain_text(value);
    }
    let mut items = Vec::new();
    for item in parse::<List<&RawValue>>(value.get())?.read(budget, Counted::Values)? {
        items.extend(plain_text(item)?);
    }
    Ok((!items.is_empty()).then(|| items.join(",")))
}

/// Points, tiles and references say nothing of their owner, and have no text.
fn plain_text(value: &RawValue) -> Result<Option<String>> {
    let text = value.get();
    Ok(match text.as_bytes().first() {
        Some(b'"') => Some(parse(text)?),
        Some(b't' | b'f') => Some(text.to_owned()),
        _ => text.parse::<f64>().ok().map(|number| number.to_string()),
    })
}
