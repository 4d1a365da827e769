//! `/readyz` says whether a process can do its job, and `/healthz` only that it lives.

use baton_kit::{Api, Binary, Replica, Server, Stack, eventually};
use serde_json::json;

#[tokio::test]
async fn a_process_is_ready_while_the_servers_that_it_needs_are_up() {
    let stack = Stack::start().await;
    let replicas = [&stack.gateway, &stack.worker, &stack.scheduler];
    let cases: [(&Server, _); 3] = [
        (&stack.redis, [true, false, true]),
        (&stack.postgres, [true, false, false]),
        (&stack.nats, [false, false, true]),
    ];

    for (server, expected) in cases {
        server.stop().await;
        for (replica, is_ready) in replicas.into_iter().zip(expected).rev() {
            let what = format!("without {}, {} is ready: {is_ready}", server.name(), replica.name());
            eventually(&what, async || replica.is_ready().await == is_ready).await;
            assert_eq!(replica.metric("baton_ready", &[]).await, f64::from(is_ready), "{what}");
            assert!(is_alive(replica).await, "{what}");
        }
        server.start().await;
        for replica in replicas {
            replica.ready().await;
        }
    }
}

#[tokio::test]
async fn a_scheduler_does_its_job_with_postgres_alone() {
    let stack = Stack::builder().only([Binary::Scheduler]).env("TICK_INTERVAL", "200ms").start().await;
    let admin = stack.admin().await;
    tokio::join!(stack.redis.stop(), stack.nats.stop());

    assert_eq!(stack.stranger().get("/sign-in").await.status, 200);
    admin.run_now(&admin.automate(json!({})).await).await;
    let triggers = json!([{"kind": "once", "at": chrono::Utc::now().timestamp_millis() + 3000}]);
    admin.post("/api/automations", json!({"name": "Soon", "instructions": "Hi.", "triggers": triggers})).await.data();
    let runs = async || admin.get("/api/automations/runs").await.data().as_array().unwrap().len();
    eventually("the tick has recorded its run", async || runs().await == 2).await;
}

#[tokio::test]
async fn a_process_that_waits_for_its_servers_is_alive_and_stops_cleanly() {
    let stack = Stack::builder().only([]).start().await;
    tokio::join!(stack.redis.stop(), stack.nats.stop(), stack.postgres.stop());
    for replica in [&stack.gateway, &stack.worker, &stack.scheduler] {
        replica.spawn();
        eventually("it is alive", async || is_alive(replica).await).await;
        assert!(!replica.is_ready().await);
        assert!(replica.stop().await.success(), "{}", replica.name());
    }
}

#[tokio::test]
async fn a_public_port_has_no_probes_and_no_metrics() {
    let stack = Stack::start().await;
    for replica in [&stack.gateway, &stack.scheduler] {
        for path in ["/healthz", "/readyz", "/metrics"] {
            assert_eq!(Api::new(replica.url()).get(path).await.status, 404, "{} {path}", replica.name());
        }
    }
}

async fn is_alive(replica: &Replica) -> bool {
    let answer = baton_kit::http().get(format!("{}/healthz", replica.ops_url())).send().await;
    answer.is_ok_and(|answer| answer.status() == 200)
}
