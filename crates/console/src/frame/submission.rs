//! A form, read as the JSON that the API takes, so that both go through the same types and rules.
//!
//! A control's name is its path in that JSON and then its type, as in `triggers[0].minute:number`. With no type it is
//! text. A `?` at the end leaves a blank control out.

use axum::extract::{FromRequest, Request};
use baton_api::frame::{Refusal, Reply, parse_json, read_body, typed};
use baton_error::{Error, Result};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The longest chat message, in a script that takes nine bytes a letter once it is encoded.
const BODY_LIMIT: usize = 2 << 20;
const MOST_CONTROLS: usize = 5000;
const MOST_LINES: usize = 10_000;
const DEEPEST_PATH: usize = 5;

pub struct Submission<T = Value, const LIMIT: usize = BODY_LIMIT>(pub T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for Submission<T, LIMIT> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        Ok(Self(typed(read(&read_body(request.into_body(), LIMIT).await?)?)?))
    }
}

fn read(body: &[u8]) -> Result<Value> {
    let malformed = || Error::invalid("The form", "is malformed");
    let (mut form, mut has_json) = (json!({}), false);
    for (index, (name, text)) in url::form_urlencoded::parse(body).enumerate() {
        if index == MOST_CONTROLS {
            return Err(Error::TooLarge(format!("The form must have at most {MOST_CONTROLS} controls")));
        }
        if name.ends_with('?') && text.trim().is_empty() {
            continue;
        }
        let name = name.trim_end_matches('?');
        let (path, kind) = name.split_once(':').unwrap_or((name, ""));
        let slot = slot(&mut form, path).ok_or_else(malformed)?;
        match (kind, text.trim()) {
            ("", _) => *slot = text.replace("\r\n", "\n").into(),
            // A box that is not ticked sends nothing, so a blank control follows each.
            ("flag", text) => *slot = (text == "on" || *slot == true).into(),
            ("lines", text) if text.lines().count() > MOST_LINES => {
                return Err(Error::invalid(path, format!("must have at most {MOST_LINES} lines")));
            }
            ("lines", text) => *slot = baton_line::keyword_lines(text).into(),
            (_, "") => *slot = Value::Null,
            ("list", text) => {
                let item = number(text).unwrap_or_else(|| text.into());
                match slot {
                    Value::Array(items) => items.push(item),
                    _ => *slot = json!([item]),
                }
            }
            // No form has two, and each would get the whole limit on values.
            ("json", _) if has_json => return Err(malformed()),
            ("json", text) => (*slot, has_json) = (parse_json(path, text)?, true),
            (_, text) => *slot = number(text).ok_or_else(|| Error::invalid(path, "must be a number"))?,
        }
    }
    Ok(form)
}

/// As people type one: also in Thai or full-width digits, and with commas between the thousands.
fn number(text: &str) -> Option<Value> {
    let is_grouped = text.split(',').skip(1).all(|group| group.chars().count() == 3);
    let digits = text.chars().filter(|&character| character != ',' || !is_grouped).map(|character| match character {
        '๐'..='๙' => char::from_digit(character as u32 - '๐' as u32, 10),
        '０'..='９' => char::from_digit(character as u32 - '０' as u32, 10),
        _ => Some(character),
    });
    let text = digits.collect::<Option<String>>()?;
    let number = text.parse::<i64>().map(Value::from).or_else(|_| text.parse::<f64>().map(Value::from));
    number.ok().filter(Value::is_number)
}

/// Makes the place that `path` names. A list grows by one row at a time.
fn slot<'a>(form: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    path.split(['.', '[']).enumerate().try_fold(form, |parent, (depth, step)| match step.strip_suffix(']') {
        _ if depth >= DEEPEST_PATH || step.is_empty() => None,
        Some(index) => {
            let (rows, index) = (or_insert(parent, json!([])).as_array_mut()?, index.parse().ok()?);
            if index == rows.len() {
                rows.push(Value::Null);
            }
            rows.get_mut::<usize>(index)
        }
        None => Some(or_insert(parent, json!({})).as_object_mut()?.entry(step).or_insert(Value::Null)),
    })
}

fn or_insert(value: &mut Value, empty: Value) -> &mut Value {
    if value.is_null() {
        *value = empty;
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_json() {
        for (body, expected) in [
            ("a=+x%0D%0Ay&b=&c?=+", json!({"a": " x\ny", "b": ""})),
            ("a:number=+７&b:number=.5&c:number=&d:number=๒,๐00", json!({"a": 7, "b": 0.5, "c": null, "d": 2000})),
            ("a:flag=on&a:flag=&b:flag=", json!({"a": true, "b": false})),
            ("a:lines=x%0D%0A%0D%0A+y+&b:lines=", json!({"a": ["x", "y"], "b": []})),
            ("a:lines=```%0D%0A-+x,+y%0D%0A%23z%0D%0A```", json!({"a": ["x, y", "#z"]})),
            ("a:json=&a[0].b:list=1&a[0].b:list=x&a[1].c.d=z", json!({"a": [{"b": [1, "x"]}, {"c": {"d": "z"}}]})),
        ] {
            assert_eq!(read(body.as_bytes()).unwrap(), expected, "{body}");
        }
    }

    #[test]
    fn what_is_no_number_is_refused_under_its_own_name() {
        for text in ["inf", "1,5", "two"] {
            assert_eq!(
                read(format!("a[0].b:number={text}").as_bytes()).unwrap_err().to_string(),
                "a[0].b must be a number"
            );
        }
    }

    #[test]
    fn a_path_that_no_form_has_is_refused() {
        for body in ["a[1]=x", "a[99999999999]=x", "a=x&a.b=y", "a.b=x&a[0]=y", "a.b.c.d.e.f=x", "[0]=x", "a:json={"] {
            assert!(read(body.as_bytes()).is_err(), "{body}");
        }
        assert!(read(b"a:json=1&b:json=2").is_err());
    }
}
