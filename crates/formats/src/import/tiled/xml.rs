//! Reads XML into a [`Node`] tree that borrows from the text.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::node::{Node, Value, check_depth};
use crate::import::budget::{Budget, Counted};
use crate::import::{Error, Result};

/// The field that holds an element's text, named as JSON names a layer's cells.
const TEXT: &str = "data";

/// The root element and its name.
pub(super) fn parse<'a>(text: &'a str, budget: &Budget) -> Result<(String, Node<'a>)> {
    let mut reader = Reader::from_str(text);
    let mut tree = Tree { open: Vec::new(), fields: Vec::new() };
    loop {
        let position = reader.buffer_position() as usize;
        let at_line = |problem: &dyn Display| {
            let line = text.bytes().take(position).filter(|&byte| byte == b'\n').count() + 1;
            Error::problem(format_args!("line {line}: {problem}"))
        };
        let event = match reader.read_event() {
            Ok(Event::Eof) => return Err(Error::problem("the file is cut off")),
            Err(_) if !text.as_bytes()[position..].contains(&b'>') => {
                return Err(Error::problem("the file is cut off"));
            }
            event => event.map_err(|error| at_line(&format_args!("not valid XML: {error}")))?,
        };
        let closes = matches!(event, Event::Empty(_) | Event::End(_));
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                tree.open(text, &tag, budget).map_err(|error| at_line(&error.into_problem()))?
            }
            Event::Text(content) => tree.add_text(content.into_inner()),
            Event::CData(content) => tree.add_text(content.into_inner()),
            _ => {}
        }
        if closes && let Some((name, root)) = tree.close() {
            return Ok((name.to_owned(), root));
        }
    }
}

struct Tree<'a> {
    /// Each open element's name, and where its fields start. A `<tile>` that is a cell has no fields.
    open: Vec<(&'a str, Option<usize>)>,
    /// The fields of all open elements, so that each node is allocated once, at its final size.
    fields: Vec<(Cow<'a, str>, Value<'a>)>,
}

impl<'a> Tree<'a> {
    fn in_layer_data(&self) -> bool {
        matches!(self.open.last(), Some(("data" | "chunk", _)))
    }

    fn open(&mut self, text: &'a str, tag: &BytesStart, budget: &Budget) -> Result<()> {
        // The tag is a slice of the text. Finding it there again lets its attributes outlive the event.
        let content = &text[tag.as_ptr().addr() - text.as_ptr().addr()..][..tag.len()];
        let name = &content[..tag.name().as_ref().len()];
        let mut attributes = Attributes::new(content, name.len());
        attributes.with_checks(false);
        if name == "tile" && self.in_layer_data() {
            let gid = attributes.find(|found| found.as_ref().map_or(true, |found| found.key.0 == "gid"));
            let gid = gid
                .transpose()
                .map_err(not_xml)?
                .map_or(Ok(0), |gid| gid.value.trim_end_matches(".0").parse());
            self.add_cell(gid.map_err(|_| Error::problem("a tile's gid must be a whole number"))?);
            self.open.push((name, None));
            return Ok(());
        }
        budget.take(Counted::Values, 1)?;
        self.open.push((name, Some(self.fields.len())));
        check_depth(self.open.len())?;
        for attribute in attributes {
            budget.take(Counted::Values, 1)?;
            let attribute = attribute.map_err(not_xml)?;
            let value = match attribute.value.bytes().any(|byte| byte == b'&') {
                true => escape::unescape(&attribute.value).map_err(not_xml)?.into_owned().into(),
                false => attribute.value,
            };
            self.fields.push((attribute.key.0.into(), Value::Text(value)));
        }
        Ok(())
    }

    fn add_cell(&mut self, value: u32) {
        match self.fields.last_mut() {
            Some((_, Value::Cells(cells))) => cells.push(value),
            _ => self.fields.push((TEXT.into(), Value::Cells(vec![value]))),
        }
    }

    fn add_text(&mut self, content: Cow<'a, str>) {
        if content.trim_ascii_start().is_empty() {
            return;
        }
        // A comment or an entity splits an element's text.
        match self.fields.last_mut() {
            Some((key, Value::Text(earlier))) if key == TEXT => earlier.to_mut().push_str(&content),
            _ => self.fields.push((TEXT.into(), Value::Text(content))),
        }
    }

    /// Ends the innermost element, and returns it if it is the root.
    fn close(&mut self) -> Option<(&'a str, Node<'a>)> {
        let (name, start) = self.open.pop()?;
        let node = Node { fields: self.fields.drain(start?..).collect() };
        if self.open.is_empty() {
            return Some((name, node));
        }
        self.fields.push((name.into(), Value::Node(node)));
        None
    }
}

fn not_xml(error: impl Display) -> Error {
    Error::problem(format_args!("not valid XML: {error}"))
}
