use std::process::ExitCode;

use anyhow::Context;
use baton_cache::Cache;
use baton_config::GatewaySettings;
use baton_gateway::Gateway;
use baton_queue::Nats;
use baton_service::{Ops, Stop, persist};
use tokio::net::TcpListener;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let settings: GatewaySettings = baton_config::load();
    // One thread: more of them cost more in hand-overs than they gain. Replicas add the cores.
    baton_service::run(tokio::runtime::Builder::new_current_thread(), async |stop| serve(settings, stop).await)
}

async fn serve(settings: GatewaySettings, stop: Stop) -> anyhow::Result<()> {
    let ops = Ops::serve(settings.ops_addr, &stop).await?;
    let start = async {
        let (cache, nats) = tokio::try_join!(Cache::connect(&settings.redis), Nats::connect(&settings.nats))?;
        persist("open the stream", || nats.event_stream()).await;
        anyhow::Ok((cache, nats))
    };
    let Some((cache, nats)) = stop.run_until_cancelled(start).await.transpose()? else { return Ok(()) };
    let address = settings.listen_addr;
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot use LISTEN_ADDR {address}"))?;
    let gateway = Gateway::new(cache, nats.clone());
    // Without Redis, events are stored unrouted.
    ops.ready_when(move || std::future::ready(nats.check()));

    baton_gateway::serve(gateway, listener, &stop).await;
    Ok(())
}
