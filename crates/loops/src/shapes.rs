//! Ready loops to start from.

use serde::Serialize;

use crate::file::Loop;

/// The loop that an engine's games usually have.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shape {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// Where a game has its numbers.
    pub note: &'static str,
    /// The loop, with the engine's own numbers where it has any.
    pub game: Loop,
}

const SHAPES: [[&str; 4]; 5] = [
    [
        "godot",
        "Godot's script template",
        "jump is JUMP_VELOCITY, max_run is SPEED, and gravity is the project's default_gravity.",
        r#"{"rate": 60, "per": "second", "order": ["gravity", "jump", "run", "move"],
            "gravity": 980, "jump": -400, "max_run": 300}"#,
    ],
    [
        "phaser",
        "Phaser Arcade",
        "gravity is the world's and the body's together. jump and max_run are what setVelocityY and \
         setVelocityX are given, and max_fall is maxVelocity.y.",
        r#"{"rate": 60, "per": "second", "order": ["jump", "run", "gravity", "cap", "move"],
            "gravity": 300, "jump": -330, "max_run": 160, "max_fall": 10000}"#,
    ],
    [
        "unity",
        "Unity's Rigidbody2D",
        "gravity is the world's times gravityScale. jump and max_run are what linearVelocity is set to. With \
         linearDamping, add drag before move: 1 / (1 + linearDamping / rate).",
        r#"{"rate": 50, "pixels_per_unit": 100, "per": "second", "order": ["jump", "run", "gravity", "move"],
            "gravity": -9.81, "jump": 5, "max_run": 3}"#,
    ],
    [
        "pico8",
        "PICO-8",
        "It has no physics of its own, so put the steps in your cart's order. With _update60, the rate is 60.",
        r#"{"rate": 30, "order": ["gravity", "drag", "run", "jump", "cap", "move"], "tile": 8,
            "gravity": 0.3, "jump": 4, "max_fall": 3, "run": 0.5, "max_run": 2, "drag": [0.85, 1]}"#,
    ],
    [
        "frame",
        "A plain per-frame loop",
        "Pixels a frame, with no dt.",
        r#"{"rate": 60, "order": ["jump", "gravity", "run", "move"], "gravity": 0.5, "jump": 10, "max_run": 4}"#,
    ],
];

impl Shape {
    /// Every shape.
    pub fn all() -> [Self; 5] {
        SHAPES.map(|[name, label, note, game]| Self {
            name,
            label,
            note,
            game: Loop::from_json(game).expect("a ready loop is valid"),
        })
    }
}
