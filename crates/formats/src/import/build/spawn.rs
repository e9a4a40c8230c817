//! Finds somewhere to stand in a level that marks no spawn.

use glam::DVec2;
use hangtime_core::{Block, Kind, Rect};

/// Columns of tiles to search before giving up.
const COLUMNS: u32 = 512;

/// The lowest floor with two tiles of headroom in the leftmost column that has one, or else with one tile.
pub(in crate::import) fn standing_place(blocks: &[Block], bounds: Rect, tile: DVec2) -> Option<DVec2> {
    let is_floor = |kind| matches!(kind, Kind::Solid | Kind::OneWay);
    let mut boxes: Vec<(Rect, Kind)> =
        blocks.iter().map(|block| (block.shape.bounds(), block.kind)).collect();
    boxes.retain(|&(_, kind)| kind != Kind::Ladder);
    boxes.sort_by(|a, b| a.0.min.y.total_cmp(&b.0.min.y));
    let floors = boxes.iter().filter(|(_, kind)| is_floor(*kind));
    let left = floors.map(|(rect, _)| rect.min.x).reduce(f64::min)?.max(bounds.min.x);
    let in_column = |column: u32, headroom: f64| {
        let x = left + (f64::from(column) + 0.5) * tile.x;
        let (mut ceiling, mut lowest) = (bounds.min.y, None);
        for (rect, kind) in boxes.iter().filter(|(rect, _)| (rect.min.x..rect.max().x).contains(&x)) {
            if is_floor(*kind) && rect.min.y - ceiling >= headroom {
                lowest = Some(DVec2::new(x, rect.min.y));
            }
            ceiling = ceiling.max(rect.max().y);
        }
        lowest
    };
    [2.0, 1.0, 0.0]
        .into_iter()
        .find_map(|tiles| (0..COLUMNS).find_map(|column| in_column(column, tiles * tile.y)))
}
