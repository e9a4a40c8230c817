//! Names, classes and custom properties, as each version of Tiled writes them.

use super::node::{Node, Value};
use crate::import::map::{Labels, Property};

/// The labels of `node`. Before Tiled 1.9, and again since 1.10, a tile's or an object's class is its `type`.
pub(super) fn read(node: &Node, class_keys: &[&str]) -> Labels {
    let class = class_keys.iter().find_map(|key| node.text(key).filter(|class| !class.is_empty()));
    let mut labels = Labels {
        name: node.text("name").unwrap_or_default().to_owned(),
        class: class.unwrap_or_default().to_owned(),
        ..Labels::default()
    };
    add_properties(node, &mut labels.properties);
    labels
}

fn add_properties(node: &Node, properties: &mut Vec<Property>) {
    for holder in node.children("properties") {
        if holder.has("name") && holder.has("value") {
            add_property(holder, properties);
        } else if holder.child("property").is_some() {
            holder.children("property").for_each(|property| add_property(property, properties));
        } else {
            add_members(holder, properties);
        }
    }
}

fn add_property(node: &Node, properties: &mut Vec<Property>) {
    let name = node.text("name").unwrap_or_default().to_owned();
    match node.text("type") {
        // These point at something else, and say nothing of their owner.
        Some("object" | "color") => {}
        // A property of a custom class is a flag, and its members are properties too.
        Some("class") => {
            properties.push(Property { name, value: "true".into(), is_enum: false });
            add_properties(node, properties);
            node.child("value").into_iter().for_each(|members| add_members(members, properties));
        }
        _ => {
            let value = node.get("value").or(node.get("data")).and_then(Value::text).unwrap_or_default();
            properties.push(Property { name, value: value.into_owned(), is_enum: node.has("propertytype") });
        }
    }
}

/// Adds a JSON object of names and values: a class's members, or all properties before Tiled 1.2.
pub(super) fn add_members(node: &Node, properties: &mut Vec<Property>) {
    for (name, value) in &node.fields {
        let text = value.text().map_or("true".into(), |text| text.into_owned());
        properties.push(Property { name: name.to_string(), value: text, is_enum: false });
        value.node().into_iter().for_each(|members| add_members(members, properties));
    }
}
