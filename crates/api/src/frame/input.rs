//! Extractors whose refusals name the field. They have the names of axum's, which is how utoipa knows them.

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use baton_error::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Refusal, Reply, decode, parse_json, read_body};

/// More than the original API's 10 MB, and than Work's largest file if every byte of it is escaped.
const BODY_LIMIT: usize = 12 << 20;
/// Past it, a float no longer holds every whole number.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;

/// A JSON object of at most `LIMIT` bytes, whatever its `Content-Type`. No body at all counts as `{}`.
pub struct Json<T, const LIMIT: usize = BODY_LIMIT>(pub T);

pub struct Query<T>(pub T);

pub struct Path<T>(pub T);

/// An id in a path. A malformed one reads as the nil UUID, so that it is answered like any that is missing.
#[derive(ToSchema)]
pub struct Id(pub Uuid);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for Json<T, LIMIT> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        Ok(Self(parse(&read_body(request.into_body(), LIMIT).await?)?))
    }
}

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        // A form sends `limit=` for a field that was left blank.
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let filled: Vec<_> = pairs.filter(|pair| pair.split_once('=').is_some_and(|pair| !pair.1.is_empty())).collect();
        let uri = format!("/?{}", filled.join("&")).parse().map_err(|_| Error::invalid("The query", "is malformed"))?;
        axum::extract::Query::try_from_uri(&uri).map(|query| Self(query.0)).map_err(|rejection| {
            let text = rejection.body_text();
            let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
            let (field, problem) = cause.split_once(": ").unwrap_or((".", cause));
            invalid(field, problem).into()
        })
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Reply<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|rejection| {
            let route = parts.extensions.get::<axum::extract::MatchedPath>().map_or("", |route| route.as_str());
            Refusal::new(rejection.status(), format!("The path does not fit {route}. {}", rejection.body_text()))
        })
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(String::deserialize(deserializer)?.parse().unwrap_or_default()))
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    let text = decode(body)?;
    typed(parse_json("The body", if text.trim().is_empty() { "{}" } else { &text })?)
}

/// Reads a body that is already JSON.
pub fn typed<T: DeserializeOwned>(mut value: Value) -> Result<T, Error> {
    if !value.is_object() {
        return Err(Error::invalid("The body", "must be a JSON object"));
    }
    if let Some(field) = find_nul(&value) {
        return Err(Error::invalid(field.trim_start_matches('.'), "must not contain a NUL character"));
    }
    make_whole(&mut value);
    serde_path_to_error::deserialize(value)
        .map_err(|error| invalid(&error.path().to_string(), &error.inner().to_string()))
}

/// JSON has one kind of number, and spreadsheets and data frames write 7 as `7.0`.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < LARGEST_EXACT) {
                *value = (whole as i64).into();
            }
        }
    }
}

/// The path to a NUL character, which PostgreSQL cannot store.
fn find_nul(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => text.contains('\0').then(String::new),
        Value::Array(items) => {
            items.iter().enumerate().find_map(|(at, item)| Some(format!("[{at}]{}", find_nul(item)?)))
        }
        Value::Object(fields) => fields.iter().find_map(|(name, item)| {
            let rest = if name.contains('\0') { String::new() } else { find_nul(item)? };
            Some(format!(".{}{rest}", name.escape_debug()))
        }),
        _ => None,
    }
}

/// Rewords serde's complaint about the field at `path`, leaving out the value: it may be a credential.
fn invalid(path: &str, problem: &str) -> Error {
    if let Some(name) = problem.strip_prefix("missing field `") {
        return Error::invalid(format!("{path}.{name}").trim_matches(['.', '`']), "is required");
    }
    let field = if path == "." { "The request" } else { path };
    match problem.rsplit_once(", expected ") {
        Some(_) if problem.starts_with("unknown field") => Error::invalid(field, "is not a known field"),
        Some((_, expected)) => Error::invalid(field, format!("must be {}", in_plain_words(expected))),
        None => Error::invalid(field, format!("is not valid: {problem}")),
    }
}

fn in_plain_words(expected: &str) -> &str {
    match expected {
        "u8" | "u16" | "u32" | "u64" | "usize" | "i16" | "i32" | "i64" => "a whole number within its range",
        "f32" | "f64" => "a number",
        "a sequence" => "an array",
        _ if expected.starts_with("struct ") || expected == "a map" => "an object",
        _ => expected,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    struct Order {
        items: Vec<Item>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Item {
        count: u8,
    }

    #[test]
    fn a_bad_body_names_its_field() {
        for (body, expected) in [
            ("", "items is required"),
            ("[[]]", "The body must be a JSON object"),
            ("{", "The body is not valid JSON: EOF while parsing an object at line 1 column 1"),
            (r#"{"items":"secret"}"#, "items must be an array"),
            (r#"{"items":[{}]}"#, "items[0].count is required"),
            (r#"{"items":[{"count":256}]}"#, "items[0].count must be a whole number within its range"),
            (r#"{"items":[{"note":"\u0000"}]}"#, "items[0].note must not contain a NUL character"),
        ] {
            assert_eq!(parse::<Order>(body.as_bytes()).unwrap_err().to_string(), expected);
        }
    }
}
