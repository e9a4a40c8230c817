//! Tells the formats apart by what is in a file.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::files::{self, Files};
use super::{Error, Map, Result, ldtk, tiled};

enum Format {
    Tiled,
    LdtkProject,
    LdtkLevel,
}

impl Map {
    /// Reads the Tiled map or LDtk project at `path`, and the files that it refers to.
    /// `level` picks one of a project's levels; without it, the first is read.
    pub fn read(files: &dyn Files, path: &str, level: Option<&str>) -> Result<Self> {
        let path = &files::resolve("", path);
        files::with_text(files, path, |text| match (format(text)?, level) {
            (Format::Tiled, None) => tiled::read(files, path, text),
            (Format::Tiled, Some(level)) => Err(Error::problem(format_args!(
                "a Tiled map is one level, so there is no \"{level}\" to pick"
            ))),
            (Format::LdtkProject, _) => ldtk::read(files, path, text, level),
            (Format::LdtkLevel, _) => ldtk::read_through_project(files, path, text),
        })
    }
}

/// Whether the file at `path` is a Tiled map or an LDtk project, and not a scene, a tileset or something else.
/// The editors' own extensions are taken at their word, so that a damaged level is refused for what it is.
pub fn is_level(files: &dyn Files, path: &str) -> bool {
    let sniff = |text: &str| {
        let has = |marks: &[&str]| marks.iter().all(|mark| text.contains(mark));
        Ok(has(&["<map", "tilewidth"])
            // Tiled sorts its keys, and a map that is cut off has only the early ones.
|| has(&["\"layers\"", "\"infinite\""])
            || has(&["\"layers\"", "\"tilewidth\""])
            || has(&["\"jsonVersion\"", "\"defs\""]))
    };
    match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "tmx" | "tmj" | "ldtk" => true,
        "json" | "xml" => files::with_text(files, path, sniff).unwrap_or(false),
        _ => false,
    }
}

fn format(text: &str) -> Result<Format> {
    match text.trim_start().as_bytes().first() {
        None => Err(Error::problem("the file is empty")),
        Some(b'<') => Ok(Format::Tiled),
        // The search spares a large Tiled map a second parse.
        Some(b'{') if !text.contains("\"layerInstances\"") && !text.contains("\"defs\"") => Ok(Format::Tiled),
        Some(b'{') => {
            let keys: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
            Ok(match (keys.contains_key("defs"), keys.contains_key("layerInstances")) {
                (true, _) => Format::LdtkProject,
                (_, true) => Format::LdtkLevel,
                _ => Format::Tiled,
            })
        }
        Some(_) => Err(Error::problem("not a Tiled map or an LDtk project")),
    }
}
