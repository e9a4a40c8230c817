//! A search through states at one resolution, the cheapest first.

use std::collections::BTreeMap;

use hangtime_core::Buttons;
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::bound::{Envelope, Field};
use super::super::map::Map;
use super::super::miss::Miss;
use super::grain::Rank;
use super::{Action, Arrival, Branch, Grain, State, Tree, moves};

/// A state takes over a cell only if it is better by this share of the cell.
const BETTER: f32 = 0.3;
/// At the coarsest level, choices in mid-air wait this many strides. Plain jumps go first, and leave few
/// of them anything to find.
const AIR_DELAY: u32 = 24;
/// The longest that it stands waiting in one place, in ticks.
pub const LONGEST_WAIT: f64 = 1e6;
/// In ticks. It is well inside what a scene may hold.
const LONGEST_ROUTE: u32 = 20_000_000;

/// What a flood goes by.
pub struct Guide<'a> {
    pub map: &'a Map,
    pub envelope: &'a Envelope,
    /// Without one, nothing is hopeless.
    pub field: Option<&'a Field>,
    /// Whether the timing of each mover matters.
    pub timed: &'a [bool],
}

impl Guide<'_> {
    /// Whether anything might come of `state`.
    #[inline]
    pub(super) fn allows(&self, state: &State) -> bool {
        let (map, character) = (self.map, &state.character);
        let position = character.position();
        let inside = position.x >= map.arena.min.x && position.cmple(map.arena.max()).all();
        let standing_on =
            state.ground.filter(|_| character.is_grounded() && map.stage.at(0).carrier(character).is_some());
        let hopeful = |field: &Field| match standing_on {
            Some(ground) => field.hopeful[ground as usize],
            None => field.allows(map, self.envelope, character),
        };
        inside && state.tick < LONGEST_ROUTE && self.field.is_none_or(hopeful)
    }
}

pub struct Flood {
    pub grain: Grain,
    /// Steps taken since the caller last took them.
    pub steps: u64,
    /// What has come to a surface or the goal, by cost in strides.
    pub(super) arrivals: BTreeMap<u32, Vec<Arrival>>,
    /// If there is one, it sees every tick.
    pub miss: Option<Miss>,
    /// The best merits of each cell so far.
    records: FxHashMap<u64, [f32; 2]>,
    /// By cost, in strides.
    queue: BTreeMap<u32, Vec<(State, Rank)>>,
    queued: usize,
    /// The grounds and the places on them where it has waited, and the last of the movers that it waited for.
    waited: FxHashSet<(Option<u32>, i64, usize)>,
    actions: Vec<Action>,
}

