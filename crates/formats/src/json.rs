//! JSON as Hangtime writes it: a line for each block, and numbers without `.0`.

use std::io;

use hangtime_core::Scene;
pub use hangtime_core::json::read;
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

/// The text of a scene file, laid out for people to read and to compare.
pub fn scene_file(scene: &Scene) -> String {
    write(scene, 3) + "\n"
}

/// Writes `value` with a line for each item down to `depth` levels. With 0 it is one line.
pub fn write<T: Serialize + ?Sized>(value: &T, depth: usize) -> String {
    let mut bytes = Vec::new();
    write_to(&mut bytes, value, depth).expect("the keys are strings, and a Vec takes every write");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// As [`write()`], but to `writer`.
pub fn write_to<T: Serialize + ?Sized>(writer: impl io::Write, value: &T, depth: usize) -> io::Result<()> {
    let layout = Layout { broken_levels: depth, open: Vec::new() };
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(writer, layout))?)
}

struct Layout {
    broken_levels: usize,
    open: Vec<Container>,
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    Object,
    /// A list of numbers or names, or an empty one.
    ShortList,
    ListOfObjects,
}

impl Layout {
    /// Whether the innermost container has a line for each item. Items of a list never do.
    fn is_broken(&self) -> bool {
        let Some((&inner, outer)) = self.open.split_last() else { return false };
        self.open.len() <= self.broken_levels
            && inner != Container::ShortList
            && outer.iter().all(|&container| container == Container::Object)
    }

    fn new_line<W: io::Write + ?Sized>(&self, writer: &mut W, indent: usize) -> io::Result<()> {
        if self.is_broken() { write!(writer, "\n{:1$}", "", 2 * indent) } else { Ok(()) }
    }

    fn close<W: io::Write + ?Sized>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.new_line(writer, self.open.len() - 1)?;
        self.open.pop();
        writer.write_all(bracket)
    }
}

impl Formatter for Layout {
    fn write_f64<W: io::Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        if value.fract() == 0.0 && value.abs() < 1e15 {
            CompactFormatter.write_i64(writer, value as i64)
        } else {
            CompactFormatter.write_f64(writer, value)
        }
    }

    fn begin_array<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open.push(Container::ShortList);
        writer.write_all(b"[")
    }

    fn end_array<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close(writer, b"]")
    }

    fn begin_object<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        if let Some(list @ (Container::ShortList | Container::ListOfObjects)) = self.open.last_mut() {
            *list = Container::ListOfObjects;
            self.new_line(writer, self.open.len())?;
        }
        self.open.push(Container::Object);
        writer.write_all(b"{")
    }

    fn begin_object_key<W: io::Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        CompactFormatter.begin_object_key(writer, first)?;
        self.new_line(writer, self.open.len())
    }

    fn begin_object_value<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(if self.is_broken() { b": " } else { b":" })
    }

    fn end_object<W: io::Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close(writer, b"}")
    }
}
