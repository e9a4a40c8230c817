//! `hangtime loop` and `hangtime tuning`, and the export for a game's own loop.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use hangtime_core::Scene;
use hangtime_formats::json;
use hangtime_loops::{Loop, Shape};

use crate::files::Inputs;
use crate::output::{print, tell};

#[derive(clap::Args)]
pub struct ShapeArgs {
    /// The engine whose usual loop to start from
    #[arg(value_parser = PossibleValuesParser::new(Shape::all().map(|shape| shape.name)))]
    shape: String,
}

#[derive(clap::Args)]
pub struct TuningArgs {
    /// A loop file, or - for standard input
    #[arg(value_name = "LOOP")]
    game: PathBuf,
}

pub fn shape(args: &ShapeArgs) -> Result<ExitCode> {
    let shape = Shape::all().into_iter().find(|shape| shape.name == args.shape).context("no such loop")?;
    tell(format_args!("{}: {}", shape.label, shape.note));
    print(&(json::write(&shape.game, 1) + "\n"))
}

pub fn tuning(args: &TuningArgs) -> Result<ExitCode> {
    let game = read(&args.game)?;
    tell(format_args!("{} times a second:", game.rate));
    game.code().iter().for_each(|line| tell(format_args!("    {line}")));
    game.notes()?.iter().for_each(tell);
    print(&(json::write(&game.tuning(), 1) + "\n"))
}

/// Prints the loop at `like`, or else the scene's own, with numbers that move as the scene does.
pub fn export(scene: &Scene, like: Option<&Path>) -> Result<ExitCode> {
    let game = match like {
        Some(path) => read(path)?,
        None => Loop::of(scene)?.context("the scene has no loop; name a loop file with --like")?,
    };
    let export = game.export(scene)?;
    export.summary().iter().for_each(tell);
    print(&(json::write(&export.game, 1) + "\n"))
}

fn read(path: &Path) -> Result<Loop> {
    let text = Inputs::default().text(path);
    text.and_then(|text| Ok(Loop::from_json(&text)?)).with_context(|| path.display().to_string())
}
