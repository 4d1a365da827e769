//! The gateway, with a worker behind it that has to bear whatever is taken.

use std::time::Duration;

use baton_kit::{Account, Channel, event, eventually_within};
use futures::StreamExt;

use super::*;

pub const EMPTY: &str = r#"{"events":[]}"#;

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

    connections::cases(limits, &account).await;
    without_a_secret(limits).await;

    let large = body(0, (1 << 20) - EMPTY.len());
    let to_one = async || at(&limits.gateway, "unknown").post_signed(large.clone(), Some(&wrong)).await.status;
    limits.allowance("Bodies that cannot be verified, for one id", large.len(), to_one).await;
    let fresh = limits.replica(Binary::Gateway, &[]).await;
    let any_id = || uuid::Uuid::new_v4().to_string();
    let to_many = async || at(&fresh, &any_id()).post_signed(large.clone(), Some(&wrong)).await.status;
    limits.allowance("Bodies that cannot be verified, in all", large.len(), to_many).await;
}

async fn without_a_secret(limits: &Section) {
    let dropped = async || limits.worker.metric("baton_unverified_bodies_dropped_total", &[]).await as usize;
    let kept = async |account: &Account| {
        let count = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM deliveries WHERE webhook_id = $1");
        count.bind(&account.webhook_id).fetch_one(&limits.db).await.unwrap() as usize
    };
    // Sends so many at once, and says whether all are kept.
    let send = async |account: &Account, count: usize| {
        let (user, kept_before, dropped_before) = (account.user("Mai"), kept(account).await, dropped().await);
        let bodies = (0..count).map(|_| account.channel.body([user.stamp(event::text("Hello"))]));
        futures::stream::iter(bodies)
            .for_each_concurrent(16, async |body| _ = post(&account.channel, body).await)
            .await;
        let is_settled = async || kept(account).await + dropped().await >= kept_before + dropped_before + count;
        eventually_within(Duration::from_secs(100), "each is kept or dropped", is_settled).await;
        dropped().await == dropped_before
    };

    let account = limits.hash_account(json!({"channelSecret": null})).await;
    let flood = async |row: &Row| {
        row.expect_past(send(&account, row.figures[0] + 1).await.into());
        assert_eq!(kept(&account).await, row.figures[0]);
    };
    limits.case("Such bodies kept for an account with no secret", flood).await;

    // A row that only takes up room stands for the earlier bodies.
    let send_after = async |n: usize| {
        let account = limits.hash_account(json!({"channelSecret": null})).await;
        send(&account, 1).await;
        let fill = sqlx::query("UPDATE deliveries SET payload = repeat('x', $2)::bytea WHERE webhook_id = $1");
        fill.bind(&account.webhook_id).bind(n as i32 - 1).execute(&limits.db).await.unwrap();
        send(&account, 1).await
    };
    limits.size("Their size when another is kept, less than", send_after).await;
}

async fn post(channel: &Channel, body: String) -> u16 {
    channel.post_patiently(body).await.status
}
