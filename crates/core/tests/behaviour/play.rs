//! Builds a scene from JSON pieces, plays it and keeps every tick.

use hangtime_core::{Character, DVec2, Dummy, LevelState, Missile, Replay, Scene, World};
use serde_json::Value;
pub use serde_json::json;

#[track_caller]
pub fn near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-6, "expected {expected}, got {actual}");
}

#[derive(Clone)]
pub struct Setup(pub Value);

pub fn open_air() -> Setup {
    Setup(
        json!({ "version": 1, "preset": "plain", "tuning": {}, "level": { "spawn": [0, 0], "blocks": [] }, "inputs": [] }),
    )
}

pub fn on_floor() -> Setup {
    open_air().solid([-5000.0, 0.0, 10000.0, 16.0])
}

impl Setup {
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0[key] = value.into();
        self
    }

    pub fn tune(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0["tuning"][key] = value.into();
        self
    }

    pub fn level(mut self, key: &str, value: Value) -> Self {
        self.0["level"][key] = value;
        self
    }

    pub fn spawn(self, x: f64, y: f64) -> Self {
        self.level("spawn", json!([x, y]))
    }

    pub fn block(mut self, block: Value) -> Self {
        self.0["level"]["blocks"].as_array_mut().unwrap().push(block);
        self
    }

    pub fn rect(self, kind: &str, rect: [f64; 4]) -> Self {
        self.block(json!({ "kind": kind, "rect": rect }))
    }

    pub fn solid(self, rect: [f64; 4]) -> Self {
        self.rect("solid", rect)
    }

    pub fn polygon(self, points: &[[f64; 2]]) -> Self {
        self.block(json!({ "kind": "solid", "polygon": points }))
    }

    pub fn mover(self, kind: &str, rect: [f64; 4], by: [f64; 2], speed: f64) -> Self {
        self.block(json!({ "kind": kind, "rect": rect, "path": { "by": [by], "speed": speed } }))
    }

    pub fn launcher(self, at: [f64; 2], heading: f64) -> Self {
        self.level("launchers", json!([{ "at": at, "heading": heading }]))
    }

    pub fn span(mut self, span: Value) -> Self {
        self.0["inputs"].as_array_mut().unwrap().push(span);
        self
    }

    /// `buttons` are separated by spaces.
    pub fn hold(self, ticks: u32, buttons: &str) -> Self {
        self.span(json!({ "ticks": ticks, "hold": buttons.split_whitespace().collect::<Vec<_>>() }))
    }

    pub fn wait(self, ticks: u32) -> Self {
        self.hold(ticks, "")
    }

    pub fn scene(&self) -> Scene {
        Scene::from_json(&self.0.to_string()).unwrap()
    }

    pub fn error(&self) -> String {
        Scene::from_json(&self.0.to_string()).unwrap_err().to_string()
    }

    pub fn world(&self) -> World {
        World::new(&self.scene()).unwrap()
    }

    pub fn play(&self) -> Run {
        let (scene, mut world, mut replay) = (self.scene(), self.world(), Replay::default());
        let mut ticks = vec![Tick::new(&world, json!(world.opening_events()))];
        while replay.feed(&scene, &mut world).unwrap() {
            let mut events = Vec::new();
            world.step_with_events(&mut events);
            ticks.push(Tick::new(&world, json!(events)));
        }
        Run(ticks)
    }
}

pub struct Tick {
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    pub grounded: bool,
    pub supports: Vec<u32>,
    pub events: Vec<Value>,
    pub level: LevelState,
    pub player: Character,
    pub missiles: Vec<Missile>,
    pub dummies: Vec<Dummy>,
}

impl Tick {
    fn new(world: &World, events: Value) -> Self {
        let player = *world.player();
        let (DVec2 { x, y }, DVec2 { x: vx, y: vy }) = (player.position(), player.velocity());
        let mut supports = Vec::new();
        world.view().supports(&player, &mut supports);
        Self {
            x,
            y,
            vx,
            vy,
            grounded: player.is_grounded(),
            supports: supports.iter().map(|support| support.id.unwrap()).collect(),
            events: events.as_array().unwrap().clone(),
            level: world.level_state().clone(),
            player,
            missiles: world.missiles().to_vec(),
            dummies: world.dummies().to_vec(),
        }
    }
}

pub struct Run(Vec<Tick>);

impl std::ops::Deref for Run {
    type Target = [Tick];

    fn deref(&self) -> &[Tick] {
        &self.0
    }
}

impl Run {
    /// The tick of each event of this type.
    pub fn when(&self, kind: &str) -> Vec<usize> {
        let events = self
            .iter()
            .enumerate()
            .flat_map(|(tick, state)| state.events.iter().map(move |event| (tick, event)));
        events.filter(|(_, event)| event["type"] == kind).map(|(tick, _)| tick).collect()
    }

    /// The block of each event of this type.
    pub fn ids(&self, kind: &str) -> Vec<u64> {
        let events = self.iter().flat_map(|tick| &tick.events).filter(|event| event["type"] == kind);
        events.map(|event| event["id"].as_u64().unwrap()).collect()
    }

    pub fn highest(&self) -> f64 {
        self.iter().map(|tick| tick.y).fold(f64::INFINITY, f64::min)
    }

    pub fn furthest(&self) -> f64 {
        self.iter().map(|tick| tick.x).fold(f64::NEG_INFINITY, f64::max)
    }

    pub fn end(&self) -> &Tick {
        self.last().unwrap()
    }

    pub fn always_grounded(&self) -> bool {
        self.iter().all(|tick| tick.grounded)
    }
}
