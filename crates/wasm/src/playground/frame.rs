//! What the page reads to draw a frame, as typed arrays.

use bytemuck::Pod;
use hangtime_analysis::timeline::Track;
use hangtime_core::{Contact, DVec2, EventKind, Outcome, Rect, World};
use hangtime_formats::json;
use js_sys::Float32Array;
use wasm_bindgen::prelude::*;

use super::Playground;
use crate::rows::{CharacterRow, DummyRow, MissileRow, append, index, row};

row! {
    /// What drawing a character needs besides its row: its size, and the part of its velocity that is knockback.
    BodyRow { width, height, push_x, push_y }
    /// A missile, its direction, and the dummy that it chases or -1.
    FlightRow { id, x, y, dx, dy, speed, target }
    /// `id` is -1 for a side of the bounds, and `support` is 1 or 0.
    ContactRow { id, x, y, normal_x, normal_y, support }
    /// What happened to the player, as the bits of `Happened`.
    OutcomeRow { happened, impact_speed }
    /// Where a missile ended. `hit` is 1 or 0.
    BurstRow { x, y, hit }
    /// How far a block is from its own place, on the tick before and on this one.
    PlacedRow { id, from_x, from_y, to_x, to_y }
}

/// More than this on one tick could not be told apart.
const MOST_BURSTS: usize = 32;
const TRACKS: [Track; 3] = [Track::Recorded, Track::Retuned, Track::Pinned];

#[wasm_bindgen]
impl Playground {
    /// A [`CharacterRow`] for the player, and then for the ghost if there is one.
    pub fn characters(&self) -> Vec<f64> {
        table(self.worlds().map(|world| CharacterRow::of(world.player())))
    }

    /// A [`BodyRow`] for each of those.
    pub fn bodies(&self) -> Vec<f64> {
        table(self.worlds().map(|world| {
            let (push, tuning) = (world.player().push(), world.stage().tuning());
            BodyRow { width: tuning.body_width, height: tuning.body_height, push_x: push.x, push_y: push.y }
        }))
    }

    /// A [`FlightRow`] for each of the first `limit` missiles in a rectangle.
    pub fn missiles(&self, left: f64, top: f64, width: f64, height: f64, limit: usize) -> Vec<f64> {
        let area = Rect::new(left, top, width, height);
        let in_view = |at: DVec2| (at.cmpge(area.min) & at.cmple(area.max())).all();
        let missiles = self.session.world().missiles().iter().filter(|missile| in_view(missile.position()));
        table(missiles.take(limit).map(|missile| {
            let MissileRow { x, y, direction_x: dx, direction_y: dy, id } = MissileRow::of(missile);
            FlightRow { id, x, y, dx, dy, speed: missile.speed(), target: index(missile.target()) }
        }))
    }

    /// A [`DummyRow`] for each dummy.
    pub fn dummies(&self) -> Vec<f64> {
        table(self.session.world().dummies().iter().map(DummyRow::of))
    }

    /// A [`ContactRow`] for each block that the player touches.
    pub fn contacts(&self) -> Vec<f64> {
        let (world, mut contacts) = (self.session.world(), Vec::new());
        world.view().contacts(world.player(), &mut contacts);
        table(contacts.iter().map(|&Contact { id, point, normal, support, .. }| ContactRow {
            id: index(id),
            x: point.x,
            y: point.y,
            normal_x: normal.x,
            normal_y: normal.y,
            support: support.into(),
        }))
    }

    /// The [`OutcomeRow`] of the last tick.
    pub fn outcome(&self) -> Vec<f64> {
        let Outcome { happened, impact_speed, .. } = self.session.world().outcome();
        table([OutcomeRow { happened: happened.bits().into(), impact_speed }])
    }

    /// A [`BurstRow`] for each missile that ended on the last tick.
    pub fn bursts(&self) -> Vec<f64> {
        let bursts = self.events.iter().filter_map(|event| match event.kind {
            EventKind::MissileEnd { point, .. } => Some(BurstRow { x: point.x, y: point.y, hit: 0.0 }),
            EventKind::MissileHit { point, .. } => Some(BurstRow { x: point.x, y: point.y, hit: 1.0 }),
            _ => None,
        });
        table(bursts.take(MOST_BURSTS))
    }

    /// A [`PlacedRow`] for each of the first `limit` blocks near a rectangle. A polygon may come more than once.
    #[wasm_bindgen(js_name = blocksNear)]
    pub fn blocks_near(&self, left: f64, top: f64, width: f64, height: f64, limit: usize) -> Vec<f64> {
        let (stage, tick) = (self.session.world().stage(), self.session.world().tick());
        let near = |tick| stage.blocks_near(Rect::new(left, top, width, height), tick);
        let both = near(tick.saturating_sub(1)).zip(near(tick)).take(limit);
        table(both.map(|((id, from), (_, to))| PlacedRow {
            id: id.into(),
            from_x: from.x,
            from_y: from.y,
            to_x: to.x,
            to_y: to.y,
        }))
    }

    /// Tells the shown level from others. It is 0 for the design's.
    #[wasm_bindgen(js_name = shownLevelKey)]
    pub fn shown_level_key(&self) -> u64 {
        self.session.world().stage().fingerprint() ^ self.session.design().fingerprint()
    }

    /// The level that is shown, as JSON. It is not the design's where the run has edits of its own.
    #[wasm_bindgen(js_name = shownLevel)]
    pub fn shown_level(&self) -> String {
        json::write(self.session.world().stage().level(), 0)
    }

    /// The poses of the recorded (0), retuned (1) or pinned (2) trail, if there is one.
    #[wasm_bindgen(js_name = trailPoses)]
    pub fn trail_poses(&self, track: usize) -> Option<Float32Array> {
        self.session.trail(TRACKS[track]).map(|trail| bytemuck::cast_slice(&trail.poses).into())
    }

    /// The missile samples of that trail.
    #[wasm_bindgen(js_name = trailMissiles)]
    pub fn trail_missiles(&self, track: usize) -> Option<Float32Array> {
        self.session.trail(TRACKS[track]).map(|trail| bytemuck::cast_slice(&trail.missiles).into())
    }

    /// The bits of what happened in each of `count` equal parts of the run.
    pub fn marks(&self, count: usize) -> Vec<u16> {
        let mut parts = vec![0; count];
        for mark in self.session.marks() {
            parts[(u64::from(mark.tick) * (count as u64 - 1) / self.session.end()) as usize] |=
                mark.happened.bits();
        }
        parts
    }
}

impl Playground {
    fn worlds(&self) -> impl Iterator<Item = &World> {
        std::iter::once(self.session.world()).chain(self.session.ghost())
    }
}

fn table(rows: impl IntoIterator<Item: Pod>) -> Vec<f64> {
    let mut table = Vec::new();
    append(&mut table, rows);
    table
}

#[cfg(feature = "schema")]
pub(super) fn describe(module: crate::schema::Module) -> crate::schema::Module {
    module
        .flags::<crate::rows::Flag>("Flag")
        .flags::<hangtime_core::Happened>("Happened")
        .row::<CharacterRow>()
        .row::<BodyRow>()
        .row::<FlightRow>()
        .row::<DummyRow>()
        .row::<ContactRow>()
        .row::<OutcomeRow>()
        .row::<BurstRow>()
        .row::<PlacedRow>()
        .row::<hangtime_analysis::timeline::Pose>()
        .row::<hangtime_analysis::timeline::MissileSample>()
}
