//! Finding traps: a search from each ground that is not yet known to lead to the goal, for one that is.

use super::Search;
use super::bound::Field;
use super::schedule::{COARSE, Front, Phase};
use super::walk::{FINEST, Flood};

#[derive(Default)]
pub(super) struct Escapes {
    level: usize,
    /// The grounds still to try in this round, the next one last.
    round: Vec<u32>,
    /// The ground that the side flood started from.
    from: Option<u32>,
    /// How many grounds were safe when the round began.
    safe_before: Option<usize>,
    /// How many safe grounds the side field leads to.
    aimed_at: usize,
    /// Steps taken at the fine levels.
    spent: u64,
}

impl Search {
    pub(super) fn begin_escapes(&mut self) -> Phase {
        self.floods = std::array::from_fn(|level| Flood::new(&self.map, level));
        for finish in &self.finishes {
            self.floods[..COARSE].iter_mut().for_each(|flood| flood.seed(finish));
        }
        self.side.field = None;
        Phase::Escape(Escapes::default())
    }

    pub(super) fn escape(&mut self, mut escapes: Escapes) -> Phase {
        if escapes.spent > self.allowance() && escapes.level >= COARSE {
            return Phase::Done;
        }
        if escapes.from.is_some_and(|from| !self.findings.safe[from as usize]) && !self.side.flood.is_spent()
        {
            let steps = self.run(Front::Side);
            escapes.spent += if escapes.level < COARSE { 0 } else { steps };
        } else if let Some(ground) = escapes.round.pop() {
            escapes.from = self.set_out_from(ground, &mut escapes).then_some(ground);
        } else {
            // Each ground that turns out to be safe is a new way out for the rest.
            let safe = self.findings.safe_in_order.len();
            escapes.level =
                if escapes.safe_before.replace(safe) == Some(safe) { escapes.level + 1 } else { 0 };
            escapes.round = self.grounds_in_doubt();
            if escapes.level > FINEST || escapes.round.is_empty() {
                return Phase::Done;
            }
        }
        Phase::Escape(escapes)
    }

    /// Those that are nearest to the spawn come last, as the way back tends to lead through them.
    fn grounds_in_doubt(&self) -> Vec<u32> {
        let cost = |ground: u32| self.findings.starts(&self.map, ground).map(|start| start.cost).min();
        let mut grounds: Vec<_> = (0..self.findings.safe.len() as u32)
            .filter(|&ground| !self.findings.safe[ground as usize] && cost(ground).is_some())
            .collect();
        grounds.sort_by_cached_key(|&ground| std::cmp::Reverse(cost(ground)));
        grounds
    }

    /// Starts the side flood on `ground`, unless that is needless or hopeless.
    fn set_out_from(&mut self, ground: u32, escapes: &mut Escapes) -> bool {
        let (map, envelope, findings) = (&self.map, &self.envelope, &self.findings);
        if findings.safe[ground as usize] {
            return false;
        }
        let goals = map.goal_areas.iter().copied().filter({
            let is_new = self.side.field.is_none();
            move |_| is_new
        });
        let newly_safe = findings.safe_in_order[escapes.aimed_at..]
            .iter()
            .flat_map(|&safe| &map.surfaces.grounds[safe as usize]);
        let targets: Vec<_> =
            newly_safe.flat_map(|&id| &map.surface_areas[id as usize]).copied().chain(goals).collect();
        let field = self.side.field.get_or_insert_with(|| Field::new(map, envelope, false));
        if !targets.is_empty() {
            self.steps += field.add(map, envelope, targets);
            escapes.aimed_at = findings.safe_in_order.len();
        }
        self.side.flood = Flood::new(map, escapes.level);
        findings.starts(map, ground).for_each(|start| self.side.flood.seed(start));
        field.hopeful[ground as usize]
    }
}
