//! Reads one level of an LDtk project.

mod layers;
mod schema;

use glam::DVec2;

use super::files::{self, Files, fold};
use super::{Error, Map, Result};
use schema::{Definitions, Level, Project};

pub(super) fn read(files: &dyn Files, path: &str, text: &str, wanted: Option<&str>) -> Result<Map> {
    read_level(files, path, text, |levels| {
        let Some(wanted) = wanted else { return Ok(0) };
        let (exact, wanted_folded) = (levels.iter().position(|(name, _)| name == wanted), fold(wanted));
        let fits = |(name, level): &(String, &Level)| {
            [name, &level.identifier].iter().any(|n| fold(n) == wanted_folded)
        };
        let found: Vec<usize> = (0..levels.len()).filter(|&index| fits(&levels[index])).collect();
        match (exact, &found[..]) {
            (Some(index), _) | (_, &[index]) => Ok(index),
            _ => {
                let names: Vec<&str> = levels.iter().map(|(name, _)| &**name).collect();
                let problem =
                    if found.is_empty() { "there is no level" } else { "several levels are called" };
                Err(Error::problem(format_args!("{problem} \"{wanted}\"; pick one of {}", names.join(", "))))
            }
        }
    })
}

/// Reads a level's own file. The names of its values are in the project, which LDtk keeps beside its folder.
pub(super) fn read_through_project(files: &dyn Files, path: &str, text: &str) -> Result<Map> {
    let own: Level = serde_json::from_str(text)?;
    let Some((folder, _)) = path.rsplit_once('/').filter(|(folder, _)| !folder.ends_with("..")) else {
        return Err(Error::problem("this is one level of an LDtk project; open the project's .ldtk file"));
    };
    let project = format!("{folder}.ldtk");
    files::with_text(files, &project, |text| {
        read_level(files, &project, text, |levels| {
            let index = levels.iter().position(|(_, level)| level.uid == own.uid);
            index.ok_or_else(|| Error::problem(format_args!("it has no level \"{}\"", own.identifier)))
        })
    })
}

fn read_level(
    files: &dyn Files,
    path: &str,
    text: &str,
    pick: impl FnOnce(&[(String, &Level)]) -> Result<usize>,
) -> Result<Map> {
    let project: Project = serde_json::from_str(text)?;
    let levels = named_levels(&project);
    if levels.is_empty() {
        return Err(Error::problem("the project has no levels"));
    }
    let (name, level) = &levels[pick(&levels)?];
    let mut map = match &level.external_rel_path {
        Some(external) if level.layer_instances.is_none() => {
            let parse = |text: &str| convert(&serde_json::from_str(text)?, &project.defs, path);
            files::with_text(files, &files::resolve(path, external), parse)?
        }
        _ => convert(level, &project.defs, path)?,
    };
    map.file = files::file_name(path).to_owned();
    map.level = Some(name.clone());
    map.levels = levels.iter().map(|(name, _)| name.clone()).collect();
    let others: Vec<&str> = map.levels.iter().filter(|other| *other != name).map(String::as_str).collect();
    if !others.is_empty() {
        map.ignored.push(format!("The project's other levels: {}", others.join(", ")));
    }
    Ok(map)
}

/// Where there are several worlds, a level's name starts with its world's.
fn named_levels<'p, 'a>(project: &'p Project<'a>) -> Vec<(String, &'p Level<'a>)> {
    let in_worlds = project.worlds.iter().flat_map(|world| {
        let prefix = if project.worlds.len() > 1 { format!("{}/", world.identifier) } else { String::new() };
        world.levels.iter().map(move |level| (format!("{prefix}{}", level.identifier), level))
    });
    project.levels.iter().map(|level| (level.identifier.clone(), level)).chain(in_worlds).collect()
}

fn convert(level: &Level, definitions: &Definitions, project_path: &str) -> Result<Map> {
    let instances = level.layer_instances.map_or(Ok(Vec::new()), |raw| serde_json::from_str(raw.get()))?;
    let size = DVec2::new(level.px_wid, level.px_hei);
    let map = layers::read(instances, definitions, project_path)?;
    Ok(Map { size: (size.min_element() > 0.0).then_some(size), ..map })
}
