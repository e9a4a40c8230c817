//! Some values of a tuning: the `tuning` object of a scene file.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Param, Tuning};
use crate::error::{Result, unknown_name};
use crate::json;

/// New values for some parameters.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TuningPatch(pub Vec<(Param, f64)>);

impl TuningPatch {
    /// Reads an object such as `{"gravity": 900}`.
    pub fn from_json(text: &str) -> Result<Self> {
        json::read(text).map_err(|error| error.within("tuning"))
    }

    /// The values of `to` that differ from `from`.
    pub fn between(from: &Tuning, to: &Tuning) -> Self {
        let mut patch = Self::from(to);
        patch.0.retain(|&(param, value)| value != from.get(param));
        patch
    }

    /// `tuning` with these values in it, unless one is outside its range.
    pub fn apply(&self, mut tuning: Tuning) -> Result<Tuning> {
        self.0.iter().try_for_each(|&(param, value)| tuning.set(param, value))?;
        Ok(tuning)
    }
}

impl From<&Tuning> for TuningPatch {
    fn from(tuning: &Tuning) -> Self {
        Self(Param::all().map(|param| (param, tuning.get(param))).collect())
    }
}

impl Serialize for Tuning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TuningPatch::from(self).serialize(serializer)
    }
}

impl Serialize for TuningPatch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        for &(param, value) in &self.0 {
            match param.choices().get(value as usize) {
                Some(choice) => map.serialize_entry(param.name(), choice)?,
                None => map.serialize_entry(param.name(), &value)?,
            }
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for TuningPatch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for TuningPatch {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object of parameters")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            let unknown =
                |_| de::Error::custom(unknown_name("key", &name, &mut Param::all().map(Param::name)));
            let param = Param::named(&name).map_err(unknown)?;
            if self.0.iter().any(|&(earlier, _)| earlier == param) {
                return Err(de::Error::duplicate_field(param.name()));
            }
            self.0.push((param, map.next_value_seed(ValueOf(param))?));
        }
        Ok(self)
    }
}

/// Reads a number, or the name of a choice, as the parameter requires.
struct ValueOf(Param);

impl<'de> DeserializeSeed<'de> for ValueOf {
    type Value = f64;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<f64, D::Error> {
        let choices = self.0.choices();
        if choices.is_empty() {
            return f64::deserialize(deserializer);
        }
        let name = String::deserialize(deserializer)?;
        let index = choices.iter().position(|&choice| choice == name);
        index.map(|index| index as f64).ok_or_else(|| de::Error::unknown_variant(&name, choices))
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for TuningPatch {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Tuning".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        use serde_json::{Map, json};

        let property = |param: Param| {
            let description = param.description().help;
            let kind = match param.unit() {
                super::Unit::Choice => return json!({ "description": description, "enum": param.choices() }),
                super::Unit::Count => "integer",
                _ => "number",
            };
            let (min, max) = param.valid().into_inner();
            json!({ "description": description, "type": kind, "minimum": min, "maximum": max })
        };
        let properties: Map<_, _> =
            Param::all().map(|param| (param.name().into(), property(param))).collect();
        schemars::json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
    }
}
