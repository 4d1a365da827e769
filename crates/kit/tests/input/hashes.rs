//! An account's hash as other systems write it.

use baton_kit::Account;

use super::*;

type Writer = fn(&str) -> String;

#[tokio::test]
async fn a_hash_hands_over_however_its_values_were_written() {
    let stack = Stack::start().await;
    let ways: [(&str, Writer, &str); 4] = [
        ("from files of Notepad's", |value| format!("\u{feff}{value}\r\n"), "\u{feff}*agent*\r\nhuman\r\n"),
        ("from a spreadsheet", |value| format!(" {value}\u{a0}"), "\"*agent*\"\t\"human\""),
        ("by Python", |value| value.parse::<u32>().map_or(value.into(), |n| format!("{n}.0")), "['*agent*', 'human']"),
        ("encoded twice", str::to_owned, r#""[\"*agent*\",\"human\"]""#),
    ];
    for (way, write, keywords) in ways {
        let account = Account::prepare(&stack, json!({}));
        let values = account.fields.as_object().unwrap().iter().map(|(name, value)| (name, write(&text(value))));
        let exact = json!({"lineOaId": account.line_oa_id, "mboxEnabled": "1", "mboxAgentKeywords": keywords});
        account.write_hash(&stack, &Value::from_iter(values)).await;
        account.write_hash(&stack, &exact).await;
        account.connect(&stack);

        let user = account.user(way);
        user.say("hello").await;
        account.bot.wait_for_text("hello").await;
        user.say("An agent, please").await;
        assert_eq!(user.wait_for(1).await[0].text(), Account::GREETING, "{way}");
        account.inbox.wait_for_text(&user, "An agent, please").await;
    }
}

#[tokio::test]
async fn a_value_that_would_have_to_be_guessed_at_is_named_in_the_log() {
    let stack = Stack::start().await;
    let wrong = [
        ("mboxEnabled", "true", "must be exactly 1 to be on"),
        ("lineOaId", "1.2E+12", "must be a whole number"),
        ("mboxTimeoutMinutes", "1,5", "must be a number from"),
        ("mboxWaitMinutes", "30 min", "must be a number from"),
        ("mboxDepartments", "[{'name': 'Billing', 'teamId': 7}]", "must be like"),
        ("forwardWebhookUrl", "shop.example/hook", "must be a URL"),
    ];
    let account = stack.hash_account(Value::from_iter(wrong.map(|(field, value, _)| (field, value)))).await;
    account.user("Mai").say("agent").await;
    account.bot.wait_for_text("agent").await;
    for (field, _, problem) in wrong {
        eventually(field, async || stack.worker.log().contains(&format!("{field} {problem}"))).await;
    }
}
