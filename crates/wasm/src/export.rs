//! Exports for game engines.

use hangtime_core::Scene;
use hangtime_formats::export::{Box2dWorld, Engine, export};
use hangtime_formats::json;
use wasm_bindgen::prelude::*;

/// A script or values for an engine.
#[wasm_bindgen(getter_with_clone)]
pub struct Exported {
    /// What to copy or save.
    #[wasm_bindgen(readonly)]
    pub text: String,
    /// A name to save it under.
    #[wasm_bindgen(readonly, js_name = fileName)]
    pub file_name: String,
    /// The features that are on in the scene and not in the text.
    #[wasm_bindgen(readonly, js_name = leftOut)]
    pub left_out: Vec<String>,
}

/// Writes a scene's tuning for an engine. `scene` and `box2d_world` are JSON.
#[wasm_bindgen(js_name = exportScene)]
pub fn export_scene(scene: &str, engine: &str, box2d_world: &str) -> Result<Exported, JsError> {
    let engine: Engine = engine.parse()?;
    let exported = export(&Scene::from_json(scene)?, engine, &json::read::<Box2dWorld>(box2d_world)?)?;
    Ok(Exported {
        text: exported.text,
        file_name: engine.file_name().into(),
        left_out: exported.left_out.into_iter().map(String::from).collect(),
    })
}

/// The settings that `exportScene` assumes for Box2D, as JSON.
#[wasm_bindgen(js_name = box2dDefaults)]
pub fn box2d_defaults() -> String {
    json::write(&Box2dWorld::default(), 0)
}

#[cfg(feature = "schema")]
pub(crate) fn describe() -> crate::schema::Module {
    crate::schema::Module::writing().json::<Box2dWorld>()
}
