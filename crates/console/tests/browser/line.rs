//! A handoff, and a replay.

use baton_kit::{Account, Fault, Stack};
use serde_json::json;

use crate::sign_in;

#[tokio::test]
async fn a_handoff_is_set_up_watched_and_ended() {
    let stack = Stack::start().await;
    let (browser, api) = sign_in(&stack).await;
    let account = stack.account(&api, json!({})).await;
    browser.click("LINE accounts").await;
    browser.click("Shop").await;
    browser.see(&format!("/line/{}", account.webhook_id)).await;
    browser.click("Run the check").await;
    browser.see("Chatwoot takes the token").await;

    browser.click("Keywords and messages").await;
    browser.fill("When a handoff starts", "รอสักครู่นะคะ").await;
    browser.until("the preview follows", "document.querySelector('#preview').innerText.includes('รอสักครู่นะคะ')").await;
    browser.click("Save").await;
    browser.see("Saved").await;

    browser.click("Handoffs").await;
    browser.see("Nobody is with an agent").await;
    let user = account.user("Mai");
    user.say("agent").await;
    user.wait_for_text("รอสักครู่นะคะ").await;
    browser.see("Mai").await;
    browser.click("End").await;
    browser.see("back to the bot?").await;
    browser.click("End").await;
    user.wait_for_text(Account::END).await;
    browser.see("Ended from Baton").await;
    browser.assert_no_errors().await;
}

#[tokio::test]
async fn a_dead_letter_needs_attention_until_it_is_replayed() {
    let stack = Stack::builder().env("DELIVERY_RETRY_WINDOW", "300ms").start().await;
    let (browser, api) = sign_in(&stack).await;
    let account = stack.account(&api, json!({})).await;
    account.bot.fail("", Fault::Status(500));
    account.user("Mai").say("hello").await;
    browser.click("1 delivery has run out of tries").await;
    browser.see("Shop → the bot").await;

    account.bot.heal();
    browser.click("Replay").await;
    account.bot.wait_for_text("hello").await;
    browser.see("Nothing is waiting").await;
    browser.assert_no_errors().await;
}
