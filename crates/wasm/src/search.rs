//! Reachability and solving, a slice of time at a time, for a worker. Results are JSON.

use hangtime_analysis::reach::{self, Limit, Resolution, Scope, Search, SurfaceReport, Verdict};
use hangtime_analysis::solve::{Answer, Solver, Stretch};
use hangtime_core::{Param, Scene, Stage, TuningPatch};
use hangtime_formats::json;
use serde::Serialize;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// Steps between two looks at the clock: about a millisecond.
const SLICE: u64 = 10_000;

/// A level that is built once and searched with many tunings.
#[wasm_bindgen]
pub struct SearchLevel {
    stage: Stage,
    left_out: Vec<String>,
}

#[wasm_bindgen]
impl SearchLevel {
    /// Reads the text of a scene file.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str) -> Result<Self> {
        let scene = Scene::from_json(scene)?;
        Ok(Self { stage: Stage::new(&scene)?, left_out: reach::left_out(&scene) })
    }

    /// What a search takes no account of.
    #[wasm_bindgen(js_name = leftOut)]
    pub fn left_out(&self) -> Vec<String> {
        self.left_out.clone()
    }

    /// A search of the whole level. `tuning` is an object of parameters that override the scene's.
    pub fn search(&self, tuning: &str) -> Result<Reach> {
        Ok(Reach(Search::new(self.tuned(tuning)?, Scope::Level)))
    }

    /// A search for the values of `param` at which the goal is reached.
    pub fn solve(&self, tuning: &str, param: &str, from: f64, to: f64) -> Result<Solve> {
        Ok(Solve { solver: Solver::new(self.tuned(tuning)?, Param::named(param)?, [from, to])?, trial: None })
    }

    fn tuned(&self, tuning: &str) -> Result<Stage> {
        Ok(self.stage.with_tuning(&TuningPatch::from_json(tuning)?.apply(*self.stage.tuning())?)?)
    }
}

/// A [`Search`].
#[wasm_bindgen]
pub struct Reach(Search);

/// The surfaces that a search has found, without the memory that it took.
#[wasm_bindgen]
pub struct Reached(Vec<SurfaceReport>);

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Report {
    #[serde(flatten)]
    verdict: Verdict,
    done: bool,
    limit: Option<Limit>,
    surfaces: Vec<SurfaceReport>,
    surface_resolution: Option<Resolution>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Changes {
    gained: Vec<SurfaceReport>,
    lost: Vec<SurfaceReport>,
}

#[wasm_bindgen]
impl Reach {
    /// Searches for about this long. Returns whether there is more to do.
    pub fn run(&mut self, milliseconds: f64) -> Result<bool> {
        for_a_while(milliseconds, || Ok(self.0.advance(SLICE)))
    }

    /// The results so far.
    pub fn report(&self) -> String {
        let search = &self.0;
        let (verdict, done, limit) = (search.verdict(), search.is_done(), search.limit());
        let (surfaces, surface_resolution) = (search.surfaces(), search.resolution());
        json::write(&Report { verdict, done, limit, surfaces, surface_resolution }, 0)
    }

    /// A route to `x` on the surface with this index in the report, or null.
    pub fn route(&self, surface: usize, x: f64) -> String {
        json::write(&self.0.route_to_surface(surface, Some(x)), 0)
    }

    /// Its surfaces so far.
    pub fn reached(&self) -> Reached {
        Reached(self.0.surfaces())
    }

    /// What it has gained and lost beside another search of the level.
    pub fn changes(&self, since: &Reached) -> String {
        let now = self.0.surfaces();
        let (gained, lost) = (reach::reached_only_in(&now, &since.0), reach::reached_only_in(&since.0, &now));
        json::write(&Changes { gained, lost }, 0)
    }
}

/// A [`Solver`], and the search at the value that it is trying.
#[wasm_bindgen]
pub struct Solve {
    solver: Solver,
    trial: Option<(f64, Search)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Solution {
    stretches: Vec<Stretch>,
    phrase: String,
    spacing: f64,
    done: bool,
}

#[wasm_bindgen]
impl Solve {
    /// Searches for about this long. Returns whether there is more to do.
    pub fn run(&mut self, milliseconds: f64) -> Result<bool> {
        for_a_while(milliseconds, || self.advance())
    }

    /// The results so far.
    pub fn report(&self) -> String {
        let solver = &self.solver;
        let (stretches, phrase, done) = (solver.stretches(), solver.to_string(), solver.untried().is_empty());
        json::write(&Solution { stretches, phrase, spacing: solver.spacing(), done }, 0)
    }

    fn advance(&mut self) -> Result<bool> {
        let Some((value, search)) = &mut self.trial else {
            let Some(&value) = self.solver.untried().first() else { return Ok(false) };
            self.trial = Some((value, self.solver.search(value)?));
            return Ok(true);
        };
        if !search.advance(SLICE) {
            self.solver.record(*value, Answer::from(&search.verdict()));
            self.trial = None;
        }
        Ok(true)
    }
}

/// Calls `work` until it says that there is no more, or the time is up. Returns whether there is more.
fn for_a_while(milliseconds: f64, mut work: impl FnMut() -> Result<bool>) -> Result<bool> {
    // A window, a worker and Node each have one, under the same name.
    let clock = js_sys::Reflect::get(&js_sys::global(), &"performance".into());
    let clock: web_sys::Performance = clock.map_err(|_| JsError::new("there is no clock"))?.unchecked_into();
    let deadline = clock.now() + milliseconds;
    while work()? {
        if clock.now() >= deadline {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(feature = "schema")]
pub(crate) fn describe() -> crate::schema::Module {
    crate::schema::Module::writing().json::<Report>().json::<Changes>().json::<Solution>()
}
