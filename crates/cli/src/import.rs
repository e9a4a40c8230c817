//! `hangtime import`, and level files for the commands that take a scene.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use hangtime_core::{DVec2, PlacedGoal, Preset, Scene, Source, json};
use hangtime_formats::import::{Choice, Disk, Import, Importer, Map, Report, Role, Row, scale_to_tiles};

#[derive(clap::Args)]
pub struct Args {
    /// A Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
    file: PathBuf,
    #[command(flatten)]
    options: Options,
}

/// How to turn an editor's file into a scene.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Tiled and LDtk levels")]
pub struct Options {
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Make a layer, class, name, tag, property or value solid, one_way, hazard, ladder, spring, spawn, goal or none
    #[arg(long = "role", value_name = "NAME=KIND")]
    roles: Vec<Choice>,
    /// Where the player's feet start, in the editor's pixels
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    spawn: Option<DVec2>,
    /// Where the goal is, or "right" for the level's right edge
    #[arg(long, value_name = "X,Y", value_parser = goal, allow_hyphen_values = true)]
    goal: Option<PlacedGoal>,
    /// Take each tile whole, in spite of its collision shapes
    #[arg(long)]
    whole_tiles: bool,
    /// The tuning to start from [default: default]
    #[arg(long, value_name = "NAME", value_parser = preset, conflicts_with = "keep")]
    preset: Option<Preset>,
    /// Do not scale the body and the tuning to the level's tiles
    #[arg(long)]
    no_scale: bool,
    /// Keep the tuning of this scene and, if it was imported from the same file, its choices
    #[arg(long, value_name = "SCENE")]
    keep: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    crate::print(&load(&args.file, &args.options)?.to_json())
}

/// Imports the level at `path`, and tells on standard error what became of each part of it.
pub fn load(path: &Path, options: &Options) -> Result<Scene> {
    let kept = options.keep.as_deref().map(crate::files::read_scene).transpose()?;
    let path = path.to_str().context("the file's name is not valid Unicode")?;
    let choices = options.over(kept.as_ref().and_then(|scene| scene.source.as_ref()), path);
    let importer = Importer::new(Map::read(&Disk, path, choices.level.as_deref())?);

    let tile = importer.map().tile_height();
    let preset = kept.as_ref().map(|scene| scene.preset).or(options.preset).unwrap_or_default();
    let tuning = match &kept {
        Some(scene) => scene.tuning,
        None if options.no_scale => preset.tuning(),
        None => scale_to_tiles(preset.tuning(), preset, tile),
    };
    let mut import = importer.convert(&choices, preset, tuning).inspect_err(|_| {
        print_report(&Report { rows: importer.rows(&choices).unwrap_or_default(), ..Report::default() });
    })?;
    import.keep_spring_powers(kept.as_ref().map_or(&[], |kept| &kept.level.blocks));
    let Import { mut scene, mut report } = import;
    match kept {
        Some(kept) => scene.tick_rate = kept.tick_rate,
        None if tuning != preset.tuning() => {
            report.notes.push(format!("Body and tuning are scaled to {tile} px tiles (see --no-scale)."));
        }
        None => {}
    }
    print_report(&report);
    if let Some(choice) = options.roles.iter().find(|choice| report.unmatched.contains(&choice.name)) {
        bail!("--role {choice}: nothing in the level is called \"{}\"", choice.name);
    }
    ensure!(report.has_floor, "nothing in {path} is solid; say what is with --role NAME=solid");
    Ok(scene)
}

impl Options {
    /// These choices on top of the `earlier` ones, if those were for the same level.
    fn over(&self, earlier: Option<&Source>, path: &str) -> Source {
        let earlier =
            earlier.filter(|source| Path::new(path).file_name().is_some_and(|name| *name == *source.file));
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

fn print_report(report: &Report) {
    let line = |row: &Row| {
        let role = format!("{}{}", row.role.name(), if row.unsure { "?" } else { "" });
        format!("{role:9}{} ({}): {}", row.name, row.amount(), row.reason)
    };
    let (unused, used): (Vec<&Row>, Vec<&Row>) = report.rows.iter().partition(|row| row.role == Role::None);
    let stale = report.unmatched.iter().map(|name| format!("Nothing is called \"{name}\"."));
    let mut notes: Vec<String> = report.notes.iter().cloned().chain(stale).collect();
    if report.rows.iter().any(|row| row.unsure) {
        notes.push("A role with a ? is a guess. Change any role with --role NAME=KIND.".into());
    }
    let ignored = unused.into_iter().map(line).chain(report.ignored.iter().cloned()).collect();
    let mut text = String::new();
    for (title, lines) in
        [("Roles", used.into_iter().map(line).collect()), ("Ignored", ignored), ("Notes", notes)]
    {
        if !Vec::is_empty(&lines) {
            text += &format!("{title}\n");
            // A name could otherwise move the cursor.
            text.extend(lines.iter().map(|line| format!("  {}\n", line.replace(char::is_control, " "))));
        }
    }
    eprint!("{text}");
}

fn point(text: &str) -> Result<DVec2> {
    let (x, y) = text.split_once(',').context("write it as X,Y")?;
    Ok(DVec2::new(x.trim().parse()?, y.trim().parse()?))
}

fn goal(text: &str) -> Result<PlacedGoal> {
    if text == "right" { Ok(PlacedGoal::RightEdge) } else { point(text).map(PlacedGoal::At) }
}

fn preset(name: &str) -> Result<Preset> {
    json::read(&json::write(name, 0)).map_err(|error| anyhow::anyhow!("preset{error}"))
}
