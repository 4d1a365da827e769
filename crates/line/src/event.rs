//! The few facts that Baton needs about an event.
//!
//! Reading never fails. Each field is read by itself, so an odd one costs only that fact, and the event goes on as it came.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Debug)]
pub struct Event<'a> {
    pub json: &'a str,
    /// `webhookEventId`, which a redelivery keeps.
    pub id: Option<Cow<'a, str>>,
    pub chat: Chat<'a>,
    pub kind: Kind<'a>,
    pub reply_token: Option<Cow<'a, str>>,
    /// A module channel holds the chat, and nothing may be sent to it.
    pub is_standby: bool,
}

#[derive(Debug, PartialEq)]
pub enum Chat<'a> {
    User(Cow<'a, str>),
    Group(Cow<'a, str>),
    Room(Cow<'a, str>),
    Unknown,
}

#[derive(Debug, PartialEq)]
pub enum Kind<'a> {
    /// `text` is set for a text message alone; `kind` is LINE's word, such as `text`, `image` or `sticker`.
    Message {
        id: Option<Cow<'a, str>>,
        kind: Cow<'a, str>,
        text: Option<Cow<'a, str>>,
    },
    Postback {
        data: Cow<'a, str>,
    },
    Follow,
    Unfollow,
    Unsend {
        message_id: Cow<'a, str>,
    },
    Other,
}

/// Every member that Baton reads, of an event or of an object inside one.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", bound = "'de: 'a")]
struct Members<'a> {
    r#type: Member<'a>,
    mode: Member<'a>,
    webhook_event_id: Member<'a>,
    reply_token: Member<'a>,
    source: Member<'a>,
    user_id: Member<'a>,
    group_id: Member<'a>,
    room_id: Member<'a>,
    message: Member<'a>,
    id: Member<'a>,
    text: Member<'a>,
    postback: Member<'a>,
    data: Member<'a>,
    unsend: Member<'a>,
    message_id: Member<'a>,
}

type Member<'a> = Option<&'a RawValue>;

impl<'a> Event<'a> {
    pub(crate) fn parse(json: &'a RawValue) -> Self {
        let event = object(Some(json));
        Self {
            json: json.get(),
            id: id(event.webhook_event_id),
            chat: Chat::read(&object(event.source)).unwrap_or(Chat::Unknown),
            kind: Kind::read(&event).unwrap_or(Kind::Other),
            reply_token: text(event.reply_token),
            is_standby: text(event.mode).is_some_and(|mode| mode == "standby"),
        }
    }

    pub fn is_message(&self) -> bool {
        matches!(self.kind, Kind::Message { .. })
    }

    /// What a keyword is matched against: a text message, or a button's data.
    pub fn words(&self) -> Option<&str> {
        match &self.kind {
            Kind::Message { text, .. } => text.as_deref(),
            Kind::Postback { data } => Some(data),
            _ => None,
        }
    }
}

impl<'a> Chat<'a> {
    /// The user of a one-to-one chat.
    pub fn user(&self) -> Option<&str> {
        if let Self::User(id) = self { Some(id) } else { None }
    }

    /// Events that name no chat share the empty id, and so one order.
    pub fn id(&self) -> &str {
        match self {
            Self::User(id) | Self::Group(id) | Self::Room(id) => id,
            Self::Unknown => "",
        }
    }

    fn read(source: &Members<'a>) -> Option<Self> {
        match &*text(source.r#type)? {
            "user" => id(source.user_id).map(Self::User),
            "group" => id(source.group_id).map(Self::Group),
            "room" => id(source.room_id).map(Self::Room),
            _ => None,
        }
    }
}

impl<'a> Kind<'a> {
    fn read(event: &Members<'a>) -> Option<Self> {
        Some(match &*text(event.r#type)? {
            "message" => {
                let message = object(event.message);
                let kind = text(message.r#type).unwrap_or_default();
                // A sticker can carry a `text` too.
                Self::Message { id: id(message.id), text: text(message.text).filter(|_| kind == "text"), kind }
            }
            "postback" => Self::Postback { data: text(object(event.postback).data)? },
            "follow" => Self::Follow,
            "unfollow" => Self::Unfollow,
            "unsend" => Self::Unsend { message_id: id(object(event.unsend).message_id)? },
            _ => Self::Other,
        })
    }
}

/// Ids are opaque, but they end up in keys, rows and URLs.
pub fn is_id(text: &str) -> bool {
    (1..=128).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
}

fn object(member: Member<'_>) -> Members<'_> {
    member.and_then(|json| serde_json::from_str(json.get()).ok()).unwrap_or_default()
}

fn text(member: Member<'_>) -> Option<Cow<'_, str>> {
    #[derive(Deserialize)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    serde_json::from_str(member?.get()).ok().map(|Text(text)| text)
}

fn id(member: Member<'_>) -> Option<Cow<'_, str>> {
    text(member).filter(|id| is_id(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(json: &str) -> Event<'_> {
        Event::parse(serde_json::from_str(json).unwrap())
    }

    #[test]
    fn an_odd_field_costs_only_itself() {
        for message in [r#"{"type":"text","text":"\uD83E"}"#, r#"{"type":"text","text":7}"#, "null", "[]"] {
            let json = format!(
                r#"{{"type":"message","mode":3,"source":{{"type":"user","userId":"U1"}},"message":{message}}}"#
            );
            let event = event(&json);
            assert_eq!((event.chat.user(), event.is_message(), event.words()), (Some("U1"), true, None), "{message}");
        }
    }

    #[test]
    fn a_user_id_alone_does_not_make_a_one_to_one_chat() {
        assert_eq!(event(r#"{"source":{"type":"group","groupId":"C1","userId":"U1"}}"#).chat, Chat::Group("C1".into()));
        assert_eq!(event(r#"{"source":{"type":"user"}}"#).chat, Chat::Unknown);
        assert_eq!(event(r#"{"source":{"type":"user","userId":"U\u0000"}}"#).chat, Chat::Unknown);
    }

    #[test]
    fn a_stickers_text_is_not_a_message_text() {
        assert_eq!(event(r#"{"type":"message","message":{"type":"sticker","text":"agent"}}"#).words(), None);
    }
}
