//! A wrong key, and a change of key.

use baton_kit::{ENCRYPTION_KEY as OLD, Output};

use super::*;

pub const NEW: &str = "ffeeddccbbaa99887766554433221100ffeeddccbbaa99887766554433221100";
const CHATS: &str = "/api/chat/sessions";

pub async fn reencrypt(stack: &Stack, keys: &[&str]) -> Output {
    stack.run(Binary::Scheduler, &["key", "reencrypt"], &[("ENCRYPTION_KEY", &keys.join(","))]).await
}

/// Gives the last words of a binary that must not start.
async fn refusal(stack: &Stack, binary: Binary, key: &str) -> String {
    let env = [("ENCRYPTION_KEY", key), ("LISTEN_ADDR", "127.0.0.1:0"), ("OPS_ADDR", "127.0.0.1:0")];
    let output = stack.run(binary, &[], &env).await;
    assert!(!output.success && !output.stderr.contains(key), "{output:?}");
    output.stderr
}

/// A stopped installation whose user has so many chats.
async fn with_chats(chats: usize) -> (Stack, Api) {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let ann = stack.user("ann").await;
    for number in 0..chats {
        ann.create(CHATS, json!({"title": format!("Chat {number}")})).await;
    }
    stack.scheduler.stop().await;
    (stack, ann)
}

#[tokio::test]
async fn a_wrong_key_stops_the_start_and_leaves_no_trace() {
    let (stack, ann) = with_chats(1).await;
    for binary in [Binary::Worker, Binary::Scheduler] {
        assert_has(&refusal(&stack, binary, NEW).await, "ENCRYPTION_KEY is wrong: chat_sessions.title holds");
    }
    assert_has(&reencrypt(&stack, &[NEW]).await.stderr, "ENCRYPTION_KEY is wrong");
    assert_eq!((count(&stack, "encryption_keys").await, count(&stack, "workers").await), (1, 0));

    stack.scheduler.start().await;
    assert_eq!(ann.get(CHATS).await.data()[0]["title"], "Chat 0");
}

#[tokio::test]
async fn a_key_that_has_encrypted_nothing_is_needed_only_while_it_is_in_use() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    assert_has(&refusal(&stack, Binary::Worker, NEW).await, "a running scheduler encrypts with");
    stack.scheduler.set_env("ENCRYPTION_KEY", NEW);
    stack.scheduler.restart().await;
}

#[tokio::test]
async fn a_replica_waits_until_the_others_could_read_what_it_writes() {
    let stack = Stack::builder().only([Binary::Scheduler, Binary::Worker]).start().await;
    stack.scheduler.stop().await;
    stack.scheduler.set_env("ENCRYPTION_KEY", format!("{NEW},{OLD}"));
    stack.scheduler.spawn();
    eventually("it says why it waits", async || stack.scheduler.log().contains("a running worker lacks")).await;
    never(A_WHILE, "it serves", async || stack.scheduler.is_ready().await).await;

    stack.worker.set_env("ENCRYPTION_KEY", format!("{OLD},{NEW}"));
    stack.worker.restart().await;
    stack.scheduler.ready().await;
}

