//! Sampling options. Clients of the original API store many that only Ollama's own API has: those are kept, not sent.

use baton_error::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

const SIZE_LIMIT: usize = 4096;

/// Each option that is sent, and what it must be. `num_predict` is Ollama's name for `max_tokens`.
const RULES: [(&str, Rule); 11] = [
    ("frequency_penalty", Rule::Number(-2.0, 2.0)),
    ("max_tokens", Rule::Whole),
    ("min_p", Rule::Number(0.0, 1.0)),
    ("num_predict", Rule::Whole),
    ("presence_penalty", Rule::Number(-2.0, 2.0)),
    ("repeat_penalty", Rule::Number(0.0, 2.0)),
    ("seed", Rule::Whole),
    ("stop", Rule::Strings),
    ("temperature", Rule::Number(0.0, 2.0)),
    ("top_k", Rule::Whole),
    ("top_p", Rule::Number(0.0, 1.0)),
];

/// Such as `{"temperature":0.2,"max_tokens":500}`.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = GenerationOptions, value_type = Object)]
pub struct Options(Map<String, Value>);

enum Rule {
    Number(f64, f64),
    Whole,
    Strings,
}

impl Options {
    /// `field` is where they stand in the request.
    pub fn check(&self, field: &str) -> Result<()> {
        if Value::Object(self.0.clone()).to_string().len() > SIZE_LIMIT {
            return Err(Error::invalid(field, format!("must be at most {SIZE_LIMIT} bytes of JSON")));
        }
        for (name, rule, value) in self.known() {
            let (holds, expected) = match *rule {
                Rule::Number(low, high) => (
                    value.as_f64().is_some_and(|n| (low..=high).contains(&n)),
                    format!("a number from {low} to {high}"),
                ),
                Rule::Whole => (value.is_i64(), "a whole number".into()),
                Rule::Strings => (
                    value.is_string() || value.as_array().is_some_and(|items| items.iter().all(Value::is_string)),
                    "a string or an array of strings".into(),
                ),
            };
            if !holds {
                return Err(Error::invalid(format!("{field}.{name}"), format!("must be {expected}")));
            }
        }
        Ok(())
    }

    /// Lays `others` over these. A null takes an option away.
    pub fn with(mut self, others: Self) -> Self {
        if others.0.contains_key("max_tokens") {
            self.0.remove("num_predict");
        }
        self.0.extend(others.0);
        self.0.retain(|_, value| !value.is_null());
        self
    }

    /// As fields of a request. A length below 1 and an empty `stop` are how clients say "no limit".
    pub(crate) fn fields(&self) -> impl Iterator<Item = (String, Value)> {
        self.known().filter_map(|(name, _, value)| match name {
            "max_tokens" | "num_predict" => (value.as_i64() > Some(0)).then(|| ("max_tokens".into(), value.clone())),
            _ if value.as_array().is_some_and(Vec::is_empty) => None,
            _ => Some((name.into(), value.clone())),
        })
    }

    fn known(&self) -> impl Iterator<Item = (&'static str, &'static Rule, &Value)> {
        RULES.iter().filter_map(|(name, rule)| Some((*name, rule, self.0.get(*name).filter(|value| !value.is_null())?)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn options(value: Value) -> Options {
        serde_json::from_value(value).unwrap()
    }

    #[test]
    fn the_last_layer_wins_and_only_known_options_are_sent() {
        let sent = |under, over| Value::from_iter(options(under).with(options(over)).fields());
        assert_eq!(sent(json!({"top_p": 1, "seed": 1}), json!({"top_p": 0.5, "seed": null})), json!({"top_p": 0.5}));
        assert_eq!(sent(json!({"num_predict": 9}), json!({"max_tokens": 5})), json!({"max_tokens": 5}));
        assert_eq!(sent(json!({"max_tokens": 9}), json!({"num_predict": 5})), json!({"max_tokens": 5}));
        assert_eq!(sent(json!({"num_predict": -1, "stop": []}), json!({"model": "other", "num_ctx": 1})), json!({}));
    }

    #[test]
    fn a_bad_option_is_named() {
        let error = options(json!({"temperature": 3})).check("options").unwrap_err();
        assert_eq!(error.to_string(), "options.temperature must be a number from 0 to 2");
    }
}
