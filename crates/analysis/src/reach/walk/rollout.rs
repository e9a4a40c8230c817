//! Holding an action until there is a new choice to make.

use hangtime_core::{Buttons, Character, Happened, Touching};

use super::super::map::Map;
use super::{Action, Branch, FINEST, Flood, Guide, State, Tree, moves};

/// An action that has led nowhere new in this many seconds is given up.
const PATIENCE: f64 = 20.0;
/// A plain jump is flown for at most this many strides.
const PLAIN_STRIDES: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Surface(u32),
    Goal,
}

/// A branch that has just come to a place.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub branch: Branch,
    pub place: Place,
    /// The ground that it came from.
    pub from: Option<u32>,
    /// Whether it came on foot.
    pub walked: bool,
}

impl Branch {
    /// `action` from `parent`, before its first tick.
    #[inline]
    pub fn from(map: &Map, parent: &State, action: Action) -> Self {
        let effort = map.scale.ticks(moves::effort(parent.character.held(), action).into());
        Self { state: State { cost: parent.cost.saturating_add(effort), ..*parent }, action, ticks: 0 }
    }

    /// Plays one more tick. Returns what happened, unless it died.
    #[inline(always)]
    pub fn step(&mut self, map: &Map) -> Option<Happened> {
        let action = if self.ticks == 0 { self.action } else { self.action.kept() };
        let outcome = map.stage.step(&mut self.state.character, action.input(), self.state.tick.into());
        self.skip(1);
        (!outcome.is_fatal()).then_some(outcome.happened)
    }

    #[inline(always)]
    pub fn skip(&mut self, ticks: u32) {
        (self.ticks, self.state.tick) = (self.ticks + ticks, self.state.tick + ticks);
        self.state.cost = self.state.cost.saturating_add(ticks);
    }
}

impl State {
    /// The surface that it stands on.
    #[inline]
    pub fn surface(&self, map: &Map) -> Option<u32> {
        let character = &self.character;
        character.is_grounded().then(|| map.surfaces.under(&map.stage, character, self.tick.into()))?
    }
}

impl Flood {
    /// Holds `action` for a stride, and on until it has left the parent's cell, unless something happens sooner.
    #[inline]
    pub(super) fn roll(&mut self, guide: &Guide, tree: &mut Tree, parent: &State, cell: u64, action: Action) {
        let (map, stride) = (guide.map, self.grain.stride);
        let (mut branch, standing_on) = (Branch::from(map, parent, action), parent.surface(map));
        let holds = self.grain.walls | Touching::LADDER | Touching::LADDER_TOP;
        let must_jump = action.pressed.contains(Buttons::JUMP) && !action.held.contains(Buttons::DOWN);
        // A plain jump is flown to its end even through cells that are taken, as it is the most forgiving kind.
        let flies_on = must_jump
            && !self.grain.floats()
            && self.grain.level <= usize::from(parent.character.is_grounded());
        let mut next_choice = stride;
        loop {
            let before = branch;
            self.steps += 1;
            let happened = branch.step(map);
            let (was, is) = (&before.state.character, &branch.state.character);
            let was_walking = was.is_grounded() && action.pressed.is_empty();
            let Some(happened) = happened else {
                // The edge of a hazard is a brink too.
                if was_walking {
                    self.offer_brink(guide, tree, &before);
                }
                return;
            };
            if must_jump && branch.ticks == 1 && !happened.contains(Happened::JUMP) {
                return;
            }
            if let Some(miss) = &mut self.miss {
                miss.watch(map, &branch);
                self.steps += map.goals.len() as u64 / 16;
            }
            if happened.contains(Happened::GOAL) {
                return self.arrive(map, branch, Place::Goal, false);
            }
            if is.is_grounded() {
                let surface =
                    branch.state.surface(map).filter(|&id| !was.is_grounded() || Some(id) != standing_on);
                if let Some(id) = surface {
                    return self.arrive(map, branch, Place::Surface(id), was.is_grounded());
                }
            } else if is.timers().coyote == 1 {
                return self.offer_as(guide, tree, &branch, true);
            } else if was_walking && is.timers().coyote == 0 {
                self.offer_brink(guide, tree, &before);
            }
            let new_choice = happened.intersects(Happened::SPRING | Happened::LAND)
                || (is.touching() - was.touching()).intersects(holds)
                || was.is_dashing() && !is.is_dashing();
            if new_choice {
                return self.offer(guide, tree, &branch);
            }
            if branch.ticks == next_choice && is.is_dashing() && !moves::can_jump(map, is) {
                next_choice += stride;
            } else if branch.ticks == next_choice {
                if !guide.allows(&branch.state) {
                    return;
                }
                let rank = self.grain.rank(map, guide.timed, &branch.state, false);
                if rank.cell != cell {
                    self.admit(tree, &branch, rank);
                    if !flies_on || branch.ticks >= PLAIN_STRIDES * stride {
                        return;
                    }
                } else if goes_nowhere(guide, was, &branch) {
                    return;
                }
                next_choice += stride;
            }
        }
    }

