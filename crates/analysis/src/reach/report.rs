//! What a search has found, for people and programs.

use hangtime_core::{DVec2, Scene};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::schedule::{COARSE, DECISIVE, Phase};
use super::walk::LONGEST_WAIT;
use super::{Route, Scope, Search};

/// Whether the goal can be reached.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub enum Verdict {
    /// It can.
    Reachable {
        /// Inputs that end on the tick on which the body enters it.
        route: Route,
    },
    /// Everything was tried at this resolution. That is no proof that there is none.
    NoRoute {
        /// The finest that was searched to the end.
        resolution: Resolution,
        /// With [`Scope::Level`], how near the body came.
        nearest_miss: Option<NearestMiss>,
    },
    /// The search has not ended, or its budget ran out.
    Undecided,
    /// The level has no goal.
    NoGoal,
}

/// How finely a search looked.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Resolution {
    /// The controls could change this often, and also at each edge, wall and ladder.
    pub ticks: u32,
    /// Of states that move alike and are this near each other, only the best were followed.
    pub pixels: f64,
}

/// The nearest that the body came to a goal.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NearestMiss {
    /// Pixels between the body and the box around the goal.
    pub distance: f64,
    /// Where its feet were.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub at: DVec2,
    /// Inputs that end there.
    pub route: Route,
}

/// A straight stretch that the body can stand on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SurfaceReport {
    /// Its left and right ends on tick 0.
    #[cfg_attr(feature = "schema", schemars(with = "[[f64; 2]; 2]"))]
    pub ends: [DVec2; 2],
    /// The id of one of its blocks.
    pub block: u32,
    /// Whether that block moves.
    pub moves: bool,
    /// What is known of it.
    pub standing: Standing,
}

/// What is known of a surface.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// No way to it has been found.
    Unreached,
    /// There is a route to it.
    Reached,
    /// There is a route to it and one to the goal, but no way from it to the goal was found.
    Trap,
}

impl Search {
    /// The verdict so far. It measures the route, which takes a few thousand steps for each jump.
    pub fn verdict(&self) -> Verdict {
        if let Some(way) = self.findings.goal.best() {
            return Verdict::Reachable { route: self.route(&self.tree.actions(way)) };
        }
        if self.map.goals.is_empty() {
            return Verdict::NoGoal;
        }
        let is_too_slow = self.map.movers.all.iter().any(|mover| mover.clock.period > LONGEST_WAIT);
        let levels = self.levels_spent();
        if !self.is_done() || levels < DECISIVE || !self.findings.candidates.is_empty() || is_too_slow {
            return Verdict::Undecided;
        }
        let nearest_miss = self.nearest_miss().map(|(distance, branch)| NearestMiss {
            distance,
            at: branch.state.character.position(),
            route: self.route(&self.tree.actions(&branch)),
        });
        Verdict::NoRoute { resolution: self.resolution_of(levels), nearest_miss }
    }

    /// Every surface, in the order of the indices that [`Search::route_to_surface`] takes.
    pub fn surfaces(&self) -> Vec<SurfaceReport> {
        let knows_traps = matches!(self.phase, Phase::Done)
            && self.scope == Scope::Level
            && self.findings.goal.way.is_some();
        let surfaces = self.map.surfaces.all.iter().zip(&self.findings.surfaces);
        surfaces
            .map(|(surface, finding)| SurfaceReport {
                ends: surface.top,
                block: surface.block,
                moves: self.map.movers.moves(surface.block),
                standing: match finding.best() {
                    None => Standing::Unreached,
                    Some(_)
                        if knows_traps
                            && finding.is_in_play()
                            && !self.findings.safe[surface.ground as usize] =>
                    {
                        Standing::Trap
                    }
                    Some(_) => Standing::Reached,
                },
            })
            .collect()
    }

    /// The finest resolution at which every surface was looked for, once that is over.
    pub fn resolution(&self) -> Option<Resolution> {
        (self.levels_done >= COARSE).then(|| self.resolution_of(self.levels_done))
    }

    fn resolution_of(&self, levels: usize) -> Resolution {
        let grain = &self.floods[levels - 1].grain;
        Resolution { ticks: grain.stride, pixels: grain.cell.max_element() }
    }
}

/// The part of a scene's `source` that lists what its import left out, if it left out anything.
#[derive(serde::Deserialize)]
struct Imported {
    ignored: Vec<String>,
}

/// What a search of `scene` takes no account of, a line each.
pub fn left_out(scene: &Scene) -> Vec<String> {
    let launchers = match scene.level.launchers.len() {
        0 => None,
        1 => Some("1 launcher and its missiles".to_owned()),
        count => Some(format!("{count} launchers and their missiles")),
    };
    let changes = (!scene.changes.is_empty()).then(|| "the changes made during the recorded run".to_owned());
    let imported = scene.source.iter().flat_map(|source| source.read::<Imported>());
    let ignored = imported.flat_map(|source| source.ignored).map(|line| format!("not imported: {line}"));
    launchers.into_iter().chain(changes).chain(ignored).collect()
}

/// The surfaces that are reached in `these` and not in `those`, which are of the same level with
/// another tuning. A body of another size divides a level into other surfaces.
pub fn reached_only_in(these: &[SurfaceReport], those: &[SurfaceReport]) -> Vec<SurfaceReport> {
    let is_reached = |surface: &&SurfaceReport| surface.standing != Standing::Unreached;
    let line = |surface: &SurfaceReport| match surface.ends {
        [left, right] if left.y == right.y => (Some((left.y * 1e3).round() as i64), surface.moves, 0),
        _ => (None, surface.moves, surface.block),
    };
    let mut lines: FxHashMap<_, Vec<_>> = FxHashMap::default();
    those
        .iter()
        .filter(is_reached)
        .for_each(|surface| lines.entry(line(surface)).or_default().push(surface.ends));
    let is_there = |surface: &SurfaceReport| {
        let overlaps =
            |[left, right]: &[DVec2; 2]| left.x <= surface.ends[1].x && right.x >= surface.ends[0].x;
        lines.get(&line(surface)).is_some_and(|others| others.iter().any(overlaps))
    };
    these.iter().filter(is_reached).filter(|surface| !is_there(surface)).copied().collect()
}
