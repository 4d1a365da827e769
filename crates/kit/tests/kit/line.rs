//! The LINE and bot simulators refuse what the real ones refuse.

use std::time::Duration;

use baton_kit::line::sign;
use baton_kit::{Api, Bot, Channel, Fault, Line, Via, event};
use serde_json::{Value, json};

const REPLY: &str = "/v2/bot/message/reply";
const PUSH: &str = "/v2/bot/message/push";

fn start() -> (Line, Channel, Api) {
    let line = Line::start();
    let channel = line.channel();
    let api = Api::new(line.url()).with_token(&channel.token());
    (line, channel, api)
}

fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

#[test]
fn the_signature_matches_lines_published_sample() {
    let body = br#"{"destination":"U8e742f61d673b39c7fff3cecb7536ef0","events":[]}"#;
    assert_eq!(sign("8c570fa6dd201bb328f1c1eac23a96d8", body), "GhRKmvmHys4Pi8DxkF4+EayaH0OqtJtaZxgTD9fMDLs=");
}

#[tokio::test]
async fn a_reply_token_works_once_and_expires() {
    let (line, channel, api) = start();
    let user = channel.user("customer");
    let reply = || json!({"replyToken": user.stamp(event::follow())["replyToken"], "messages": [text("hi")]});

    let first = reply();
    assert_eq!(api.with_header("x-line-retry-key", "any").post(REPLY, first.clone()).await.status, 400);
    line.fail_times(1, REPLY, Fault::FailAfterwards(500));
    assert_eq!(api.post(REPLY, first.clone()).await.status, 500);
    assert_eq!(api.post(REPLY, first).await.body["message"], "Invalid reply token");
    channel.set_reply_window(Duration::ZERO);
    assert_eq!(api.post(REPLY, reply()).await.body["message"], "Invalid reply token");

    assert_eq!(user.received().iter().map(|it| it.via).collect::<Vec<_>>(), [Via::Reply]);
}

#[tokio::test]
async fn a_push_honours_its_retry_key_the_quota_and_the_token() {
    let (_line, channel, api) = start();
    let user = channel.user("customer");
    let push = json!({"to": user.id, "messages": [text("hi")]});
    let keyed = api.with_header("x-line-retry-key", &uuid::Uuid::new_v4().to_string());
    channel.set_quota(Some(1));
    channel.throttle(1);

    for status in [429, 200, 409] {
        assert_eq!(keyed.post(PUSH, push.clone()).await.status, status);
    }
    assert_eq!(api.post(PUSH, push.clone()).await.body["message"], "You have reached your monthly limit.");
    channel.reissue_token();
    assert_eq!(api.post(PUSH, push).await.status, 401);
    assert_eq!(user.texts(), ["hi"]);
}

#[tokio::test]
async fn messages_have_limits() {
    let (_line, channel, api) = start();
    let buttons = |count: usize, label: String| {
        let item = json!({"type": "action", "action": {"type": "postback", "label": label, "data": "a"}});
        vec![json!({"type": "text", "text": "Which?", "quickReply": {"items": vec![item; count]}})]
    };
    let cases = [
        (vec![text(&"😀".repeat(2500))], 200),
        (vec![text(&"😀".repeat(2501))], 400),
        (vec![text("")], 400),
        (vec![text("a"); 6], 400),
        (buttons(13, "น้ำ".repeat(20)), 200),
        (buttons(14, "a".into()), 400),
        (buttons(1, "a".repeat(21)), 400),
    ];
    for (index, (messages, status)) in cases.into_iter().enumerate() {
        let push = json!({"to": channel.user("customer").id, "messages": messages});
        assert_eq!(api.post(PUSH, push).await.status, status, "case {index}");
    }
}

#[tokio::test]
async fn the_bot_verifies_fails_on_demand_and_answers() {
    let (line, channel, _) = start();
    let bot = Bot::start(&channel);
    bot.answer_through(&line.url(), &channel.token());
    channel.set_endpoint(Some(&bot.url()));
    let user = channel.user("customer");

    assert_eq!(channel.post_signed(channel.body([]), Some("wrong")).await.status, 401);
    bot.fail("poison", Fault::Status(500));
    let failed = user.try_send(event::text("poison")).await;
    user.say("hello").await;
    bot.down().await;
    assert_eq!((failed.status, channel.redeliver(&failed).await.status), (500, 0));
    bot.heal();
    channel.redeliver(&failed).await;

    assert_eq!(bot.texts(), ["hello", "poison"]);
    assert_eq!(user.texts()[0], "The simulated bot heard: hello");
}
