//! `POST /chatwoot/{webhookId}`. Only a user's id is queued: the body holds a token, and the worker reads the truth anyway.

use baton_queue::{Content, Entry, Hint};
use hmac::{Hmac, KeyInit, Mac};
use hyper::header::HeaderValue;
use hyper::http::request::Parts;
use serde_json::Value;
use sha2::Sha256;
use subtle::ConstantTimeEq;

use crate::seats::Seat;
use crate::{Answer, Gateway};

impl Gateway {
    pub(crate) async fn chatwoot(
        &self,
        webhook_id: &str,
        head: &Parts,
        body: &[u8],
        seat: &Seat,
    ) -> Result<Answer, Answer> {
        let lookup = self.accounts.find(webhook_id).await;
        let account = lookup.account().ok_or(Answer::BadSignature)?;
        let secret = account.chatwoot_secret.as_deref().ok_or(Answer::BadSignature)?;
        if !(is_signed(secret, head, body) || has_token(secret, head)) {
            return Err(Answer::BadSignature);
        }
        seat.prove();
        match hint(&serde_json::from_slice(body).unwrap_or_default(), account.chatwoot_inbox) {
            Some(content) => Ok(self.store(Entry::new(webhook_id, content)).await),
            None => Ok(Answer::NothingToStore),
        }
    }
}

fn is_signed(secret: &str, head: &Parts, body: &[u8]) -> bool {
    let header = |name| head.headers.get(name).map(HeaderValue::as_bytes).unwrap_or_default();
    let digest = header("x-chatwoot-signature").strip_prefix(b"sha256=").and_then(|digest| hex::decode(digest).ok());
    let mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length");
    let mac = mac.chain_update(header("x-chatwoot-timestamp")).chain_update(".").chain_update(body);
    digest.is_some_and(|digest| mac.verify_slice(&digest).is_ok())
}

/// For the versions of Chatwoot that don't sign.
fn has_token(secret: &str, head: &Parts) -> bool {
    let mut query = url::form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes());
    query.any(|(name, value)| name == "token" && value.as_bytes().ct_eq(secret.as_bytes()).into())
}

/// The webhook fires for every inbox, and for Baton's own notes too.
fn hint(body: &Value, inbox: Option<i64>) -> Option<Content> {
    let is_reply = body["message_type"] == "outgoing" && body["private"] != true && body["sender"]["type"] == "user";
    let (hint, conversation, its_inbox) = match body["event"].as_str()? {
        "conversation_status_changed" => (Hint::StatusChanged, body, &body["inbox_id"]),
        "message_created" if is_reply => (Hint::AgentReplied, &body["conversation"], &body["inbox"]["id"]),
        _ => return None,
    };
    let user_id = conversation["contact_inbox"]["source_id"].as_str().filter(|id| baton_line::is_id(id))?;
    (its_inbox.as_i64() == inbox).then(|| Content::Hint { user_id: user_id.into(), hint })
}
