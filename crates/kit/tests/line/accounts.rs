//! The account API, and the hash that it keeps in step.

use baton_kit::{Account, Binary, Stack, sleep_ms};
use serde_json::{Value, json};

use crate::Shop;

const ACCOUNTS: &str = "/api/line/accounts";

async fn without_worker() -> Shop {
    Shop::on(Stack::builder().only([Binary::Gateway, Binary::Scheduler]).start().await, json!({})).await
}

#[tokio::test]
async fn the_hash_follows_the_account_and_secrets_stay_out_of_sight() {
    let Shop { stack, owner, account } = without_worker().await;
    assert!((1 << 40..1 << 53).contains(&account.line_oa_id) && account.webhook_id.len() == 32);
    let (hash, shown) = (account.hash(&stack).await, owner.get(account.path("")).await);
    assert_eq!((&*hash["mboxEnabled"], &*hash["mboxAgentKeywords"]), ("1", r#"["agent"]"#));
    assert_eq!(
        (&hash["lineOaId"], &hash["channelSecret"]),
        (&account.line_oa_id.to_string(), &account.channel.secret())
    );
    assert!(!hash.contains_key("channelAccessToken") && !hash.contains_key("mboxApiToken"));
    let row: Vec<u8> = sqlx::query_scalar("SELECT fields FROM line_accounts").fetch_one(&stack.db).await.unwrap();
    for secret in ["channelSecret", "channelAccessToken", "mboxApiToken", "mboxWebhookSecret"] {
        let value = account.fields[secret].as_str().unwrap();
        assert!(!shown.text.contains(value) && !String::from_utf8_lossy(&row).contains(value), "{secret}");
        assert!(shown.data()["secretsSet"].as_array().unwrap().contains(&secret.into()));
    }

    let mut edited = shown.data();
    (edited["mboxTimeoutMinutes"], edited["mboxGreetingMessage"], edited["mboxEnabled"]) =
        (json!(0.5), Value::Null, json!(false));
    assert_eq!(owner.patch(account.path(""), edited).await.data()["mboxTimeoutMinutes"], 0.5);
    let hash = account.hash(&stack).await;
    assert_eq!(
        (&*hash["mboxTimeoutMinutes"], &*hash["mboxEnabled"], hash.get("mboxGreetingMessage")),
        ("0.5", "0", None)
    );

    stack.redis.stop().await;
    owner.patch(account.path(""), json!({"name": "Renamed"})).await.error(503);
    assert_eq!(owner.get(ACCOUNTS).await.data()[0]["name"], "Shop");
}

#[tokio::test]
async fn a_change_reaches_the_worker_within_a_second() {
    let Shop { owner, account, .. } = &Shop::open(json!({"forwardWebhookUrl": null})).await;
    let user = account.user("Mai");
    user.say("before").await;
    account.bot.wait_for(1).await;
    owner
        .patch(account.path(""), json!({"botWebhookUrl": account.tap.url(), "mboxAgentKeywords": ["human"]}))
        .await
        .data();
    sleep_ms(1000).await;
    user.say("agent").await;
    assert_eq!(account.tap.wait_for_text("agent").await, ["agent"]);
}

#[tokio::test]
async fn bad_settings_are_refused_with_their_field() {
    let Shop { stack, owner, account } = without_worker().await;
    let before = account.hash(&stack).await;
    for (field, value) in [
        ("name", json!(" ")),
        ("name", json!("x".repeat(201))),
        ("channelSecret", Value::Null),
        ("channelAccessToken", json!("two\nlines")),
        ("botWebhookUrl", json!("ftp://example.com")),
        ("botWebhookUrl", json!("http://127.0.0.2/")),
        ("mboxEnabled", json!("yes")),
        ("mboxBaseUrl", Value::Null),
        ("mboxInboxId", json!(1.5)),
        ("mboxTimeoutMinutes", json!(0)),
        ("mboxWarningMinutes", json!(31)),
        ("mboxExitKeywords", json!(["ＡＧＥＮＴ!"])),
        ("mboxAgentKeywords", json!([1])),
        ("mboxGreetingMessage", json!("😀".repeat(2501))),
        ("mboxDepartments", json!([{"name": "A", "teamId": 1}, {"name": "a", "teamId": 2}])),
        ("mboxHours", json!({"timezone": "Bangkok", "ranges": []})),
        ("mboxTimeout", json!(5)),
        ("webhookId", json!("another")),
    ] {
        let error = owner.patch(account.path(""), json!({field: value})).await.error(400);
        assert!(error.starts_with(field), "{field}: {error}");
    }
    assert_eq!(account.hash(&stack).await, before);
}

#[tokio::test]
async fn a_user_sees_their_own_accounts_and_an_admin_all() {
    let Shop { stack, account, .. } = without_worker().await;
    let (other, admin) = (stack.user("other").await, stack.admin().await);
    assert_eq!(other.get(ACCOUNTS).await.data(), json!([]));
    let missing = other.get(format!("{ACCOUNTS}/nonsense")).await.error(404);
    assert_eq!(other.get(account.path("")).await.error(404), missing);
    assert_eq!(other.patch(account.path(""), json!({})).await.error(404), missing);
    assert_eq!(other.delete(account.path("")).await.error(404), missing);
    assert_eq!(other.post(account.path("/check"), json!({})).await.error(404), missing);
    assert_eq!(other.get(account.path("/handoffs")).await.error(404), missing);
    stack.stranger().get(ACCOUNTS).await.error(401);
    assert_eq!(admin.get(ACCOUNTS).await.data()[0]["lineOaId"], account.line_oa_id);
}

#[tokio::test]
async fn an_admin_adopts_a_hash_with_its_fields_and_can_give_it_back() {
    let shop = Shop::open(json!({})).await;
    let (stack, admin) = (&shop.stack, shop.stack.admin().await);
    let foreign = stack.hash_account(json!({"mboxAgentKeywords": "agent, help", "theirs": "kept"})).await;
    let user = foreign.user("Mai");
    user.say("help").await;
    user.wait_for_text(Account::GREETING).await;

    let ids = json!({"name": "Old shop", "webhookId": foreign.webhook_id});
    shop.owner.post(ACCOUNTS, ids.clone()).await.error(403);
    admin
        .post(ACCOUNTS, json!({"name": "x", "channelSecret": "x", "lineOaId": shop.account.line_oa_id}))
        .await
        .error(409);
    let adopted = admin.post(ACCOUNTS, ids.clone()).await.data();
    assert_eq!(
        (&adopted["lineOaId"], &adopted["mboxAgentKeywords"]),
        (&json!(foreign.line_oa_id), &json!(["agent", "help"]))
    );
    assert_eq!(foreign.hash(stack).await["theirs"], "kept");
    assert_eq!(admin.get(foreign.path("/handoffs?state=live")).await.data()[0]["userId"], user.id);
    admin.post(ACCOUNTS, ids).await.error(409);

    admin.delete(foreign.path("")).await;
    user.wait_for_text(Account::END).await;
    foreign.write_hash(stack, &foreign.fields).await;
    sleep_ms(600).await;
    user.say("hello").await;
    foreign.bot.wait_for_text("hello").await;
}

#[tokio::test]
async fn check_names_each_fault_and_shows_the_quota() {
    let Shop { stack, owner, account } = without_worker().await;
    let faults = async || {
        let report = owner.post(account.path("/check"), json!({})).await.data();
        let failed = report["checks"].as_array().unwrap().iter().filter(|check| check["ok"] == false);
        failed
            .map(|check| format!("{}: {}", check["name"].as_str().unwrap(), check["detail"].as_str().unwrap()))
            .collect::<Vec<_>>()
    };
    let expect = |faults: Vec<String>, parts: &[&str]| {
        assert!(
            faults.len() == parts.len() && faults.iter().zip(parts).all(|(fault, part)| fault.contains(part)),
            "{faults:?}"
        );
    };
    account.channel.set_quota(Some(200));
    let report = owner.post(account.path("/check"), json!({})).await.data();
    assert_eq!((&report["ok"], &report["quota"]), (&json!(true), &json!({"limit": 200, "used": 0})), "{report}");

    account.channel.reissue_secret();
    account.channel.set_quota(Some(0));
    owner
        .patch(account.path(""), json!({"mboxInboxId": 999, "mboxDepartments": [{"name": "Legal", "teamId": 55}]}))
        .await
        .data();
    expect(faults().await, &["channelSecret", "larger LINE plan", "mboxInboxId 999", "7 (billing)"]);

    account.channel.set_endpoint(Some(&format!("{}/elsewhere", stack.gateway.url())));
    owner.patch(account.path(""), json!({"mboxApiToken": "wrong"})).await.data();
    expect(faults().await, &[&account.webhook_id, "quota", "mboxApiToken"]);

    account.channel.reissue_token();
    expect(faults().await, &["channelAccessToken", "mboxApiToken"]);
}
