//! `hangtime fit`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use hangtime_formats::json;
use hangtime_loops::{Log, fit};

use crate::files::Inputs;
use crate::output::{print, tell};

#[derive(clap::Args)]
pub struct Args {
    /// A CSV file with the columns time, x, y, left, right and jump, or - for standard input
    log: PathBuf,
    /// Pixels in one unit of x and y, for a log in metres or tiles
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0)]
    pixels_per_unit: f64,
    /// Also draw the log beside the fit, in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let inputs = Inputs::default();
    let found =
        inputs.text(&args.log).and_then(|text| Ok(fit(&Log::from_csv(&text)?, args.pixels_per_unit)?));
    let found = found.with_context(|| args.log.display().to_string())?;
    if let Some(path) = &args.plot {
        inputs.protect_from(path)?;
        fs::write(path, &found.plot).with_context(|| path.display().to_string())?;
    }
    found.notes.iter().for_each(tell);
    print(&(json::write(&found.tuning, 1) + "\n"))
}
