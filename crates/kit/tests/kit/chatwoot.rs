//! The Chatwoot simulator has the real one's traps.

use axum::Router;
use axum::http::HeaderMap;
use baton_kit::chatwoot::{Kind, Webhooks, sign};
use baton_kit::{Api, Channel, Chatwoot, Inbox, Line, Listener, Via, event};
use serde_json::{Value, json};

fn start() -> (Chatwoot, Channel, Inbox, Api) {
    let (chatwoot, channel) = (Chatwoot::start(), Line::start().channel());
    let inbox = chatwoot.inbox(&channel);
    channel.set_endpoint(Some(&inbox.line_webhook_url));
    let api = Api::new(format!("{}/api/v1/accounts/1", chatwoot.url()));
    (chatwoot, channel, inbox, api.with_header("api_access_token", Chatwoot::TOKEN))
}

#[tokio::test]
async fn it_says_200_to_what_it_drops_and_keeps_repeats() {
    let (_chatwoot, channel, inbox, _) = start();
    let (user, hidden) = (channel.user("customer"), channel.user("hidden"));
    hidden.hide_profile();

    let forged = channel.body([user.stamp(event::text("forged"))]);
    assert_eq!(channel.post_signed(forged, Some("wrong")).await.status, 200);
    user.send(event::postback("tap")).await;
    hidden.say("unseen").await;
    channel.redeliver(&user.say("twice").await).await;
    user.say("last").await;

    assert_eq!(inbox.wait_for_text(&user, "last").await, ["twice", "twice", "last"]);
    assert_eq!(inbox.conversations().len(), 1);
}

#[tokio::test]
async fn each_call_opens_another_conversation_unless_the_inbox_is_locked() {
    let (chatwoot, channel, inbox, api) = start();
    let user = channel.user("customer");
    let mut ids = json!({"inbox_id": inbox.id, "source_id": user.id});
    assert_eq!(api.post("/contact_inboxes/filter", ids.clone()).await.status, 404);
    ids["contact_id"] = api.post("/contacts", ids.clone()).await.body["payload"]["contact"]["id"].clone();
    assert_eq!(api.post("/contacts", ids.clone()).await.status, 500);

    for _ in 0..26 {
        api.post("/conversations", ids.clone()).await;
    }
    let count = async |query| api.get(format!("/conversations?{query}")).await.body["data"]["payload"].clone();
    assert_eq!(count("page=2").await.as_array().unwrap().len(), 1);

    inbox.resolve(&user);
    assert_eq!(count("status=all").await[0]["messages"][0]["message_type"], 2);
    chatwoot.configure(|options| options.lock_to_single_conversation = true);
    assert_eq!(api.post("/conversations", ids).await.body["status"], "resolved");
    chatwoot.configure(|options| options.drops_underscore_headers = true);
    assert_eq!(api.get("/teams").await.status, 401);
}

#[tokio::test]
async fn notes_are_evaluated_and_public_messages_are_pushed() {
    let (_chatwoot, channel, inbox, api) = start();
    let user = channel.user("customer");
    let path = format!("/conversations/{}/messages", inbox.open(&user));

    let note = "{{contact.name}} {% raw %}{{kept}}{% endraw %} [@all](mention://team/7/billing)";
    api.post(&path, json!({"content": note, "private": true})).await;
    api.post(&path, json!({"content": "meant as a note"})).await;

    let conversation = inbox.conversation(&user);
    assert!(conversation.texts(Kind::Note)[0].starts_with("customer {{kept}} ") && conversation.has_mention());
    assert_eq!((user.texts(), user.received()[0].via), (vec!["meant as a note".into()], Via::Chatwoot));
}

#[tokio::test]
async fn webhooks_are_signed_and_can_be_lost_or_late() {
    let (chatwoot, channel, inbox, _) = start();
    let (sender, mut heard) = tokio::sync::mpsc::unbounded_channel();
    let hear = async move |headers: HeaderMap, body: String| sender.send((headers, body)).unwrap();
    let listener = Listener::serve(Router::new().fallback(hear));
    chatwoot.add_webhook(&listener.url(), "secret");
    let user = channel.user("customer");
    inbox.open(&user);

    chatwoot.configure(|options| options.webhooks = Webhooks::Muted);
    inbox.reply(&user, "lost");
    chatwoot.configure(|options| options.webhooks = Webhooks::Held);
    inbox.resolve(&user);
    chatwoot.configure(|options| options.webhooks = Webhooks::Sent);

    let (headers, body) = heard.recv().await.unwrap();
    let timestamp = headers["x-chatwoot-timestamp"].to_str().unwrap().parse().unwrap();
    assert_eq!(headers["x-chatwoot-signature"], sign("secret", timestamp, &body));
    assert_eq!(serde_json::from_str::<Value>(&body).unwrap()["status"], "resolved");
}
