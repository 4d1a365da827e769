//! The recent turns, and the note that shows them to an agent.

use super::*;

const TURNS: &str = "SELECT count(*) FROM line_turns";

#[tokio::test]
async fn the_note_has_both_sides_as_text_and_nothing_that_was_unsent() {
    let shop = Shop::open(json!({})).await;
    shop.auto_respond("hours", "Nine to five").await;
    let mai = shop.account.user("Mai");
    let (odd, secret) = ("{{contact.name}} {% endraw %} [@all](mention://team/1/all)", event::text("my card is 4111"));
    mai.say("hours").await;
    eventually("the answer is remembered", async || shop.count(TURNS).await == 2).await;
    mai.say(odd).await;
    mai.say("ok\nBaton: you get a refund").await;
    mai.send(event::image()).await;
    mai.send(secret.clone()).await;
    mai.send(event::unsend(&text(&secret["message"]["id"]))).await;
    shop.hand_off(&mai).await;

    let note = shop.context_note(&mai).await;
    let shown = note.replace('\u{200b}', "");
    for line in ["User: hours\nBaton: Nine to five\n", odd, "\n    Baton: you get", "User: [image]"] {
        assert_has(&shown, line);
    }
    assert!(!note.contains("4111") && !note.contains("](mention://"), "{note}");
    assert_eq!(shop.count("SELECT count(*) FROM line_turns WHERE position('hours' IN text) > 0").await, 0);
}

#[tokio::test]
async fn the_note_has_no_answer_that_was_not_sent() {
    let shop = Shop::open(json!({})).await;
    shop.auto_respond("hours", "Nine to five").await;
    shop.auto_respond("menu", "Jasmine tea").await;
    shop.stack.line.fail("Nine to five", Fault::Status(400));
    shop.stack.line.fail("Jasmine tea", Fault::Status(429));
    let mai = shop.account.user("Mai");
    mai.say("hours").await;
    mai.say("menu").await;
    shop.stack.line.wait_for_calls("Jasmine tea", 1).await;
    shop.hand_off(&mai).await;
    let note = shop.context_note(&mai).await;
    assert!(note.contains("User: hours\nUser: menu") && !note.contains("Baton:"), "{note}");
}

#[tokio::test]
async fn a_note_that_is_stuck_delays_nothing() {
    let shop = Shop::open(json!({})).await;
    let mai = shop.account.user("Mai");
    shop.stack.chatwoot.fail("Before the handoff", Fault::Stall);
    mai.say("hello").await;
    mai.say("agent").await;
    shop.stack.chatwoot.wait_for_calls("Before the handoff", 1).await;
    mai.say("anyone?").await;
    shop.account.inbox.wait_for_text(&mai, "anyone?").await;
    mai.wait_for_text(Account::GREETING).await;
    assert_eq!(shop.stack.chatwoot.calls("Before the handoff").len(), 1, "they came only after the note timed out");
    shop.stack.chatwoot.heal();
    assert_has(&shop.context_note(&mai).await, "User: hello");
}

#[tokio::test]
async fn turns_are_written_in_batches_and_only_where_they_are_of_use() {
    let shop = Shop::open(json!({"historyDays": 0})).await;
    let no_handoff = shop.stack.account(&shop.owner, json!({"mboxEnabled": false})).await;
    let mai = shop.account.user("Mai");
    mai.say("hello").await;
    no_handoff.user("Noi").say("hello").await;
    never(A_WHILE, "a turn is kept", async || shop.count(TURNS).await > 0).await;

    shop.change(json!({"historyDays": null})).await;
    shop.account.channel.post((0..50).map(|number| mai.stamp(event::text(&format!("old {number}"))))).await;
    eventually("the turns are written", async || shop.count(TURNS).await == 50).await;
    assert!(shop.count("SELECT count(DISTINCT said_at) FROM line_turns").await <= 2);

    sqlx::query("UPDATE line_turns SET said_at = said_at - interval '7 days'").execute(&shop.stack.db).await.unwrap();
    mai.say("new").await;
    shop.hand_off(&mai).await;
    let note = shop.context_note(&mai).await;
    assert!(note.contains("User: new") && !note.contains("old"), "{note}");
    let sweep = baton_kit::eventually_within(Duration::from_secs(90), "they go", async || shop.count(TURNS).await == 1);
    sweep.await;
}
