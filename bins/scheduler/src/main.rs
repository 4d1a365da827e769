//! Fires automations on time, and serves the API and the console. Its subcommands are an operator's chores.

use std::process::ExitCode;

use anyhow::Context;
use baton_api::Api;
use baton_backend::Backend;
use baton_config::SchedulerSettings;
use baton_keys::Holder;
use baton_service::{Ops, Stop};
use clap::FromArgMatches;
use tokio::net::TcpListener;

mod census;
mod chores;
mod retention;

fn main() -> ExitCode {
    let command = baton_config::command::<SchedulerSettings>().subcommands(chores::commands());
    let matches = command.subcommand_negates_reqs(true).args_conflicts_with_subcommands(true).get_matches();
    if let Some((name, matches)) = matches.subcommand() {
        return chores::run(name, matches);
    }
    baton_service::run(tokio::runtime::Builder::new_multi_thread(), async |stop| {
        serve(SchedulerSettings::from_arg_matches(&matches)?, stop).await
    })
}

async fn serve(settings: SchedulerSettings, stop: Stop) -> anyhow::Result<()> {
    let ops = Ops::serve(settings.ops_addr, &stop).await?;
    let address = settings.listen_addr;
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot use LISTEN_ADDR {address}"))?;
    let start = async {
        let backend = Backend::connect(&settings.backend).await?;
        baton_database::migrate(&backend.db).await?;
        anyhow::Ok((Holder::join(&backend.db, &backend.vault, "scheduler").await?, backend))
    };
    let Some((keys, backend)) = stop.run_until_cancelled(start).await.transpose()? else { return Ok(()) };
    let (db, counted) = (backend.db.clone(), backend.clone());
    ops.on_scrape(move || census::take(counted.clone()));
    // Without Redis or NATS the tick goes on, and only the routes that need them answer 503.
    ops.ready_when(move || {
        let db = db.clone();
        async move { baton_database::ping(&db).await }
    });

    let api =
        Api { backend: backend.clone(), settings: settings.api, public_url: settings.public_url, stop: stop.clone() };
    let api = baton_api::frame::serve(listener, baton_console::router(api), &stop);
    // A stop may drop these two at any point: each of their steps is one transaction.
    let tick = stop.run_until_cancelled(baton_automation::tick::keep_time(&backend));
    let sweep = stop.run_until_cancelled(retention::keep(&backend, &settings.retention));
    keys.during(async { tokio::join!(api, tick, sweep) }).await;
    Ok(())
}
