//! The JSON Schema of scene files.

use std::borrow::Cow;

use hangtime_core::Scene;
use schemars::{JsonSchema, Schema, SchemaGenerator};

use crate::Source;

/// Describes a [`Scene`] with the importer's [`Source`], which the core takes for any object.
pub struct SceneSchema;

impl SceneSchema {
    /// The schema as it is published.
    pub fn text() -> String {
        format!("{:#}\n", schemars::schema_for!(Self).as_value())
    }
}

impl JsonSchema for SceneSchema {
    fn schema_name() -> Cow<'static, str> {
        Scene::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut scene = Scene::json_schema(generator);
        let source = scene.pointer_mut("/properties/source").expect("a scene has a source");
        *source = generator.subschema_for::<Option<Source>>().into();
        scene
    }
}
