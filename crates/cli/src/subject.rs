//! What `check` and `solve` share: the scene that they search, and how they show progress.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use hangtime_analysis::solve::require_goal;
use hangtime_core::{Scene, Stage, TuningPatch};
use hangtime_formats::import::{Disk, is_level};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{files, import};

#[derive(clap::Args)]
#[group(id = "search")]
pub struct Options {
    /// A JSON object of parameters to use instead of each scene's own, as `export --engine json` prints
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// The steps that one search may take before it is undecided
    #[arg(long, value_name = "STEPS")]
    pub budget: Option<u64>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    import: import::Options,
}

impl Options {
    pub fn tuning(&self) -> Result<TuningPatch> {
        let Some(path) = &self.tuning else { return Ok(TuningPatch::default()) };
        let text = files::read_text(path)?;
        let checked = |patch: TuningPatch| patch.apply(Default::default()).map(|_| patch);
        TuningPatch::from_json(&text).and_then(checked).with_context(|| path.display().to_string())
    }

    /// The scene or level at `path` with `tuning` in it, unless it has no goal.
    pub fn load(&self, path: &Path, tuning: &TuningPatch) -> Result<(Scene, Stage)> {
        let is_level = path.to_str().is_some_and(|path| is_level(&Disk, path));
        let mut scene = if is_level { import::load(path, &self.import)? } else { files::read_scene(path)? };
        scene.tuning = tuning.apply(scene.tuning)?;
        let stage = Stage::new(&scene).with_context(|| path.display().to_string())?;
        let goal = require_goal(&stage).map_err(|error| match is_level {
            true => anyhow::anyhow!(
                "the level has no goal; give one with --goal X,Y, --goal right or --role NAME=goal"
            ),
            false => error.into(),
        });
        goal.with_context(|| path.display().to_string())?;
        Ok((scene, stage))
    }
}

/// A bar on standard error, which shows only in a terminal.
pub fn progress(count: usize, what: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {bar:24} {pos}/{len} {prefix} {elapsed} {wide_msg}");
    let bar =
        ProgressBar::new(count as u64).with_style(style.expect("the template is valid")).with_prefix(what);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// `line` without the characters that could move the cursor.
pub fn plain(line: &str) -> String {
    line.replace(char::is_control, " ")
}
