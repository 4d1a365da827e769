//! The gateway, with a worker behind it that has to bear whatever is taken.

use baton_kit::Channel;

use super::*;
use crate::section::Outcome;

const EMPTY: &str = r#"{"events":[]}"#;

pub async fn cases(limits: &Section) {
    let account = limits.hash_account(json!({"botWebhookUrl": null})).await;
    let channel = &account.channel;
    let body = |events: usize, padding: usize| {
        format!(r#"{}{{"events":[{}]}}"#, " ".repeat(padding), vec!["0"; events].join(","))
    };
    limits.size("A webhook's body", async |n| post(channel, body(1, n - EMPTY.len() - 1)).await).await;
    limits.size("Events in a body", async |n| post(channel, body(n, 0)).await).await;
    let surrounded = async |n: usize| post(channel, body(1024, n.div_ceil(1024) - EMPTY.len())).await;
    limits.size("What surrounds a body's events, times their number", surrounded).await;
    account.user("Mai").say("last").await;
    account.tap.wait_for_text("last").await;

    let at = |gateway: &baton_kit::Replica, id: &str| channel.at(&format!("{}/line/{id}", gateway.url()));
    limits.size("A `webhookId`", async |n| post(&at(&limits.gateway, &bytes(n)), EMPTY.into()).await).await;

    let wrong = baton_kit::line::sign("another secret", EMPTY.as_bytes());
    let forged = async |_| Outcome::from(channel.post_signed(EMPTY, Some(&wrong)).await.status).or_taken_as(401);
    limits.count("Wrong signatures for one account", forged).await;

    let large = body(0, (1 << 20) - EMPTY.len());
    let to_one = async || at(&limits.gateway, "unknown").post_signed(large.clone(), Some(&wrong)).await.status;
    limits.allowance("Bodies that cannot be verified, for one id", large.len(), to_one).await;
    let fresh = limits.replica(Binary::Gateway, &[]).await;
    let any_id = || uuid::Uuid::new_v4().to_string();
    let to_many = async || at(&fresh, &any_id()).post_signed(large.clone(), Some(&wrong)).await.status;
    limits.allowance("Bodies that cannot be verified, in all", large.len(), to_many).await;
}

/// Like LINE, it sends again what a busy machine could not store in time.
async fn post(channel: &Channel, body: String) -> u16 {
    let answered = async || Some(channel.post_raw(body.clone()).await.status).filter(|&status| status != 503);
    eventually("the gateway answers in time", answered).await
}
