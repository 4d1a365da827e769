//! The harness sends what it says, and counts what it is sent.

use std::time::Duration;

use baton_bench::{CountingBot, Latencies, Load, Traffic, median};
use baton_kit::{Bot, Fault, Line};

const TRAFFIC: Traffic = Traffic { accounts: 2, users: 4, events: 1, agent_share: 0.0 };
const LOAD: Load = Load { connections: 1, seconds: 30, rate: None, requests: Some(6) };

#[tokio::test]
async fn the_load_counts_only_200s_and_the_bot_sees_repeats_and_disorder() {
    let recorder = Bot::start(&Line::start().channel());
    recorder.fail_times(4, "", Fault::Status(200));
    let outcome = LOAD.run(recorder.url()["http://".len()..].parse().unwrap(), TRAFFIC).await;
    assert_eq!((outcome.accepted, outcome.refused), (4, 2));

    let calls = recorder.calls("");
    assert_eq!(calls[0].body.len(), 600);
    assert_eq!(
        calls[1].header("x-line-signature").unwrap(),
        baton_kit::line::sign(&format!("{:032}", 1), &calls[1].body)
    );

    let bot = CountingBot::start(TRAFFIC, Duration::ZERO);
    for index in [4, 1, 2, 2, 3, 0, 5] {
        baton_kit::http().post(bot.url()).body(calls[index].body.clone()).send().await.unwrap();
    }
    let tally = bot.take_tally(6).await;
    assert_eq!((tally.events, tally.repeats, tally.out_of_order), (6, 1, 1));
}

#[test]
fn percentiles_and_medians() {
    let mut latencies = Latencies::default();
    (1..=200).rev().for_each(|seconds| latencies.record(Duration::from_secs(seconds)));
    assert_eq!([50.0, 99.0, 100.0].map(|percent| latencies.percentile_ms(percent)), [100e3, 198e3, 200e3]);
    assert_eq!((median([3.0, 1.0, 2.0]), median([4.0, 1.0, 2.0, 3.0])), (2.0, 2.5));
}
