//! The commands in the manual lead to a working handoff.

use baton_kit::{Account, Stack};
use serde_json::{Value, json};

#[tokio::test]
async fn the_set_up_passes_its_check_and_hands_a_user_over() {
    let stack = Stack::start().await;
    let (owner, mut account) = (stack.user("owner").await, Account::prepare(&stack, json!({})));
    let values = [
        ("CHANNEL_SECRET", "channelSecret"),
        ("CHANNEL_TOKEN", "channelAccessToken"),
        ("BOT_URL", "botWebhookUrl"),
        ("CHATWOOT_URL", "mboxBaseUrl"),
        ("CHATWOOT_TOKEN", "mboxApiToken"),
        ("CHATWOOT_ACCOUNT", "mboxAccountId"),
        ("CHATWOOT_INBOX", "mboxInboxId"),
        ("CHATWOOT_LINE_URL", "mboxLineWebhookUrl"),
    ]
    .map(|(variable, field)| (variable, account.fields[field].to_string()));
    let variables = Vec::from_iter(values.iter().map(|(variable, json)| (*variable, json.trim_matches('"'))));
    let (making, checking) = include_str!("../../../../docs/handoff.md").split_once("**LINE again.**").unwrap();

    let made: Value = serde_json::from_str(&owner.follow(making, &variables).await).unwrap();
    account.take_ids(&made["data"]);
    account.connect(&stack);
    let (id, secret) = (account.line_oa_id.to_string(), account.fields["mboxWebhookSecret"].as_str().unwrap());
    let printed = owner.follow(checking, &[("ACCOUNT", &id), ("WEBHOOK_SECRET", secret)]).await;
    assert!(printed.contains(r#""data":{"ok":true"#), "{printed}");

    let user = account.user("Mai");
    user.say("ขอคุยกับแอดมินค่ะ").await;
    user.wait_for_text(Account::GREETING).await;
    account.inbox.wait_for_text(&user, "ขอคุยกับแอดมินค่ะ").await;
}
