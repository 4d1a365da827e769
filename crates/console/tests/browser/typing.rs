//! Nothing that is typed gets lost.

use baton_kit::{Binary, Stack};
use serde_json::json;

use crate::sign_in;

const ASKS_BEFORE_LEAVING: &str = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))";

#[tokio::test]
async fn saving_one_step_of_the_set_up_keeps_the_others() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let (browser, api) = sign_in(&stack).await;
    let account = stack.account(&api, json!({})).await;
    browser.go(&format!("/accounts/{}", account.line_oa_id)).await;
    assert_eq!(browser.read(ASKS_BEFORE_LEAVING).await, false);
    browser.fill("Inbox id", "๔๒").await;
    browser.fill("That webhook's secret", "half typed").await;
    browser.fill("Name", "ร้านใหม่").await;
    browser.click("Save").await;
    browser.until("the heading follows", "document.querySelector('h1').textContent === 'ร้านใหม่'").await;
    browser.see("Saved").await;

    assert_eq!(browser.value_of("Inbox id").await, "๔๒");
    assert_eq!(browser.value_of("That webhook's secret").await, "half typed");
    assert_eq!(api.get(account.path("")).await.data()["mboxInboxId"], account.fields["mboxInboxId"]);
    assert_eq!(browser.read("document.activeElement.textContent").await, "Save");
    assert_eq!(browser.read(ASKS_BEFORE_LEAVING).await, true);

    browser.fill("Inbox id", &format!("๔๒{}", crate::ENTER)).await;
    browser.until("nothing is left to save", &format!("!{ASKS_BEFORE_LEAVING}")).await;
    assert_eq!(api.get(account.path("")).await.data()["mboxInboxId"], 42);
    browser.assert_no_errors().await;
}

#[tokio::test]
async fn an_edit_outlasts_a_pause_and_the_end_of_the_session() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let (browser, _) = sign_in(&stack).await;
    browser.go("/automations/new?template=brief").await;
    browser.click("Save").await;
    browser.see("Saved").await;
    browser.fill("Instructions", "Half a thought").await;
    browser.click("Pause").await;
    browser.see("Resume").await;
    browser.choose("When", "Cron").await;
    browser.fill("Cron line", "17 3 * * *").await;
    browser.see("03:17").await;

    browser.run("return fetch('/sign-out', {method: 'POST'}).then(() => true)").await;
    browser.click("Save").await;
    browser.see("You are signed out").await;
    assert_eq!(browser.value_of("Instructions").await, "Half a thought");
    browser.assert_no_errors().await;
}