#[tokio::test]
async fn a_rolling_rotation_loses_nothing_and_ends_without_the_old_key() {
    let stack = Stack::builder().env("JOB_RETRY_DELAY", "20ms").start().await;
    let admin = stack.admin().await;
    let shop = stack.account(&admin, json!({})).await;
    let (mai, chat) = (shop.user("Mai"), admin.create(CHATS, json!({})).await);
    shop.bot.down().await;

    // After each restart, what one binary encrypts the other opens, and one more event is parked.
    let mut said = Vec::new();
    let mut roll_out = async |binary, keys: &[&str]| {
        let replica = if binary == Binary::Worker { &stack.worker } else { &stack.scheduler };
        replica.set_env("ENCRYPTION_KEY", keys.join(","));
        replica.restart().await;
        let words = format!("step {}", said.len());
        mai.say(&words).await;
        admin.post(format!("{chat}/generate"), json!({"message": words})).await.data();
        said.push(words);
        eventually("it is parked", async || count(&stack, "deliveries").await == said.len() as i64).await;
    };
    roll_out(Binary::Worker, &[OLD, NEW]).await;
    roll_out(Binary::Scheduler, &[OLD, NEW]).await;
    roll_out(Binary::Scheduler, &[NEW, OLD]).await;
    let early = reencrypt(&stack, &[NEW, OLD]).await;
    assert!(!early.success && early.stderr.contains("a worker encrypts with key"), "{early:?}");
    roll_out(Binary::Worker, &[NEW, OLD]).await;
    assert_has(&refusal(&stack, Binary::Worker, NEW).await, "holds values that are encrypted with key");

    assert_has(&reencrypt(&stack, &[NEW, OLD]).await.stdout, "Any other can go");
    roll_out(Binary::Worker, &[NEW]).await;
    roll_out(Binary::Scheduler, &[NEW]).await;

    shop.bot.heal();
    admin.post("/api/line/deliveries/replay", json!({})).await.data();
    assert_eq!(shop.bot.wait_for_text("step 5").await, said);
    assert_eq!(admin.get(&chat).await.data()["messages"].as_array().unwrap().len(), 2 * said.len());
    assert_has(&refusal(&stack, Binary::Worker, OLD).await, "ENCRYPTION_KEY is wrong");
}

#[tokio::test]
async fn it_waits_for_a_locked_row_and_goes_on_where_it_was_interrupted() {
    let (stack, ann) = with_chats(520).await;
    let titles = async || count(&stack, "(SELECT DISTINCT substring(title FOR 5) FROM chat_sessions) AS keys").await;
    let mut writer = stack.db.begin().await.unwrap();
    sqlx::query("SELECT FROM chat_sessions ORDER BY id DESC LIMIT 1 FOR UPDATE").execute(&mut *writer).await.unwrap();
    let all_but_one = "chat_sessions WHERE substring(title FOR 5) =
        (SELECT substring(title FOR 5) FROM chat_sessions ORDER BY id DESC LIMIT 1)";
    tokio::select! {
        output = reencrypt(&stack, &[NEW, OLD]) => panic!("it ended with a row undone: {output:?}"),
        () = async {
            eventually("only the locked row is left", async || count(&stack, all_but_one).await == 1).await;
            tokio::time::sleep(A_WHILE).await;
        } => {}
    }
    writer.rollback().await.unwrap();
    assert_eq!(titles().await, 2);
    assert_has(&refusal(&stack, Binary::Scheduler, NEW).await, "chat_sessions.title holds");

    assert_has(&reencrypt(&stack, &[NEW, OLD]).await.stdout, "chat_sessions.title: 1 re-encrypted");
    stack.scheduler.set_env("ENCRYPTION_KEY", NEW);
    stack.scheduler.start().await;
    assert_eq!(ann.get(CHATS).await.data().as_array().unwrap().len(), 520);
}

#[tokio::test]
async fn a_value_that_does_not_open_is_named_and_the_old_key_stays() {
    let (stack, _) = with_chats(3).await;
    let damage = "UPDATE chat_sessions SET title = title || '!'::bytea
                  WHERE id = (SELECT id FROM chat_sessions LIMIT 1) RETURNING id::text";
    let id: String = sqlx::query_scalar(damage).fetch_one(&stack.db).await.unwrap();

    let output = reencrypt(&stack, &[NEW, OLD]).await;
    assert!(!output.success && !output.stdout.contains("can go"), "{output:?}");
    assert_has(&output.stdout, "chat_sessions.title: 2 re-encrypted");
    assert_has(&output.stderr, &format!("chat_sessions.title/{id} is damaged"));
    assert_has(&refusal(&stack, Binary::Scheduler, NEW).await, "ENCRYPTION_KEY is wrong");
}

#[tokio::test]
async fn with_one_key_it_reads_no_value() {
    let (stack, _) = with_chats(1).await;
    let mut other = stack.db.begin().await.unwrap();
    sqlx::query("LOCK chat_sessions").execute(&mut *other).await.unwrap();
    let output = tokio::time::timeout(A_WHILE * 30, reencrypt(&stack, &[OLD])).await.expect("it waits for the table");
    assert!(output.success, "{output:?}");
}
