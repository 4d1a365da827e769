//! A whole number inside a field's JSON, as the systems that write hashes spell it: often in quotes, or with a `.0`.

use baton_line::whole_number;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub struct Whole(pub i64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let whole = value.as_str().map_or_else(|| whole_number(&value.to_string()), whole_number);
        whole.map(Self).ok_or_else(|| Error::custom("expected a whole number"))
    }
}
