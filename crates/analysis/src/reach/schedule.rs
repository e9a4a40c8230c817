//! Which flood runs next. The coarse levels always go first, so each surface that a fine level finds
//! is followed up cheaply.

use hangtime_core::Rect;

use super::bound::Field;
use super::escape::Escapes;
use super::map::Map;
use super::miss::Approach;
use super::walk::{FINEST, Flood, Guide, Tree};
use super::{Scope, Search};

/// The levels below this are always searched to the end.
pub(super) const COARSE: usize = 2;
/// So many levels must be searched to the end before the verdict is that no route was found.
pub(super) const DECISIVE: usize = 3;
/// Steps at the fine levels for each ground of the level, when the goal does not hang on them.
const ALLOWANCE: u64 = 20_000;
/// Steps past the decisive levels when it does.
const LAST_CHANCE: u64 = 3_000_000;

pub(super) enum Phase {
    /// Looking for every surface. It holds the steps taken at the fine levels.
    Spread(u64),
    /// Looking only for what may lead to the goal. It holds the steps taken past the decisive levels.
    Pursue(u64),
    Escape(Escapes),
    Approach(Approach),
    Done,
    /// The budget ran out.
    Spent,
}

impl Phase {
    pub fn first(scope: Scope) -> Self {
        if scope == Scope::Level { Self::Spread(0) } else { Self::Pursue(0) }
    }
}

/// One of the floods.
#[derive(Clone, Copy)]
pub(super) enum Front {
    Level(usize),
    Side,
}

pub(super) struct Side {
    pub flood: Flood,
    pub field: Option<Field>,
    every_mover: Vec<bool>,
}

impl Side {
    pub fn new(map: &Map) -> Self {
        Self { flood: Flood::new(map, 0), field: None, every_mover: vec![true; map.movers.all.len()] }
    }
}

/// What the main field was last laid out for. An old field is only too hopeful, so it is renewed lazily.
#[derive(Default)]
pub(super) struct Aimed {
    /// Whether it led only towards the goal, and how many places had been settled.
    at: Option<(bool, usize)>,
    /// The step from which renewing it is worth its cost.
    stale_from: u64,
    /// Whether each ground may lead to the goal.
    useful: Option<Vec<bool>>,
}

impl Search {
    /// Does one short piece of work.
    pub(super) fn work(&mut self) {
        let has_goal = self.findings.goal.way.is_some();
        if self.scope == Scope::Goal && has_goal {
            self.phase = Phase::Done;
            return;
        }
        let level = self.levels_spent();
        if level < COARSE {
            self.spread(level, self.scope == Scope::Goal);
            return;
        }
        if let Some(candidate) = self.findings.take_candidate() {
            return self.take(&candidate.arrival);
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::Done) {
            Phase::Spread(spent) if level <= FINEST && spent < self.allowance() => {
                Phase::Spread(spent + self.spread(level, false))
            }
            Phase::Spread(_) => {
                self.levels_done = level.min(FINEST + 1);
                Phase::Pursue(0)
            }
            Phase::Pursue(_) if self.map.goals.is_empty() => Phase::Done,
            Phase::Pursue(_) if has_goal => self.begin_escapes(),
            Phase::Pursue(spent) if level < DECISIVE => {
                self.spread(level, true);
                Phase::Pursue(spent)
            }
            Phase::Pursue(spent) if spent < LAST_CHANCE && self.is_worth_trying(level) => {
                Phase::Pursue(spent + self.spread(level, true))
            }
            Phase::Pursue(_) if self.scope == Scope::Goal => Phase::Done,
            Phase::Pursue(_) => self.begin_approach(),
            Phase::Escape(escapes) => self.escape(escapes),
            Phase::Approach(approach) => self.approach(approach),
            ended => ended,
        };
    }

    /// How many levels, from the coarsest on, have nothing left to try.
    pub(super) fn levels_spent(&self) -> usize {
        self.floods.iter().take_while(|flood| flood.is_spent()).count()
    }

    /// Past the finest level, there are few enough states only if sideways speed is no part of them.
    fn is_worth_trying(&self, level: usize) -> bool {
        level <= FINEST || self.floods.get(level).is_some_and(|flood| flood.grain.steers_at_once())
    }

    /// Steps for one job at the fine levels.
    pub(super) fn allowance(&self) -> u64 {
        ALLOWANCE * self.map.surfaces.grounds.len().max(20) as u64
    }

    /// Runs the flood from the spawn at `level` for a while, and returns the steps that it took.
    fn spread(&mut self, level: usize, for_goal: bool) -> u64 {
        let is_other_aim = self.aimed.at.is_none_or(|(was_for_goal, _)| was_for_goal != for_goal);
        let is_stale =
            self.aimed.at != Some((for_goal, self.findings.settled)) && self.steps >= self.aimed.stale_from;
        if is_other_aim || is_stale {
            self.aim(for_goal);
        }
        self.run(Front::Level(level))
    }

    fn aim(&mut self, for_goal: bool) {
        let (map, envelope, findings) = (&self.map, &self.envelope, &self.findings);
        let useful = for_goal.then(|| {
            &*self.aimed.useful.get_or_insert_with(|| {
                let mut field = Field::new(map, envelope, true);
                self.steps += field.add(map, envelope, map.goal_areas.iter().copied());
                field.hopeful
            })
        });
        let is_wanted = |id: &usize| {
            !findings.surfaces[*id].settled
                && useful.is_none_or(|useful| useful[map.surfaces.all[*id].ground as usize])
        };
        let surfaces = (0..map.surfaces.all.len()).filter(is_wanted).flat_map(|id| &map.surface_areas[id]);
        let goals = map.goal_areas.iter().copied().filter(|_| findings.goal.way.is_none());
        self.field.clear();
        let cost = self.field.add(map, envelope, goals.chain(surfaces.copied()).collect::<Vec<Rect>>());
        self.steps += cost;
        (self.aimed.at, self.aimed.stale_from) = (Some((for_goal, findings.settled)), self.steps + 3 * cost);
    }

    /// Runs a flood for a while, and returns the steps that it took.
    pub(super) fn run(&mut self, front: Front) -> u64 {
        let (start, level) = (self.steps, self.front(front).1.grain.level);
        // A fine level runs on after it finds a place, as a more forgiving way is often close behind.
        let until = start + if level < COARSE || matches!(front, Front::Side) { 500 } else { 20_000 };
        while self.steps < until {
            let (guide, flood, tree) = self.front(front);
            if flood.is_spent() {
                break;
            }
            let arrivals = flood.due_arrivals();
            if arrivals.is_none() {
                flood.expand(&guide, tree);
            }
            self.steps += std::mem::take(&mut flood.steps) + 1;
            for arrival in arrivals.iter().flatten() {
                if self.arrive(arrival, level) {
                    self.go_on(arrival, front);
                }
            }
        }
        self.steps - start
    }

    #[inline]
    pub(super) fn front(&mut self, front: Front) -> (Guide<'_>, &mut Flood, &mut Tree) {
        let (flood, field) = match front {
            Front::Level(level) => (&mut self.floods[level], Some(&self.field)),
            Front::Side => (&mut self.side.flood, self.side.field.as_ref()),
        };
        let timed = field.map_or(&self.side.every_mover, |field| &field.in_the_way);
        (Guide { map: &self.map, envelope: &self.envelope, field, timed }, flood, &mut self.tree)
    }
}