impl Flood {
    pub fn new(map: &Map, level: usize) -> Self {
        let (arrivals, records, queue, waited, actions) = Default::default();
        Self {
            grain: Grain::new(map, level),
            steps: 0,
            miss: None,
            queued: 0,
            arrivals,
            records,
            queue,
            waited,
            actions,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.queued == 0 && self.arrivals.is_empty()
    }

    /// The cheapest arrivals, once no cheaper state is left. Taken sooner, a needless jump would beat a walk.
    #[inline]
    pub fn due_arrivals(&mut self) -> Option<Vec<Arrival>> {
        let cheapest = self.arrivals.first_entry()?;
        self.queue.first_key_value().is_none_or(|(cost, _)| cost >= cheapest.key()).then(|| cheapest.remove())
    }

    pub fn bytes(&self) -> usize {
        // A table that grows holds its old self for a moment, and a list may be half empty.
        self.records.capacity() * 30 + self.queued * 2 * size_of::<(State, Rank)>()
    }

    /// Goes on from `state`, whatever else has been near it.
    pub fn seed(&mut self, state: &State) {
        self.enqueue(*state, Rank::SEED);
    }

    /// Tries every move from the cheapest state.
    pub fn expand(&mut self, guide: &Guide, tree: &mut Tree) {
        let Some((state, rank)) = self.dequeue() else { return };
        let outdone =
            |best: &[f32; 2]| (0..2).all(|way| rank.merit[way] < best[way] || best[way] == f32::NEG_INFINITY);
        let (map, character) = (guide.map, &state.character);
        if self.records.get(&rank.cell).is_some_and(outdone) || !guide.allows(&state) {
            return;
        }
        // A jump on the very tick of a landing cannot be early, so the coarsest level leaves it out.
        let is_hasty = self.grain.level == 0 && rank.cell == Rank::SEED.cell;
        let is_hopeful = || guide.field.is_none_or(|field| field.allows(map, guide.envelope, character));
        let may_leap = !character.is_grounded() || !is_hasty && is_hopeful();
        let mut actions = std::mem::take(&mut self.actions);
        moves::list(map, &self.grain, character, may_leap, &mut actions);
        for &action in &actions {
            self.roll(guide, tree, &state, rank.cell, action);
        }
        self.actions = actions;
        if character.is_grounded() && character.velocity().x == 0.0 {
            self.wait(guide, tree, &state);
        }
    }

    /// Whether `state` would be the first or the best of its cell.
    pub fn wants(&self, guide: &Guide, state: &State) -> bool {
        guide.allows(state) && {
            let rank = self.grain.rank(guide.map, guide.timed, state, false);
            self.records.get(&rank.cell).is_none_or(|best| beats(&rank, best))
        }
    }

    pub fn offer(&mut self, guide: &Guide, tree: &mut Tree, branch: &Branch) {
        self.offer_as(guide, tree, branch, false);
    }

    pub(super) fn offer_as(&mut self, guide: &Guide, tree: &mut Tree, branch: &Branch, brink: bool) {
        if guide.allows(&branch.state) {
            self.admit(tree, branch, self.grain.rank(guide.map, guide.timed, &branch.state, brink));
        }
    }

    #[inline]
    pub(super) fn admit(&mut self, tree: &mut Tree, branch: &Branch, rank: Rank) {
        let best = self.records.entry(rank.cell).or_insert([f32::NEG_INFINITY; 2]);
        if beats(&rank, best) {
            *best = [0, 1].map(|way| best[way].max(rank.merit[way]));
            self.enqueue(tree.add(branch), rank);
        }
    }

    /// Stands still while the movers nearby go through all their places, and offers each moment.
    fn wait(&mut self, guide: &Guide, tree: &mut Tree, state: &State) {
        let (map, position) = (guide.map, state.character.position());
        let mut movers = map.movers.near(position).filter(|&mover| guide.timed[mover]);
        let (Some(first), second) = (movers.next(), movers.next()) else { return };
        let Some(surface) = state.surface(map) else { return };
        let on = &map.surfaces.all[surface as usize];
        let along = position.x - map.stage.at(state.tick.into()).offset(on.block).x;
        if !self.waited.insert((
            state.ground,
            (along / map.scale.leap.x * 8.0).floor() as i64,
            second.unwrap_or(first),
        )) {
            return;
        }
        // Two movers take a while to come round to each pair of places, and longest if they nearly agree.
        let first = map.movers.all[first].clock;
        let horizon = second.map(|second| map.movers.all[second].clock).map_or(first.period, |second| {
            let (short, long) = (first.period.min(second.period), first.period.max(second.period));
            (short * long / (long - short)).clamp(8.0 * long, 64.0 * long)
        });
        let (horizon, moment) =
            (horizon.min(LONGEST_WAIT) as u32, self.grain.moment(first).min(LONGEST_WAIT) as u32);
        let mut branch = Branch::from(map, state, Action::hold(Buttons::empty()));
        while branch.ticks < horizon {
            let (until, mut at_rest) = (branch.ticks + moment, false);
            while branch.ticks < until && !at_rest {
                let before = branch.state.character;
                self.steps += 1;
                if branch.step(map) != Some(Default::default()) || branch.state.surface(map) != Some(surface)
                {
                    return;
                }
                at_rest = !on.restless && branch.state.character == before;
            }
            branch.skip(until - branch.ticks);
            self.offer(guide, tree, &branch);
        }
    }

    #[inline]
    fn enqueue(&mut self, state: State, rank: Rank) {
        let delay = if self.grain.level == 0 && !state.character.is_grounded() { AIR_DELAY } else { 0 };
        self.queue
            .entry((state.cost / self.grain.stride).saturating_add(delay))
            .or_default()
            .push((state, rank));
        self.queued += 1;
    }

    #[inline]
    fn dequeue(&mut self) -> Option<(State, Rank)> {
        let mut cheapest = self.queue.first_entry()?;
        let next = cheapest.get_mut().pop();
        if cheapest.get().is_empty() {
            cheapest.remove();
        }
        self.queued -= 1;
        next
    }
}

#[inline]
fn beats(rank: &Rank, best: &[f32; 2]) -> bool {
    (0..2).any(|way| rank.merit[way] > best[way] + BETTER)
}
