//! A queued request from LINE, once it is verified and split into events.

use std::collections::BTreeSet;
use std::sync::Arc;

use baton_account::Account;
use baton_cache::{Mark, Scope};
use baton_delivery::Parcel;
use baton_line::{Body, Route};
use baton_queue::{Content, Entry, Proof};
use bytes::Bytes;

use crate::carrier::Signed;

pub struct Webhook<'a> {
    signed: Signed,
    pub accepted_at: i64,
    pub body: Body<'a>,
    pub ids: Vec<Option<Arc<str>>>,
    pub routes: Option<&'a [Route]>,
}

impl<'a> Webhook<'a> {
    pub fn verified(account: &Account, entry: &'a Entry) -> Option<Self> {
        let Content::Webhook { body: raw, signature, proof } = &entry.content else { return None };
        let secret = account.routing.secret.as_ref()?;
        let routes = match proof {
            Proof::Routed(routes) => Some(&routes[..]),
            Proof::Verified => None,
            _ if !account.is_deleted && secret.verifies(raw, signature) => None,
            _ => return None,
        };
        let body = Body::parse(raw).ok()?;
        let ids = body.events.iter().map(|event| event.id.as_deref().map(Arc::from)).collect();
        let signed = Signed { signature: *signature, body: raw.clone() };
        Some(Self { signed, accepted_at: entry.accepted_at, body, ids, routes })
    }

    pub fn marks(&self, account: &Account, scope: Scope) -> impl Iterator<Item = Option<Mark>> {
        self.ids
            .iter()
            .map(move |id| Some(Mark { webhook_id: account.webhook_id.clone(), scope, event_id: id.clone()? }))
    }

    /// An event in a body of its own.
    pub fn alone(&self, index: usize) -> Bytes {
        if self.ids.len() == 1 { self.signed.body.clone() } else { self.body.only(index).into() }
    }

    /// For the forward URL.
    pub fn whole(&self) -> Parcel {
        let chats: BTreeSet<&str> = self.body.events.iter().map(|event| event.chat.id()).collect();
        let event_id = self.ids.first().cloned().flatten();
        let payload = self.signed.pack();
        Parcel { chats: chats.into_iter().map(Arc::from).collect(), event_id, payload, can_wait: false }
    }
}
