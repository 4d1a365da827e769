//! Takes one user out of a parked LINE body that may hold other people's events too.
//!
//! The user's own events go, in a group as well. Another's event that names them, as a mention or a list of new members
//! does, stays with [`NOBODY`] in their place. LINE's signature no longer fits then, so Baton signs the body as it is sent.

use baton_delivery::{Destination, Parcel};
use baton_line::{Body, ChannelSecret, is_id};
use baton_queue::{Content, Entry, Proof};
use bytes::Bytes;
use serde::Deserialize;

use crate::carrier::Signed;
use crate::intake::NO_SECRET;

const NOBODY: &str = "U00000000000000000000000000000000";

/// Every `userId` of the body in a payload. These three kinds hold theirs byte for byte.
pub fn mentions(destination: Destination, payload: &[u8]) -> Vec<String> {
    if !matches!(destination, Destination::Bot | Destination::Forward | Destination::Unverified) {
        return Vec::new();
    }
    // Inside a string the quotes would be escaped, so nothing that a user typed looks like this key.
    let text = String::from_utf8_lossy(payload);
    let values = text.split(r#""userId""#).skip(1).filter_map(|rest| rest.trim_start().strip_prefix(':'));
    let ids = values.filter_map(|value| value.trim_start().strip_prefix('"')?.split('"').next());
    let mut ids: Vec<String> = ids.filter(|id| is_id(id)).map(Into::into).collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// `None` if nothing is left of the parcel.
pub fn without(user_id: &str, secret: Option<&ChannelSecret>, to: Destination, parcel: Parcel) -> Option<Parcel> {
    match to {
        Destination::Forward => {
            let body = others_events(&Signed::unpack(&parcel.payload).body, user_id)?;
            let event_id = Body::parse(&body).ok()?.events.first()?.id.as_deref().map(Into::into);
            Some(Parcel { event_id, payload: Signed::when_sent(body).pack(), ..parcel })
        }
        Destination::Unverified => {
            let entry = Entry::unpack(&parcel.payload).ok()?;
            let Content::Webhook { body, signature, proof } = entry.content else { return None };
            let rest = others_events(&body, user_id)?;
            let awaits_secret = match proof {
                Proof::None => true,
                Proof::Signed => &**parcel.chat() == NO_SECRET,
                _ => false,
            };
            let proof = match secret {
                _ if !awaits_secret => proof,
                // Once changed, it could never be told from a forgery. So it waits for the secret as it is.
                None => return Some(parcel),
                Some(secret) if secret.verifies(&body, &signature) => Proof::Verified,
                Some(_) => Some(proof).filter(|proof| *proof == Proof::Signed)?,
            };
            let content = Content::Webhook { body: rest, signature: Signed::WHEN_SENT, proof };
            Some(Parcel { payload: Entry { content, ..entry }.pack().into_bytes().into(), ..parcel })
        }
        _ => Some(Parcel { payload: others_events(&parcel.payload, user_id)?, ..parcel }),
    }
}

fn others_events(body: &[u8], user_id: &str) -> Option<Bytes> {
    let body = Body::parse(body).ok()?;
    let others = body.events.iter().map(|event| event.json).filter(|event| sender(event).as_deref() != Some(user_id));
    let others = Vec::from_iter(others).join(",").replace(&format!(r#""{user_id}""#), &format!(r#""{NOBODY}""#));
    (!others.is_empty()).then(|| body.with(others.as_bytes()).into())
}

fn sender(event: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Event {
        source: serde_json::Value,
    }

    Some(serde_json::from_str::<Event>(event).ok()?.source["userId"].as_str()?.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const OWN: &str = r#"{"source":{"type":"group","groupId":"C1","userId" : "U1"},"message":{"text":"\uD83E"}}"#;
    const OTHER: &str = r#"{"source":{"userId":"U12"}, "message":{"text":"\uD83E \"userId\":\"U3\""}}"#;
    const JOINED: &str = r#"{"joined":{"members":[{"userId":"U1"},{"userId":"U2"}]}}"#;

    fn body(events: &[&str]) -> Bytes {
        format!(r#"{{"destination":"U9", "events":[{}]}}"#, events.join(",")).into()
    }

    #[test]
    fn other_peoples_events_keep_every_byte_but_the_users_id() {
        assert_eq!(mentions(Destination::Bot, &body(&[OWN, OTHER, JOINED])), ["U1", "U12", "U2"]);
        assert_eq!(others_events(&body(&[OWN, OWN]), "U1"), None);
        assert_eq!(others_events(&body(&[OWN, OTHER, OWN]), "U1"), Some(body(&[OTHER])));
        assert_eq!(others_events(&body(&[OTHER, JOINED]), "U1"), Some(body(&[OTHER, &JOINED.replace("U1", NOBODY)])));
    }

    #[test]
    fn an_erasure_vouches_for_no_body() {
        let (real, other) = (ChannelSecret::new("real"), ChannelSecret::new("other"));
        let proof_after = |proof, secret| {
            let body = body(&[OWN, OTHER]);
            let entry = Entry::new("shop", Content::Webhook { signature: real.sign(&body), body, proof });
            let parcel = Parcel::new(NO_SECRET, None, entry.pack().into_bytes());
            let rest = without("U1", secret, Destination::Unverified, parcel)?;
            let Content::Webhook { proof, .. } = Entry::unpack(&rest.payload).unwrap().content else { panic!() };
            Some(proof)
        };
        assert_eq!(proof_after(Proof::None, None), Some(Proof::None));
        assert_eq!(proof_after(Proof::None, Some(&other)), None);
        assert_eq!(proof_after(Proof::None, Some(&real)), Some(Proof::Verified));
        assert_eq!(proof_after(Proof::Signed, Some(&other)), Some(Proof::Signed));
        assert_eq!(proof_after(Proof::Signed, Some(&real)), Some(Proof::Verified));
    }
}
