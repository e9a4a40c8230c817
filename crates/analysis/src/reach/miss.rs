//! How near the body comes to a goal that it does not reach.

use hangtime_core::{DVec2, Rect};

use super::Search;
use super::map::{Map, distance};
use super::schedule::{COARSE, Front, Phase};
use super::walk::{Branch, Flood, State};

/// How many of the reached grounds it is looked for from.
const NEAREST_GROUNDS: usize = 8;
const STEPS_A_LEVEL: u64 = 100_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Miss {
    /// The pixels between the body and the box around a goal, and the branch that came so near.
    pub nearest: Option<(f64, Branch)>,
}

impl Miss {
    pub fn watch(&mut self, map: &Map, branch: &Branch) {
        for goal in &map.goals {
            let offset = if map.movers.moves(goal.id()) {
                map.stage.at(branch.state.tick.into()).offset(goal.id())
            } else {
                DVec2::ZERO
            };
            let feet = Rect { min: branch.state.character.position() - offset, size: DVec2::ZERO };
            let gap = distance(feet, goal.bounds());
            if self.nearest.is_none_or(|(nearest, _)| gap < nearest - 1e-6) {
                self.nearest = Some((gap, *branch));
            }
        }
    }
}

/// The search for the nearest miss. The floods from the spawn cannot give it, as they drop a flight as
/// soon as it is sure to miss.
pub(super) struct Approach {
    level: usize,
    /// The step at which this level ends.
    until: u64,
    /// How many places were settled before it.
    settled: usize,
}

impl Search {
    pub(super) fn begin_approach(&mut self) -> Phase {
        let (map, findings) = (&self.map, &self.findings);
        let away = |ground: u32| {
            let areas =
                map.surfaces.grounds[ground as usize].iter().flat_map(|&id| &map.surface_areas[id as usize]);
            areas
                .flat_map(|&area| {
                    map.goals.iter().map(move |goal| distance(area, map.movers.room(goal)) as u64)
                })
                .min()
        };
        let mut grounds: Vec<_> = (0..findings.safe.len() as u32)
            .filter(|&ground| findings.starts(map, ground).next().is_some())
            .collect();
        grounds.sort_by_cached_key(|&ground| away(ground));
        grounds.truncate(NEAREST_GROUNDS);
        self.set_out_to_miss(0, &grounds)
    }

    pub(super) fn approach(&mut self, approach: Approach) -> Phase {
        if self.findings.settled != approach.settled {
            return Phase::Pursue(0);
        }
        if self.steps < approach.until && !self.side.flood.is_spent() {
            self.run(Front::Side);
            return Phase::Approach(approach);
        }
        if approach.level + 1 == COARSE {
            return Phase::Done;
        }
        let takeoff = self.nearest_miss().and_then(|(_, branch)| branch.state.ground);
        self.set_out_to_miss(approach.level + 1, takeoff.as_slice())
    }

    pub(super) fn nearest_miss(&self) -> Option<(f64, Branch)> {
        self.side.flood.miss?.nearest
    }

    fn set_out_to_miss(&mut self, level: usize, grounds: &[u32]) -> Phase {
        let mut flood = Flood::new(&self.map, level);
        flood.miss = Some(Miss { nearest: self.nearest_miss() });
        grounds
            .iter()
            .flat_map(|&ground| self.findings.starts(&self.map, ground))
            .for_each(|start| flood.seed(&State { cost: 0, ..*start }));
        if grounds.is_empty() {
            flood.seed(self.tree.root());
        }
        self.side.flood = flood;
        Phase::Approach(Approach { level, until: self.steps + STEPS_A_LEVEL, settled: self.findings.settled })
    }
}
