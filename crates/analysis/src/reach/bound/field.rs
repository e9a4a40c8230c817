//! For each cell, the least tilted height from which some target might be reached.

use std::collections::VecDeque;

use hangtime_core::{Character, Rect};

use super::super::map::{Cell, Map};
use super::{Envelope, Lanes};

const NO_WAY: Lanes = Lanes::splat(f32::INFINITY);

pub struct Field {
    need: Vec<Lanes>,
    /// The cells that have a way, so that clearing costs no more than filling did.
    alive: Vec<u32>,
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// The most that a body can gain anywhere in this level.
    most: Lanes,
    /// Whether a way may go on from any surface, rather than only from those whose arrival matters.
    through_surfaces: bool,
    /// Whether a body on each ground might reach a target.
    pub hopeful: Vec<bool>,
    /// Whether each mover is anywhere on a way to a target.
    pub in_the_way: Vec<bool>,
}

impl Field {
    /// A field with no targets.
    pub fn new(map: &Map, envelope: &Envelope, through_surfaces: bool) -> Self {
        let cells = &map.space.cells;
        Self {
            need: vec![NO_WAY; cells.len()],
            alive: Vec::new(),
            queue: VecDeque::new(),
            queued: vec![false; cells.len()],
            most: envelope.help(cells.iter().fold(Cell::FOOTING, |all, &cell| all | cell)),
            through_surfaces,
            hopeful: vec![false; map.surfaces.grounds.len()],
            in_the_way: vec![false; map.movers.all.len()],
        }
    }

    pub fn clear(&mut self) {
        self.alive.drain(..).for_each(|index| self.need[index as usize] = NO_WAY);
        self.hopeful.fill(false);
        self.in_the_way.fill(false);
    }

    /// Adds targets, each the place of the feet. Returns the work done, in steps of a character.
    pub fn add(&mut self, map: &Map, envelope: &Envelope, targets: impl IntoIterator<Item = Rect>) -> u64 {
        let space = &map.space;
        for area in targets {
            let lowest = Lanes::splat(space.height(area.max().y));
            space
                .within(area)
                .for_each(|index| self.lower(map, envelope, index, index / space.columns, lowest));
        }
        let (across, mut visits) = (envelope.slopes * space.side, 0);
        while let Some(index) = self.queue.pop_front() {
            let index = index as usize;
            let (need, row, column) = (self.need[index], index / space.columns, index % space.columns);
            (self.queued[index], visits) = (false, visits + 1);
            if column > 0 {
                self.lower(map, envelope, index - 1, row, need + across);
            }
            if column + 1 < space.columns {
                self.lower(map, envelope, index + 1, row, need + across);
            }
            if row > 0 {
                self.lower(map, envelope, index - space.columns, row - 1, need);
            }
            if row + 1 < space.rows {
                self.lower(map, envelope, index + space.columns, row + 1, need);
            }
        }
        self.sum_up(map, envelope);
        (visits + map.surfaces.all.len() as u64) / 4
    }

    /// Whether `character`, which is in the air or about to be, might yet reach a target.
    #[inline]
    pub fn allows(&self, map: &Map, envelope: &Envelope, character: &Character) -> bool {
        let position = character.position();
        let need = self.need[map.space.index(position)];
        need.0[0] < f32::INFINITY
            && (envelope.gain(map, character) + Lanes::splat(map.space.height(position.y))).covers(need)
    }

    /// Takes note that `need` is enough in a cell.
    #[inline(always)]
    fn lower(&mut self, map: &Map, envelope: &Envelope, index: usize, row: usize, need: Lanes) {
        let (mut cell, old) = (map.space.cells[index], self.need[index]);
        let bottom = Lanes::splat(map.space.row_height(row));
        let need = need.max(bottom);
        if cell == Cell::FULL || need.covers(old) {
            return;
        }
        // The top row has no top.
        let top = bottom + map.space.side;
        if row > 0 && !(top + self.most).covers(need) {
            return;
        }
        if cell.contains(Cell::SURFACE) {
            cell.remove(Cell::SURFACE);
            cell.set(Cell::FOOTING, self.through_surfaces | cell.contains(Cell::FOOTING));
        }
        let need = need.min(old);
        let helps = !cell.is_empty() && (top + envelope.help(cell)).covers(need);
        self.need[index] = if helps { bottom } else { need };
        if old.0[0] == f32::INFINITY {
            self.alive.push(index as u32);
        }
        if !std::mem::replace(&mut self.queued[index], true) {
            self.queue.push_back(index as u32);
        }
    }

    fn sum_up(&mut self, map: &Map, envelope: &Envelope) {
        let space = &map.space;
        let leads_on = |index: usize| {
            let top = space.row_height(index / space.columns) + space.side as f32;
            self.need[index].0[0] < f32::INFINITY
                && (envelope.help(space.cells[index] | Cell::FOOTING) + Lanes::splat(top))
                    .covers(self.need[index])
        };
        for (surface, areas) in map.surfaces.all.iter().zip(&map.surface_areas) {
            let hopeful = &mut self.hopeful[surface.ground as usize];
            *hopeful = *hopeful || areas.iter().any(|&area| space.within(area).any(leads_on));
        }
        for (in_the_way, mover) in self.in_the_way.iter_mut().zip(&map.movers.all) {
            *in_the_way =
                *in_the_way || space.within(mover.room).any(|index| self.need[index].0[0] < f32::INFINITY);
        }
    }
}
