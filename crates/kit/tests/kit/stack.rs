//! Servers and binaries start, stop, come back and leave nothing behind.

use baton_kit::{Stack, eventually};
use fred::prelude::KeysInterface;

#[tokio::test]
async fn servers_come_back_with_their_data() {
    let stack = Stack::builder().only([]).start().await;
    sqlx::query("create table kept as select 7 as number").execute(&stack.db).await.unwrap();
    stack.redis_client().await.set::<(), _, _>("kept", 7, None, None, false).await.unwrap();

    stack.postgres.kill().await;
    stack.postgres.start().await;
    stack.redis.restart().await;

    assert_eq!(sqlx::query_scalar::<_, i32>("select number from kept").fetch_one(&stack.db).await.unwrap(), 7);
    assert_eq!(stack.redis_client().await.get::<i32, _>("kept").await.unwrap(), 7);
}

#[tokio::test]
async fn binaries_wait_for_servers_that_start_after_them() {
    let stack = Stack::builder().only([]).start().await;
    tokio::join!(stack.redis.stop(), stack.nats.stop(), stack.postgres.stop());
    let binaries = [&stack.gateway, &stack.worker, &stack.scheduler];
    for binary in binaries {
        binary.spawn();
        let alive = async || baton_kit::http().get(format!("{}/healthz", binary.ops_url())).send().await.ok();
        assert_eq!(eventually("it is alive", alive).await.status(), 200);
        assert!(!binary.is_ready().await);
    }

    tokio::join!(stack.redis.start(), stack.nats.start(), stack.postgres.start());
    for binary in binaries {
        binary.ready().await;
    }
    for binary in binaries {
        assert!(binary.stop().await.success());
    }
}

#[tokio::test]
async fn a_dropped_stack_leaves_nothing() {
    let stack = Stack::start().await;
    let folder = stack.storage.root().to_owned();
    let pids = [stack.redis.pid(), stack.nats.pid(), stack.postgres.pid(), stack.worker.pid()];
    drop(stack);

    assert!(!folder.exists());
    for pid in pids {
        assert!(rustix::process::test_kill_process(rustix::process::Pid::from_raw(pid as i32).unwrap()).is_err());
    }
}
