//! `hangtime check`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use hangtime_analysis::reach::{self, Limit, Route, Scope, Search, Standing, Verdict};
use hangtime_core::{DVec2, Scene, Stage};
use hangtime_formats::json;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use crate::BAD_INPUT;
use crate::files::is_standard;
use crate::load::{Loader, title};
use crate::output::{plain, print, print_with_status, scene_text, tell};
use crate::subject::{self, Subject};

pub const NO_ROUTE: u8 = 1;
pub const UNDECIDED: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if every goal is reached. Otherwise with 2 for any bad input, \
                        1 if any level has no route, or 3 if any is undecided.")]
pub struct Args {
    /// Scene files, Tiled maps or LDtk projects
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Write a scene whose inputs reach the goal to this file, or to standard output for -
    #[arg(long, value_name = "OUT")]
    route: Option<PathBuf>,
    #[command(flatten)]
    options: subject::Options,
}

#[derive(Serialize)]
struct Entry {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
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
    /// False if the search met a limit, so that surfaces and traps may be missing.
    complete: bool,
    limit: Option<Limit>,
    steps: u64,
    left_out: Vec<String>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let is_route_printed = args.route.as_deref().is_some_and(is_standard);
    ensure!(!(is_route_printed && args.options.json), "--route - and --json cannot share standard output");
    ensure!(
        args.route.is_none() || args.scenes.len() == 1,
        "--route takes one scene, not {}",
        args.scenes.len()
    );
    let loader = args.options.loader(&args.scenes)?;

    let bar = subject::progress(args.scenes.len(), "levels");
    let check_file = |path: &PathBuf| {
        let subjects = bar.suspend(|| Subject::all_in(path, &loader));
        check_route_file(args, &subjects, &loader)?;
        bar.inc_length(subjects.len() as u64 - 1);
        Ok(subjects.into_par_iter().with_max_len(1).map(|subject| entry(subject, args, &bar)).collect())
    };
    let entries: Result<Vec<Vec<Entry>>> = args.scenes.par_iter().with_max_len(1).map(check_file).collect();
    bar.finish_and_clear();
    let entries: Vec<Entry> = entries?.into_iter().flatten().collect();

    let text = if args.options.json {
        json::write(&entries, 3) + "\n"
    } else {
        entries.iter().map(Entry::to_string).collect()
    };
    let worst = [BAD_INPUT, NO_ROUTE, UNDECIDED]
        .into_iter()
        .find(|&status| entries.iter().any(|entry| entry.status() == status))
        .unwrap_or(0);
    if is_route_printed {
        tell(text.trim_end());
        return Ok(worst.into());
    }
    print_with_status(&text, worst)
}

/// Refuses a `--route` that could not be written, before the search and not after it.
fn check_route_file(args: &Args, subjects: &[Subject], loader: &Loader) -> Result<()> {
    let Some(out) = &args.route else { return Ok(()) };
    ensure!(subjects.len() == 1, "--route takes one level, not {}; pick one with --level", subjects.len());
    loader.inputs.protect_from(out)
}

fn entry(subject: Subject, args: &Args, bar: &ProgressBar) -> Entry {
    let title = subject.title();
    let result = subject.scene.and_then(|scene| check(&scene, &title, args, bar)).map_or_else(
        |error| Checked::Refused { verdict: "error", error: format!("{error:#}") },
        |report| Checked::Searched(report.into()),
    );
    bar.inc(1);
    match (&result, bar.length()) {
        (Checked::Refused { error, .. }, _) => bar.suspend(|| tell(format_args!("error: {}", plain(error)))),
        // A log has no bar.
        (_, Some(count @ 2..)) if bar.is_hidden() => {
            tell(format_args!("[{}/{count}] {title}", bar.position()))
        }
        _ => {}
    }
    Entry { file: subject.file, level: subject.level, result }
}

fn check(scene: &Scene, title: &str, args: &Args, bar: &ProgressBar) -> Result<Report> {
    let mut search = Search::new(Stage::new(scene)?, Scope::Level)
        .with_budget(args.options.budget.unwrap_or(reach::BUDGET))
        .with_memory(args.options.memory());
    while search.advance(1_000_000) {
        bar.set_message(format!("{title}: {} million steps", search.steps() / 1_000_000));
    }
    let (verdict, mut surfaces) = (search.verdict(), search.surfaces());
    if let (Verdict::Reachable { route }, Some(out)) = (&verdict, &args.route) {
        bar.suspend(|| write_route(route, scene, out))?;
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
        complete: search.limit().is_none(),
        limit: search.limit(),
        steps: search.steps(),
        left_out: reach::left_out(scene),
    })
}

fn write_route(route: &Route, scene: &Scene, out: &Path) -> Result<()> {
    let played = route.scene(scene)?;
    if played.level != scene.level {
        tell("A missile would hit the player on this route, so its scene has no launchers.");
    }
    let text = scene_text(&played)?;
    if is_standard(out) {
        return print(&text).map(drop);
    }
    std::fs::write(out, text).with_context(|| out.display().to_string())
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
            Checked::Searched(report) => {
                write!(out, "{}: {report}", plain(&title(&self.file, self.level.as_deref())))
            }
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
                let option = if self.limit == Some(Limit::Memory) { "--memory" } else { "--budget" };
                writeln!(out, "undecided after {} steps (see {option})", self.steps)?
            }
        }
        let so_far = match self.limit {
            None => "",
            Some(Limit::Budget) => " before the budget ran out",
            Some(Limit::Memory) => " before the memory ran out",
        };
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
