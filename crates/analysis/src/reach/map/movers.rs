//! Moving blocks: the room that they take, and whose timing matters where.

use hangtime_core::{DVec2, Outline, Path, Rect, Stage};
use rustc_hash::FxHashMap;

use super::{distance, grown, spanning, union};

const NONE: u32 = u32::MAX;
/// The most zones along either side of the arena.
const MOST_ZONES: f64 = 128.0;

/// How a block moves.
#[derive(Clone, Copy)]
pub struct Clock {
    /// Ticks there and back.
    pub period: f64,
    /// Pixels a tick.
    pub speed: f64,
}

pub struct Mover {
    pub block: u32,
    pub clock: Clock,
    /// Blocks with the same path have the same track.
    pub track: u32,
    /// Everywhere that feet may meet it.
    pub room: Rect,
    /// The box around its offsets.
    travel: Rect,
}

#[derive(Default)]
pub struct Movers {
    pub all: Vec<Mover>,
    by_block: Vec<u32>,
    zones: Zones,
}

/// For each part of the arena, the two nearest movers within a leap that keep different times.
#[derive(Default)]
struct Zones {
    origin: DVec2,
    size: DVec2,
    count: [usize; 2],
    nearest: Vec<[(f64, u32); 2]>,
}

impl Movers {
    pub fn new(stage: &Stage) -> Self {
        let blocks = &stage.level().blocks;
        let mut movers = Self { by_block: vec![NONE; blocks.len()], ..Self::default() };
        let mut tracks = FxHashMap::default();
        for outline in stage.outlines() {
            let block = outline.id();
            let Some(path) = &blocks[block as usize].path else { continue };
            if let Some(mover) = movers.all.last_mut().filter(|last| last.block == block) {
                mover.room = union(mover.room, swept(outline.bounds(), mover.travel));
            } else if let Some((clock, travel)) = measure(path, stage.tick_rate()) {
                let numbers = path.by.iter().flat_map(DVec2::to_array).chain([path.speed]);
                let track = *tracks.entry(numbers.map(f64::to_bits).collect::<Vec<_>>()).or_insert(block);
                movers.by_block[block as usize] = movers.all.len() as u32;
                movers.all.push(Mover { block, clock, track, room: swept(outline.bounds(), travel), travel });
            }
        }
        movers
    }

    pub fn of(&self, block: u32) -> Option<&Mover> {
        self.all.get(self.by_block[block as usize] as usize)
    }

    pub fn moves(&self, block: u32) -> bool {
        self.of(block).is_some()
    }

    /// Everywhere that `area` goes as it moves with `block`.
    pub fn sweep(&self, block: u32, area: Rect) -> Rect {
        self.of(block).map_or(area, |mover| swept(area, mover.travel))
    }

    pub fn room(&self, outline: &Outline) -> Rect {
        self.sweep(outline.id(), outline.bounds())
    }

    pub fn lay_out_zones(&mut self, arena: Rect, leap: DVec2) {
        if self.all.is_empty() {
            return;
        }
        let size = (leap / 4.0).max(arena.size / MOST_ZONES);
        let count = (arena.size / size).to_array().map(|zones| zones as usize + 1);
        let nearest = vec![[(f64::INFINITY, NONE); 2]; count[0] * count[1]];
        let mut zones = Zones { origin: arena.min, size, count, nearest };
        for (index, mover) in self.all.iter().enumerate() {
            // A fall can be timed from any height.
            let within_a_leap = grown(mover.room, leap);
            let ([left, _], [right, bottom]) = (zones.at(within_a_leap.min), zones.at(within_a_leap.max()));
            for (column, row) in (0..=bottom).flat_map(|row| (left..=right).map(move |column| (column, row)))
            {
                let zone = Rect { min: arena.min + DVec2::new(column as f64, row as f64) * size, size };
                let pair = &mut zones.nearest[row * count[0] + column];
                let keeps_its_time = |&(_, other): &(f64, u32)| {
                    self.all.get(other as usize).is_some_and(|other| other.clock.period == mover.clock.period)
                };
                let rival = &mut pair[usize::from(!keeps_its_time(&pair[0]))];
                let away = distance(zone, mover.room);
                if away < rival.0 {
                    *rival = (away, index as u32);
                    pair.sort_by(|a, b| a.0.total_cmp(&b.0));
                }
            }
        }
        self.zones = zones;
    }

    /// The indices of up to two movers whose timing matters to feet at `position`, the nearer first.
    #[inline]
    pub fn near(&self, position: DVec2) -> impl Iterator<Item = usize> {
        let pair = (!self.all.is_empty()).then(|| {
            let [column, row] = self.zones.at(position);
            self.zones.nearest[row * self.zones.count[0] + column]
        });
        pair.into_iter().flatten().filter(|&(_, index)| index != NONE).map(|(_, index)| index as usize)
    }
}

impl Zones {
    fn at(&self, position: DVec2) -> [usize; 2] {
        let zone = (position - self.origin) / self.size;
        [0, 1].map(|axis| (zone[axis] as usize).min(self.count[axis] - 1))
    }
}

/// A path's clock and the box around its offsets, unless it goes nowhere.
fn measure(path: &Path, tick_rate: f64) -> Option<(Clock, Rect)> {
    let (mut length, mut from, mut travel) = (0.0, DVec2::ZERO, spanning(DVec2::ZERO, DVec2::ZERO));
    for &to in &path.by {
        (length, travel, from) = (length + from.distance(to), union(travel, spanning(from, to)), to);
    }
    let speed = path.speed / tick_rate;
    (length > 0.0 && speed > 0.0).then(|| (Clock { period: 2.0 * length / speed, speed }, travel))
}

fn swept(area: Rect, travel: Rect) -> Rect {
    Rect { min: area.min + travel.min, size: area.size + travel.size }
}
