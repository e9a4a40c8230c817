//! Whether a level kills its player on the first tick.

use hangtime_core::{Block, DVec2, Kind, Level, Preset, Rect, Scene, Stage, Tuning};

/// The id of a still hazard that the body is inside at the spawn. Touching one does not count.
pub fn hazard_at_spawn(level: &Level, tuning: &Tuning) -> Option<u32> {
    let is_still_hazard = |block: &Block| block.kind == Kind::Hazard && block.path.is_none();
    let reach = DVec2::new(tuning.body_width, tuning.body_height) * 2.0;
    let is_near = |area: Rect| {
        (area.min - reach).cmple(level.spawn).all() && (area.max() + reach).cmpge(level.spawn).all()
    };
    // This spares nearly every level the cost of being built.
    level.blocks.iter().find(|block| is_still_hazard(block) && is_near(block.shape.bounds()))?;

    let stage = Stage::new(&Scene { tuning: *tuning, ..Scene::new(Preset::Plain, level.clone()) }).ok()?;
    let feet = stage.spawn(0).position();
    let outlines = stage.outlines_near(Rect { min: feet, size: DVec2::ZERO });
    let ids = outlines.filter(|outline| outline.crossing(feet, feet).is_some()).map(|outline| outline.id());
    ids.filter(|&id| is_still_hazard(&level.blocks[id as usize])).min()
}
