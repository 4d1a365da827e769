//! Sessions and their generations.

use baton_kit::{Answer, Model};
use futures::future::join_all;
use serde_json::json;

use crate::{Chat, api_only, column, text, with_worker};

#[tokio::test]
async fn a_conversation_goes_on_and_is_stored_encrypted() {
    let stack = with_worker().start().await;
    let ann = stack.user("ann").await;
    ann.put("/api/preferences", json!({ "systemMessage": "Quokka facts" })).await.data();
    ann.post("/api/personas", json!({ "name": "Quokka" })).await.data();
    let chat = Chat::open(&ann, json!({ "title": "Quokka" })).await;
    let answer = chat.say("Quokka?").await.data();
    assert_eq!((text(&answer["model"]), &answer["statistics"]["eval_count"]), (Model::NAME, &json!(5)));
    chat.say("สวัสดี").await.data();

    let messages = chat.read().await["messages"].clone();
    assert_eq!(
        column(&messages, "content"),
        ["Quokka facts", "Quokka?", "You said: Quokka?", "สวัสดี", "You said: สวัสดี"]
    );
    assert_eq!(column(&stack.model.requests()[1].body["messages"], "role"), column(&messages, "role")[..4]);

    let dump = sqlx::query_scalar::<_, String>(
        "SELECT concat((SELECT json_agg(t) FROM chat_sessions t), (SELECT json_agg(t) FROM chat_messages t),
             (SELECT json_agg(t) FROM preferences t), (SELECT json_agg(t) FROM personas t))",
    );
    let dump = dump.fetch_one(&stack.db).await.unwrap();
    assert!(dump.contains(Model::NAME) && !dump.contains("Quokka") && !dump.contains(&hex::encode("Quokka")));
    let damage = sqlx::query("UPDATE chat_sessions SET title = set_bit(title, 240, 1 - get_bit(title, 240))");
    damage.execute(&stack.db).await.unwrap();
    ann.get(&chat.path).await.error(500);
}

