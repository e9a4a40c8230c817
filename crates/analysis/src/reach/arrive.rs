//! What becomes of a body that has come to a surface or the goal.
//!
//! The first forgiving way to a place is taken at once. A harder way waits until the coarse levels have
//! nothing left to try, so a route has a hard jump only where no easy way round was found.

use super::Search;
use super::findings::Candidate;
use super::schedule::{COARSE, Front};
use super::slack::{centre, forgiving};
use super::walk::{Arrival, Place, State, brake};

/// How many other arrivals are kept for a place while its candidate waits.
const MOST_WAITING: usize = 256;

impl Search {
    /// Returns whether the flood at `level` that `arrival` came from should go on from it.
    pub(super) fn arrive(&mut self, arrival: &Arrival, level: usize) -> bool {
        self.findings.link(arrival);
        let finding = self.findings.at(arrival.place);
        let (is_new, is_settled) = (finding.way.is_none(), finding.settled);
        if is_new {
            self.consider(arrival, level);
        }
        let Place::Surface(id) = arrival.place else {
            self.pass_goal(arrival);
            return false;
        };
        if !is_new && !is_settled && self.stops(arrival) {
            let landed = self.tree.add(&arrival.branch);
            self.start_from(id, &landed);
            return false;
        }
        !is_new && (arrival.walked || !is_settled || self.map.surfaces.all[id as usize].arrival_matters)
    }

    /// Offers an arrival at a known place to a flood. The coarse levels take no hard short cut.
    pub(super) fn go_on(&mut self, arrival: &Arrival, front: Front) {
        let is_choosy = self.prefers_forgiving() && matches!(front, Front::Level(..COARSE));
        let (guide, flood, tree) = self.front(front);
        let mut branch = arrival.branch;
        if is_choosy && !arrival.walked && arrival.from != branch.state.ground {
            if !flood.wants(&guide, &branch.state) {
                return;
            }
            let (centred, slack) = centre(guide.map, tree, arrival, &mut flood.steps);
            if slack < forgiving(guide.map) {
                return;
            }
            branch = centred.branch;
        }
        flood.offer(&guide, tree, &branch);
    }

    /// Takes a way to a new place, or keeps it for later.
    fn consider(&mut self, arrival: &Arrival, level: usize) {
        if !self.prefers_forgiving() {
            return self.take(arrival);
        }
        let stops = self.stops(arrival);
        let matters =
            matches!(arrival.place, Place::Surface(id) if self.map.surfaces.all[id as usize].arrival_matters);
        let finding = self.findings.at(arrival.place);
        if (matters || !stops) && finding.waiting.len() < MOST_WAITING {
            finding.waiting.push((*arrival, level));
        }
        let may_try = finding.may_try(level, self.tree.takeoff(&arrival.branch));
        if !may_try && finding.candidate.is_some_and(|best| best.stops || !stops) {
            return;
        }

        let (centred, slack) = centre(&self.map, &mut self.tree, arrival, &mut self.steps);
        let candidate = match self.stops(&centred) {
            false if stops => Candidate { arrival: *arrival, slack: 0, stops },
            stops => Candidate { arrival: centred, slack, stops },
        };
        if candidate.slack >= forgiving(&self.map) {
            return self.take(&candidate.arrival);
        }
        let best = &mut self.findings.at(arrival.place).candidate;
        if best.is_none_or(|best| (candidate.stops, candidate.slack) > (best.stops, best.slack))
            && best.replace(candidate).is_none()
        {
            self.findings.candidates.push(arrival.place);
        }
    }

    /// Makes `arrival` the way to its place.
    pub(super) fn take(&mut self, arrival: &Arrival) {
        let finding = self.findings.at(arrival.place);
        (finding.way, finding.candidate) = (Some(arrival.branch), None);
        let waiting = std::mem::take(&mut finding.waiting);
        match arrival.place {
            Place::Goal => self.findings.settled += 1,
            Place::Surface(id) => {
                let landed = self.tree.add(&arrival.branch);
                self.start_from(id, &landed);
            }
        }
        for (other, level) in waiting {
            if self.arrive(&other, level) {
                self.go_on(&other, Front::Level(level));
            }
        }
    }

    /// Has every level go on from a state on a surface, and from where it can stop.
    pub(super) fn start_from(&mut self, surface: u32, landed: &State) {
        let stop = brake(&self.map, landed, &mut self.steps);
        let stopped = stop.filter(|stop| stop.ticks > 0).map(|stop| self.tree.add(&stop));
        let finding = &mut self.findings.surfaces[surface as usize];
        for start in [*landed].into_iter().chain(stopped) {
            finding.starts.push(start);
            self.floods.iter_mut().for_each(|flood| flood.seed(&start));
        }
        finding.settled = stop.is_some();
        self.findings.settled += usize::from(finding.settled);
    }

    /// The goal ends the level, so what lies behind it is left until last. One way in from each ground will do.
    fn pass_goal(&mut self, arrival: &Arrival) {
        if self.finishes.iter().all(|finish| finish.ground != arrival.from) {
            self.finishes.push(self.tree.add(&arrival.branch));
        }
    }

    fn stops(&mut self, arrival: &Arrival) -> bool {
        arrival.place == Place::Goal || brake(&self.map, &arrival.branch.state, &mut self.steps).is_some()
    }
}
