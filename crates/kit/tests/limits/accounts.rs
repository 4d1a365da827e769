//! LINE accounts, and their auto-responses.

use std::time::Duration;

use baton_kit::event;
use fred::prelude::{Expiration, HashesInterface, KeysInterface};

use super::*;

pub async fn cases(limits: &Section) {
    let ann = limits.user("ann").await;
    let path = limits.account(&ann, json!({})).await.path("");
    let fields: [(_, OfSize); 17] = [
        ("`name`", |n| json!({"name": letters(n)})),
        ("A secret or a token", |n| json!({"channelSecret": bytes(n)})),
        ("A URL", |n| json!({"botWebhookUrl": url(n)})),
        ("A message, such as `mboxGreetingMessage`", |n| json!({"mboxGreetingMessage": letters(n)})),
        ("`mboxDepartmentPickerHeaderText`", |n| json!({"mboxDepartmentPickerHeaderText": letters(n)})),
        ("Keywords in a list", |n| json!({"mboxExitKeywords": wildcards(n)})),
        ("A keyword", |n| json!({"mboxAgentKeywords": [letters(n)]})),
        ("`mboxDepartments`", |n| json!({"mboxDepartments": Vec::from_iter((0..n).map(department))})),
        (
            "Ranges a week in `mboxHours`",
            |n| json!({"mboxHours": {"timezone": "UTC", "ranges": [{"days": vec![1; n], "from": "9:00", "to": "17:00"}]}}),
        ),
        (
            "A list or an object, as JSON",
            |n| json!({"mboxDepartments": json_of_length(n, |name| json!([{"name": name, "teamId": 7}]))}),
        ),
        ("`mboxTimeoutMinutes`, `mboxWaitMinutes`", |n| json!({"mboxTimeoutMinutes": n, "mboxWaitMinutes": n})),
        ("A whole number, such as `aiDailyLimit`", |n| json!({"aiDailyLimit": n})),
        ("`aiSystemPrompt`", |n| json!({"aiSystemPrompt": letters(n)})),
        ("`aiModel`", |n| json!({"aiModel": letters(n)})),
        ("`aiProvider`", |n| json!({"aiProvider": padded("plugin:", n)})),
        ("`aiTimeoutSeconds`", |n| json!({"aiTimeoutSeconds": n})),
        ("`historyDays`", |n| json!({"historyDays": n})),
    ];
    for (what, change) in fields {
        limits.size(what, async |n| ann.patch(&path, change(n)).await).await;
    }
    for (what, list) in [
        ("A page of handoffs", format!("{path}/handoffs")),
        ("A page of deliveries", "/api/line/deliveries".into()),
        ("A page of chats", format!("{path}/chats")),
    ] {
        limits.size(what, async |n| ann.get(format!("{list}?limit={n}")).await).await;
    }

    let (bob, account) = (limits.user("bob").await, json!({"name": "Shop", "channelSecret": "secret"}));
    limits.count("Accounts of one user", async |_| bob.post("/api/line/accounts", account.clone()).await).await;
    limits.case("Requests to one Chatwoot server", async |row| chatwoot(limits, row).await).await;
}

async fn chatwoot(limits: &Section, row: &Row) {
    let [a_minute, in_a_window, seconds] = row.figures[..] else { panic!("the row needs three figures") };
    assert_eq!(a_minute * seconds, in_a_window * 60);
    tokio::join!(limits.gateway.start(), limits.worker.start());
    // With no token, Baton only forwards, so each message is one request.
    let account = limits.hash_account(json!({"mboxApiToken": null})).await;
    let (user, redis) = (account.user("Mai"), limits.redis_client().await);
    let now = chrono::Utc::now().timestamp_millis();
    redis.hset::<(), _, _>(account.mode_key(limits, &user), ("lastActivity", now)).await.unwrap();
    // This window outlasts the case, however slow the machine is.
    let window = limits.redis_key(&format!("throttle:app:chatwoot:{}", limits.chatwoot.url()));
    redis.set::<(), _, _>(window, 0, Some(Expiration::EX(3600)), None, false).await.unwrap();

    let messages = (0..=in_a_window).map(|_| user.stamp(event::text("Hello")));
    account.channel.post_patiently(account.channel.body(messages)).await;
    limits.chatwoot.wait_for_calls("", in_a_window).await;
    never(Duration::from_secs(1), "one more is made", async || limits.chatwoot.calls("").len() > in_a_window).await;
}

pub async fn auto_responses(limits: &Section) {
    let ann = limits.user("ann").await;
    let account = limits.account(&ann, json!({})).await;
    let add = async |changes| {
        let rule = merged(json!({"keywords": ["a"], "messages": [text("Hello")]}), changes);
        ann.post(account.path("/auto-responses"), rule).await
    };
    add(json!({})).await.data();
    let one = sqlx::query_scalar::<_, i32>("SELECT size FROM auto_responses").fetch_one(&limits.db).await.unwrap();

    let rules: [(_, OfSize); 5] = [
        ("Keywords of one rule", |n| json!({"keywords": wildcards(n)})),
        ("A keyword", |n| json!({"keywords": [letters(n)]})),
        ("Messages of one rule", |n| json!({"messages": vec![text("Hello"); n]})),
        (
            "Those messages, as JSON",
            |n| json!({"messages": json_of_length(n, |filler| json!([merged(text("Hello"), json!({"unknown": filler}))]))}),
        ),
        ("A text message", |n| json!({"messages": [text(&letters(n))]})),
    ];
    for (what, rule) in rules {
        limits.size(what, async |n| add(rule(n)).await).await;
    }

    // Rows that only take up room stand for all rules but the last.
    let add_beside = async |rules: usize, size: usize, keyword_bytes: usize| {
        let fill = sqlx::query(
            "WITH emptied AS (DELETE FROM auto_responses)
             INSERT INTO auto_responses (id, line_oa_id, rule, keyword_bytes)
             SELECT gen_random_uuid(), $1, repeat('x', $3)::bytea, $4 FROM generate_series(1, $2)",
        );
        let fill = fill.bind(account.line_oa_id).bind(rules as i32).bind(size as i32).bind(keyword_bytes as i32);
        fill.execute(&limits.db).await.unwrap();
        add(json!({})).await
    };
    limits.size("Rules of one account", async |n| add_beside(n - 1, 1, 1).await).await;
    limits.size("Their size as stored", async |n| add_beside(1, n - one as usize, 1).await).await;
    limits.size("The size of their keywords", async |n| add_beside(1, 1, n - 1).await).await;
}

fn wildcards(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("*word {number}*")).collect()
}

fn department(number: usize) -> Value {
    json!({"name": format!("Team {number}"), "teamId": 7})
}

fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}
