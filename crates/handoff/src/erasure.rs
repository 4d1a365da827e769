//! Erasing a LINE user. Each account's worker does it, in that user's order, so nothing that is on its way comes after.

use baton_account::manage;
use baton_backend::Backend;
use baton_error::Result;
use baton_queue::Command;
use baton_user::User;
use futures::future::try_join_all;
use serde::Serialize;
use utoipa::ToSchema;

use crate::Outcome;
use crate::requests::{checked_user_id, command};

const ELSEWHERE: [&str; 4] = [
    "Chatwoot keeps the contact and its conversations. Delete the contact there.",
    "Your bot and your forward URL keep whatever they stored of the events that they got.",
    "A model provider may keep what the AI reply or an automation sent to it.",
    "Backups of Baton's servers keep what they held when they were made.",
];

#[derive(Serialize, ToSchema)]
pub struct Erasure {
    /// False if a worker has yet to come to it. One will.
    pub done: bool,
    pub accounts: usize,
    /// What Baton cannot erase, or leaves to you.
    pub remaining: Vec<String>,
}

/// Covers every account that `caller` can see, and for an admin also those that exist only as a hash.
pub async fn erase(backend: &Backend, caller: &User, user_id: &str) -> Result<Erasure> {
    let user_id = checked_user_id(user_id)?;
    let accounts = match manage::visible(backend, caller).await? {
        Some(accounts) => accounts,
        None => {
            let all = sqlx::query_scalar(
                "SELECT webhook_id FROM line_accounts UNION SELECT webhook_id FROM line_hash_copies",
            );
            all.fetch_all(&backend.db).await?
        }
    };
    let outcomes =
        try_join_all(accounts.iter().map(|webhook_id| command(backend, webhook_id, user_id, Command::Erase))).await?;

    let done = !outcomes.contains(&Outcome::Queued);
    let unverified = baton_delivery::erasure::count_unverified(&backend.db, &accounts, user_id).await?;
    let unverified = (done && unverified > 0).then(|| {
        format!("Bodies that wait for a channel secret hold this user beside others: {unverified}. Add the secret, and erase again.")
    });
    let automations = baton_automation::erasure::remaining(backend, caller.id, &accounts, user_id).await?;
    let remaining = unverified.into_iter().chain(automations).chain(ELSEWHERE.map(String::from)).collect();
    Ok(Erasure { done, accounts: accounts.len(), remaining })
}
