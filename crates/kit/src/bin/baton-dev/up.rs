//! Brings the stack up, says what to try, and takes it down again.

use std::fs::File;
use std::sync::Arc;

use baton_kit::{Account, Port, Process, Stack, Storage, sleep_ms};
use tokio::signal::unix::{SignalKind, signal};
use uuid::Uuid;

use crate::playground::Playground;
use crate::real::Real;
use crate::stage::Stage;
use crate::{FOLDER, demo};

pub async fn run() -> Result<(), String> {
    let real = Real::load()?;
    let storage = Storage::at(FOLDER);
    let lock = std::fs::create_dir_all(FOLDER).and_then(|()| File::create(storage.root().join("lock")));
    let lock = lock.map_err(|error| format!("Cannot write to {FOLDER}: {error}"))?;
    lock.try_lock().map_err(|_| "`just dev` is already running in this folder.")?;

    let [mut interrupt, mut terminate, mut hangup] =
        [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()].map(|kind| signal(kind).unwrap());
    let stack = Arc::new(start(&real, storage).await);
    let account = demo::account(&stack, &real).await?;
    let sign_in_link = demo::sign_in_link(&stack).await?;
    let stage = Arc::new(Stage::new(stack.clone(), account, real.line).await);
    let playground = Playground::serve(stage.clone(), &sign_in_link);
    print_welcome(&stack, &stage.account, &real, &playground.url(), &sign_in_link);

    let outcome = tokio::select! {
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
        _ = hangup.recv() => Ok(()),
        gone = first_to_exit(&stack) => Err(format!("{} has exited. See {}", gone.name(), gone.log_path().display())),
    };
    tokio::join!(stack.gateway.stop(), stack.worker.stop(), stack.scheduler.stop());
    tokio::join!(stack.redis.stop(), stack.nats.stop(), stack.postgres.stop());
    outcome
}

async fn start(real: &Real, storage: Storage) -> Stack {
    let key =
        demo::remembered("encryption-key", async || [(); 2].map(|()| Uuid::new_v4().simple().to_string()).concat());
    let [gateway, scheduler] = [8080, 8082].map(|usual| Port::claim(usual).unwrap_or_else(Port::reserve));
    let builder = Stack::builder()
        .storage(storage)
        .env("ENCRYPTION_KEY", key.await)
        .env("OUTBOUND_ALLOW", "127.0.0.1,localhost")
        .env("TZ", std::env::var("TZ").unwrap_or_default())
        .ports(gateway, scheduler);
    real.settings().fold(builder, |builder, (name, value)| builder.env(name, value)).start().await
}

async fn first_to_exit(stack: &Stack) -> &Process {
    let processes: [&Process; 6] =
        [&stack.gateway, &stack.worker, &stack.scheduler, &stack.redis, &stack.nats, &stack.postgres];
    loop {
        if let Some(gone) = processes.iter().find(|process| !process.is_running()) {
            return gone;
        }
        sleep_ms(500).await;
    }
}

fn print_welcome(stack: &Stack, account: &Account, real: &Real, playground: &str, sign_in_link: &str) {
    let (gateway, api, id) = (stack.gateway.url(), stack.scheduler.url(), &account.webhook_id);
    let kind = |is_real| if is_real { "real, from .env" } else { "SIMULATED" };
    let chatwoot = if real.line == real.chatwoot { kind(real.chatwoot) } else { "off: real LINE needs a real one" };
    println!(
        "
Baton is running.

  Console    {sign_in_link}
             (that link signs in; or use the name admin, and the password in {FOLDER}/password)
  API        {api}   (the admin's token is in {FOLDER}/token)
  Webhook    {gateway}/line/{id}
  LINE       {}
  Chatwoot   {chatwoot}
  Bot        {}
  Model      {}
  Logs       {FOLDER}/logs/
",
        kind(real.line),
        kind(real.get("BOT_WEBHOOK_URL").is_some()),
        kind(real.model),
    );
    if real.line {
        println!("Open an HTTPS tunnel to {gateway}, and give LINE its /line/{id}");
        println!("Chatwoot's account webhook goes to its /chatwoot/{id}");
    } else {
        if real.get("BOT_WEBHOOK_URL").is_some() {
            println!("Give your bot the simulated channel, which is new on each run:\n");
            println!(
                "  API {}\n  Secret {}\n  Token {}\n",
                stack.line.url(),
                account.channel.secret(),
                account.channel.token()
            );
        }
        println!(
            r#"See a handoff, with a customer's phone beside an agent's desk:

  {playground}

Or, in another terminal:

  just say "hello"         the bot answers
  just say "agent"         a human takes over
  just agent "Hi there"    answer as that human
  just say "exit"          back to the bot (or: just agent --resolve)"#
        );
    }
    println!(
        r#"
An automation that becomes a chat each minute, and its runs:

  auth="Authorization: Bearer $(cat {FOLDER}/token)"
  curl -H "$auth" {api}/api/automations -H 'Content-Type: application/json' \
    -d '{{"name":"Hello","instructions":"Say hello.","triggers":[{{"kind":"cron","expression":"* * * * *"}}]}}'
  curl -H "$auth" {api}/api/automations/runs

Ctrl-C stops everything. The data stays in {FOLDER}/."#
    );
}
