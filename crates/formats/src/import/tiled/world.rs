//! Tiled's `.world` files, which say where each of several maps lies.

use glam::DVec2;
use hangtime_core::Rect;
use regex_lite::Regex;

use super::node::Node;
use crate::import::budget::{Budget, Counted};
use crate::import::files::{Files, file_name, resolve};
use crate::import::{Error, Result};

pub(in crate::import) struct WorldMap {
    /// Its path as the world has it.
    pub name: String,
    pub path: String,
    /// It has no size if the world gives none.
    pub area: Rect,
}

/// The maps of the world at `path`: those that it lists, and those beside it whose names fit a pattern.
pub(in crate::import) fn world(files: &dyn Files, path: &str, text: &str) -> Result<Vec<WorldMap>> {
    let budget = Budget::default();
    let root = super::json::parse(text, &budget)?;
    let mut maps = Vec::new();
    let mut add = |name: &str, area| {
        budget.take(Counted::Levels, 1)?;
        maps.push(WorldMap { name: name.to_owned(), path: resolve(path, name), area });
        Ok(())
    };
    for map in root.children("map") {
        let name = map.text("fileName").ok_or_else(|| Error::problem("a map has no fileName"))?;
        let size = map.pair(["width", "height"], DVec2::ZERO)?;
        add(name, Rect { min: map.pair(["x", "y"], DVec2::ZERO)?, size })?;
    }
    let patterns: Vec<Pattern> = root.children("pattern").map(Pattern::of).collect::<Result<_>>()?;
    if !patterns.is_empty() {
        let mut beside = files.list(&resolve(path, "."), 1).map_err(Error::problem)?;
        beside.sort();
        for name in beside.iter().map(|path| file_name(path)) {
            patterns
                .iter()
                .find_map(|pattern| pattern.area_of(name))
                .map_or(Ok(()), |area| add(name, area))?;
        }
    }
    if maps.is_empty() { Err(Error::problem("the world has no maps")) } else { Ok(maps) }
}

/// Places a map by two numbers in its file's name.
struct Pattern {
    name: Regex,
    multiplier: DVec2,
    offset: DVec2,
    size: DVec2,
}

impl Pattern {
    fn of(node: &Node) -> Result<Self> {
        let name = Regex::new(node.text("regexp").unwrap_or_default())
            .map_err(|error| Error::problem(format_args!("a pattern's regexp cannot be read: {error}")))?;
        let multiplier = node.pair(["multiplierX", "multiplierY"], DVec2::ONE)?;
        let size = node.pair(["mapWidth", "mapHeight"], multiplier.abs())?;
        Ok(Self { name, multiplier, offset: node.pair(["offsetX", "offsetY"], DVec2::ZERO)?, size })
    }

    fn area_of(&self, name: &str) -> Option<Rect> {
        let found = self.name.captures(name)?;
        let number = |group| found.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
        Some(Rect {
            min: DVec2::new(number(1)?, number(2)?) * self.multiplier + self.offset,
            size: self.size,
        })
    }
}
