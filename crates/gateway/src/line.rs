//! `POST /line/{webhookId}`.

use baton_line::{Body, BodyError, Event, Mode, Route, Routing, Signature, route};
use baton_queue::{Content, Entry, Proof};
use bytes::Bytes;
use hyper::HeaderMap;

use crate::accounts::Lookup;
use crate::seats::Seat;
use crate::{Answer, Gateway};

impl Gateway {
    pub(crate) async fn line(
        &self,
        webhook_id: &str,
        headers: &HeaderMap,
        body: Bytes,
        seat: &Seat,
    ) -> Result<Answer, Answer> {
        let signature = headers.get(Signature::HEADER).and_then(|header| Signature::parse(header.as_bytes()));
        let signature = signature.ok_or(Answer::BadSignature)?;
        let lookup = self.accounts.find(webhook_id).await;
        let secret = lookup.account().and_then(|account| account.routing.secret.as_ref());
        let is_signed = secret.is_some_and(|secret| secret.verifies(&body, &signature));
        match lookup {
            _ if is_signed => seat.prove(),
            Lookup::Current(_) => return Err(Box::pin(self.strangers.refuse_line(webhook_id)).await),
            // The secret may have changed, or never been seen. The worker will know.
            Lookup::Missed(_) => Box::pin(self.strangers.admit(webhook_id, body.len())).await?,
        }

        let events = match Body::parse(&body) {
            Ok(parsed) if parsed.events.is_empty() => return Ok(Answer::NothingToStore),
            Ok(parsed) => parsed.events,
            Err(BodyError::NotLine) => return Err(Answer::NotLine),
            Err(BodyError::TooManyEvents) => return Err(Answer::TooLarge),
        };
        let proof = match &lookup {
            Lookup::Current(account) => {
                self.routes(&account.routing, &events).await.map_or(Proof::Verified, Proof::Routed)
            }
            Lookup::Missed(_) if is_signed => Proof::Signed,
            Lookup::Missed(_) => Proof::None,
        };
        let webhook = Content::Webhook { body: body.clone(), signature, proof };
        let answer = self.store(Entry::new(webhook_id, webhook)).await;
        // A stranger's ids stay out of the log.
        if !is_signed {
            return Ok(if answer == Answer::Stored { Answer::StoredUnverified } else { answer });
        }
        for event in &events {
            let (event_id, chat) = (event.id.as_deref(), event.chat.id());
            tracing::info!(target: "baton_trail", event_id, webhook_id, chat, answer = answer.label(), "received an event");
        }
        Ok(answer)
    }

    /// `None` if Redis fails, which leaves the routing to the worker.
    async fn routes(&self, routing: &Routing, events: &[Event<'_>]) -> Option<Vec<Route>> {
        let key = |event: &Event| {
            let key = self.cache.mode_key(routing.line_oa_id, event.chat.user()?);
            Some((key, event.is_message()))
        };
        let keys: Vec<_> = events.iter().filter_map(key).collect();
        let with_agent = if keys.is_empty() { vec![] } else { self.modes.call(keys).await? };
        let mut with_agent = with_agent.into_iter();
        let routes = events.iter().map(|event| {
            let is_with_agent = event.chat.user().is_some() && with_agent.next() == Some(true);
            route(routing, if is_with_agent { Mode::Agent } else { Mode::Bot }, event)
        });
        Some(routes.collect())
    }
}
