use std::process::ExitCode;

use baton_backend::Backend;
use baton_config::WorkerSettings;
use baton_keys::Holder;
use baton_service::{Ops, Stop};

mod jobs;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if let Some(status) = baton_sandbox::init() {
        return status;
    }
    let settings: WorkerSettings = baton_config::load();
    baton_service::run(tokio::runtime::Builder::new_multi_thread(), async |stop| serve(settings, stop).await)
}

async fn serve(settings: WorkerSettings, stop: Stop) -> anyhow::Result<()> {
    let ops = Ops::serve(settings.ops_addr, &stop).await?;
    let start = async {
        let backend = Backend::connect(&settings.backend).await?;
        baton_database::wait_for_schema(&backend.db).await;
        anyhow::Ok((Holder::join(&backend.db, &backend.vault, "worker").await?, backend))
    };
    let Some((keys, backend)) = stop.run_until_cancelled(start).await.transpose()? else { return Ok(()) };
    let servers = backend.clone();
    ops.ready_when(move || servers.clone().check());

    let line = baton_switchboard::run(&backend, &settings.delivery, &stop);
    keys.during(async { tokio::try_join!(line, jobs::run(&backend, &settings, &stop)) }).await.map(drop)
}
