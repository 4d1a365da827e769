//! More than Baton can take, from LINE and from strangers, and an event that it cannot take at all.

use std::time::Duration;

use baton_kit::{Binary, Proxy, Stack, event, eventually, line};
use baton_line::{Route, Signature};
use baton_queue::{Content, Entry, Proof};
use futures::future::join_all;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::{Shop, drained, queued};

#[tokio::test]
async fn what_cannot_be_stored_in_time_gets_503_and_the_gateway_recovers_by_itself() {
    let stack = Stack::builder().only([]).start().await;
    let link = Proxy::to(stack.nats.address());
    stack.gateway.set_env("NATS_URL", stack.nats.url_at(link.address()));
    stack.gateway.start().await;
    let account = stack.hash_account(json!({})).await;

    // The link now carries 64 KiB in a tenth of a second, and this is three times what it can in LINE's two seconds.
    link.slow(Duration::from_millis(100));
    let (user, text) = (account.user("Mai"), "ก".repeat(5000));
    let sent = join_all((0..256).map(|_| user.try_send(event::text(&text)))).await;
    assert!(sent.iter().all(|sent| sent.status == 200 || sent.status == 503));
    let refused = sent.iter().find(|sent| sent.status == 503).unwrap();

    link.restore();
    eventually("it is stored", async || account.channel.redeliver(refused).await.status == 200).await;
}

#[tokio::test]
async fn idle_and_slow_connections_give_way_to_signed_traffic() {
    let stack = Stack::builder().only([Binary::Gateway]).start().await;
    let account = stack.hash_account(json!({})).await;
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).unwrap();
    let connect = async || TcpStream::connect(stack.gateway.address()).await.unwrap();
    let body = account.channel.body([account.user("Mai").stamp(event::text("hello"))]);
    let request = format!(
        "POST /line/{} HTTP/1.1\r\nhost: x\r\nx-line-signature: {}\r\ncontent-length: {}\r\n\r\n{body}",
        account.webhook_id,
        line::sign(&account.channel.secret(), body.as_bytes()),
        body.len()
    );
    let is_stored = async |socket: &mut TcpStream| {
        let mut answer = [0; 1024];
        socket.write_all(request.as_bytes()).await.unwrap();
        let length = socket.read(&mut answer).await.unwrap();
        answer[..length].starts_with(b"HTTP/1.1 200")
    };
    let mut lines_own = connect().await;
    assert!(is_stored(&mut lines_own).await);

    let mut strangers = Vec::new();
    for number in 0..2048 {
        let mut socket = connect().await;
        socket.write_all(&request.as_bytes()[..number % 20]).await.unwrap();
        strangers.push(socket);
    }
    assert!(is_stored(&mut connect().await).await);
    assert!(is_stored(&mut lines_own).await);
    assert_eq!(strangers[0].read(&mut [0]).await.unwrap(), 0);
    assert_eq!(strangers[1].try_read(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[tokio::test]
async fn a_flood_of_made_up_ids_has_one_budget_and_spends_none_of_an_accounts() {
    let stack = Stack::builder().only([Binary::Gateway]).start().await;
    let account = stack.hash_account(json!({})).await;
    let body = " ".repeat(1 << 20) + &account.channel.body([account.user("Mai").stamp(event::text("stray"))]);
    let is_throttled = async || {
        let stranger = account.channel.at(&format!("{}/line/{}", stack.gateway.url(), uuid::Uuid::new_v4()));
        stranger.post_raw(body.clone()).await.status == 429
    };
    eventually("the budget is spent", is_throttled).await;

    let before = queued(&stack).await;
    assert_eq!(account.channel.post_raw(body).await.status, 200);
    assert!(queued(&stack).await > before);
}

/// No request is known to crash the worker. A time that no gateway would write does, where overflow is checked.
#[tokio::test]
async fn an_event_that_crashes_its_handler_is_a_dead_letter_and_blocks_nothing() {
    let shop = Shop::open(json!({})).await;
    let (account, user) = (&shop.account, shop.account.user("Mai"));
    let body =
        account.channel.body([user.stamp(event::text("agent")), account.user("Nok").stamp(event::text("beside"))]);
    let proof = Proof::Routed(vec![Route::Handoff, Route::Bot]);
    let content = Content::Webhook { body: body.into(), signature: Signature([0; 32]), proof };
    let entry = Entry { accepted_at: i64::MAX, ..Entry::new(&account.webhook_id, content) };
    let subject = format!("line_webhook.{}", baton_queue::partition_of(&account.webhook_id));
    let message = [vec![1], entry.pack().into_bytes()].concat();
    shop.stack.jetstream().await.publish(subject, message.into()).await.unwrap().await.unwrap();
    user.say("after").await;

    account.bot.wait_for_text("beside").await;
    account.bot.wait_for_text("after").await;
    let letter = shop.wait_for_deliveries("dead", 1).await.remove(0);
    assert!(letter["lastError"].as_str().unwrap().contains("crashed"), "{letter}");
    drained(&shop.stack).await;

    shop.owner.post("/api/line/deliveries/replay", json!({})).await.data();
    let crashes = || shop.stack.worker.log().matches("crashed on an event").count();
    eventually("the replay is tried", async || crashes() == 2).await;
    assert_ne!(shop.wait_for_deliveries("dead", 1).await[0]["id"], letter["id"]);
}
