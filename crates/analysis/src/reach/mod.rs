//! Where the player can get to, found by playing the real step function.
//!
//! ```
//! use hangtime_analysis::reach::{Scope, Search, Verdict};
//! use hangtime_core::{Block, Kind, Level, Preset, Scene, Stage};
//!
//! let blocks = vec![
//!     Block::rect(Kind::Solid, [-100.0, 0.0, 200.0, 16.0]),
//!     Block::rect(Kind::Goal, [0.0, -140.0, 16.0, 16.0]),
//! ];
//! let stage = Stage::new(&Scene::new(Preset::Plain, Level { blocks, ..Level::default() }))?;
//! let Verdict::Reachable { route } = Search::new(stage, Scope::Goal).finish().verdict() else { panic!() };
//! assert_eq!(route.presses.len(), 1);
//! # Ok::<(), hangtime_core::Error>(())
//! ```
//!
//! - `map` lists the surfaces, which are what the search looks for.
//! - `walk` floods the states of a character at one of five resolutions.
//! - `bound` cuts off each flight that cannot come to anything new, so the fine resolutions are spent
//!   only where the answer is close.
//! - `schedule` says which flood runs next, and `arrive` which ways are taken.

mod arrive;
mod bound;
mod escape;
mod findings;
mod map;
mod miss;
mod report;
mod route;
mod scale;
mod schedule;
mod slack;
mod walk;

pub use report::{NearestMiss, Resolution, Standing, SurfaceReport, Verdict, left_out, reached_only_in};
pub use route::{Move, Press, Route};

use hangtime_core::Stage;

use bound::{Envelope, Field};
use findings::Findings;
use map::Map;
use schedule::{Aimed, Phase, Side};
use walk::{Action, Arrival, Branch, Flood, Place, STRIDES, State, Tree};

/// The steps that a search may take, unless it is given another budget.
pub const BUDGET: u64 = 200_000_000;
/// The most memory that its states may take, in bytes.
const MOST_BYTES: usize = 140 << 20;

/// How much to find out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Every surface, the traps, and a forgiving route to the goal or the nearest miss.
    Level,
    /// Only whether the goal can be reached. The route is the first that is found.
    Goal,
}

/// A search that can be run a little at a time, and asked for its results at any point.
/// It is deterministic: the same stage, scope and budget give the same results.
pub struct Search {
    map: Map,
    envelope: Envelope,
    scope: Scope,
    budget: u64,
    steps: u64,
    phase: Phase,
    tree: Tree,
    findings: Findings,
    /// From the spawn, one for each resolution.
    floods: [Flood; STRIDES.len()],
    /// Leads those floods to what has not been reached.
    field: Field,
    aimed: Aimed,
    /// A flood that answers some other question.
    side: Side,
    /// States that have just entered the goal.
    finishes: Vec<State>,
    /// How many levels were searched to the end for every surface.
    levels_done: usize,
}

impl Search {
    /// A search that has taken no steps yet.
    pub fn new(stage: Stage, scope: Scope) -> Self {
        let spawn = State { character: stage.spawn(0), tick: 0, node: 0, cost: 0, ground: None };
        let map = Map::new(stage);
        let envelope = Envelope::new(&map);
        let mut search = Self {
            scope,
            budget: BUDGET,
            steps: 0,
            phase: Phase::first(scope),
            tree: Tree::new(spawn),
            findings: Findings::new(&map),
            floods: std::array::from_fn(|level| Flood::new(&map, level)),
            field: Field::new(&map, &envelope, false),
            aimed: Aimed::default(),
            side: Side::new(&map),
            finishes: Vec::new(),
            levels_done: 0,
            envelope,
            map,
        };
        search.start(&spawn);
        search
    }

    /// The same search, which gives up after so many steps.
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Takes about so many more steps. Returns whether there is more to do.
    pub fn advance(&mut self, steps: u64) -> bool {
        let until = self.steps.saturating_add(steps);
        while self.steps < until && !self.is_done() {
            if self.steps >= self.budget || self.bytes() > MOST_BYTES {
                self.phase = Phase::Spent;
            } else {
                self.work();
            }
        }
        !self.is_done()
    }

    /// Runs it to its end.
    pub fn finish(mut self) -> Self {
        self.advance(u64::MAX);
        self
    }

    /// Whether it has ended, for whatever reason.
    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done | Phase::Spent)
    }

    /// Whether it ended because its budget of steps or memory ran out.
    pub fn ran_out(&self) -> bool {
        matches!(self.phase, Phase::Spent)
    }

    /// The work done so far, in steps of a character.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The stage that it searches.
    pub fn stage(&self) -> &Stage {
        &self.map.stage
    }

    fn start(&mut self, spawn: &State) {
        let Some(surface) = spawn.surface(&self.map) else {
            return self.floods.iter_mut().for_each(|flood| flood.seed(spawn));
        };
        let on = &self.map.surfaces.all[surface as usize];
        let mut branch =
            Branch::from(&self.map, &State { ground: Some(on.ground), ..*spawn }, Action::default());
        // A player may stand a while first, so the first press can be early too.
        let mut idle = branch;
        let is_calm =
            (0..route::most_slack(&self.map)).all(|_| idle.step(&self.map) == Some(Default::default()));
        if is_calm && !on.restless {
            branch = idle;
        }
        self.take(&Arrival { branch, place: Place::Surface(surface), from: None, walked: true });
    }

    fn prefers_forgiving(&self) -> bool {
        self.scope == Scope::Level
    }

    fn bytes(&self) -> usize {
        self.tree.bytes() + self.floods.iter().chain([&self.side.flood]).map(Flood::bytes).sum::<usize>()
    }
}
