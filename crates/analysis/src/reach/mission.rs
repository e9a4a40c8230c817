//! What an explorer is looking for, and its heuristic.

use hangtime_core::{DVec2, Rect};

use super::graph::{Graph, Visit};
use super::inventory::Inventory;
use super::layout::geometry::{distance, point};
use super::layout::{Layout, NONE, PlaceKind, Target};
use super::simulator::{Simulator, State};
use super::traps::Safety;

/// The heuristic looks at so many of the nearest objectives.
const OBJECTIVES: usize = 8;

pub enum Mission {
    /// Each goal that it has not reached. It heads for the nearest, or for the items that it lacks.
    Goal,
    /// Every surface and pick-up. It takes no notice of where the goals are, so they cannot sway the result.
    Chart,
    /// A goal, or any place that is known to lead to one.
    Escape(Safety),
}

/// The order in which work is done: by the items that it starts with, then by a cost in pixels. Less comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority(u32, i64);

impl Priority {
    /// The priority of another try, when one with this priority has missed.
    pub fn after_a_miss(self, layout: &Layout) -> Self {
        Self::new(self.0, self.1 as f64 / PER_PIXEL + 0.6 * layout.scale.leap.x)
    }

    fn new(rank: u32, pixels: f64) -> Self {
        Self(rank, (pixels * PER_PIXEL) as i64)
    }
}

/// Costs are whole numbers, so that they have an order.
const PER_PIXEL: f64 = 1024.0;

/// The heuristic as it is from one visit.
pub struct Outlook {
    rank: u32,
    objectives: Vec<Rect>,
    feet: DVec2,
}

impl Mission {
    /// Whether a player in `state` has anything to gain by going to `target`.
    pub fn wants(&self, simulator: &Simulator, graph: &Graph, target: Target, state: &State) -> bool {
        let (layout, charts) = (simulator.layout, matches!(self, Self::Chart));
        let place = layout.place(target.place);
        let is_uncharted = || charts && !graph.found.contains_key(&target);
        match place.kind {
            PlaceKind::Goal => {
                !charts
                    && graph.way_to(target.place).is_none()
                    && state.level().has(&layout.block(place.block).needs)
            }
            PlaceKind::Pickup => {
                simulator.ledger.inventories.wants(&layout.needs, state.inventory, place.block)
                    || is_uncharted()
            }
            PlaceKind::Start => false,
            PlaceKind::Ground if matches!(self, Self::Escape(safety) if safety.is_trap(simulator, target.place, state.inventory)) => {
                false
            }
            PlaceKind::Ground => {
                !graph.is_settled(simulator, target.place, state.inventory)
                    || target.surface != NONE && is_uncharted()
            }
            PlaceKind::Ladder | PlaceKind::Spring | PlaceKind::Teleport => {
                !graph.visits_to(target.place).any(|(_, visit)| {
                    simulator.ledger.inventories.dominates(visit.state.inventory, state.inventory)
                })
            }
        }
    }

    /// Whether it is known that nothing comes of `visit`.
    pub fn gives_up_at(&self, simulator: &Simulator, visit: &Visit) -> bool {
        matches!(self, Self::Escape(safety) if safety.is_trap(simulator, visit.place, visit.state.inventory))
    }

    pub fn outlook(&self, simulator: &Simulator, graph: &Graph, visit: &Visit) -> Outlook {
        let (layout, state, inventories) = (simulator.layout, &visit.state, &simulator.ledger.inventories);
        // Charting without items comes first, as that shows where a player can get stuck without them.
        let is_first_survey = matches!(self, Self::Chart) && state.inventory == Inventory::default();
        let goals = layout
            .goals
            .iter()
            .copied()
            .filter(|&place| self.wants(simulator, graph, Target { place, surface: NONE }, state));
        let items = inventories
            .wanted(&layout.needs, state.inventory)
            .filter_map(|block| layout.place_of_block(block));
        let (feet, mut objectives) = (state.character.position(), Vec::new());
        objectives.extend(goals.chain(items).filter(|_| !is_first_survey).map(|place| layout.room(place)));
        if objectives.len() > OBJECTIVES {
            objectives.sort_by_cached_key(|&area| (distance(area, point(feet)) * PER_PIXEL) as u64);
            objectives.truncate(OBJECTIVES);
        }
        Outlook {
            rank: if is_first_survey { 0 } else { u32::MAX - inventories.count(state.inventory) },
            objectives,
            feet,
        }
    }
}

impl Outlook {
    /// `difficulty` is the share of the longest flight that the shot takes.
    pub fn of_shot(&self, simulator: &Simulator, mission: &Mission, place: u32, difficulty: f64) -> Priority {
        let (layout, leap) = (simulator.layout, simulator.layout.scale.leap.x);
        let walk = distance(point(self.feet), layout.room(place));
        let pixels = match mission {
            Mission::Escape(safety) if safety.may_be_safe(place) => 0.1 * walk,
            Mission::Escape(_) => leap + 0.1 * walk,
            // Of two objectives, it takes the nearer first.
            _ if self.to_objective(layout.room(place)) == 0.0 && !self.objectives.is_empty() => {
                0.02 * walk - 0.5 * leap
            }
            _ => self.to_objective(layout.room(place)) + 0.02 * walk,
        };
        Priority::new(self.rank, pixels + difficulty * difficulty * leap)
    }

    pub fn of_exploring(&self, layout: &Layout, visit: &Visit, right: bool) -> Priority {
        let room = layout.room(visit.place);
        let end = DVec2::new(if right { room.max().x } else { room.min.x }, self.feet.y);
        let is_ground = layout.place(visit.place).kind == PlaceKind::Ground;
        let pixels = match self.objectives.is_empty() {
            true => -1.0,
            false if is_ground => self.to_objective(point(end)) + 1.2 * layout.scale.leap.x,
            false => self.to_objective(room),
        };
        Priority::new(self.rank, pixels)
    }

    pub fn of_place(&self, layout: &Layout, place: u32) -> Priority {
        Priority::new(self.rank, self.to_objective(layout.room(place)))
    }

    fn to_objective(&self, area: Rect) -> f64 {
        self.objectives.iter().map(|&objective| distance(objective, area)).reduce(f64::min).unwrap_or(0.0)
    }
}
