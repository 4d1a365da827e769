//! The facts that whatever fired a run sends along, for the prompt.

use baton_error::{Error, Result};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// Compact JSON that says something.
#[derive(Clone, Serialize, Deserialize)]
pub struct Payload(String);

impl Payload {
    /// The most bytes of JSON that a sender may hand in.
    pub const LIMIT: usize = 32 << 10;

    /// Nothing for blank text, `{}`, `[]` or `null`.
    pub fn from_json(json: &[u8]) -> Result<Option<Self>> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json).trim_ascii();
        if json.is_empty() {
            return Ok(None);
        }
        let compact =
            compact(json).map_err(|error| Error::invalid("The body", format!("is not valid JSON: {error}")))?;
        Ok((!matches!(&*compact, "{}" | "[]" | "null")).then_some(Self(compact)))
    }

    pub(crate) fn json(&self) -> &str {
        &self.0
    }
}

impl From<serde_json::Map<String, serde_json::Value>> for Payload {
    fn from(facts: serde_json::Map<String, serde_json::Value>) -> Self {
        Self(serde_json::Value::from(facts).to_string())
    }
}

/// Drops white space and needless escapes. A trip through `Value` would also reorder keys and round long numbers.
fn compact(json: &[u8]) -> serde_json::Result<String> {
    serde_json::from_slice::<IgnoredAny>(json)?;
    let (mut compact, mut rest) = (String::new(), json);
    while let [first, after @ ..] = rest {
        if *first == b'"' {
            let mut strings = serde_json::Deserializer::from_slice(rest).into_iter::<String>();
            compact += &serde_json::to_string(&strings.next().transpose()?)?;
            rest = &rest[strings.byte_offset()..];
        } else {
            compact.extend((!first.is_ascii_whitespace()).then_some(char::from(*first)));
            rest = after;
        }
    }
    Ok(compact)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Result<Option<String>, String> {
        Payload::from_json(json.as_bytes()).map(|payload| payload.map(|json| json.0)).map_err(|error| error.to_string())
    }

    #[test]
    fn json_keeps_its_order_its_numbers_and_its_text() {
        let json = "\u{feff}{ \"z\": 123456789012345678901234,\r\n \"a\": [\"\\u0e44 \\\" \\u0000\", 1.50] }";
        assert_eq!(read(json), Ok(Some(r#"{"z":123456789012345678901234,"a":["ไ \" \u0000",1.50]}"#.into())));
    }

    #[test]
    fn empty_json_adds_nothing_and_broken_json_is_refused() {
        for json in ["", " \n", "{ }", "[]", "null"] {
            assert_eq!(read(json), Ok(None));
        }
        for json in ["{", "{} {}", r#"{"a":"\ud800"}"#] {
            assert!(read(json).unwrap_err().starts_with("The body is not valid JSON"), "{json}");
        }
    }
}
