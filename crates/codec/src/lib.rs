//! Scenes to and from JavaScript. serde's generic code is compiled in the crate that calls it, and is half
//! of a module's size. So it is called from here, where the `wasm` profile asks for small code and not fast.

mod object;

pub use object::Value;

use hangtime_core::{Level, Result, Scene, SceneOrTuning, Span, TuningPatch, json};

/// As [`Scene::from_json`].
#[inline(never)]
pub fn read_scene(text: &str) -> Result<Scene> {
    Scene::read(text)
}

/// As [`TuningPatch::from_json`].
#[inline(never)]
pub fn read_tuning(text: &str) -> Result<TuningPatch> {
    TuningPatch::read(text)
}

/// As [`SceneOrTuning::read`].
#[inline(never)]
pub fn read_scene_or_tuning(text: &str) -> Result<SceneOrTuning> {
    SceneOrTuning::read(text)
}

/// Reads a scene's `level`, without checking it.
#[inline(never)]
pub fn read_level(text: &str) -> Result<Level> {
    json::read(text)
}

/// Reads a scene's `inputs`, without checking them.
#[inline(never)]
pub fn read_inputs(text: &str) -> Result<Vec<Span>> {
    json::read(text)
}

/// As [`Scene::to_json`].
#[inline(never)]
pub fn write_scene(scene: &Scene) -> String {
    scene.to_json()
}

/// A scene's `level`, on one line.
#[inline(never)]
pub fn write_level(level: &Level) -> String {
    json::write(level, 0)
}
