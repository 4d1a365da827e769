//! A dump of PostgreSQL and the encryption key are a whole backup.

use std::path::Path;

use baton_kit::{Stack, eventually};
use serde_json::json;
use tokio::process::Command;

use crate::succeeded;

#[tokio::test]
async fn a_dump_restores_users_accounts_handoffs_parked_events_and_automations_onto_empty_servers() {
    let old = Stack::start().await;
    let admin = old.admin().await;
    let (shop, digest) = (old.account(&admin, json!({})).await, admin.automate(json!({})).await);
    let (mai, ken) = (shop.user("Mai"), shop.user("Ken"));
    mai.say("agent").await;
    shop.inbox.wait_for_text(&mai, "agent").await;
    shop.bot.down().await;
    ken.say("parked").await;
    let is_parked = async || old.scheduler.metric("baton_deliveries_failing_seconds", &[]).await > 0.0;
    eventually("it is parked", is_parked).await;

    let dump = old.storage.root().join("baton.dump");
    postgres(&old, "pg_dump", &["--format=custom", "--file"], &dump).await;
    tokio::join!(old.gateway.kill(), old.worker.kill(), old.scheduler.kill());
    shop.bot.heal();

    let new = Stack::builder().only([]).env("LINE_API_URL", old.line.url()).start().await;
    postgres(&new, "pg_restore", &["--no-owner", "--single-transaction"], &dump).await;
    tokio::join!(new.gateway.start(), new.worker.start(), new.scheduler.start());
    shop.connect(&new);

    mai.say("still there?").await;
    ken.say("new").await;
    shop.inbox.wait_for_text(&mai, "still there?").await;
    assert_eq!(shop.bot.wait_for_text("new").await, ["parked", "new"]);
    let admin = admin.at(new.scheduler.url());
    succeeded(&admin, &admin.run_now(&digest).await).await;
}

/// Runs one of the programs that came with the stack's PostgreSQL.
async fn postgres(stack: &Stack, program: &str, options: &[&str], file: &Path) {
    let folder = sqlx::query_scalar::<_, String>("SELECT setting FROM pg_config WHERE name = 'BINDIR'");
    let mut command = Command::new(Path::new(&folder.fetch_one(&stack.db).await.unwrap()).join(program));
    let output = command.args(["--dbname", &stack.postgres.url()]).args(options).arg(file).output().await.unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
}
