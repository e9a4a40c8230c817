//! Where the tops of pieces that bodies pass through are real ledges. Level editors cut ladders and
//! slopes into tiles, and the joints between those must not be stood on.

use glam::DVec2;

use super::{Area, NUDGE, Piece, Probe, Roles, SKIN, Terrain};
use crate::order::sorted;

impl Terrain {
    /// Whether a slanted platform goes on upward in another piece.
    pub(super) fn continues_upward(&self, piece: &Piece) -> bool {
        if !Roles::PLATFORMS.intersects(piece.role) || piece.top_slope == 0.0 {
            return false;
        }
        let peak = piece.peak();
        let beyond = peak.x - NUDGE.copysign(piece.top_slope);
        self.alike_near(piece, peak - NUDGE, peak + NUDGE).iter().any(|other| {
            other.top_slope * piece.top_slope > 0.0
                && (other.min.x..other.max.x).contains(&beyond)
                && other.slanted_top(&Probe::POINT).gap(peak).abs() <= SKIN
        })
    }

    /// A platform for each stretch of a ladder's level top that no other ladder stands on.
    pub(super) fn ladder_tops(&self) -> Vec<Piece> {
        let mut tops = Vec::new();
        for ladder in self.pieces.iter().filter(|piece| piece.role == Roles::LADDER && piece.top_slope == 0.0)
        {
            let y = ladder.min.y;
            let covers = |other: &&Piece| other.is_box() && other.min.y < y - SKIN && other.max.y >= y - SKIN;
            let near = self.alike_near(ladder, ladder.min - SKIN, DVec2::new(ladder.max.x, y));
            let covered: Vec<_> =
                near.into_iter().filter(covers).map(|other| [other.min.x, other.max.x]).collect();

            let mut left = ladder.min.x;
            for [from, to] in sorted(&covered, |[from, _]| *from).into_iter().chain([[ladder.max.x; 2]]) {
                let right = from.min(ladder.max.x);
                if right - left > SKIN {
                    let (min, max) = (DVec2::new(left, y), DVec2::new(right, y));
                    tops.push(Piece { min, max, bottom_slope: 0.0, role: Roles::LADDER_TOP, ..*ladder });
                }
                left = left.max(to);
            }
        }
        tops
    }

    /// The pieces near a box that have the role of `piece` and move with it.
    #[inline(never)]
    fn alike_near(&self, piece: &Piece, min: DVec2, max: DVec2) -> Vec<&Piece> {
        let route = |piece: &Piece| self.routes.get(piece.route as usize);
        let mut alike = Vec::new();
        self.for_each_near(Area::new(min, max), &mut |_, other| {
            if other.role == piece.role && route(other) == route(piece) {
                alike.push(other);
            }
        });
        alike
    }
}
