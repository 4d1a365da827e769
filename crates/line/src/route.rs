//! Where an event goes. The gateway asks first, and the worker asks again if the mode may have changed.

use serde::{Deserialize, Serialize};

use crate::{ChannelSecret, Event, Keywords, Kind};

/// Starts the data of every button in the department picker.
pub const CHOICE_PREFIX: &str = "baton:handoff:";

/// Who has a one-to-one conversation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Bot,
    Agent,
}

/// Queued messages hold a variant's position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Route {
    Bot,
    Handoff,
    Choice,
    Agent,
    Exit,
}

/// The part of an account's hash that verifies and routes.
pub struct Routing {
    pub line_oa_id: i64,
    pub secret: Option<ChannelSecret>,
    pub handoff_enabled: bool,
    pub agent_keywords: Keywords,
    pub exit_keywords: Keywords,
}

pub fn route(routing: &Routing, mode: Mode, event: &Event) -> Route {
    if event.chat.user().is_none() {
        return Route::Bot;
    }
    let says = |keywords: &Keywords| !event.is_standby && event.words().is_some_and(|words| keywords.matches(words));
    let is_choice = matches!(&event.kind, Kind::Postback { data } if data.starts_with(CHOICE_PREFIX));
    match mode {
        Mode::Agent if !is_choice && says(&routing.exit_keywords) => Route::Exit,
        Mode::Agent => Route::Agent,
        Mode::Bot if !routing.handoff_enabled || event.is_standby => Route::Bot,
        Mode::Bot if is_choice => Route::Choice,
        Mode::Bot if says(&routing.agent_keywords) => Route::Handoff,
        Mode::Bot => Route::Bot,
    }
}

impl Routing {
    /// The fields that [`Routing::read`] asks for.
    pub const FIELDS: [&str; 5] = ["lineOaId", "channelSecret", "mboxEnabled", "mboxAgentKeywords", "mboxExitKeywords"];

    pub fn read<'a>(field: impl Fn(&str) -> Option<&'a str>) -> Self {
        let [line_oa_id, secret, enabled, agent, exit] = Self::FIELDS.map(|name| field(name).unwrap_or_default());
        Self {
            line_oa_id: line_oa_id.trim().parse().unwrap_or(0),
            secret: Some(secret.trim()).filter(|secret| !secret.is_empty()).map(ChannelSecret::new),
            handoff_enabled: enabled == "1",
            agent_keywords: Keywords::from_list(agent),
            exit_keywords: Keywords::from_list(exit),
        }
    }
}

/// Systems that write hashes often pad their numbers, or give them a `.0`.
pub fn whole_number(text: &str) -> Option<i64> {
    text.trim().parse().ok().filter(|number: &f64| number.fract() == 0.0).map(|number| number as i64)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::Body;

    fn routes(enabled: &'static str, changes: Value) -> [Route; 2] {
        let routing = Routing::read(|name| match name {
            "mboxEnabled" => Some(enabled),
            "mboxAgentKeywords" => Some("agent"),
            "mboxExitKeywords" => Some("bye"),
            _ => None,
        });
        let mut event = json!({"type": "message", "source": {"type": "user", "userId": "U1"}});
        event.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let raw = json!({"events": [event]}).to_string();
        let body = Body::parse(raw.as_bytes()).unwrap();
        [Mode::Bot, Mode::Agent].map(|mode| route(&routing, mode, &body.events[0]))
    }

    #[test]
    fn a_whole_number_may_be_padded_or_end_in_a_zero_fraction() {
        assert_eq!(["7", " 7\r\n", "7.0", "+7"].map(whole_number), [Some(7); 4]);
        assert_eq!(["7.5", "", "seven", "inf", "NaN"].map(whole_number), [None; 5]);
    }

    #[test]
    fn each_event_has_one_route_in_each_mode() {
        use Route::*;
        let text = |text| json!({"type": "text", "text": text});
        let tap = |data| json!({"type": "postback", "postback": {"data": data}});
        let group = json!({"type": "group", "groupId": "C1", "userId": "U1"});
        for (enabled, event, expected) in [
            ("1", json!({"message": text("hello")}), [Bot, Agent]),
            ("1", json!({"message": text("Agent!")}), [Handoff, Agent]),
            ("1", json!({"message": text("bye")}), [Bot, Exit]),
            ("1", tap("agent"), [Handoff, Agent]),
            ("1", tap("baton:handoff:x"), [Choice, Agent]),
            ("1", json!({"type": "somethingNew"}), [Bot, Agent]),
            ("1", json!({"message": text("agent"), "source": group}), [Bot, Bot]),
            ("1", json!({"message": text("agent"), "mode": "standby"}), [Bot, Agent]),
            ("true", json!({"message": text("agent")}), [Bot, Agent]),
            ("0", json!({"message": text("bye")}), [Bot, Exit]),
        ] {
            assert_eq!(routes(enabled, event.clone()), expected, "{event}");
        }
    }
}
