//! `hangtime check`.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use hangtime_analysis::reach::{self, Route, Scope, Search, Standing, Verdict};
use hangtime_core::{DVec2, Scene, TuningPatch, json};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use crate::BAD_INPUT;
use crate::subject::{self, plain};

pub const NO_ROUTE: u8 = 1;
pub const UNDECIDED: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if every goal is reached. Otherwise with 2 for any bad input, \
                        1 if any level has no route, or 3 if any is undecided.")]
pub struct Args {
    /// Scene files, Tiled maps or LDtk projects
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Write a scene whose inputs reach the goal
    #[arg(long, value_name = "OUT")]
    route: Option<PathBuf>,
    #[command(flatten)]
    options: subject::Options,
}

#[derive(Serialize)]
struct Entry {
    file: String,
    #[serde(flatten)]
    result: Checked,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Checked {
    Searched(Box<Report>),
    Refused { verdict: &'static str, error: String },
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    verdict: Verdict,
    tick_rate: f64,
    surfaces: usize,
    reached: usize,
    traps: Vec<[DVec2; 2]>,
    /// False if the budget ran out, so that surfaces and traps may be missing.
    complete: bool,
    steps: u64,
    left_out: Vec<String>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if let Some(out) = &args.route {
        ensure!(args.scenes.len() == 1, "--route takes one scene, not {}", args.scenes.len());
        let is_input =
            out.canonicalize().is_ok_and(|out| args.scenes[0].canonicalize().is_ok_and(|scene| scene == out));
        ensure!(!is_input, "--route would overwrite {}; name another file", out.display());
    }
    let (tuning, bar) = (args.options.tuning()?, subject::progress(args.scenes.len(), "levels"));
    let entry = |path: &PathBuf| {
        let file = path.display().to_string();
        let result = check(path, args, &tuning, &bar).map_or_else(
            |error| Checked::Refused { verdict: "error", error: format!("{error:#}") },
            |report| Checked::Searched(report.into()),
        );
        bar.inc(1);
        match &result {
            Checked::Refused { error, .. } => bar.suspend(|| eprintln!("error: {error}")),
            // A log has no bar.
            _ if bar.is_hidden() && args.scenes.len() > 1 => {
                eprintln!("[{}/{}] {}", bar.position(), args.scenes.len(), plain(&file))
            }
            _ => {}
        }
        Entry { file, result }
    };
    let entries: Vec<Entry> = args.scenes.par_iter().with_max_len(1).map(entry).collect();
    bar.finish_and_clear();

    let text = if args.options.json {
        json::write(&entries, 3) + "\n"
    } else {
        entries.iter().map(Entry::to_string).collect()
    };
    let worst = [BAD_INPUT, NO_ROUTE, UNDECIDED]
        .into_iter()
        .find(|&status| entries.iter().any(|entry| entry.status() == status));
    print_with_status(&text, worst.unwrap_or(0))
}

/// Writes a result whose exit status stands even if the reader has stopped early.
pub fn print_with_status(text: &str, status: u8) -> Result<ExitCode> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status.into()),
    }
}

fn check(path: &Path, args: &Args, tuning: &TuningPatch, bar: &ProgressBar) -> Result<Report> {
    let (scene, stage) = bar.suspend(|| args.options.load(path, tuning))?;
    let mut search =
        Search::new(stage, Scope::Level).with_budget(args.options.budget.unwrap_or(reach::BUDGET));
    while search.advance(1_000_000) {
        bar.set_message(format!(
            "{}: {} million steps",
            plain(&path.display().to_string()),
            search.steps() / 1_000_000
        ));
    }
    let (verdict, mut surfaces) = (search.verdict(), search.surfaces());
    if let (Verdict::Reachable { route }, Some(out)) = (&verdict, &args.route) {
        bar.suspend(|| write_route(route, &scene, out))?;
    }
    surfaces.retain(|surface| surface.ends[0] != surface.ends[1]);
    Ok(Report {
        verdict,
        tick_rate: scene.tick_rate,
        surfaces: surfaces.len(),
        reached: surfaces.iter().filter(|surface| surface.standing != Standing::Unreached).count(),
        traps: surfaces
            .iter()
            .filter(|surface| surface.standing == Standing::Trap)
            .map(|trap| trap.ends)
            .collect(),
        complete: !search.ran_out(),
        steps: search.steps(),
        left_out: reach::left_out(&scene),
    })
}

fn write_route(route: &Route, scene: &Scene, out: &Path) -> Result<()> {
    let played = route.scene(scene)?;
    if played.level != scene.level {
        eprintln!("A missile would hit the player on this route, so {} has no launchers.", out.display());
    }
    std::fs::write(out, played.to_json()).with_context(|| out.display().to_string())
}

impl Entry {
    fn status(&self) -> u8 {
        let Checked::Searched(report) = &self.result else { return BAD_INPUT };
        match report.verdict {
            Verdict::Reachable { .. } => 0,
            Verdict::NoRoute { .. } => NO_ROUTE,
            Verdict::Undecided => UNDECIDED,
            Verdict::NoGoal => BAD_INPUT,
        }
    }
}

impl Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.result {
            Checked::Searched(report) => write!(out, "{}: {report}", plain(&self.file)),
            Checked::Refused { .. } => Ok(()),
        }
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.verdict {
            Verdict::Reachable { route } => write_presses(out, route, self.tick_rate)?,
            Verdict::NoRoute { resolution, nearest_miss } => {
                writeln!(
                    out,
                    "no route found, at a resolution of {} and {:.1} px",
                    ticks(resolution.ticks),
                    resolution.pixels
                )?;
                if let Some(miss) = nearest_miss {
                    writeln!(
                        out,
                        "  nearest miss: {:.1} px from the goal, at {}",
                        miss.distance,
                        point(miss.at)
                    )?;
                }
            }
            Verdict::Undecided | Verdict::NoGoal => {
                writeln!(out, "undecided after {} steps (see --budget)", self.steps)?
            }
        }
        let so_far = if self.complete { "" } else { " before the budget ran out" };
        writeln!(out, "  surfaces reached{so_far}: {} of {}", self.reached, self.surfaces)?;
        self.traps
            .iter()
            .try_for_each(|&[left, right]| writeln!(out, "  trap: {} to {}", point(left), point(right)))?;
        self.left_out.iter().try_for_each(|line| writeln!(out, "  left out: {}", plain(line)))
    }
}

fn write_presses(out: &mut fmt::Formatter, route: &Route, tick_rate: f64) -> fmt::Result {
    write!(out, "reachable in {:.1} s", f64::from(route.ticks) / tick_rate)?;
    match route.presses.iter().filter(|press| press.hard).count() {
        0 => writeln!(out)?,
        1 => writeln!(out, ", with 1 press that a person could hardly make")?,
        hard => writeln!(out, ", with {hard} presses that a person could hardly make")?,
    }
    let slack = |ticks: u32| format!("{ticks}{}", if ticks == route.most_slack { "+" } else { "" });
    route.presses.iter().try_for_each(|press| {
        let (early, late, flag) =
            (slack(press.early), slack(press.late), if press.hard { "  HARD" } else { "" });
        let what = format!("{} at {}", press.kind.label(), point(press.at));
        writeln!(out, "  tick {:>5}  {what:26} may be {early} early or {late} late{flag}", press.tick)
    })
}

fn ticks(count: u32) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}

fn point(at: DVec2) -> String {
    // Adding zero turns a negative zero into zero.
    format!("({}, {})", at.x.round() + 0.0, at.y.round() + 0.0)
}
