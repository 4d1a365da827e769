//! Waiting for what happens in other processes, and checking it.

use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(30);

/// Polls until `check` gives `true` or `Some`, and fails the test after 30 s.
///
/// `let run = eventually("the run succeeds", async || find_run().await).await;`
pub async fn eventually<O: Outcome>(what: &str, check: impl AsyncFnMut() -> O) -> O::Value {
    eventually_within(PATIENCE, what, check).await
}

pub async fn eventually_within<O: Outcome>(limit: Duration, what: &str, mut check: impl AsyncFnMut() -> O) -> O::Value {
    let start = Instant::now();
    loop {
        if let Some(value) = check().await.reached() {
            return value;
        }
        assert!(start.elapsed() < limit, "waited {limit:?} in vain until {what}");
        tokio::time::sleep((start.elapsed() / 10).clamp(Duration::from_millis(5), Duration::from_millis(200))).await;
    }
}

/// Fails the test if `check` becomes true at any time during `period`.
pub async fn never(period: Duration, what: &str, mut check: impl AsyncFnMut() -> bool) {
    let start = Instant::now();
    while start.elapsed() < period {
        sleep_ms(50).await;
        assert!(!check().await, "it should never happen that {what}");
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

pub async fn sleep_ms(milliseconds: u64) {
    tokio::time::sleep(Duration::from_millis(milliseconds)).await;
}

/// Even a sleep of zero would wait for the timer's next tick.
pub(crate) async fn pause(length: Duration) {
    if !length.is_zero() {
        tokio::time::sleep(length).await;
    }
}

/// What a check may return.
pub trait Outcome {
    type Value;
    fn reached(self) -> Option<Self::Value>;
}

impl Outcome for bool {
    type Value = ();
    fn reached(self) -> Option<()> {
        self.then_some(())
    }
}

impl<T> Outcome for Option<T> {
    type Value = T;
    fn reached(self) -> Self {
        self
    }
}
