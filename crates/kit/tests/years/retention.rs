//! What goes with age, and what does not.

use super::*;

/// 450 rows of each kind that are 500 days old, and one that is new.
const HISTORY: &str = "
    CREATE TEMPORARY TABLE ages AS
        SELECT n::text, now() - CASE n WHEN 0 THEN interval '0' ELSE '500 days' END AS at FROM generate_series(0, 450) n;
    INSERT INTO chat_sessions (id, user_id, title, model, updated_at)
        SELECT gen_random_uuid(), users.id, '', n, at FROM ages, users;
    INSERT INTO chat_messages SELECT id, id, 1, false, '' FROM chat_sessions;
    INSERT INTO deliveries (id, webhook_id, partition, destination, chats, payload, can_wait, parked_at, dead_at)
        SELECT gen_random_uuid(), 'shop', 0, 'bot', ARRAY[n], '', false, now() - interval '600 days', at FROM ages;
    INSERT INTO handoffs (id, webhook_id, partition, line_oa_id, user_id, origin, started_at, last_activity, answered,
                          warned, last_reply_id, ended_at)
        SELECT gen_random_uuid(), 'shop', 0, 1, n, 'api', 0, 0, true, false, 0, extract(epoch FROM at) * 1000 FROM ages;
    INSERT INTO line_chats SELECT 'shop', n, 'user', at FROM ages;
    INSERT INTO line_event_counts SELECT n, at, 1 FROM ages;
    INSERT INTO ai_reply_counts SELECT 'shop', n, at + interval '1 hour', 1 FROM ages;";

async fn with_history() -> Stack {
    let stack = Stack::builder().only([]).env("TICK_INTERVAL", "100ms").start().await;
    stack.user("ann").await;
    execute(&stack, HISTORY).await;
    stack
}

async fn shrinks_to(stack: &Stack, table: &str, rows: i64) {
    eventually(&format!("{table} has {rows} rows"), async || count(stack, table).await == rows).await;
}

#[tokio::test]
async fn by_default_records_go_and_what_users_wrote_stays() {
    let stack = with_history().await;
    stack.scheduler.start().await;
    for table in ["handoffs", "line_chats", "line_event_counts", "ai_reply_counts"] {
        shrinks_to(&stack, table, 1).await;
    }
    for table in ["chat_sessions", "chat_messages", "deliveries"] {
        assert_eq!(count(&stack, table).await, 451, "{table}");
    }
}

#[tokio::test]
async fn each_setting_holds_and_spares_what_is_pinned_or_under_way() {
    let stack = with_history().await;
    let spared = "UPDATE chat_sessions SET pinned = true WHERE model = '1';
        UPDATE chat_messages SET is_pending = true WHERE id = (SELECT id FROM chat_sessions WHERE model = '2');
        UPDATE deliveries SET dead_at = NULL WHERE chats = '{1}';
        UPDATE handoffs SET ended_at = NULL WHERE user_id = '1';";
    execute(&stack, spared).await;
    let settings = [("CHAT", "499d"), ("DEAD_LETTER", "1d"), ("HANDOFF", "501d"), ("KNOWN_CHAT", "forever")];
    for (name, value) in settings {
        stack.scheduler.set_env(&format!("{name}_RETENTION"), value);
    }
    stack.scheduler.start().await;
    shrinks_to(&stack, "ai_reply_counts", 1).await;
    let left = [("chat_sessions", 3), ("chat_messages", 3), ("deliveries", 2), ("handoffs", 451), ("line_chats", 451)];
    for (table, rows) in left {
        assert_eq!(count(&stack, table).await, rows, "{table}");
    }

    stack.scheduler.set_env("HANDOFF_RETENTION", "1d");
    stack.scheduler.restart().await;
    shrinks_to(&stack, "handoffs", 2).await;
}

#[tokio::test]
async fn a_deleted_account_goes_in_small_transactions_and_takes_nothing_of_anothers() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let ann = stack.user("ann").await;
    let (gone, kept) = (stack.account(&ann, json!({})).await, stack.account(&ann, json!({})).await);
    ann.delete(gone.path("")).await.data();
    let fill = "
        UPDATE line_accounts SET deleted_at = deleted_at - interval '2 hours';
        INSERT INTO line_hash_copies VALUES ('hash', 0, 1, NULL, now() - interval '8 days');
        CREATE TEMPORARY TABLE things AS SELECT gen_random_uuid() AS id, n::text, webhook_id, partition
            FROM (SELECT webhook_id, partition FROM line_accounts UNION SELECT 'hash', 0) AS its, generate_series(1, 450) n;
        INSERT INTO deliveries (id, webhook_id, partition, destination, chats, payload, can_wait)
            SELECT id, webhook_id, partition, 'bot', ARRAY[n], '', false FROM things;
        INSERT INTO delivery_turns SELECT webhook_id, destination, chats[1], position, id FROM deliveries;
        INSERT INTO handoffs (id, webhook_id, partition, line_oa_id, user_id, origin, started_at, last_activity, answered,
                              warned, last_reply_id, ended_at)
            SELECT id, webhook_id, partition, 1, n, 'api', 0, 0, true, false, 0, extract(epoch FROM now()) * 1000 FROM things;
        INSERT INTO line_turns (id, webhook_id, user_id, text) SELECT id, webhook_id, n, '' FROM things;
        INSERT INTO line_chats SELECT webhook_id, n, 'user' FROM things;
        INSERT INTO ai_reply_counts SELECT webhook_id, n, current_date + 1, 1 FROM things;
        INSERT INTO auto_responses (id, line_oa_id, rule) SELECT id, line_oa_id, '' FROM things JOIN line_accounts USING (webhook_id);
        CREATE TABLE deletions (of_table name, by_transaction xid8);
        CREATE FUNCTION note_deletion() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN INSERT INTO deletions VALUES (TG_TABLE_NAME, pg_current_xact_id()); RETURN NULL; END $$;";
    execute(&stack, fill).await;
    let tables =
        ["deliveries", "delivery_turns", "handoffs", "line_turns", "line_chats", "ai_reply_counts", "auto_responses"];
    for table in tables {
        let watch =
            format!("CREATE TRIGGER note AFTER DELETE ON {table} FOR EACH ROW EXECUTE FUNCTION note_deletion()");
        execute(&stack, &watch).await;
    }

    stack.worker.start().await;
    shrinks_to(&stack, "line_accounts", 1).await;
    shrinks_to(&stack, "line_hash_copies", 0).await;
    for table in tables {
        assert_eq!(count(&stack, table).await, 450, "{table}");
    }
    assert_eq!(count(&stack, &format!("line_turns WHERE webhook_id = '{}'", kept.webhook_id)).await, 450);
    let large = "(SELECT FROM deletions GROUP BY of_table, by_transaction HAVING count(*) > 200) AS large";
    assert_eq!(count(&stack, large).await, 0);
}
