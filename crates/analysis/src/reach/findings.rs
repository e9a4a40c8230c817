//! What has been reached so far, and which grounds are known to lead to the goal.

use rustc_hash::FxHashSet;

use super::map::Map;
use super::walk::{Arrival, Branch, Place, State};

/// What is known about one surface, or the goal.
#[derive(Default)]
pub(super) struct Finding {
    /// The way that was taken to it.
    pub way: Option<Branch>,
    /// Whether a body has stopped there, so that all of it is open and no other way to it is needed.
    pub settled: bool,
    /// States to go on from.
    pub starts: Vec<State>,
    /// The best of the ways that are not forgiving, which is taken only if nothing better turns up.
    pub candidate: Option<Candidate>,
    /// Other arrivals in the meantime that may matter, each with its level.
    pub waiting: Vec<(Arrival, usize)>,
    /// The level and the take-off of each way to it that has been measured.
    tries: Vec<(usize, u32)>,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub arrival: Arrival,
    pub slack: u32,
    /// Whether the body can stop after it.
    pub stops: bool,
}

pub(super) struct Findings {
    pub surfaces: Vec<Finding>,
    pub goal: Finding,
    /// The places that have a candidate.
    pub candidates: Vec<Place>,
    /// Grows whenever a place needs no more looking for.
    pub settled: usize,
    /// Whether each ground leads to the goal.
    pub safe: Vec<bool>,
    /// The safe grounds, in the order in which they were found to be.
    pub safe_in_order: Vec<u32>,
    /// For each ground, those from which a body has come to it.
    sources: Vec<Vec<u32>>,
    hops: FxHashSet<(u32, u32)>,
}

impl Finding {
    /// Whether one more way, found at `level` and leaving the ground at the node `takeoff`, is worth measuring.
    pub fn may_try(&mut self, level: usize, takeoff: u32) -> bool {
        const AT_A_LEVEL: usize = 48;
        const FROM_A_TAKEOFF: usize = 4;
        let at_level = self.tries.iter().filter(|tried| tried.0 == level);
        let may = at_level.clone().count() < AT_A_LEVEL
            && at_level.filter(|tried| tried.1 == takeoff).count() < FROM_A_TAKEOFF;
        self.tries.extend(may.then_some((level, takeoff)));
        may
    }

    /// The best way to it so far.
    pub fn best(&self) -> Option<&Branch> {
        self.way.as_ref().or(self.candidate.as_ref().map(|candidate| &candidate.arrival.branch))
    }

    /// Whether it can be got to without passing through the goal first.
    pub fn is_in_play(&self) -> bool {
        self.way.is_some_and(|way| !way.state.character.has_finished())
    }
}

impl Findings {
    pub fn new(map: &Map) -> Self {
        let grounds = map.surfaces.grounds.len();
        Self {
            surfaces: map.surfaces.all.iter().map(|_| Finding::default()).collect(),
            goal: Finding::default(),
            candidates: Vec::new(),
            settled: 0,
            safe: vec![false; grounds],
            safe_in_order: Vec::new(),
            sources: vec![Vec::new(); grounds],
            hops: FxHashSet::default(),
        }
    }

    pub fn at(&mut self, place: Place) -> &mut Finding {
        match place {
            Place::Surface(id) => &mut self.surfaces[id as usize],
            Place::Goal => &mut self.goal,
        }
    }

    /// The states to go on from on a ground, short of the goal.
    pub fn starts<'a>(&'a self, map: &'a Map, ground: u32) -> impl Iterator<Item = &'a State> {
        let starts =
            map.surfaces.grounds[ground as usize].iter().flat_map(|&id| &self.surfaces[id as usize].starts);
        starts.filter(|start| !start.character.has_finished())
    }

    /// Takes note that one ground leads to another, or to the goal.
    pub fn link(&mut self, arrival: &Arrival) {
        let Some(from) = arrival.from.filter(|&from| !self.safe[from as usize]) else { return };
        match arrival
            .branch
            .state
            .ground
            .filter(|&to| arrival.place != Place::Goal && !self.safe[to as usize])
        {
            Some(to) if to != from && self.hops.insert((from, to)) => self.sources[to as usize].push(from),
            Some(_) => {}
            None => self.make_safe(from),
        }
    }

    fn make_safe(&mut self, ground: u32) {
        let mut open = vec![ground];
        while let Some(ground) = open.pop() {
            if !std::mem::replace(&mut self.safe[ground as usize], true) {
                self.safe_in_order.push(ground);
                open.append(&mut self.sources[ground as usize]);
            }
        }
    }

    /// Takes out the most forgiving candidate.
    pub fn take_candidate(&mut self) -> Option<Candidate> {
        let mut places = std::mem::take(&mut self.candidates);
        places.retain(|&place| self.at(place).candidate.is_some());
        let best = places.iter().copied().max_by_key(|&place| self.at(place).candidate.map(|way| way.slack));
        self.candidates = places;
        self.at(best?).candidate.take()
    }
}
