//! The straight stretches that a body can stand on.

use hangtime_core::{Character, DVec2, Kind, Outline, Rect, Stage};

use super::super::scale::Scale;
use super::{Movers, distance, exposed, inside_edges, spanning};

/// Ends that are this near each other meet, in pixels.
const MEETS: f64 = 1e-3;

/// A straight stretch with footing, room for the body and no hazard or spring, at its blocks' own place.
#[derive(Clone, Copy)]
pub struct Surface {
    /// The left and right ends of where the middle of the feet can be.
    pub ends: [DVec2; 2],
    /// The same stretch as it lies on its blocks.
    pub top: [DVec2; 2],
    /// One of its blocks. They all move alike.
    pub block: u32,
    /// Surfaces that join end to end are one ground.
    pub ground: u32,
    /// It moves, or something moves across it.
    pub restless: bool,
    /// What can be done from it depends on how fast or when the body arrives.
    pub arrival_matters: bool,
}

impl Surface {
    pub fn bounds(&self) -> Rect {
        spanning(self.ends[0], self.ends[1])
    }

    /// Takes in `next` if both are level and they overlap. `next` must not start further left.
    fn absorb(&mut self, next: &Self) -> bool {
        let level_with = |end: DVec2| (end.y - self.ends[0].y).abs() < 1e-6;
        let overlaps =
            self.ends.into_iter().chain(next.ends).all(level_with) && next.ends[0].x < self.ends[1].x;
        if overlaps {
            self.ends[1].x = self.ends[1].x.max(next.ends[1].x);
            (self.top[0].x, self.top[1].x) =
                (self.top[0].x.min(next.top[0].x), self.top[1].x.max(next.top[1].x));
        }
        overlaps
    }
}

pub struct Surfaces {
    pub all: Vec<Surface>,
    /// The surfaces of each ground.
    pub grounds: Vec<Vec<u32>>,
    /// The surfaces of each block.
    by_block: Vec<Vec<u32>>,
}

impl Surfaces {
    pub fn new(stage: &Stage, movers: &Movers, scale: &Scale) -> Self {
        let track = |surface: &Surface| movers.of(surface.block).map(|mover| mover.track);
        let mut parts: Vec<_> = stage.outlines().flat_map(|outline| parts(stage, movers, &outline)).collect();
        let order = |part: &Surface| {
            let [left, right] = part.ends;
            (track(part), left.y != right.y, (left.y * 1e6).round(), left.x)
        };
        parts.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("a level has no NaN"));

        let (mut all, mut by_block) = (Vec::<Surface>::new(), vec![Vec::new(); stage.level().blocks.len()]);
        for part in parts {
            if !all.last_mut().is_some_and(|last| track(last) == track(&part) && last.absorb(&part)) {
                all.push(part);
            }
            by_block[part.block as usize].push(all.len() as u32 - 1);
        }
        let grounds = join(&mut all, stage.tuning().step_height, track);
        for ground in &grounds {
            let length: f64 = ground.iter().map(|&id| all[id as usize].bounds().size.x).sum();
            for &id in ground {
                let surface = &mut all[id as usize];
                surface.restless = is_restless(stage, movers, surface);
                surface.arrival_matters =
                    surface.restless || length < 2.5 * scale.run_up || has_ramp(stage, surface);
            }
        }
        Self { all, grounds, by_block }
    }

    /// The surface that `character` stands on at the end of `tick`.
    #[inline]
    pub fn under(&self, stage: &Stage, character: &Character, tick: u64) -> Option<u32> {
        let block = stage.at(0).carrier(character)?;
        let feet = character.position();
        self.by_block[block as usize].iter().copied().find(|&id| {
            let surface = &self.all[id as usize];
            let ([left, right], mut feet) = (surface.ends, feet);
            if surface.restless {
                feet -= stage.at(tick).offset(block);
            }
            (left.x - MEETS..=right.x + MEETS).contains(&feet.x)
                && (left.y.min(right.y) - MEETS..=left.y.max(right.y) + MEETS).contains(&feet.y)
        })
    }

    pub fn ground_of(&self, surface: u32) -> u32 {
        self.all[surface as usize].ground
    }
}

