//! Each service that Baton calls, against each way of not answering properly.

use baton_kit::{Answer, Bot};
use futures::future::join_all;

use super::*;

/// A fault, and a part of the error that it gives for each service.
struct Case {
    fault: Fault,
    /// `None` if it counts as taken: a bot's status is all of its answer.
    bot: Option<&'static str>,
    line: &'static str,
    chatwoot: &'static str,
    model: &'static str,
}

fn cases(elsewhere: &Bot) -> [Case; 7] {
    const LATE: &str = "no answer in time";
    const FOREIGN: &str = "not from Chatwoot's API";
    let case = |fault, bot, line, chatwoot, model| Case { fault, bot, line, chatwoot, model };
    let drip = Fault::Endless(" ".into(), Duration::from_millis(200));
    let flood = Fault::Endless("data: and more\n".repeat(4096), Duration::ZERO);
    let redirect = Fault::Redirect(elsewhere.url());
    [
        case(Fault::Slow(Duration::MAX), Some(LATE), LATE, LATE, "silent for 1s"),
        case(drip, None, LATE, LATE, "silent for 1s"),
        case(flood, None, "longer than 65536 bytes", "longer than 16777216 bytes", "longer than 1048576 bytes"),
        case(redirect, Some("answered 307"), "307 is not from its API", FOREIGN, "redirects"),
        case(Fault::Page(200), None, "200 is not from its API", FOREIGN, "not in OpenAI's format"),
        case(Fault::Page(404), Some("answered 404"), "404 is not from its API", FOREIGN, "its URL is wrong"),
        case(Fault::Page(502), Some("answered 502"), "status 502", "answered 502", "busy or down (HTTP 502)"),
    ]
}

/// Tries every case at once, each on an account of its own. No redirect may be followed, and no flood kept.
async fn each_case(check: impl AsyncFn(&Stack, &Api, Account, Case)) {
    let stack = Stack::builder().env("DELIVERY_TIMEOUT", "3s").env("LLM_TIMEOUT", "1s").env("JOB_RETRY_DELAY", "20ms");
    let stack = stack.start().await;
    let (admin, elsewhere) = (stack.admin().await, Bot::with_secret(String::new));
    let run = async |case| check(&stack, &admin, stack.account(&admin, json!({})).await, case).await;
    join_all(cases(&elsewhere).map(run)).await;

    assert!(elsewhere.calls("").is_empty());
    let peak = stack.worker.peak_memory_kb();
    assert!(peak < Some(256 << 10), "the worker grew to {peak:?} kB");
}

#[tokio::test]
async fn the_bot() {
    each_case(async |_, admin, shop, case| {
        let user = shop.user("Mai");
        shop.bot.fail("", case.fault);
        user.say("first").await;
        match case.bot {
            Some(cause) => wait_for_retry(admin, &user, cause).await,
            None => drop(shop.bot.wait_for_calls("first", 1).await),
        }
        shop.bot.heal();
        user.say("second").await;
        let heard = shop.bot.wait_for_text("second").await;
        assert_eq!(heard, ["first", "second"][usize::from(case.bot.is_none())..]);
    })
    .await;
}

#[tokio::test]
async fn line() {
    each_case(async |stack, admin, shop, case| {
        let user = shop.user("Mai");
        let hello = user.stamp(event::text("agent"));
        stack.line.fail_times(2, hello["replyToken"].as_str().unwrap(), case.fault);
        shop.channel.post([hello]).await;
        wait_for_retry(admin, &user, case.line).await;
        user.wait_for(1).await;
        user.say("exit").await;
        user.wait_for(2).await;
        assert_eq!(user.texts(), [Account::GREETING, Account::END]);
    })
    .await;
}

#[tokio::test]
async fn chatwoot() {
    each_case(async |stack, admin, shop, case| {
        let user = shop.user("Mai");
        // Once for the handoff, and twice for filing the request afterwards.
        stack.chatwoot.fail_times(3, &format!("source_id={}", user.id), case.fault);
        user.say("agent").await;
        wait_for_retry(admin, &user, case.chatwoot).await;
        assert_eq!(shop.inbox.wait_for_text(&user, "agent").await, ["agent"]);
        assert_eq!(
            (user.texts().len(), shop.mode(stack, &user).await.len()),
            (1, 0),
            "they are told, and stay with the bot"
        );
    })
    .await;
}

#[tokio::test]
async fn the_model() {
    each_case(async |_, admin, shop, case| {
        // Any simulator will do for a provider that never gets as far as an answer.
        shop.bot.fail("", case.fault);
        let id = format!("p{}", shop.line_oa_id);
        admin.put(format!("/api/providers/{id}"), json!({"baseUrl": shop.bot.url()})).await.data();
        let chat = open_chat(admin, json!({"model": "any", "providerType": "plugin", "providerId": id})).await;
        let error = admin.post(format!("{chat}/generate"), json!({"message": "Hello"})).await.error(502);
        assert!(error.contains(case.model), "{error}");
        assert!(admin.get(&chat).await.text.contains("Hello"));
        admin.get(format!("/api/providers/{id}/models")).await.error(502);
    })
    .await;
}

#[tokio::test]
async fn a_model_is_asked_again_without_what_it_does_not_take() {
    let stack = Stack::builder().only([Binary::Scheduler, Binary::Worker]).start().await;
    let ann = stack.user("ann").await;
    let options = json!({"temperature": 0.2, "max_tokens": 50, "stop": ["END"]});
    ann.put("/api/preferences", json!({"generationOptions": options})).await.data();
    stack.model.refuse_fields(&["stream", "max_tokens", "temperature", "stop"]);
    stack.model.always(Answer::text("All at once"));

    let chat = open_chat(&ann, json!({})).await;
    assert_eq!(ann.post(format!("{chat}/generate"), json!({"message": "Hi"})).await.data()["content"], "All at once");
    assert_eq!(stack.model.requests().pop().unwrap().body["max_completion_tokens"], 50);
}

#[tokio::test]
async fn an_accounts_check_names_a_webhook_that_is_off_and_a_page_in_place_of_an_api() {
    let stack = Stack::builder().only([Binary::Gateway, Binary::Scheduler]).start().await;
    let admin = stack.admin().await;
    let shop = stack.account(&admin, json!({})).await;
    let check = async || admin.post(shop.path("/check"), json!({})).await.text;
    shop.channel.set_webhook_active(false);
    assert!(check().await.contains("has the URL, but does not use it"));

    stack.line.fail("", Fault::Page(401));
    stack.chatwoot.fail("", Fault::Page(404));
    let report = check().await;
    assert!(report.contains("401 is not from its API") && report.contains("not from Chatwoot's API"), "{report}");
}

async fn open_chat(user: &Api, choice: Value) -> String {
    format!("/api/chat/sessions/{}", user.post("/api/chat/sessions", choice).await.data()["id"].as_str().unwrap())
}
