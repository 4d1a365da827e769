//! A link to PostgreSQL that dies while the pool takes a connection back.

use std::time::Duration;

use baton_kit::{Proxy, eventually_within};

use super::*;

#[tokio::test]
async fn a_process_exits_once_its_whole_pool_hangs_but_not_while_the_server_is_away() {
    let stack = without_worker().env("TICK_INTERVAL", "3650d").env("DATABASE_CONNECTIONS", 1).start().await;
    let (user, link) = (stack.user("ann").await, Proxy::to(stack.postgres.address()));
    stack.scheduler.set_env("DATABASE_URL", stack.postgres.url_at(link.address()));
    stack.scheduler.restart().await;

    link.stall();
    let has_exited = async || {
        stack.scheduler.is_ready().await;
        !stack.scheduler.is_running()
    };
    baton_kit::never(Duration::from_secs(25), "it exits during an outage", has_exited).await;
    link.restore();
    stack.scheduler.ready().await;

    // The answer arrives while the pool's ping is still on the slow link.
    let sever_during_the_ping = async || {
        link.slow(Duration::from_millis(300));
        user.get(AUTOMATIONS).await;
        link.sever();
        link.restore();
        tokio::time::timeout(Duration::from_secs(28), stack.scheduler.exited()).await.ok()
    };
    let status = eventually_within(Duration::from_secs(60), "the scheduler exits", sever_during_the_ping).await;
    assert!(!status.success() && stack.scheduler.log().contains("hangs on a dead link"));
}
