//! Inputs that reach a place, and how exact each press in them must be.

use hangtime_core::{Buttons, DVec2, Happened, Replay, Result, Scene, Span, World};
use serde::Serialize;

use super::Search;
use super::map::Map;
use super::slack::Flight;
use super::walk::{Action, Branch, Place, State, brake};

/// Slack is measured up to this many beats each way.
const MOST_SLACK: f64 = 12.0;
/// A person can hardly time a press within a shorter window than this, in seconds.
const HARD: f64 = 0.06;

/// Inputs from the spawn.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Route {
    /// Its length.
    pub ticks: u32,
    /// Each jump, dash and drop on the way.
    pub presses: Vec<Press>,
    /// A press with this much slack has at least that much: it is measured no further.
    pub most_slack: u32,
    /// As a scene holds them.
    pub inputs: Vec<Span>,
}

/// A press of jump or dash. Its slack is how far it can be moved, with every other input as it is,
/// before the body no longer comes down on the same ground.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Press {
    /// The tick on which it acts.
    pub tick: u32,
    /// What it does.
    #[serde(rename = "move")]
    pub kind: Move,
    /// Where the feet are just before.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub at: DVec2,
    /// Ticks by which it may be early.
    pub early: u32,
    /// Ticks by which it may be late.
    pub late: u32,
    /// Whether its window is so short that a person could hardly hit it.
    pub hard: bool,
}

/// What a press does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// From the ground or a ladder.
    Jump,
    /// In mid-air.
    AirJump,
    /// Off a wall.
    WallJump,
    /// In any direction.
    Dash,
    /// Through a one-way platform.
    Drop,
}

impl Move {
    /// Its name in words.
    pub fn label(self) -> &'static str {
        ["jump", "air jump", "wall jump", "dash", "drop"][self as usize]
    }

    fn of(action: Action, happened: Happened) -> Self {
        match () {
            _ if action.pressed == Buttons::DASH => Self::Dash,
            _ if happened.contains(Happened::AIR_JUMP) => Self::AirJump,
            _ if happened.contains(Happened::WALL_JUMP) => Self::WallJump,
            _ if action.held.contains(Buttons::DOWN) => Self::Drop,
            _ => Self::Jump,
        }
    }
}

pub(super) fn most_slack(map: &Map) -> u32 {
    map.scale.ticks(MOST_SLACK).max(1)
}

impl Route {
    /// `scene` with these inputs. Missiles are no part of the search, so if one would spoil the route,
    /// the level is left without its launchers.
    pub fn scene(&self, scene: &Scene) -> Result<Scene> {
        let mut scene = Scene { inputs: self.inputs.clone(), changes: Vec::new(), ..scene.clone() };
        let (mut world, mut replay) = (World::new(&scene)?, Replay::default());
        while replay.feed(&scene, &mut world)? {
            world.step();
            if world.outcome().happened.contains(Happened::HIT) {
                scene.level.launchers.clear();
                break;
            }
        }
        Ok(scene)
    }
}

impl Search {
    /// A route to the surface with this index, if it has been reached. If it can, it walks on to `x`.
    pub fn route_to_surface(&self, index: usize, x: Option<f64>) -> Option<Route> {
        let way = self.findings.surfaces.get(index)?.best()?;
        let mut actions = self.tree.actions(way);
        actions.extend(x.and_then(|x| walk_to(&self.map, &way.state, index as u32, x)).into_iter().flatten());
        Some(self.route(&actions))
    }

    pub(super) fn route(&self, actions: &[Action]) -> Route {
        let mut inputs = Vec::new();
        actions.iter().for_each(|action| Span::append(&mut inputs, action.input()));
        let presses = measure(&self.map, *self.tree.root(), actions);
        Route { ticks: actions.len() as u32, presses, most_slack: most_slack(&self.map), inputs }
    }
}

/// The ticks that take a body from where it landed on a surface to `x` at that surface's own place.
fn walk_to(map: &Map, landed: &State, surface: u32, x: f64) -> Option<Vec<Action>> {
    let (on, stop) = (&map.surfaces.all[surface as usize], brake(map, landed, &mut 0)?);
    let x = x.clamp(on.top[0].x, on.top[1].x).clamp(on.ends[0].x, on.ends[1].x);
    let to_go =
        |state: &State| x + map.stage.at(state.tick.into()).offset(on.block).x - state.character.position().x;
    let way = to_go(&stop.state).signum();
    let action = Action::hold(if way < 0.0 { Buttons::LEFT } else { Buttons::RIGHT });
    let (mut branch, mut ticks) = (Branch::from(map, &stop.state, action), 0);
    loop {
        let before = to_go(&branch.state) * way;
        let lives = branch.step(map).is_some_and(|happened| !happened.contains(Happened::SPRING));
        let after = to_go(&branch.state) * way;
        let under = branch.state.surface(map).filter(|&id| map.surfaces.ground_of(id) == on.ground);
        if !lives || under.is_none() || after < 0.0 || after == before || branch.ticks > map.scale.ticks(1e5)
        {
            let spans = [(stop.action, stop.ticks), (action, ticks)];
            let walk =
                spans.into_iter().flat_map(|(action, ticks)| std::iter::repeat_n(action, ticks as usize));
            return (ticks > 0).then(|| walk.collect());
        }
        if under == Some(surface) {
            ticks = branch.ticks;
        }
    }
}

/// Plays `actions` and measures each press against the place where its flight ends.
fn measure(map: &Map, spawn: State, actions: &[Action]) -> Vec<Press> {
    let most = most_slack(map);
    let play = |state: &State| {
        let mut branch = Branch::from(map, state, *actions.get(state.tick as usize)?);
        branch.step(map).map(|happened| (branch.state, happened))
    };
    let from = |state: State| std::iter::successors(play(&state), move |(state, _)| play(state));
    let place = |(state, happened): (State, Happened)| {
        let surface = state.surface(map).filter(|_| !state.character.is_dashing()).map(Place::Surface);
        Some((state.tick as usize, happened.contains(Happened::GOAL).then_some(Place::Goal).or(surface)?))
    };

    let (mut presses, mut start) = (Vec::new(), spawn);
    for (index, &action) in actions.iter().enumerate().filter(|(_, action)| !action.pressed.is_empty()) {
        let advance = |state: State, to: usize| {
            from(state).take(to - state.tick as usize).last().map_or(state, |(state, _)| state)
        };
        start = advance(start, index.saturating_sub(most as usize + 1));
        let (before, first) = (advance(start, index), start.tick as usize);
        let (Some((_, happened)), Some((end, to))) = (play(&before), from(before).find_map(place)) else {
            break;
        };
        let mut flight = Flight { map, start, actions: actions[first..end].to_vec(), to, steps: 0 };
        let [early, late] = [-1, 1].map(|way| flight.slack(index - first, way, 1..most + 1));
        let hard = early.max(late) < most && f64::from(early + late + 1) < HARD * map.stage.tick_rate();
        let (tick, at) = (index as u32 + 1, before.character.position());
        presses.push(Press { tick, kind: Move::of(action, happened), at, early, late, hard });
    }
    presses
}
