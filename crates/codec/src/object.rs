//! Reads a JavaScript value as serde reads JSON, so that the npm package ships no JSON parser.
//! serde-wasm-bindgen would not do: it cannot see a misspelt key, and so cannot refuse one.

use std::ops::Range;

use hangtime_core::json::Document;
use hangtime_core::{Error, Result, Scene, TuningPatch};
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Visitor};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Any JavaScript value.
    #[derive(Clone)]
    pub type Value;

    #[wasm_bindgen(js_namespace = Object)]
    fn keys(object: &Value) -> Value;
    #[wasm_bindgen(js_name = String)]
    fn show(value: &Value) -> String;
    #[wasm_bindgen(method, indexing_getter)]
    fn field(this: &Value, key: &Value) -> Value;
    #[wasm_bindgen(method, indexing_getter)]
    fn item(this: &Value, index: u32) -> Value;
    /// Sets a field of an object.
    #[wasm_bindgen(method, indexing_setter)]
    pub fn set(this: &Value, key: &str, value: JsValue);
    #[wasm_bindgen(method, getter)]
    fn length(this: &Value) -> u32;
}

impl Document for Value {
    fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(self)
    }
}

impl Value {
    /// Reads and checks a scene.
    #[inline(never)]
    pub fn to_scene(&self) -> Result<Scene> {
        Scene::read(self)
    }

    /// Reads an object such as `{ gravity: 900 }`.
    #[inline(never)]
    pub fn to_tuning(&self) -> Result<TuningPatch> {
        TuningPatch::read(self)
    }

    #[inline(never)]
    fn is_not(&self, wanted: &dyn Expected) -> Error {
        let shown = match self.as_string() {
            Some(text) => format!("\"{text}\""),
            None if self.is_array() => format!("a list of {}", self.length()),
            None if self.is_object() => "an object".to_owned(),
            None => show(self),
        };
        Error::invalid("", format_args!("must be {wanted}, not {shown}"))
    }

    #[inline(never)]
    fn number(&self) -> Result<f64> {
        self.as_f64().filter(|number| number.is_finite()).ok_or_else(|| self.is_not(&"a finite number"))
    }

    #[inline(never)]
    fn text(&self) -> Result<String> {
        self.as_string().ok_or_else(|| self.is_not(&"a string"))
    }

    #[inline(never)]
    fn items(&self, length: Option<usize>) -> Result<Items<'_>> {
        match length {
            _ if self.is_array() && length.is_none_or(|length| length == self.length() as usize) => {
                Ok(Items { list: self, indices: 0..self.length() })
            }
            Some(length) => Err(self.is_not(&format!("a list of {length}").as_str())),
            None => Err(self.is_not(&"a list")),
        }
    }

    #[inline(never)]
    fn fields(&self, wanted: &dyn Expected) -> Result<Fields<'_>> {
        if !self.is_object() || self.is_array() {
            return Err(self.is_not(wanted));
        }
        let keys = keys(self);
        Ok(Fields { object: self, indices: 0..keys.length(), keys, name: String::new(), value: self.clone() })
    }
}

/// The format has only these types. Each visits one way, so that no other way is compiled.
impl<'de> Deserializer<'de> for &Value {
    type Error = Error;

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.as_bool().ok_or_else(|| self.is_not(&"true or false"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items(None)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items(Some(length))?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let fields = self.fields(&visitor)?;
        visitor.visit_map(fields)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        if self.is_object() {
            return visitor.visit_enum(MapAccessDeserializer::new(self.fields(&"a string")?));
        }
        visitor.visit_enum(StrDeserializer::new(&self.text()?))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        Err(self.is_not(&visitor))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct identifier
    }
}

struct Items<'a> {
    list: &'a Value,
    indices: Range<u32>,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(index) = self.indices.next() else { return Ok(None) };
        seed.deserialize(&self.list.item(index)).map(Some).map_err(|error| error.within_item(index as usize))
    }
}

struct Fields<'a> {
    object: &'a Value,
    keys: Value,
    indices: Range<u32>,
    /// Of the field that is being read.
    name: String,
    value: Value,
}

impl Fields<'_> {
    /// Goes on to the next field. As in `JSON.stringify`, one that is undefined is not there.
    #[inline(never)]
    fn advance(&mut self) -> bool {
        self.indices.any(|index| {
            let key = self.keys.item(index);
            (self.name, self.value) = (key.as_string().unwrap_or_default(), self.object.field(&key));
            !self.value.is_undefined()
        })
    }
}

impl<'de> MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if !self.advance() {
            return Ok(None);
        }
        seed.deserialize(StrDeserializer::<Error>::new(&self.name))
            .map(Some)
            .map_err(|error| error.within(&self.name))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&self.value).map_err(|error| error.within(&self.name))
    }
}
