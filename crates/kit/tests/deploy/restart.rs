//! SIGTERM finishes what is in hand, so that replacing every process under load goes unnoticed.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::time::Duration;

use baton_kit::{Account, Binary, Fault, Replica, Signal, Stack, eventually, sleep_ms};
use futures::future::join_all;
use serde_json::json;
use tokio::sync::RwLock;

const USERS: usize = 24;

/// The replica that a load balancer sends to. A request holds the lock while it is in flight.
type Balancer = RwLock<String>;

#[tokio::test]
async fn a_rolling_restart_under_load_fails_nothing_loses_nothing_and_repeats_nothing() {
    let stack = Stack::builder().env("API_RATE_LIMIT", 1_000_000).start().await;
    let admin = stack.admin().await;
    let shops = join_all((0..6).map(|_| stack.account(&admin, json!({})))).await;
    // So that a worker always has deliveries in hand when it is told to stop.
    shops.iter().for_each(|shop| shop.bot.fail("/webhook", Fault::Slow(Duration::from_millis(30))));
    let digest = admin.automate(json!({})).await;

    let (gateway, scheduler) = (Balancer::new(stack.gateway.url()), Balancer::new(stack.scheduler.url()));
    let (is_over, run_ids) = (Cell::new(false), RefCell::new(BTreeSet::new()));
    let users = join_all((0..USERS).map(|index| chat(&shops[index % shops.len()], &gateway, &is_over)));
    let client = async {
        while !is_over.get() {
            let run_id = admin.at(scheduler.read().await.as_str()).run_now(&digest).await;
            run_ids.borrow_mut().insert(run_id);
            sleep_ms(100).await;
        }
    };
    let rollout = async {
        let mut replicas = Vec::new();
        for (first, balancer) in
            [(&stack.scheduler, Some(&scheduler)), (&stack.worker, None), (&stack.gateway, Some(&gateway))]
        {
            let second = replace(&stack, first, balancer, &shops[0]).await;
            replicas.push(replace(&stack, &second, balancer, &shops[0]).await);
        }
        is_over.set(true);
        replicas
    };
    let (chats, (), replicas) = tokio::join!(users, client, rollout);

    let idle = async |name| replicas[0].metric(name, &[]).await == 0.0;
    for name in ["baton_queue_bytes", "baton_deliveries_parked", "baton_runs_unfinished"] {
        eventually(&format!("{name} is 0"), async || idle(name).await).await;
    }
    for (shop, user_id, said) in &chats {
        assert_eq!(&shop.bot.texts_from(user_id), said);
        assert_eq!(&shop.tap.texts_from(user_id), said);
    }
    check_runs(&stack, run_ids.into_inner()).await;
    println!("{} events", chats.iter().map(|(_, _, said)| said.len()).sum::<usize>());
}

#[tokio::test]
async fn a_request_in_hand_is_answered_after_sigterm() {
    let stack = Stack::start().await;
    let admin = stack.admin().await;
    let mai = stack.account(&admin, json!({})).await.user("Mai");
    mai.say("hello").await;
    let cases = [(&stack.gateway, &stack.nats), (&stack.scheduler, &stack.redis)];

    for (replica, server) in cases {
        let request = async {
            match replica.binary {
                Binary::Gateway => drop(mai.say("in hand").await),
                _ => drop(admin.get("/api/automations").await.data()),
            }
        };
        let stop = async {
            sleep_ms(300).await;
            replica.signal(Signal::TERM);
            eventually("it has heard", async || replica.log().contains("stopping")).await;
            server.thaw();
        };
        server.freeze();
        tokio::join!(request, stop);
        assert!(replica.exited().await.success(), "{}", replica.name());
    }
}

#[tokio::test]
async fn a_worker_that_stops_leaves_no_lease_to_run_out() {
    let stack = Stack::start().await;
    let unowned = async || stack.scheduler.metric("baton_partitions_unowned", &[]).await;
    eventually("the worker has every partition", async || unowned().await == 0.0).await;
    assert!(stack.worker.stop().await.success());
    assert_eq!(unowned().await, 8.0);
}

/// Writes numbered texts, each of which must get its 200.
async fn chat<'a>(shop: &'a Account, gateway: &Balancer, is_over: &Cell<bool>) -> (&'a Account, String, Vec<String>) {
    let (user_id, mut said) = (shop.user("Mai").id, Vec::new());
    while !is_over.get() {
        let (url, text) = (gateway.read().await, said.len().to_string());
        shop.channel.at(&format!("{url}/line/{}", shop.webhook_id)).user_with_id(&user_id, "Mai").say(&text).await;
        said.push(text);
        drop(url);
        sleep_ms(50).await;
    }
    (shop, user_id, said)
}

/// As Kubernetes does it: the new one is ready, then the old one gets no more requests, and then it gets SIGTERM.
async fn replace(stack: &Stack, old: &Replica, balancer: Option<&Balancer>, shop: &Account) -> Replica {
    shop.bot.wait_for(shop.bot.events().len() + 20).await;
    let new = stack.replica(old.binary, &[]).await;
    if let Some(balancer) = balancer {
        *balancer.write().await = new.url();
    }
    assert!(old.stop().await.success(), "{} did not exit with 0", old.name());
    new
}

async fn check_runs(stack: &Stack, started: BTreeSet<String>) {
    let ended = sqlx::query_scalar("SELECT id::text FROM automation_runs WHERE status = 'succeeded'");
    assert_eq!(BTreeSet::<String>::from_iter(ended.fetch_all(&stack.db).await.unwrap()), started);
    assert_eq!(stack.model.request_count(), started.len());
}
