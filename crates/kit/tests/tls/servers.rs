//! The three servers, with TLS and a password.

use baton_kit::{Binary, Replica, Stack, eventually};
use serde_json::json;

use crate::authority::Authority;
use crate::guarded::Guarded;
use crate::run;

const PASSWORD: &str = "sesame@/:#%?+, $'\"ก=sesame";
const ESCAPED: &str = "sesame%40%2F%3A%23%25%3F%2B%2C%20%24%27%22%E0%B8%81%3Dsesame";

#[tokio::test]
async fn a_message_and_a_run_go_through_with_a_password_that_is_pasted_or_escaped() {
    for written in [PASSWORD, ESCAPED] {
        let servers = Guarded::start(PASSWORD).await;
        let stack = servers.stack(written).env("RUST_LOG", "debug").start().await;
        let admin = stack.admin().await;
        let shop = stack.account(&admin, json!({})).await;
        shop.user("Mai").say("hello").await;
        assert_eq!(shop.bot.wait_for_text("hello").await, ["hello"]);
        assert_eq!(run(&admin).await["status"], "succeeded");
        assert_eq!(stack.logs().lines().find(|line| line.contains("sesame")), None);
    }
}

#[tokio::test]
async fn servers_that_restart_are_reached_again() {
    let servers = Guarded::start(PASSWORD).await;
    let stack = servers.stack(PASSWORD).start().await;
    let shop = stack.account(&stack.admin().await, json!({})).await;
    tokio::join!(servers.redis.stop(), servers.nats.stop(), servers.postgres.stop());
    eventually("the gateway has noticed", async || !stack.gateway.is_ready().await).await;
    tokio::join!(servers.redis.start(), servers.nats.start(), servers.postgres.start());
    tokio::join!(stack.gateway.ready(), stack.worker.ready(), stack.scheduler.ready());

    shop.user("Mai").say("hello").await;
    assert_eq!(shop.bot.wait_for_text("hello").await, ["hello"]);
}

#[tokio::test]
async fn a_wrong_password_stops_the_start() {
    let servers = Guarded::start(PASSWORD).await;
    let stack = Stack::builder().only([]).env("SSL_CERT_DIR", servers.authority.folder()).start().await;
    for password in ["12#sesame/sesame", ""] {
        for (name, url) in servers.urls(password, "localhost") {
            is_refused(&stack, name, &url, "auth").await;
        }
    }
}

#[tokio::test]
async fn a_certificate_for_another_name_stops_the_start() {
    let servers = Guarded::start(PASSWORD).await;
    let stack = Stack::builder().only([]).env("SSL_CERT_DIR", servers.authority.folder()).start().await;
    for (name, url) in servers.urls(PASSWORD, "127.0.0.1") {
        is_refused(&stack, name, &url, "certificate is for another name").await;
    }
}

#[tokio::test]
async fn a_certificate_from_an_unknown_ca_stops_the_start() {
    let (servers, other) = (Guarded::start(PASSWORD).await, Authority::new("theirs"));
    let stack = Stack::builder().only([]).env("SSL_CERT_DIR", other.folder()).start().await;
    for (name, url) in servers.urls(PASSWORD, "localhost") {
        is_refused(&stack, name, &url, "certificate is from an unknown ca; ssl_cert_dir").await;
    }
}

#[tokio::test]
async fn a_server_that_does_not_offer_tls_stops_the_start() {
    let stack = Stack::builder().only([]).start().await;
    is_refused(&stack, "NATS_URL", &format!("tls://shop:sesame@{}", stack.nats.address()), "tls").await;
    is_refused(&stack, "DATABASE_URL", &format!("{}?sslmode=verify-full", stack.postgres.url()), "tls").await;
}

#[tokio::test]
async fn a_gateway_that_started_without_redis_logs_why_it_stays_without() {
    let servers = Guarded::start(PASSWORD).await;
    let [(name, url), ..] = servers.urls("not-sesame", "localhost");
    servers.redis.stop().await;
    let stack = servers.stack(PASSWORD).env(name, url).only([Binary::Gateway]).start().await;
    servers.redis.start().await;
    eventually("it names the cause", async || stack.gateway.log().contains("WRONGPASS")).await;
    assert!(stack.gateway.is_ready().await && !stack.gateway.log().contains("sesame"));
}

/// Each binary that takes the setting exits, with a last line that names it and has `cause`, in any case.
async fn is_refused(stack: &Stack, name: &str, url: &str, cause: &str) {
    let takes_it = |replica: &&Replica| replica.binary != Binary::Gateway || name != "DATABASE_URL";
    for replica in [&stack.gateway, &stack.worker, &stack.scheduler].into_iter().filter(takes_it) {
        replica.set_env(name, url);
        replica.spawn();
        assert_eq!(replica.exited().await.code(), Some(1));
        replica.set_env(name, stack.setting(name));

        let log = replica.log();
        let last = log.lines().rfind(|line| line.contains(r#""level":"ERROR""#)).unwrap();
        assert!(last.contains(name) && last.to_lowercase().contains(cause), "{last}");
        assert!(!log.contains("sesame"), "{log}");
    }
}
