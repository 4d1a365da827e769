//! Servers that change their shape or hold Baton up, while events keep coming.

use std::time::{Duration, Instant};

use async_nats::jetstream::stream::Info;
use baton_kit::{Account, Binary, Port, Proxy, Server, Stack, Storage, event, eventually, eventually_within, never};
use fred::prelude::ClientLike;
use futures::future::join_all;
use futures::{StreamExt, TryStreamExt};
use serde_json::json;

use crate::{Shop, drained, numbers};

#[tokio::test]
async fn raising_the_replicas_copies_what_is_queued_to_the_other_nodes() {
    let storage = Storage::temporary();
    let nodes = Server::nats_cluster(&storage);
    join_all(nodes.iter().map(Server::start)).await;
    let urls = nodes.each_ref().map(Server::url);
    let stack = Stack::builder().only([Binary::Gateway, Binary::Scheduler]).env("NATS_URL", urls.join(","));
    let Shop { stack, account, .. } = Shop::on(stack.start().await, json!({})).await;
    let user = account.user("Mai");
    for text in numbers(10) {
        user.say(&text).await;
    }

    let jetstream = async_nats::jetstream::new(async_nats::connect(&urls[..]).await.unwrap());
    let stream_once = async |what, holds: &dyn Fn(&Info) -> bool| {
        let info = async || Some(jetstream.get_stream("line_webhook").await.ok()?.cached_info().clone()).filter(holds);
        eventually_within(Duration::from_secs(90), what, info).await
    };
    let leader = |info: &Info| info.cluster.clone().and_then(|cluster| cluster.leader);
    let followers = |info: &Info| info.cluster.iter().flat_map(|it| &it.replicas).filter(|peer| peer.current).count();
    let first_home = leader(&stream_once("it has one copy", &|info| info.config.num_replicas == 1).await);

    for replica in [&stack.gateway, &stack.worker] {
        replica.set_env("NATS_REPLICAS", 3);
    }
    stack.gateway.restart().await;
    stream_once("it has three copies", &|info| followers(info) == 2).await;

    let node = &nodes[first_home.as_ref().unwrap()["nats-".len()..].parse::<usize>().unwrap()];
    node.kill().await;
    let moved = stream_once("another node leads", &|info| ![&None, &first_home].contains(&&leader(info))).await;
    assert_eq!(moved.state.messages, 10);

    node.start().await;
    stream_once("the first is back", &|info| followers(info) == 2).await;
    stack.worker.start().await;
    assert_eq!(account.bot.wait_for_text("9").await, numbers(10));
}

#[tokio::test]
async fn nothing_is_lost_while_redis_is_a_replica() {
    let shop = Shop::open(json!({})).await;
    let (stack, account, with_agent) = (&shop.stack, &shop.account, shop.user_with_agent().await);
    let follow = async |primary: [String; 2]| {
        stack.redis_client().await.custom::<(), _>(fred::cmd!("REPLICAOF"), primary.into()).await.unwrap();
    };
    let storage = Storage::temporary();
    let empty = Server::redis(&storage, &["--repl-diskless-sync-delay", "0"].map(String::from));
    empty.start().await;

    // A primary that is down leaves its replica the keys, and an empty one takes them away.
    let down = Port::reserve();
    for (primary, keeps_keys) in [(down.address(), true), (empty.address(), false)] {
        drained(stack).await;
        let refusals = || stack.worker.log().matches("READONLY").count();
        let before = refusals();
        follow([primary.ip().to_string(), primary.port().to_string()]).await;
        eventually("Redis has its primary's keys", async || account.hash(stack).await.is_empty() != keeps_keys).await;

        let (asking, question) = (account.user("Nok"), format!("Still there? {primary}"));
        with_agent.say(&question).await;
        for text in ["first", "second", "agent", "third"] {
            asking.say(text).await;
        }
        eventually("the worker is refused", async || refusals() > before).await;

        follow(["NO", "ONE"].map(String::from)).await;
        account.inbox.wait_for_text(&with_agent, &question).await;
        assert_eq!(account.inbox.wait_for_text(&asking, "third").await, ["agent", "third"]);
        account.wait_for_agent_mode(stack, &asking).await;
        asking.say("exit").await;
        asking.wait_for_text(Account::END).await;
        eventually("the bot has its two", async || account.bot.texts_from(&asking.id).len() >= 2).await;
        assert_eq!(account.bot.texts_from(&asking.id), ["first", "second"]);
        assert!(shop.is_with_agent(&with_agent).await);
    }
}

#[tokio::test]
async fn while_nats_is_silent_the_gateway_hands_it_one_batch_at_a_time_and_forgets_what_it_refused() {
    const BATCH: usize = 256;
    let stack = Stack::builder().only([Binary::Worker]).start().await;
    let link = Proxy::to(stack.nats.address());
    stack.gateway.set_env("NATS_URL", stack.nats.url_at(link.address()));
    stack.gateway.start().await;
    let account = stack.hash_account(json!({"forwardWebhookUrl": null})).await;
    let user = account.user("Mai");
    let is_stored = async |text| user.try_send(event::text(text)).await.status == 200;
    eventually("the first is stored", async || is_stored("before").await).await;

    // One batch is under way and four wait, so the sixth finds no place.
    let request = account.signed_request(&account.channel.body([user.stamp(event::text("refused"))]));
    let mut connections = join_all((0..6 * BATCH).map(|_| stack.gateway.connect())).await;
    link.stall();
    let start = Instant::now();
    let answers = join_all(connections.iter_mut().map(|connection| connection.ask(&request))).await;
    let batches = 1 + start.elapsed().as_millis() as usize / 1800;
    assert!(answers.iter().all(|&status| status == 503), "{answers:?}");

    stack.worker.stop().await;
    link.restore();
    eventually("the last is stored", async || is_stored("after").await).await;
    let stream = stack.jetstream().await.get_stream("line_webhook").await.unwrap();
    let state = &stream.cached_info().state;
    let messages = join_all((state.first_sequence..=state.last_sequence).map(|at| stream.get_raw_message(at))).await;
    let copies = messages.iter().flatten().flat_map(|it| it.payload.windows(7)).filter(|it| it == b"refused").count();
    assert!(copies <= batches * BATCH, "{copies} were stored, by {batches} batches");
}

#[tokio::test]
async fn while_redis_holds_a_partition_up_its_backlog_stays_in_the_stream() {
    let Shop { stack, account, .. } = Shop::open(json!({"forwardWebhookUrl": null})).await;
    let user = account.user("Mai");
    user.say("before").await;
    drained(&stack).await;

    stack.redis.stop().await;
    for text in numbers(40) {
        let body = " ".repeat(400 << 10) + &account.channel.body([user.stamp(event::text(&text))]);
        assert_eq!(account.channel.post_patiently(body).await.status, 200);
    }
    // The loop has 1 MiB in hand, as much waits for it, and the reader asks for 2 MiB at a time.
    let stream = stack.jetstream().await.get_stream("line_webhook").await.unwrap();
    let taken = async || -> Vec<u64> {
        stream.consumers().map_ok(|reader| reader.delivered.consumer_sequence).boxed().try_collect().await.unwrap()
    };
    never(Duration::from_secs(3), "the worker reads half", async || taken().await.iter().any(|&n| n > 20)).await;

    stack.redis.start().await;
    assert_eq!(account.bot.wait_for_text("39").await[1..], numbers(40));
}
