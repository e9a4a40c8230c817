//! What an importer notes in a scene.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Result;
use crate::json;

/// A scene's `source`: any JSON object. It does not affect play, and is saved as it was read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(transparent)]
pub struct SourceData(
    #[cfg_attr(feature = "schema", schemars(with = "serde_json::Map<String, Value>"))]
    IndexMap<String, Value>,
);

impl SourceData {
    /// Reads it as a `T`. The error names the field at fault.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let text = serde_json::to_string(self).expect("the keys are strings");
        json::read(&text).map_err(|error| error.within("source"))
    }
}
