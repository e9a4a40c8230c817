//! Reads JSON into a [`Node`] tree that borrows from the text.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::node::{Node, Value, check_growth};
use crate::import::{Error, Result};

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let mut holder = Node::default();
    Field { parent: &mut holder, key: "".into(), elements: &mut 0, depth: 0 }.deserialize(&mut reader)?;
    reader.end()?;
    match holder.fields.pop() {
        Some((_, Value::Node(root))) => Ok(root),
        _ => Err(Error::problem("not a Tiled file")),
    }
}

/// Adds the next value to `parent`, or each item if it is a list.
struct Field<'p, 'a> {
    parent: &'p mut Node<'a>,
    key: Cow<'a, str>,
    elements: &'p mut usize,
    depth: usize,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Field<'_, 'a> {
    fn add<E>(self, value: Value<'a>) -> Result<(), E> {
        self.parent.fields.push((self.key, value));
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Field<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, reader: D) -> Result<(), D::Error> {
        if self.key != "data" {
            return reader.deserialize_any(self);
        }
        // A list of cells stays text until its layer's size is known, and is then read as CSV.
        let raw = <&RawValue>::deserialize(reader)?.get();
        let text = serde_json::from_str(raw).map_or(raw.trim_matches(['[', ']']).into(), |Text(text)| text);
        self.add(Value::Text(text))
    }
}

impl<'a> Visitor<'a> for Field<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.add(Value::Text(if value { "true" } else { "false" }.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.add(Value::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.add(Value::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.add(Value::Number(value))
    }

    fn visit_borrowed_str<E>(self, value: &'a str) -> Result<(), E> {
        self.add(Value::Text(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        self.add(Value::Text(value.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { parent, key, elements, depth } = self;
        while items.next_element_seed(Field { parent, key: key.clone(), elements, depth })?.is_some() {
            *elements += 1;
            check_growth(*elements, depth).map_err(de::Error::custom)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        let (mut node, depth) = (Node::default(), self.depth + 1);
        check_growth(*self.elements, depth).map_err(de::Error::custom)?;
        while let Some(Text(key)) = entries.next_key()? {
            entries.next_value_seed(Field { parent: &mut node, key, elements: self.elements, depth })?;
        }
        self.add(Value::Node(node))
    }
}
