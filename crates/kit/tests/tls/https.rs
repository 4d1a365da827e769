//! A bot, a model and LINE, behind HTTPS.

use baton_kit::{Account, Api, Binary, Stack, eventually};
use serde_json::json;

use crate::authority::Authority;
use crate::front::front;
use crate::run;

#[tokio::test]
async fn a_private_ca_is_trusted_beside_others() {
    let (ours, theirs) = (Authority::new("ours"), Authority::new("theirs"));
    let stack = start(&format!("{}:{}", theirs.folder(), ours.folder())).await;
    stack.worker.set_env("LINE_API_URL", front(&theirs, &stack.line.url()).await);
    stack.worker.set_env("LLM_BASE_URL", front(&ours, &stack.model.url()).await);
    stack.worker.start().await;
    let admin = stack.admin().await;
    let shop = stack.account(&admin, json!({})).await;
    move_bot(&admin, &shop, &front(&ours, &shop.bot.url()).await).await;

    shop.user("Mai").say("hello").await;
    assert_eq!(shop.bot.wait_for_text("hello").await, ["hello"]);
    let ken = shop.user("Ken");
    ken.say("agent").await;
    ken.wait_for_text(Account::GREETING).await;
    assert_eq!(run(&admin).await["status"], "succeeded");
}

#[tokio::test]
async fn nothing_is_sent_past_a_bad_certificate_and_the_owner_is_told_why() {
    let (ours, theirs) = (Authority::new("ours"), Authority::new("theirs"));
    for (authority, host, cause) in
        [(&theirs, "localhost", "UnknownIssuer"), (&ours, "127.0.0.1", "not valid for name")]
    {
        let stack = start(&ours.folder()).await;
        stack.worker.set_env("LLM_BASE_URL", front(authority, &stack.model.url()).await.replace("localhost", host));
        stack.worker.start().await;
        let admin = stack.admin().await;
        let shop = stack.account(&admin, json!({})).await;
        move_bot(&admin, &shop, &front(authority, &shop.bot.url()).await.replace("localhost", host)).await;

        shop.user("Mai").say("hello").await;
        let parked = async || Some(admin.get("/api/line/deliveries?state=retrying").await.text);
        let parked = eventually("it is parked", async || parked().await.filter(|text| text.contains(cause))).await;
        let run = run(&admin).await;
        assert!(run["errorDetail"].as_str().unwrap().contains(cause), "{run}");

        assert_eq!((shop.bot.events().len(), stack.model.request_count()), (0, 0));
        for text in [parked, run.to_string(), stack.logs()] {
            assert!(!text.contains("sesame") && !text.contains(stack.setting("LLM_API_KEY")), "{text}");
        }
    }
}

/// All but the worker.
async fn start(trusted: &str) -> Stack {
    let builder = Stack::builder().env("SSL_CERT_DIR", trusted).env("JOB_RETRY_DELAY", "10ms");
    builder.only([Binary::Gateway, Binary::Scheduler]).start().await
}

async fn move_bot(admin: &Api, shop: &Account, url: &str) {
    admin.patch(shop.path(""), json!({"botWebhookUrl": format!("{url}webhook?token=sesame")})).await.data();
}