/// The open stretches of the floors of `outline`.
fn parts(stage: &Stage, movers: &Movers, outline: &Outline) -> Vec<Surface> {
    let (id, tuning) = (outline.id(), stage.tuning());
    let block = &stage.level().blocks[id as usize];
    let holds = matches!(block.kind, Kind::Solid | Kind::OneWay)
        || block.kind == Kind::Ladder && tuning.climb_speed > 0.0;
    let mut parts = Vec::new();
    for floor in outline.floors().filter(|_| holds && block.ground) {
        let open = if movers.moves(id) {
            vec![floor]
        } else {
            let inside = within_edges(stage, floor).into_iter();
            inside
                .flat_map(|ends| exposed(stage, movers, ends, &[Kind::Solid, Kind::Hazard, Kind::Spring]))
                .collect()
        };
        parts.extend(open.into_iter().map(|ends| Surface {
            ends,
            top: on_block(ends, floor, tuning.body_width / 2.0),
            block: id,
            ground: 0,
            restless: false,
            arrival_matters: false,
        }));
    }
    parts
}

fn within_edges(stage: &Stage, [left, right]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let inside = inside_edges(stage, spanning(left, right));
    let at = |x: f64| DVec2::new(x, left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x));
    let overlaps = inside.min.x < right.x && inside.max().x > left.x && inside.min.y >= left.y.min(right.y);
    overlaps.then(|| [at(inside.min.x), at(inside.max().x)])
}

/// What the soles cover of a block while the middle of the feet is between `ends` of its `floor`.
fn on_block([left, right]: [DVec2; 2], floor: [DVec2; 2], half_width: f64) -> [DVec2; 2] {
    if left.y != right.y {
        let uphill = DVec2::new(half_width.copysign(left.y - right.y), 0.0);
        return [left + uphill, right + uphill];
    }
    let from = (left.x - half_width).max(floor[0].x + half_width);
    [left.with_x(from), right.with_x((right.x + half_width).min(floor[1].x - half_width).max(from))]
}

fn is_restless(stage: &Stage, movers: &Movers, surface: &Surface) -> bool {
    let bounds = surface.bounds();
    let crosses =
        |outline: Outline| movers.moves(outline.id()) && distance(movers.room(&outline), bounds) == 0.0;
    !movers.all.is_empty() && (movers.moves(surface.block) || stage.outlines_near(bounds).any(crosses))
}

/// Whether a one-way ramp leads a walk up off `surface`, so that the part behind it must be come to from the air.
fn has_ramp(stage: &Stage, surface: &Surface) -> bool {
    let bounds = surface.bounds();
    let rises_from_it = |[left, right]: [DVec2; 2]| {
        let (foot, top) = if left.y > right.y { (left, right) } else { (right, left) };
        let runs_on = if top.x > foot.x { bounds.max().x - foot.x } else { foot.x - bounds.min.x };
        top.y < bounds.max().y - MEETS
            && foot.y > top.y
            && runs_on > MEETS
            && distance(spanning(left, right), bounds) < MEETS
    };
    let is_another_one_way =
        |id: u32| id != surface.block && stage.level().blocks[id as usize].kind == Kind::OneWay;
    stage
        .outlines_near(bounds)
        .any(|outline| is_another_one_way(outline.id()) && outline.floors().any(rises_from_it))
}

/// Numbers the grounds, and lists the surfaces of each from left to right.
fn join(all: &mut [Surface], step_height: f64, track: impl Fn(&Surface) -> Option<u32>) -> Vec<Vec<u32>> {
    let mut by_left: Vec<usize> = (0..all.len()).collect();
    by_left.sort_by(|&a, &b| all[a].ends[0].x.total_cmp(&all[b].ends[0].x));
    let (mut grounds, mut taken) = (Vec::new(), vec![false; all.len()]);
    for &first in &by_left {
        let (mut ground, mut next) = (Vec::new(), Some(first).filter(|&first| !taken[first]));
        while let Some(id) = next {
            (taken[id], all[id].ground) = (true, grounds.len() as u32);
            ground.push(id as u32);
            let end = all[id].ends[1];
            let from = by_left.partition_point(|&other| all[other].ends[0].x < end.x - MEETS);
            let mut starting_here =
                by_left[from..].iter().copied().take_while(|&other| all[other].ends[0].x <= end.x + MEETS);
            next = starting_here.find(|&other| {
                let rise = (all[other].ends[0].y - end.y).abs();
                !taken[other] && rise <= step_height + MEETS && track(&all[other]) == track(&all[id])
            });
        }
        grounds.extend(Some(ground).filter(|ground| !ground.is_empty()));
    }
    grounds
}
