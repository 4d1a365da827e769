//! JSON that Baton takes apart without building it, against serde_json, which builds it.

use baton_automation::Payload;
use baton_line::{Body, is_id};
use serde::de::IgnoredAny;

use super::*;

fn body(random: &mut Rng) -> Value {
    let event = |random: &mut Rng| {
        json!({
            "type": pick(random, &["message", "message", "postback", "follow"]),
            "webhookEventId": random.u64(..).to_string(),
            "source": {"type": pick(random, &["user", "user", "group"]), "userId": "U1", "groupId": "C1"},
            "message": {"type": pick(random, &["text", "text", "sticker"]), "text": text(random, 6)},
            "postback": {"data": text(random, 3)},
        })
    };
    let body = json!({"destination": "U0", "events": some(random, 4, event), "later": any_json(random, 2)});
    mutate_json(random, body)
}

fn damaged_body(random: &mut Rng) -> String {
    let body = body(random);
    let json = spell(random, &body);
    mutate(random, &json)
}

#[test]
fn a_split_body_is_the_whole_one_with_one_event() {
    check(damaged_body, |raw| match (Body::parse(raw.as_bytes()), serde_json::from_str::<Value>(raw)) {
        (Ok(body), Ok(mut whole)) => {
            let events = whole["events"].as_array().unwrap().clone();
            assert_eq!(body.events.len(), events.len());
            for (index, event) in events.into_iter().enumerate() {
                let alone = body.only(index);
                whole["events"] = json!([event]);
                assert_eq!(serde_json::from_slice::<Value>(&alone).unwrap(), whole);
                assert_eq!(Body::parse(&alone).unwrap().events[0].json, body.events[index].json);
            }
        }
        // Half a surrogate pair and 1e999 are JSON, though no `Value` holds them.
        (Ok(_), Err(_)) => assert!(serde_json::from_str::<IgnoredAny>(raw).is_ok()),
        (Err(_), Ok(whole)) => assert!(!whole["events"].is_array() || raw.matches(r#""events""#).count() > 1),
        (Err(_), Err(_)) => {}
    });
}

#[test]
fn an_events_facts_are_those_that_serde_reads() {
    let spelled = |random: &mut Rng| {
        let body = body(random);
        spell(random, &body)
    };
    check(spelled, |raw| {
        let whole: Value = serde_json::from_str(raw).unwrap();
        let events = Body::parse(raw.as_bytes()).map(|body| body.events).unwrap_or_default();
        for (index, read) in events.iter().enumerate() {
            let event = &whole["events"][index];
            let user = event["source"]["userId"].as_str().filter(|id| is_id(id) && event["source"]["type"] == "user");
            let words = match event["type"].as_str() {
                Some("message") if event["message"]["type"] == "text" => event["message"]["text"].as_str(),
                Some("postback") => event["postback"]["data"].as_str(),
                _ => None,
            };
            let id = event["webhookEventId"].as_str().filter(|id| is_id(id));
            assert_eq!((read.id.as_deref(), read.chat.user(), read.words()), (id, user, words));
        }
    });
}

#[test]
fn a_compacted_payload_means_what_was_sent() {
    check(damaged_body, |raw| {
        let Ok(sent) = serde_json::from_str::<Value>(raw) else { return drop(Payload::from_json(raw.as_bytes())) };
        match Payload::from_json(raw.as_bytes()).unwrap() {
            Some(payload) => assert_eq!(serde_json::from_str::<Value>(json!(payload).as_str().unwrap()).unwrap(), sent),
            None => assert!([json!(null), json!([]), json!({})].contains(&sent)),
        }
    });
}
