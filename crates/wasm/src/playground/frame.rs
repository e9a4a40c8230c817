//! What the page reads to draw a frame, as typed arrays. `web/core/frame.ts` names their fields.

use hangtime_analysis::timeline::Track;
use hangtime_codec as codec;
use hangtime_core::{Character, DVec2, EventKind, Rect, Subject, World};
use js_sys::Float32Array;
use wasm_bindgen::prelude::*;

use super::Playground;

/// More than this on one tick could not be told apart.
const MOST_BURSTS: usize = 32;
const TRACKS: [Track; 3] = [Track::Recorded, Track::Retuned, Track::Pinned];

#[wasm_bindgen]
impl Playground {
    /// The player and then the ghost, if there is one: x, y, vx, vy, push x, push y, width, height,
    /// facing, what it touches, and its state.
    pub fn characters(&self) -> Vec<f64> {
        [Some(self.session.world()), self.session.ghost()].into_iter().flatten().flat_map(character).collect()
    }

    /// For each of the first `limit` missiles in a rectangle: id, x, y, direction x, direction y, speed,
    /// and the dummy that it chases or -1.
    pub fn missiles(&self, left: f64, top: f64, width: f64, height: f64, limit: usize) -> Vec<f64> {
        let area = Rect::new(left, top, width, height);
        let in_view = |at: DVec2| (at.cmpge(area.min) & at.cmple(area.max())).all();
        let missiles = self.session.world().missiles().iter().filter(|missile| in_view(missile.position()));
        missiles
            .take(limit)
            .flat_map(|missile| {
                let (position, direction) = (missile.position(), missile.direction());
                let target = missile.target().map_or(-1.0, f64::from);
                [
                    missile.id() as f64,
                    position.x,
                    position.y,
                    direction.x,
                    direction.y,
                    missile.speed(),
                    target,
                ]
            })
            .collect()
    }

    /// For each dummy: x, y, vx, vy and radius.
    pub fn dummies(&self) -> Vec<f64> {
        let dummies = self.session.world().dummies().iter();
        dummies
            .flat_map(|dummy| {
                [
                    dummy.position().x,
                    dummy.position().y,
                    dummy.velocity().x,
                    dummy.velocity().y,
                    dummy.radius(),
                ]
            })
            .collect()
    }

    /// For each block that the player touches: id or -1, x, y, normal x, normal y, and 1 if it is a support.
    pub fn contacts(&self) -> Vec<f64> {
        let (world, mut contacts) = (self.session.world(), Vec::new());
        world.stage().contacts(world.player(), world.tick(), &mut contacts);
        contacts
            .iter()
            .flat_map(|contact| {
                let (id, point, normal) = (contact.id.map_or(-1.0, f64::from), contact.point, contact.normal);
                [id, point.x, point.y, normal.x, normal.y, u8::from(contact.support).into()]
            })
            .collect()
    }

    /// The bits of what happened to the player on the last tick and its impact speed.
    /// Then, for each missile that ended: x, y, and 0 for a miss, 1 for a hit on a dummy or 2 on the player.
    pub fn happenings(&self) -> Vec<f64> {
        let outcome = self.session.world().outcome();
        let bursts = self.events.iter().filter_map(|event| match event.kind {
            EventKind::MissileEnd { point, .. } => Some([point.x, point.y, 0.0]),
            EventKind::MissileHit { point, .. } => {
                Some([point.x, point.y, if event.subject == Subject::PLAYER { 2.0 } else { 1.0 }])
            }
            _ => None,
        });
        let player = [outcome.happened.bits().into(), outcome.impact_speed];
        player.into_iter().chain(bursts.take(MOST_BURSTS).flatten()).collect()
    }

    /// For each of the first `limit` blocks near a rectangle: its id, and how far it is from its own place
    /// on the tick before and on this one. A polygon may come more than once.
    #[wasm_bindgen(js_name = blocksNear)]
    pub fn blocks_near(&self, left: f64, top: f64, width: f64, height: f64, limit: usize) -> Vec<f64> {
        let (stage, tick) = (self.session.world().stage(), self.session.world().tick());
        let near = |tick| stage.blocks_near(Rect::new(left, top, width, height), tick);
        let both = near(tick.saturating_sub(1)).zip(near(tick)).take(limit);
        both.flat_map(|((id, before), (_, now))| [id.into(), before.x, before.y, now.x, now.y]).collect()
    }

    /// Tells the shown level from others. It is 0 for the design's.
    #[wasm_bindgen(js_name = shownLevelKey)]
    pub fn shown_level_key(&self) -> u64 {
        self.session.world().stage().fingerprint() ^ self.session.design().fingerprint()
    }

    /// The level that is shown, as JSON. It is not the design's when the run is rewound past an edit.
    #[wasm_bindgen(js_name = shownLevel)]
    pub fn shown_level(&self) -> String {
        codec::write_level(self.session.world().stage().level())
    }

    /// The poses of the recorded (0), retuned (1) or pinned (2) trail, if there is one.
    #[wasm_bindgen(js_name = trailPoses)]
    pub fn trail_poses(&self, track: usize) -> Option<Float32Array> {
        self.session.trail(TRACKS[track]).map(|trail| trail.poses.as_flattened().into())
    }

    /// The missile samples of that trail.
    #[wasm_bindgen(js_name = trailMissiles)]
    pub fn trail_missiles(&self, track: usize) -> Option<Float32Array> {
        self.session.trail(TRACKS[track]).map(|trail| trail.missiles.as_flattened().into())
    }

    /// The bits of what happened in each of `count` equal parts of the run.
    pub fn marks(&self, count: usize) -> Vec<u16> {
        let recording = self.session.recording();
        let mut parts = vec![0; count];
        for mark in self.session.marks() {
            parts[(u64::from(mark.tick) * (count as u64 - 1) / recording.end()) as usize] |=
                mark.happened.bits();
        }
        parts
    }
}

fn character(world: &World) -> [f64; 11] {
    let (player, tuning) = (world.player(), world.stage().tuning());
    let (position, velocity, push) = (player.position(), player.velocity(), player.push());
    let states = [
        Character::is_climbing,
        Character::is_dashing,
        Character::is_stunned,
        Character::is_lost,
        Character::has_finished,
    ];
    let state = states.iter().rev().fold(0, |bits, holds| bits << 1 | u32::from(holds(player)));
    [
        position.x,
        position.y,
        velocity.x,
        velocity.y,
        push.x,
        push.y,
        tuning.body_width,
        tuning.body_height,
        player.facing(),
        player.touching().bits().into(),
        state.into(),
    ]
}
