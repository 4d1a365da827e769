//! The model simulator streams as providers do, and refuses what they refuse.

use baton_kit::{Answer, Api, Events, Model};
use reqwest::Method;
use serde_json::{Value, json};

const PATH: &str = "/chat/completions";

fn request(messages: Value) -> Value {
    json!({"model": Model::NAME, "messages": messages})
}

#[tokio::test]
async fn it_checks_the_key_the_messages_and_the_context() {
    let model = Model::start();
    let api = Api::new(model.url()).with_token(Model::KEY);
    let hello = request(json!([{"role": "user", "content": "hello"}]));
    let orphan = request(json!([{"role": "tool", "tool_call_id": "call_1", "content": "done"}]));

    assert_eq!(api.post(PATH, hello.clone()).await.body["choices"][0]["message"]["content"], "You said: hello");
    assert_eq!(api.with_token("wrong").post(PATH, hello.clone()).await.status, 401);
    assert_eq!(api.post(PATH, orphan).await.status, 400);
    model.limit_context(1);
    assert_eq!(api.post(PATH, hello).await.body["error"]["code"], "context_length_exceeded");
}

#[tokio::test]
async fn a_stream_comes_in_pieces_and_can_break() {
    let model = Model::start();
    model.script([Answer::tool("look", json!({"at": "it"})), Answer::text("one two three").break_after(2)]);
    let mut body = request(json!([{"role": "user", "content": "hello"}]));
    body["stream"] = true.into();
    let joined = async |pointer: &str| {
        let request = Api::new(model.url()).with_token(Model::KEY).request(Method::POST, PATH).json(&body);
        let events = Events::of(request).await.rest().await;
        events.iter().filter_map(|event| event.data.pointer(pointer)?.as_str()).collect::<String>()
    };

    assert_eq!(joined("/choices/0/delta/tool_calls/0/function/arguments").await, r#"{"at":"it"}"#);
    assert_eq!(joined("/choices/0/delta/content").await, "one two ");
}