#[tokio::test]
async fn sessions_are_listed_changed_and_deleted_by_their_owner_alone() {
    let stack = api_only().start().await;
    let (ann, bob) = (stack.user("ann").await, stack.user("bob").await);
    let chat = Chat::open(&ann, json!({})).await;
    join_all((0..60).map(|_| Chat::open(&ann, json!({})))).await;
    let changed = ann.put(&chat.path, json!({ "title": "Plans", "pinned": true, "messages": [{}] })).await.data();
    assert_eq!(
        [&changed["title"], &changed["pinned"], &changed["model"], &changed["messages"]],
        [&json!("Plans"), &json!(true), &json!(Model::NAME), &json!([])]
    );

    let all = ann.get("/api/chat/sessions").await.data();
    let ids = column(&all, "id");
    assert_eq!((ids.len(), &all[0]), (61, &changed));
    let page = ann.get(format!("/api/chat/sessions?limit=55&before={}", ids[2])).await.data();
    assert_eq!(column(&page, "id"), ids[3..58]);

    chat.queue(json!({ "message": "Hello", "assistantMessageId": "a" })).await.data();
    assert_eq!(bob.get("/api/chat/sessions").await.data(), json!([]));
    for (method, rest) in [
        ("GET", ""),
        ("PUT", ""),
        ("DELETE", ""),
        ("GET", "/events"),
        ("POST", "/generate"),
        ("POST", "/generations"),
        ("POST", "/generations/a/cancel"),
    ] {
        let reply = bob.raw(method.parse().unwrap(), format!("{}{rest}", chat.path), r#"{"message":"Hi"}"#).await;
        assert_eq!(reply.error(404), "Session not found", "{method} {rest}");
    }
    assert_eq!(ann.delete(&chat.path).await.body, json!({ "success": true, "message": "Session deleted" }));
    ann.get(&chat.path).await.error(404);
}

#[tokio::test]
async fn a_repeated_request_is_one_generation_and_a_second_question_must_wait() {
    let stack = api_only().start().await;
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    let question = json!({ "message": "Hello", "assistantMessageId": "a&1", "options": { "seed": 7 } });
    let replies = join_all((0..5).map(|_| chat.queue(question.clone()))).await;
    assert!(replies.iter().all(|reply| reply.status == 202 && reply.body == replies[0].body), "{replies:?}");
    assert!(chat.queue(json!({ "message": "More" })).await.error(409).contains("still being written"));
    assert!(chat.queue(json!({ "message": "Other", "assistantMessageId": "a&1" })).await.error(409).contains("ids"));
    assert_eq!(chat.queue(json!({ "message": " " })).await.error(400), "message is required");
    assert_eq!(chat.read().await["generation"], json!({ "assistantMessageId": "a&1" }));

    stack.worker.start().await;
    let events = chat.api.events(text(&replies[0].data()["eventStream"])).await.rest().await;
    assert_eq!(events.last().unwrap().data["content"], "You said: Hello");
    assert_eq!(chat.queue(question).await.body, replies[0].body);
    assert_eq!(column(&chat.read().await["messages"], "role"), ["user", "assistant"]);
    assert_eq!(Vec::from_iter(stack.model.requests().iter().map(|request| request.body["seed"].clone())), [7]);
}

#[tokio::test]
async fn a_long_conversation_is_trimmed_from_its_oldest_end() {
    let stack = with_worker().start().await;
    let ann = stack.user("ann").await;
    ann.put("/api/preferences", json!({ "systemMessage": "Be brief." })).await.data();
    let chat = Chat::open(&ann, json!({})).await;
    stack.model.limit_context(100);
    let questions = Vec::from_iter((0..8).map(|number| format!("{number}").repeat(60)));
    for question in &questions {
        chat.say(question).await.data();
    }
    let last = stack.model.requests().pop().unwrap();
    assert_eq!((last.system(), last.texts("user")), ("Be brief.".into(), questions[5..].to_vec()));
    assert_eq!(chat.read().await["messages"].as_array().unwrap().len(), 17);

    assert!(chat.say(&"x".repeat(500)).await.error(502).contains("longer than the model takes"));
    assert_eq!(chat.say("Shorter").await.data()["content"], "You said: Shorter");
}

#[tokio::test]
async fn large_sessions_are_all_listed_and_a_full_one_takes_no_question() {
    let stack = api_only().start().await;
    let ann = stack.user("ann").await;
    for title in ["a", "b", "c", "d"] {
        Chat::open(&ann, json!({ "title": title }))
            .await
            .queue(json!({ "message": "🍜".repeat(100_000) }))
            .await
            .data();
    }
    assert_eq!(column(&ann.get("/api/chat/sessions").await.data(), "title"), ["d", "c", "b", "a"]);

    let chat = Chat::open(&ann, json!({})).await;
    let fill = "INSERT INTO chat_messages SELECT id, id, 1, false, repeat('x', 16 << 20)::bytea
        FROM chat_sessions ORDER BY created_at DESC LIMIT 1";
    sqlx::query(fill).execute(&stack.db).await.unwrap();
    assert!(chat.queue(json!({ "message": "More" })).await.error(409).contains("Open a new one"));
}

#[tokio::test]
async fn of_messages_too_old_to_load_only_the_systems_is_sent() {
    let stack = with_worker().start().await;
    let ann = stack.user("ann").await;
    let long = Answer::text(format!("{} ", "x".repeat(9999)).repeat(50));
    stack.model.answer_with(move |request| if request.prompt() == "Last" { Answer::text("Yes") } else { long.clone() });
    for system in ["", "Be brief."] {
        ann.put("/api/preferences", json!({ "systemMessage": system })).await.data();
        let chat = Chat::open(&ann, json!({})).await;
        for question in ["First"].into_iter().chain(["More"; 9]).chain(["Last"]) {
            chat.say(question).await.data();
        }
        let request = stack.model.requests().pop().unwrap();
        assert_eq!([request.system(), request.texts("user").remove(0)], [system, "More"]);
    }
}
