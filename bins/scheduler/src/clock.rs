//! What the scheduler does by the clock.

use baton_backend::Backend;
use baton_service::Stop;

/// A stop may drop the tick at any point: each of its steps is one transaction.
pub async fn run(backend: &Backend, stop: &Stop) -> anyhow::Result<()> {
    stop.run_until_cancelled(baton_automation::tick::keep_time(backend)).await;
    Ok(())
}
