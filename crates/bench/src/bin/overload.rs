//! What LINE sees while the gateway is offered twice what it can store, and while strangers flood it.

#![allow(clippy::unwrap_used)]

use std::time::Duration;

use baton_bench::{Load, Traffic, machine, memory_mb, webhook_id};
use baton_kit::{Proxy, Stack, http, line};
use futures::future::join_all;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

const TRAFFIC: Traffic = Traffic { accounts: 20, users: 10_000, events: 1, agent_share: 0.01 };
const ORDINARY: Load = Load { connections: 64, seconds: 4, rate: Some(1000), requests: None };

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let stack = baton_bench::stack().only([]).start().await;
    let link = Proxy::to(stack.nats.address());
    stack.gateway.set_env("NATS_URL", stack.nats.url_at(link.address()));
    stack.gateway.start().await;
    TRAFFIC.install(&stack, "http://127.0.0.1:1").await;
    println!("On {}\n", machine());
    println!("| Case | Stored a second | Refused | p99 ms | Slowest ms | Gateway MB | Stream MB |");

    link.slow(Duration::from_millis(100));
    let capacity = measure(&stack, "A slow link, filled", Load { connections: 512, rate: None, ..ORDINARY }).await;
    for case in ["Twice that, 8 s", "Twice that, 16 s", "Twice that, 24 s"] {
        measure(&stack, case, Load { connections: 2000, seconds: 8, rate: Some(capacity * 2), ..ORDINARY }).await;
    }
    link.restore();
    measure(&stack, "The link restored", ORDINARY).await;

    tokio::select! {
        _ = measure(&stack, "Beside made-up ids", ORDINARY) => {}
        () = flood(&stack, || format!("made-up-{}", fastrand::u64(..))) => {}
    }
    tokio::select! {
        _ = measure(&stack, "Beside bad signatures", ORDINARY) => {}
        () = flood(&stack, || webhook_id(fastrand::u64(..TRAFFIC.accounts))) => {}
    }
    tokio::join!(measure(&stack, "Beside 10,000 slow connections", ORDINARY), dawdle(&stack, 10_000));
}

/// Prints a row, and gives the requests stored in a second.
async fn measure(stack: &Stack, case: &str, load: Load) -> u64 {
    let outcome = load.run(stack.gateway.address(), TRAFFIC).await;
    let rate = (outcome.accepted as f64 / outcome.elapsed.as_secs_f64()) as u64;
    let [p99, slowest] = [99.0, 100.0].map(|percent| outcome.latencies.percentile_ms(percent));
    let memory = memory_mb(stack.gateway.pid(), "VmHWM");
    let stream = stack.jetstream().await.get_stream(baton_queue::STREAM).await.unwrap();
    let (refused, stream) = (outcome.refused, stream.cached_info().state.bytes as f64 / 1e6);
    println!("| {case} | {rate} | {refused} | {p99:.0} | {slowest:.0} | {memory:.0} | {stream:.0} |");
    rate
}

/// 64 connections that send wrongly signed requests as fast as they are answered.
async fn flood(stack: &Stack, webhook_id: impl Fn() -> String) {
    let (client, body) = (http(), format!(r#"{{"events":[{{"padding":"{:600}"}}]}}"#, ""));
    let signature = line::sign("a guess", body.as_bytes());
    let send = async |_| loop {
        let request = client.post(format!("{}/line/{}", stack.gateway.url(), webhook_id()));
        request.header("x-line-signature", &signature).body(body.clone()).send().await.unwrap().bytes().await.unwrap();
    };
    join_all((0..64).map(send)).await;
}

/// Connections that begin a request, and never finish it.
async fn dawdle(stack: &Stack, count: usize) -> Vec<TcpStream> {
    let mut sockets = Vec::new();
    for _ in 0..count {
        let mut socket = TcpStream::connect(stack.gateway.address()).await.unwrap();
        socket.write_all(b"POST /line/x HTTP/1.1\r\nhost:").await.unwrap();
        sockets.push(socket);
    }
    sockets
}
