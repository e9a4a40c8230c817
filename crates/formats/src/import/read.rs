//! Opens an editor's file, and tells the formats apart by what is in it.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::files::{self, Files};
use super::ldtk::{self, Project};
use super::{Error, Map, Result, tiled};

/// An editor's file whose levels are known, but not yet read. A project is parsed once for all of them.
pub struct LevelFile<'a> {
    path: &'a str,
    contents: Contents<'a>,
}

enum Contents<'a> {
    Tiled(&'a str),
    /// With `only`, the file that was asked for is that level's own.
    Ldtk {
        project: Project<'a>,
        only: Option<usize>,
    },
}

/// One level of a [`LevelFile`].
#[derive(Clone, Copy)]
pub struct UnreadLevel<'a> {
    file: &'a LevelFile<'a>,
    index: usize,
}

enum Format {
    Tiled,
    LdtkProject,
    LdtkLevel,
}

impl LevelFile<'_> {
    /// Calls `work` with the Tiled map, LDtk project or LDtk level at `path`.
    pub fn open<T>(files: &dyn Files, path: &str, work: impl FnOnce(&LevelFile) -> T) -> Result<T> {
        let path = &files::resolve("", path);
        files::with_text(files, path, |text| match format(text)? {
            Format::Tiled => Ok(work(&LevelFile { path, contents: Contents::Tiled(text) })),
            Format::LdtkProject => Ok(work(&LevelFile {
                path,
                contents: Contents::Ldtk { project: Project::parse(text)?, only: None },
            })),
            Format::LdtkLevel => {
                let (path, own) = (&ldtk::project_path(path)?, ldtk::parse(text)?);
                files::with_text(files, path, |text| {
                    let project = Project::parse(text)?;
                    let only = Some(project.index_of(&own)?);
                    Ok(work(&LevelFile { path, contents: Contents::Ldtk { project, only } }))
                })
            }
        })
    }

    /// Its levels, of which there is at least one.
    pub fn levels(&self) -> Vec<UnreadLevel<'_>> {
        let indices = match &self.contents {
            Contents::Tiled(_) => 0..1,
            Contents::Ldtk { only: Some(index), .. } => *index..index + 1,
            Contents::Ldtk { project, only: None } => 0..project.names.len(),
        };
        indices.map(|index| UnreadLevel { file: self, index }).collect()
    }

    /// Reads the level called `name`, or else the first. Any others are listed among what is ignored.
    pub fn read_one(&self, files: &dyn Files, name: Option<&str>) -> Result<Map> {
        let level = match (name, &self.contents) {
            (None, _) => self.levels()[0],
            (Some(name), Contents::Ldtk { project, .. }) => UnreadLevel {
                file: self,
                index: project.find(name).map_err(|error| error.in_file(self.path))?,
            },
            (Some(name), Contents::Tiled(_)) => {
                let problem = format_args!("a Tiled map is one level, so there is no \"{name}\" to pick");
                return Err(Error::invalid(self.path, problem));
            }
        };
        let mut map = level.read(files)?;
        if let Contents::Ldtk { project, .. } = &self.contents {
            map.levels.clone_from(&project.names);
            let mut others = project.names.clone();
            others.remove(level.index);
            if !others.is_empty() {
                map.ignored.push(format!("The project's other levels: {}", others.join(", ")));
            }
        }
        Ok(map)
    }
}

impl UnreadLevel<'_> {
    /// Its name in its project. A Tiled map has none.
    pub fn name(&self) -> Option<&str> {
        match &self.file.contents {
            Contents::Tiled(_) => None,
            Contents::Ldtk { project, .. } => Some(&project.names[self.index]),
        }
    }

    /// Reads it, and the files that it refers to.
    pub fn read(&self, files: &dyn Files) -> Result<Map> {
        let LevelFile { path, contents } = self.file;
        let map = match contents {
            Contents::Tiled(text) => tiled::read(files, path, text),
            Contents::Ldtk { project, .. } => project.read(files, path, self.index),
        };
        let map = map.map_err(|error| error.in_file(path))?;
        Ok(Map { file: files::file_name(path).to_owned(), level: self.name().map(str::to_owned), ..map })
    }
}

impl Map {
    /// Reads the Tiled map or LDtk project at `path`, and the files that it refers to.
    /// `level` picks one of a project's levels; without it, the first is read.
    pub fn read(files: &dyn Files, path: &str, level: Option<&str>) -> Result<Self> {
        LevelFile::open(files, path, |file| file.read_one(files, level))?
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
            #[derive(Deserialize)]
            #[serde(rename_all = "camelCase")]
            struct Keys {
                defs: Option<IgnoredAny>,
                layer_instances: Option<IgnoredAny>,
            }
            Ok(match ldtk::parse(text)? {
                Keys { defs: Some(_), .. } => Format::LdtkProject,
                Keys { layer_instances: Some(_), .. } => Format::LdtkLevel,
                _ => Format::Tiled,
            })
        }
        // JSON that starts with a comment is refused for that.
        Some(b'/') => ldtk::parse::<IgnoredAny>(text).map(|_| Format::Tiled),
        Some(_) => Err(Error::problem("not a Tiled map or an LDtk project")),
    }
}