    fn arrive(&mut self, map: &Map, mut branch: Branch, place: Place, walked: bool) {
        let from = branch.state.ground;
        if let Place::Surface(id) = place {
            branch.state.ground = Some(map.surfaces.ground_of(id));
        }
        let due = self.arrivals.entry(branch.state.cost / self.grain.stride).or_default();
        due.push(Arrival { branch, place, from, walked });
    }

    /// Offers the last state on the ground of a run off a ledge. A touch of the stick may bring the body
    /// nearer to the edge than a whole tick's run does, so the finest level tries that too.
    fn offer_brink(&mut self, guide: &Guide, tree: &mut Tree, last: &Branch) {
        if last.ticks > 0 {
            return self.offer_as(guide, tree, last, true);
        }
        let running = last.action.held & last.state.character.held() & (Buttons::LEFT | Buttons::RIGHT);
        if self.grain.level < FINEST || running.is_empty() {
            return;
        }
        let way = if running == Buttons::LEFT { -1 } else { 1 };
        let (mut travel, mut nearest) = (0, None);
        for bit in (0..7).rev() {
            let action =
                Action { stick: way * (travel | 1 << bit), ..Action::hold(last.action.held - running) };
            let mut creep = Branch::from(guide.map, &last.state, action);
            self.steps += 1;
            if creep.step(guide.map) == Some(Happened::empty()) && creep.state.character.is_grounded() {
                (travel, nearest) = (travel | 1 << bit, Some(creep));
            }
        }
        nearest.iter().for_each(|creep| self.offer_as(guide, tree, creep, true));
    }
}

/// Whether `branch`, which is still in its parent's cell, will stay there. `was` is its state a tick ago.
fn goes_nowhere(guide: &Guide, was: &Character, branch: &Branch) -> bool {
    let (map, is) = (guide.map, &branch.state.character);
    if is.position().y < map.arena.min.y {
        // Whatever falls will come back, and whatever rises at a steady speed will not.
        let (fall, timers) = (is.velocity().y, is.timers());
        return fall <= 0.0 && fall == was.velocity().y && timers.hold == 0 && timers.dash == 0;
    }
    let waits = map.movers.near(is.position()).any(|mover| guide.timed[mover]);
    is == was && !waits || f64::from(branch.ticks) > PATIENCE * map.stage.tick_rate()
}

/// Brings `landed` to a stop, or turns it round, without leaving its ground. Adds the steps taken to `steps`.
pub fn brake(map: &Map, landed: &State, steps: &mut u64) -> Option<Branch> {
    let speed = landed.character.velocity().x;
    let against = if speed > 0.0 { Buttons::LEFT } else { Buttons::RIGHT };
    [Buttons::empty(), against].into_iter().find_map(|held| {
        let mut branch = Branch::from(map, landed, Action::hold(held));
        while branch.state.character.velocity().x * speed > 0.0 {
            *steps += 1;
            branch.step(map).filter(|happened| !happened.contains(Happened::GOAL))?;
            let ground = branch.state.surface(map).map(|id| map.surfaces.ground_of(id));
            if ground != landed.ground || f64::from(branch.ticks) > PATIENCE * map.stage.tick_rate() {
                return None;
            }
        }
        Some(branch)
    })
}
