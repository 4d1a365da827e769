//! Making and running an automation, its chat and its webhook.

use baton_kit::{Answer, Stack, eventually};
use serde_json::json;

use crate::browser::ENTER;
use crate::sign_in;

#[tokio::test]
async fn an_automation_is_made_and_run_and_its_chat_goes_on() {
    let stack = Stack::start().await;
    let (browser, api) = sign_in(&stack).await;
    browser.click("Automations").await;
    browser.click("Weekly review").await;
    browser.until("the template's times show", "document.querySelectorAll('#occurrences li').length === 5").await;
    browser.fill("Name", "สรุปยอดขาย").await;
    browser.click("Add a trigger").await;
    browser.choose("When", "Cron").await;
    browser.fill("Cron line", "61 3 * * *").await;
    browser.click("Save").await;
    browser.until("the field is marked", "document.querySelector('[aria-invalid]')?.value === '61 3 * * *'").await;
    browser.fill("Cron line", "17 3 * * *").await;
    browser.see("03:17").await;
    browser.click("Save").await;
    browser.see("Saved").await;

    let saved = &api.get("/api/automations").await.data()[0];
    let weekly = json!({"kind": "weekly", "dayOfWeek": 5, "hour": 16, "minute": 0});
    assert_eq!(saved["triggers"], json!([weekly, {"kind": "cron", "expression": "17 3 * * *"}]));
    assert_eq!((&saved["name"], &saved["timezone"]), (&json!("สรุปยอดขาย"), &json!("Asia/Bangkok")));

    let unfinished = Answer::text("Mostly mangoes and then more").stall_after(2);
    stack.model.script([Answer::text("Sales were **up**."), Answer::text("By a tenth."), unfinished]);
    browser.click("Run now").await;
    browser.until("the run succeeds", "!!document.querySelector('#runs .succeeded')").await;
    browser.click("Open chat").await;
    browser.until("the answer is Markdown", "document.querySelector('.answer strong')?.textContent === 'up'").await;
    browser.fill("Message", &format!("By how much?{ENTER}")).await;
    browser.see("By a tenth.").await;
    browser.until("the answer has ended", "!document.querySelector('[data-follow]')").await;
    browser.fill("Message", &format!("Of what?{ENTER}")).await;
    browser.see("Mostly").await;
    browser.click("Stop").await;
    browser.until("the answer is stopped", "!document.querySelector('[data-follow]')").await;
    browser.assert_no_errors().await;
}

#[tokio::test]
async fn the_webhook_secret_is_shown_once_with_a_line_that_works() {
    let stack = Stack::start().await;
    let (browser, api) = sign_in(&stack).await;
    let draft = json!({"name": "Orders", "instructions": "Look.", "triggers": [{"kind": "manual"}]});
    let id = api.post("/api/automations", draft).await.data()["id"].clone();
    browser.go(&format!("/automations/{}", id.as_str().unwrap())).await;
    browser.click("Enable").await;
    browser.see("lwh_").await;
    let line = browser.read("document.querySelectorAll('#shown code')[1].textContent").await;
    browser.click("Done").await;
    browser.see("New secret").await;
    assert_eq!(browser.read("document.body.innerHTML.includes('lwh_')").await, false);

    stack.model.script([Answer::error(401, "The key is wrong")]);
    browser.click("Inbox").await;
    browser.see("All quiet").await;
    let curl = std::process::Command::new("sh").args(["-c", line.as_str().unwrap()]).env("no_proxy", "*").output();
    assert!(String::from_utf8(curl.unwrap().stdout).unwrap().contains("runId"));
    // The inbox has no timer of its own, and the menu's is longer than the wait.
    browser.see("Automation failed: Orders").await;
    browser.until("the menu counts it", "document.querySelector('#unread').textContent === '1'").await;

    browser.go(&format!("/automations/{}", id.as_str().unwrap())).await;
    browser.click("Delete this automation").await;
    browser.click("Cancel").await;
    assert_eq!(api.get("/api/automations").await.data()[0]["id"], id);
    browser.click("Delete this automation").await;
    browser.see("and its runs?").await;
    browser.click("Delete this automation").await;
    eventually("it is deleted", async || api.get("/api/automations").await.data() == json!([])).await;
    browser.assert_no_errors().await;
}
