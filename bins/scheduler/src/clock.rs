//! What the scheduler does by the clock.

use baton_backend::Backend;
use baton_service::Stop;

pub async fn run(_backend: &Backend, stop: &Stop) -> anyhow::Result<()> {
    stop.cancelled().await;
    Ok(())
}
