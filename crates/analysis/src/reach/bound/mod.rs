//! An admissible bound: it proves most flights hopeless, so that the lattice search need not fly them.
//!
//! The core's [`Envelope`](hangtime_core::Envelope) says how much tilted height a body can still gain.
//! A [`Field`] says how much is needed to get from a cell to a target, round the walls. A body whose
//! envelope falls short of the field at any slope cannot get there. Both may overestimate what a body
//! can do, but never underestimate it, and nothing is called reachable on their word.

mod field;
mod grid;

pub use field::covers;
pub use grid::{Cell, Grid};

use std::collections::BTreeSet;
use std::sync::Arc;

use hangtime_core::{Character, Kind, LevelState};

use super::graph::Visit;
use super::layout::geometry::point;
use super::layout::{Layout, PlaceKind, Target};
use super::simulator::Simulator;
use field::Field;

/// So many cells of a field take about as long as one step of a character.
const CELLS_IN_A_STEP: u64 = 4;

/// The grid that was last asked for, with its open doors and its ridden blocks.
#[derive(Default)]
pub struct GridCache(Option<([BTreeSet<u32>; 2], Arc<Grid>)>);

impl GridCache {
    pub fn get(&mut self, simulator: &mut Simulator, state: &LevelState, ridden: BTreeSet<u32>) -> Arc<Grid> {
        let (layout, blocks) = (simulator.layout, &simulator.layout.stage.level().blocks);
        let doors = (0..).zip(blocks).filter(|(_, block)| block.kind == Kind::Door).map(|(id, _)| id);
        let open = if layout.needs.is_empty() {
            BTreeSet::new()
        } else {
            doors.filter(|&id| !state.is_enabled(id)).collect()
        };
        let key = [open, ridden];
        let known = self.0.take().filter(|(known, _)| *known == key);
        let (_, grid) = self.0.insert(known.unwrap_or_else(|| {
            let grid = Grid::new(layout, state, &key[1]);
            simulator.ledger.steps += grid.cells.len() as u64 / (4 * CELLS_IN_A_STEP);
            (key, Arc::new(grid))
        }));
        grid.clone()
    }
}

/// Where a flight from some visits may still lead to something that is wanted.
pub struct Bound {
    pub grid: Arc<Grid>,
    needed: Field,
}

impl Bound {
    /// It looks only at the part of the level that can be flown to from `visits`.
    pub fn new(
        simulator: &mut Simulator,
        grid: Arc<Grid>,
        visits: &[&Visit],
        is_wanted: impl Fn(&Simulator, Target) -> bool,
    ) -> Self {
        let (layout, mut sources) = (simulator.layout, Vec::new());
        for visit in visits {
            let (character, side) = (&visit.state.character, grid.side);
            let gain = layout.envelope.in_flight(character) + grid.slack;
            sources.push((point(character.position()), gain));
            let ground = visit.state.ground(layout).into_iter().flat_map(|ground| layout.targets_of(ground));
            sources.extend(ground.flat_map(|target| layout.cover(target, side)).map(|area| {
                (area, grid.gain(grid.within(area).fold(Cell::FOOTING, |all, index| all | grid.cells[index])))
            }));
        }
        let attained = Field::forward(&grid, layout.envelope.slopes, sources.into_iter());
        let mut wanted: Vec<Target> = layout
            .targets_in(attained.bounds(&grid))
            .filter(|&target| is_wanted(simulator, target))
            .collect();
        wanted.sort_unstable();
        let areas = wanted.iter().flat_map(|&target| layout.cover(target, grid.side));
        let needed = Field::backward(&grid, layout.envelope.slopes, areas, Some(&attained));
        simulator.ledger.steps += (attained.work + needed.work) / CELLS_IN_A_STEP + wanted.len() as u64;
        Self { grid, needed }
    }

    /// Whether anything might come of going on from `visit`.
    pub fn has_hope(&self, layout: &Layout, visit: &Visit) -> bool {
        match visit.state.ground(layout) {
            Some(ground) => leads_on(&self.needed, &self.grid, layout, ground),
            None => {
                self.allows_flight(layout, &visit.state.character)
                    || self.is_near_a_way(&visit.state.character)
            }
        }
    }

    /// Whether `character`, which is in the air or about to be, might yet reach a target.
    #[inline]
    pub fn allows_flight(&self, layout: &Layout, character: &Character) -> bool {
        let (grid, feet) = (&self.grid, character.position());
        let index = grid.index(feet);
        self.needed.get(index).is_some_and(|need| {
            let gain = if character.is_grounded() {
                grid.gain(grid.cells[index] | Cell::FOOTING)
            } else {
                layout.envelope.in_flight(character) + grid.slack
            };
            covers(grid.height(feet.y) + gain, need)
        })
    }

    /// Whether any body at all could reach a target from where `character` is.
    #[inline]
    pub fn is_near_a_way(&self, character: &Character) -> bool {
        self.needed.get(self.grid.index(character.position())).is_some()
    }

    pub fn bytes(&self) -> usize {
        self.needed.bytes()
    }
}

/// For each place, whether it might lead to one of `objectives` over grounds that are `unreached`.
pub fn useful_places(
    simulator: &mut Simulator,
    grid: &Grid,
    objectives: &[u32],
    unreached: impl Fn(&Simulator, u32) -> bool,
) -> Vec<bool> {
    let (layout, mut grid) = (simulator.layout, grid.clone());
    for ground in layout.places_of(PlaceKind::Ground).filter(|&ground| unreached(simulator, ground)) {
        grid.mark_ground(layout, ground, Cell::RELAY);
    }
    let areas = objectives
        .iter()
        .flat_map(|&place| layout.targets_of(place))
        .flat_map(|target| layout.cover(target, grid.side));
    let needed = Field::backward(&grid, layout.envelope.slopes, areas, None);
    simulator.ledger.steps += needed.work / CELLS_IN_A_STEP + layout.places.len() as u64;
    (0..layout.places.len() as u32).map(|place| leads_on(&needed, &grid, layout, place)).collect()
}

fn leads_on(needed: &Field, grid: &Grid, layout: &Layout, place: u32) -> bool {
    layout
        .targets_of(place)
        .flat_map(|target| layout.cover(target, grid.side))
        .any(|area| needed.leads_on_from(grid, area))
}
