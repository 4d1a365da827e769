//! A webhook's body, split into events without changing a byte of any.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Event;

pub const MAX_BODY_BYTES: usize = 2 << 20;
/// More than fit in a body, at the size of LINE's smallest event.
const MAX_EVENTS: usize = 20_000;
/// What surrounds the events is copied for each of them. LINE's own takes under 100 bytes.
const MAX_COPIED_BYTES: usize = 4 << 20;

pub struct Body<'a> {
    raw: &'a [u8],
    pub events: Vec<Event<'a>>,
}

#[derive(Debug, PartialEq)]
pub enum BodyError {
    NotLine,
    TooManyEvents,
}

impl<'a> Body<'a> {
    pub fn parse(raw: &'a [u8]) -> Result<Self, BodyError> {
        #[derive(Deserialize)]
        struct Wire<'a> {
            #[serde(borrow)]
            events: Vec<&'a RawValue>,
        }

        // serde would also read a struct from an array.
        let text = str::from_utf8(raw).ok().filter(|text| text.trim_start().starts_with('{'));
        let Wire { events } = text.and_then(|text| serde_json::from_str(text).ok()).ok_or(BodyError::NotLine)?;
        if events.len() > MAX_EVENTS {
            return Err(BodyError::TooManyEvents);
        }
        let body = Self { raw, events: events.into_iter().map(Event::parse).collect() };
        if body.copied_bytes() > MAX_COPIED_BYTES { Err(BodyError::TooManyEvents) } else { Ok(body) }
    }

    /// This body with no event but the one at `index`.
    pub fn only(&self, index: usize) -> Vec<u8> {
        self.with(&self.raw[self.span(index)])
    }

    /// This body with `events` in place of its own, of which it must have one. What surrounds them is kept as it is.
    pub fn with(&self, events: &[u8]) -> Vec<u8> {
        let (first, last) = (self.span(0), self.span(self.events.len() - 1));
        [&self.raw[..first.start], events, &self.raw[last.end..]].concat()
    }

    fn copied_bytes(&self) -> usize {
        let Some(last) = self.events.len().checked_sub(1) else { return 0 };
        (self.span(0).start + self.raw.len() - self.span(last).end) * self.events.len()
    }

    fn span(&self, index: usize) -> Range<usize> {
        let json = self.events[index].json;
        let start = json.as_ptr().addr() - self.raw.as_ptr().addr();
        start..start + json.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitting_keeps_escapes_spacing_and_unknown_fields() {
        let raw = r#"{"new":1, "events": [ {"text":"\uD83E\uDD28✋"} , 7,{"b" : 1.50} ], "destination":"U1"}"#;
        let body = Body::parse(raw.as_bytes()).unwrap();
        let only = |index| String::from_utf8(body.only(index)).unwrap();
        assert_eq!(only(0), r#"{"new":1, "events": [ {"text":"\uD83E\uDD28✋"} ], "destination":"U1"}"#);
        assert_eq!(only(1), r#"{"new":1, "events": [ 7 ], "destination":"U1"}"#);
        assert_eq!(only(2), r#"{"new":1, "events": [ {"b" : 1.50} ], "destination":"U1"}"#);
    }

    #[test]
    fn only_an_object_with_a_list_of_events_is_a_body() {
        for raw in ["", "null", "[[]]", "{}", r#"{"events":{}}"#, r#"{"events":[]} x"#] {
            assert_eq!(Body::parse(raw.as_bytes()).err(), Some(BodyError::NotLine), "{raw}");
        }
        let events = |count| format!(r#"{{"events":[{}]}}"#, vec!["0"; count].join(","));
        assert!(Body::parse(events(MAX_EVENTS).as_bytes()).is_ok());
        assert_eq!(Body::parse(events(MAX_EVENTS + 1).as_bytes()).err(), Some(BodyError::TooManyEvents));
    }
}
