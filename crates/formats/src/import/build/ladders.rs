//! Ladders that are drawn across floors.

use hangtime_core::{Block, Kind, Rect};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// Lets each ladder pass through the solids that it goes into and comes out of. Returns whether any does.
pub(in crate::import) fn pass_through_floors(blocks: &mut [Block]) -> bool {
    let boxes = |kind: Kind| {
        let of_kind = blocks.iter().enumerate().filter(move |(_, block)| block.kind == kind);
        of_kind.map(|(id, block)| (id, block.shape.bounds()))
    };
    let entry = |(id, area): (usize, Rect)| {
        GeomWithData::new(Rectangle::from_corners(area.min.to_array(), area.max().to_array()), id)
    };
    let mut ladders = RTree::bulk_load(boxes(Kind::Ladder).map(entry).collect());
    let mut crossing = Vec::new();
    for (_, floor) in boxes(Kind::Solid) {
        let envelope = AABB::from_corners(floor.min.to_array(), floor.max().to_array());
        let crosses = |id: usize| {
            let ladder = blocks[id].shape.bounds();
            let middle = ladder.min.x + ladder.size.x / 2.0;
            (floor.min.x..floor.max().x).contains(&middle)
                && ladder.min.y <= floor.min.y
                && ladder.max().y > floor.max().y
        };
        let found: Vec<_> = ladders
            .locate_in_envelope_intersecting(envelope)
            .filter(|ladder| crosses(ladder.data))
            .copied()
            .collect();
        crossing.extend(found.iter().filter_map(|ladder| ladders.remove(ladder)).map(|ladder| ladder.data));
    }
    crossing.iter().for_each(|&id| blocks[id].through = true);
    !crossing.is_empty()
}
