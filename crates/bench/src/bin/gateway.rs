//! How many requests a second the gateway verifies, routes, stores and acknowledges.

#![allow(clippy::unwrap_used)]

use std::net::SocketAddr;

use async_nats::jetstream::consumer::pull;
use async_nats::jetstream::{Context, stream::Stream};
use baton_bench::{Load, PeerCommand, Traffic, cpu_time, machine, median, peak_memory_mb};
use baton_kit::Stack;
use baton_queue::{Content, Entry, Frame, Proof, STREAM};
use clap::Parser;
use futures::{StreamExt, TryStreamExt};

/// Measures the gateway, and each peer in turn, on fresh servers for every run.
#[derive(Parser)]
struct Options {
    #[command(flatten)]
    load: Load,
    #[command(flatten)]
    traffic: Traffic,

    /// Runs of each, of which the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,

    /// NAME=COMMAND of a gateway that reads the same hashes and stores one JetStream message for each event
    #[arg(long)]
    peer: Vec<PeerCommand>,
}

/// Stored requests a second, p50, p99, megabytes, microseconds of CPU for a request, and refused requests.
type Figures = [f64; 6];

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let options = Options::parse();
    let peers = options.peer.iter().map(|peer| (peer.name.as_str(), Some(peer), Vec::new()));
    let mut contenders: Vec<_> = [("baton", None, Vec::new())].into_iter().chain(peers).collect();

    println!("On {}\n", machine());
    println!(
        "{:16}{:>10}{:>10}{:>10}{:>10}{:>10}{:>10}",
        "", "stored/s", "p50 ms", "p99 ms", "MB", "CPU µs", "refused"
    );
    for run in 1..=options.runs {
        for (name, peer, runs) in &mut contenders {
            let figures = run_once(&options, *peer).await;
            print_row(&format!("{name} {run}"), figures);
            runs.push(figures);
        }
    }

    println!();
    let medians = |runs: &[Figures]| -> Figures { std::array::from_fn(|at| median(runs.iter().map(|run| run[at]))) };
    for (name, _, runs) in &contenders {
        print_row(&format!("{name} median"), medians(runs));
    }
    let [rate, _, p99, ..] = medians(&contenders[0].2);
    for (name, _, runs) in &contenders[1..] {
        let [peer_rate, _, peer_p99, ..] = medians(runs);
        println!("\nAgainst {name}: {:.2}x its rate, with {:.2}x its p99", rate / peer_rate, p99 / peer_p99);
    }
}

async fn run_once(options: &Options, peer: Option<&PeerCommand>) -> Figures {
    let stack = baton_bench::stack().only([]).start().await;
    // No worker runs, so nothing calls the bot.
    options.traffic.install(&stack, "http://127.0.0.1:1").await;
    if let Some(peer) = peer {
        let peer = peer.start(&stack).await;
        measure(options, &stack, peer.port.address(), peer.pid()).await
    } else {
        stack.gateway.start().await;
        measure(options, &stack, stack.gateway.address(), stack.gateway.pid()).await
    }
}

async fn measure(options: &Options, stack: &Stack, address: SocketAddr, pid: u32) -> Figures {
    let jetstream = stack.jetstream().await;
    Load { seconds: 1, ..options.load }.run(address, options.traffic).await;
    let stream = only_stream(&jetstream).await;
    stream.purge().await.unwrap();

    let cpu_before = cpu_time(pid);
    let outcome = options.load.run(address, options.traffic).await;
    let (cpu, memory) = (cpu_time(pid) - cpu_before, peak_memory_mb(pid));

    let stored = stored_requests(stream, options.traffic).await;
    assert!(stored >= outcome.accepted, "{} requests got a 200, but {stored} were stored", outcome.accepted);
    let requests = outcome.accepted as f64;
    let [p50, p99] = [50.0, 99.0].map(|percent| outcome.latencies.percentile_ms(percent));
    let cpu = cpu.as_micros() as f64 / requests;
    [requests / outcome.elapsed.as_secs_f64(), p50, p99, memory, cpu, outcome.refused as f64]
}

async fn only_stream(jetstream: &Context) -> Stream {
    let names: Vec<_> = jetstream.stream_names().try_collect().await.unwrap();
    let [name] = names.as_slice() else { panic!("a gateway should store in one stream, but there are {names:?}") };
    jetstream.get_stream(name).await.unwrap()
}

/// Baton packs several requests into a message, so its messages are read back.
async fn stored_requests(mut stream: Stream, traffic: Traffic) -> u64 {
    let info = stream.info().await.unwrap();
    let messages = info.state.messages;
    if info.config.name != STREAM {
        return messages / traffic.events;
    }
    let config = pull::Config { durable_name: Some("count".into()), max_ack_pending: -1, ..Default::default() };
    let consumer = stream.create_consumer(config).await.unwrap();
    let pulls = consumer.stream().max_messages_per_batch(2000).max_bytes_per_batch(8 << 20);
    let mut unread = pulls.messages().await.unwrap().take(messages as usize);
    let mut requests = 0;
    while let Some(message) = unread.next().await {
        let Frame::Entries(entries) = Frame::decode(&message.unwrap().payload).unwrap() else { continue };
        let is_routed = |entry: &&Entry| matches!(entry.content, Content::Webhook { proof: Proof::Routed(_), .. });
        requests += entries.iter().filter(is_routed).count() as u64;
    }
    requests
}

fn print_row(name: &str, [rate, p50, p99, memory, cpu, refused]: Figures) {
    println!("{name:16}{rate:>10.0}{p50:>10.2}{p99:>10.2}{memory:>10.1}{cpu:>10.1}{refused:>10.0}");
}
