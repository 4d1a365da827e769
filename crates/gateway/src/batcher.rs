//! Group commit: while one batch is under way, the next gathers.

use tokio::sync::{mpsc, oneshot};

const MAX_BATCH: usize = 1024;

pub struct Batcher<In, Out>(mpsc::Sender<(In, oneshot::Sender<Out>)>);

impl<In: Send + 'static, Out: Send + 'static> Batcher<In, Out> {
    /// `process` answers a batch's inputs in order.
    pub fn spawn<F>(process: impl Fn(Vec<In>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Vec<Out>> + Send,
    {
        let (sender, mut receiver) = mpsc::channel::<(In, oneshot::Sender<Out>)>(MAX_BATCH);
        tokio::spawn(async move {
            let mut calls = Vec::new();
            while receiver.recv_many(&mut calls, MAX_BATCH).await > 0 {
                let (inputs, callers): (_, Vec<_>) = calls.drain(..).filter(|(_, caller)| !caller.is_closed()).unzip();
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
        self.0.send((input, caller)).await.ok()?;
        output.await.ok()
    }
}
