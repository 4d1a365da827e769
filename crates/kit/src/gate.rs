//! Holding something back until the test says so.

use tokio::sync::watch;

#[derive(Clone, Default)]
pub struct Gate(watch::Sender<bool>);

impl Gate {
    pub fn open(&self) {
        self.0.send_replace(true);
    }

    pub async fn passed(&self) {
        self.0.subscribe().wait_for(|&open| open).await.unwrap();
    }
}
