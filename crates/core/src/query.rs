//! Questions about a stage's terrain, for games, drawing and search. None of them changes anything.

use glam::DVec2;
use serde::Serialize;

use crate::character::Character;
use crate::scene::Rect;
use crate::stage::Stage;
use crate::terrain::{Area, Moment, NONE, Probe, Roles, SKIN, Sweep};

/// Where a cast box or ray first meets something.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct CastHit {
    /// The share of the move that was done, from 0 to 1.
    pub fraction: f64,
    /// Where the centre is then.
    pub position: DVec2,
    /// The unit vector that points out of the surface.
    pub normal: DVec2,
    /// The block's id. An edge of the level has none.
    pub id: Option<u32>,
}

impl Stage {
    /// Moves a box of `size` from `centre` by `by`, through the level as it is at the end of `tick`.
    /// Solids and the level's sides stop it, and one-ways do from above. A size of zero casts a ray.
    pub fn cast(&self, centre: DVec2, size: DVec2, by: DVec2, tick: u64) -> Option<CastHit> {
        // A ray needs some width, or it would slip between flush blocks.
        let size = size.max(DVec2::splat(4.0 * SKIN));
        let sees = Roles::BARRIERS | Roles::ONE_WAY;
        let probe = Probe { half_width: size.x / 2.0, height: size.y, sees, ..self.rules.build.probe };
        let to_feet = DVec2::new(0.0, size.y / 2.0);
        let hit = self.terrain.cast(&probe, &Sweep::instant(centre + to_feet, by, Moment::after(tick)))?;
        let block = self.terrain.pieces[hit.piece as usize].block;
        Some(CastHit {
            fraction: hit.fraction,
            position: centre + by * hit.fraction,
            normal: hit.face.normal.normalize(),
            id: (block != NONE).then_some(block),
        })
    }

    /// The id of each block that is in `area` or may move into it, with how far the block is from its
    /// own place at the end of `tick`. The order is not promised, and a polygon may come several times.
    pub fn blocks_near(&self, area: Rect, tick: u64) -> impl Iterator<Item = (u32, DVec2)> {
        let pieces =
            self.terrain.near(Area::new(area.min, area.max())).filter(|(_, piece)| piece.block != NONE);
        pieces.map(move |(_, piece)| (piece.block, self.terrain.offset(piece, tick)))
    }

    /// The id of the block that carries `character`: of those that it rests on, the one most nearly
    /// under the middle of its feet. Unlike [`Stage::supports`] it needs no search.
    #[inline]
    pub fn carrier(&self, character: &Character) -> Option<u32> {
        self.terrain.pieces.get(character.body.floor as usize).map(|piece| piece.block)
    }
}
