//! What the features say reaches a Thai reader in Thai, and a provider's own words as they are.

use baton_kit::{Answer, Fault, eventually};

use super::*;

#[tokio::test]
async fn a_failed_run_is_explained_in_thai_wherever_it_shows() {
    let stack = Stack::start().await;
    let ann = Person::arrive(&stack, "ann").await;
    let thai = ann.with_cookie("language=th");
    stack.model.always(Answer::error(400, "apiKey is required"));
    let page = ann.automate("Sales: daily", json!({"kind": "manual"})).await;
    ann.post(&format!("{page}/run"), &[]).await;
    let run = eventually("the run fails", async || {
        Some(ann.api.get("/api/automations/runs").await.data()[0].clone()).filter(|run| run["status"] == "failed")
    })
    .await;

    for page in ["/", "/inbox", "/automations/runs", &format!("/chat/{}", run["sessionId"].as_str().unwrap())] {
        says(&thai, page, "ผู้ให้บริการโมเดลปฏิเสธคำขอ (HTTP 400: apiKey is required)").await;
        says(&ann, page, ">The provider refused the request (HTTP 400: apiKey is required)<").await;
    }
    says(&thai, "/inbox", "งานอัตโนมัติล้มเหลว: Sales: daily").await;
    assert_eq!(ann.api.get("/api/notifications").await.data()[0]["title"], "Automation failed: Sales: daily");
}

#[tokio::test]
async fn an_accounts_faults_and_its_check_are_in_thai() {
    let stack = Stack::builder().env("DELIVERY_RETRY_WINDOW", "300ms").start().await;
    let ann = Person::arrive(&stack, "ann").await.with_cookie("language=th");
    let account = stack.account(&ann.api, json!({"name": "Shop: north"})).await;
    let page = format!("/accounts/{}", account.line_oa_id);
    account.bot.fail("", Fault::Status(500));
    account.user("Mai").say("hello").await;
    says(&ann, "/deliveries", "“URL webhook ของบอต” ตอบกลับ 500").await;

    ann.api.patch(account.path(""), json!({"channelAccessToken": "stale", "mboxApiToken": "stale"})).await.data();
    let report = ann.post(&format!("{page}/check"), &[]).await.text;
    assert!(report.contains("LINE ปฏิเสธ channel access token") && report.contains("Chatwoot ปฏิเสธโทเค็น"), "{report}");
    let rule = json!({"keywords": ["hours"], "messages": [{"type": "text", "text": "Nine to five"}]});
    ann.api.post(account.path("/auto-responses"), rule).await.data();
    eventually("the owner is told", async || {
        account.user("Lek").say("hours").await;
        ann.get("/inbox").await.text.contains("Shop: north: Baton ส่งข้อความไปยัง LINE ไม่ได้")
    })
    .await;
    for page in ["/", "/inbox", &page] {
        says(&ann, page, "สาเหตุ: LINE ปฏิเสธ channel access token").await;
    }
}

async fn says(person: &Person, page: &str, words: &str) {
    eventually(&format!("{page} says {words}"), async || person.get(page).await.text.contains(words)).await;
}
