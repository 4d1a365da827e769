//! What the stream carries. No entry holds a credential.
//!
//! Entries are stored with postcard, which writes positions and not names: add variants at the end, and change none.

use baton_line::{Route, Signature};
use bytes::Bytes;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub webhook_id: String,
    /// In epoch milliseconds.
    pub accepted_at: i64,
    pub content: Content,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// A request from LINE.
    Webhook { body: Bytes, signature: Signature, proof: Proof },
    /// Chatwoot says that something happened in this user's conversation.
    Hint { user_id: String, hint: Hint },
    /// Many requests in a row had a wrong signature.
    BadSignatures,
    /// Parked deliveries were made due by someone other than the partition's owner.
    Due,
    /// Something to do in one user's order. The outcome is published to `reply_to`, where someone may still listen.
    Command { user_id: String, command: Command, reply_to: String },
}

/// How far the gateway got. The worker does the rest.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Proof {
    None,
    /// By the last secret that the gateway knew.
    Signed,
    /// By the account's secret, but Redis gave no modes to route by.
    Verified,
    /// Verified, with a route for each event. The worker confirms it, since the mode may change meanwhile.
    Routed(Vec<Route>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hint {
    StatusChanged,
    AgentReplied,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    StartHandoff { team_id: Option<i64> },
    EndHandoff,
    Erase,
}

impl Entry {
    pub fn new(webhook_id: impl Into<String>, content: Content) -> Self {
        Self { webhook_id: webhook_id.into(), accepted_at: chrono::Utc::now().timestamp_millis(), content }
    }
}
