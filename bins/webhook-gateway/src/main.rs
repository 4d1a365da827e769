use std::process::ExitCode;

use baton_config::GatewaySettings;
use baton_queue::Nats;
use baton_service::{Ops, Stop};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let settings: GatewaySettings = baton_config::load();
    baton_service::run(tokio::runtime::Builder::new_current_thread(), async |stop| serve(settings, stop).await)
}

async fn serve(settings: GatewaySettings, stop: Stop) -> anyhow::Result<()> {
    let ops = Ops::serve(settings.ops_addr, &stop).await?;
    let nats = Nats::connect(&settings.nats).await?;
    ops.ready_when(move || std::future::ready(nats.check()));
    stop.cancelled().await;
    Ok(())
}
