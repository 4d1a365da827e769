//! Group commit: while one batch is under way, the next gathers.

use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

const MAX_BATCH: usize = 256;
/// Under overload, a call that has waited this long is refused. Serving it would only make the rest late too.
const STALE_AFTER: Duration = Duration::from_secs(1);

pub struct Batcher<In, Out>(mpsc::Sender<Call<In, Out>>);

struct Call<In, Out> {
    input: In,
    made_at: Instant,
    caller: oneshot::Sender<Out>,
}

impl<In: Send + 'static, Out: Send + 'static> Batcher<In, Out> {
    /// `process` answers a batch's inputs in order.
    pub fn spawn<F>(process: impl Fn(Vec<In>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Vec<Out>> + Send,
    {
        let (sender, mut receiver) = mpsc::channel::<Call<In, Out>>(MAX_BATCH * 4);
        tokio::spawn(async move {
            let mut calls = Vec::new();
            while receiver.recv_many(&mut calls, MAX_BATCH).await > 0 {
                if calls.len() == MAX_BATCH {
                    calls.retain(|call| call.made_at.elapsed() <= STALE_AFTER);
                }
                calls.retain(|call| !call.caller.is_closed());
                if calls.is_empty() {
                    continue;
                }
                let (inputs, callers): (_, Vec<_>) = calls.drain(..).map(|call| (call.input, call.caller)).unzip();
                for (caller, output) in callers.into_iter().zip(process(inputs).await) {
                    caller.send(output).ok();
                }
            }
        });
        Self(sender)
    }

    /// `None` if the batch gave no answer for it.
    pub async fn call(&self, input: In) -> Option<Out> {
        let (caller, output) = oneshot::channel();
        self.0.send(Call { input, made_at: Instant::now(), caller }).await.ok()?;
        output.await.ok()
    }
}
