//! The options that `import`, `check` and `solve` share.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use hangtime_core::{DVec2, Preset, limits};
use hangtime_formats::import::Choice;
use hangtime_project::Project;

use crate::files::Inputs;
use hangtime_formats::{PlacedGoal, Source, json};

/// How to turn a file into a scene.
#[derive(clap::Args)]
#[command(next_help_heading = "The level and its tuning")]
pub struct Options {
    /// One level of a project, an LDtk file or a Tiled world; NAME+ is that room with all that join it [default: the first for import, and otherwise all]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Make a layer, class, name, tag, property, value or #TILE solid, one_way, hazard, ladder, spring, spawn, goal,
    /// pickup, door, checkpoint, teleport or none; or give it a rule in JSON
    #[arg(long = "role", value_name = "NAME=KIND")]
    pub roles: Vec<Choice>,
    /// Where the player's feet start, in the editor's pixels
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub spawn: Option<DVec2>,
    /// Where the goal is, or "right" for the level's right edge
    #[arg(long, value_name = "X,Y", value_parser = goal, allow_hyphen_values = true)]
    pub goal: Option<PlacedGoal>,
    /// Take each tile whole, in spite of its collision shapes
    #[arg(long)]
    pub whole_tiles: bool,
    /// The tuning to start from [default: a scene's own; for a level default, or plain with --tuning]
    #[arg(long, value_name = "NAME", value_parser = preset, conflicts_with = "keep")]
    pub preset: Option<Preset>,
    /// Parameters to lay over that: a JSON object such as `export --engine json` prints, or a scene
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// Do not scale the body and the tuning to the level's tiles
    #[arg(long)]
    pub no_scale: bool,
    /// Keep the tuning of this scene and, if it was imported from the same file, its choices and springs
    #[arg(long, value_name = "SCENE")]
    pub keep: Option<PathBuf>,
}

impl Options {
    /// The name of an option that was given, and that means nothing to a scene file.
    pub fn only_for_levels(&self) -> Option<&'static str> {
        let options = [
            ("--level", self.level.is_some()),
            ("--role", !self.roles.is_empty()),
            ("--whole-tiles", self.whole_tiles),
            ("--no-scale", self.no_scale && self.preset.is_none()),
        ];
        options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    /// These choices on top of those of `project`.
    pub fn over_project(&self, mut project: Project, inputs: &Inputs) -> Result<Project> {
        let own = [
            ("--spawn", self.spawn.is_some()),
            ("--goal", self.goal.is_some()),
            ("--keep", self.keep.is_some()),
        ];
        if let Some((option, _)) = own.iter().find(|(_, is_given)| *is_given) {
            bail!("{option} is not for a project, whose \"overrides\" hold each level's own choices");
        }
        if let Some(path) = &self.tuning {
            project.tuning.0.extend(inputs.tuning(path)?.0);
        }
        project.preset = self.preset.or(project.preset);
        project.roles.0.extend_from_slice(&self.roles);
        project.whole_tiles |= self.whole_tiles;
        project.scale &= !self.no_scale;
        Ok(project)
    }

    /// These choices on top of the `earlier` ones for the same file.
    pub fn over(&self, earlier: Option<&Source>) -> Source {
        let mut source = earlier.cloned().unwrap_or_default();
        if self.level.is_some() && self.level != source.level {
            (source.level, source.spawn, source.goal) = (self.level.clone(), None, None);
        }
        let is_replaced = |old: Choice| self.roles.iter().any(|new| new.name == old.name);
        source.roles.retain(|role| !role.parse().is_ok_and(is_replaced));
        source.roles.extend(self.roles.iter().map(Choice::to_string));
        Source {
            spawn: self.spawn.or(source.spawn),
            goal: self.goal.or(source.goal),
            whole_tiles: self.whole_tiles || source.whole_tiles,
            ..source
        }
    }
}

fn point(text: &str) -> Result<DVec2> {
    let (x, y) = text.split_once(',').context("write it as X,Y")?;
    let point = DVec2::new(x.trim().parse()?, y.trim().parse()?);
    ensure!(
        point.abs().cmple(DVec2::splat(limits::COORDINATE)).all(),
        "it must be within {} of the origin",
        limits::COORDINATE
    );
    Ok(point)
}

fn goal(text: &str) -> Result<PlacedGoal> {
    if text == "right" { Ok(PlacedGoal::RightEdge) } else { point(text).map(PlacedGoal::At) }
}

fn preset(name: &str) -> Result<Preset> {
    json::read(&json::write(name, 0)).map_err(|error| anyhow!("preset{error}"))
}
