//! Providers, preferences and personas, and what a provider's faults look like to a user.

use std::time::Duration;

use baton_kit::{Answer, Model};
use serde_json::json;

use crate::{Chat, api_only, column, text, with_worker};

#[tokio::test]
async fn an_admin_adds_providers_and_users_pick_among_them() {
    let stack = with_worker().start().await;
    let (admin, ann, local) = (stack.admin().await, stack.user("ann").await, Model::start());
    local.serve_models(&["tiny"]);
    local.require_key(Some("sk-local"));
    let choice = json!({ "model": "tiny", "providerType": "ollama" });
    assert!(ann.post("/api/chat/sessions", choice.clone()).await.error(400).contains("ollama does not exist"));

    let save = async |body| admin.put("/api/providers/ollama", body).await;
    ann.put("/api/providers/ollama", json!({ "baseUrl": local.url() })).await.error(403);
    save(json!({ "baseUrl": local.url(), "apiKey": "sk-wrong" })).await.data();
    assert!(admin.get("/api/providers/ollama/models").await.error(502).contains("refused the API key"));
    assert_eq!(column(&ann.get("/api/models").await.data(), "provider"), ["plugin:default"; 2]);
    save(json!({ "baseUrl": local.url(), "apiKey": " sk-local\n" })).await.data();
    assert_eq!(save(json!({ "baseUrl": local.url(), "name": "Local" })).await.data()["hasApiKey"], true);
    assert!(save(json!({ "baseUrl": stack.model.url() })).await.error(400).starts_with("apiKey must be given again"));
    assert!(!admin.get("/api/providers").await.text.contains("sk-"));

    let offered = ann.get("/api/models").await.data();
    assert_eq!(column(&offered, "model"), [Model::NAME, Model::OTHER, "tiny"]);
    for model in offered.as_array().unwrap() {
        assert_eq!(Chat::open(&ann, model.clone()).await.say("Hello").await.data()["model"], model["model"]);
    }
    assert_eq!((stack.model.request_count(), local.request_count()), (2, 1));

    let chat = Chat::open(&ann, choice).await;
    admin.delete("/api/providers/ollama").await.data();
    assert!(chat.say("Hello").await.error(400).contains("ollama does not exist"));
    ann.put(&chat.path, json!({ "model": Model::NAME })).await.data();
    chat.say("Hello").await.data();
    assert!(!stack.logs().contains("sk-"));
}

#[tokio::test]
async fn only_the_operator_s_provider_may_be_private() {
    let stack = api_only().env("OUTBOUND_ALLOW", "").start().await;
    let admin = stack.admin().await;
    let refused = admin.put("/api/providers/mine", json!({ "baseUrl": stack.model.url() })).await;
    assert!(refused.error(400).contains("OUTBOUND_ALLOW"));
    assert_eq!(column(&admin.get("/api/providers/default/models").await.data(), "model"), [Model::NAME, Model::OTHER]);
}

#[tokio::test]
async fn auto_is_the_user_s_default_and_a_persona_brings_its_prompt_and_options() {
    let stack = with_worker().env("LLM_MODEL", "").start().await;
    let (ann, bob) = (stack.user("ann").await, stack.user("bob").await);
    assert!(ann.post("/api/chat/sessions", json!({})).await.error(400).contains("No model is chosen"));

    let options = json!({ "temperature": 0.1, "top_p": 0.9, "num_ctx": 2048 });
    ann.put("/api/preferences", json!({ "systemMessage": "Be brief.", "generationOptions": options })).await.data();
    let saved = ann.put("/api/preferences/default-model", json!({ "model": Model::OTHER })).await.data();
    assert_eq!((text(&saved["defaultModel"]), &saved["generationOptions"]), (Model::OTHER, &options));
    let asked = async |chat: &Chat| {
        chat.say("Hello").await.data();
        let request = stack.model.requests().pop().unwrap();
        json!([request.model(), request.system(), request.body["temperature"], request.body["top_p"]])
    };
    assert_eq!(asked(&Chat::open(&ann, json!({})).await).await, json!([Model::OTHER, "Be brief.", 0.1, 0.9]));

    let mut pirate = json!({ "name": "Pirate", "model": Model::NAME, "parameters": { "system_prompt": "Arr.", "temperature": 1.5 } });
    let id = ann.post("/api/personas", pirate.clone()).await.data()["id"].clone();
    let (path, by_name) =
        (format!("/api/personas/{}", text(&id)), json!({ "model": format!("persona:{}", text(&id)) }));
    let (named, lent) = (Chat::open(&ann, by_name.clone()).await, Chat::open(&ann, json!({ "personaId": id })).await);
    assert_eq!(asked(&named).await, json!([Model::NAME, "Arr.", 1.5, 0.9]));
    assert_eq!(asked(&lent).await, json!([Model::OTHER, "Arr.", 1.5, 0.9]));
    assert_eq!((&named.read().await["personaId"], &named.read().await["messages"][0]["role"]), (&id, &json!("system")));

    bob.post("/api/chat/sessions", by_name).await.error(400);
    for reply in [bob.get(&path).await, bob.put(&path, pirate.clone()).await, bob.delete(&path).await] {
        reply.error(404);
    }
    pirate["parameters"]["temperature"] = 9.into();
    assert!(ann.put(&path, pirate).await.error(400).starts_with("parameters.temperature"));
    ann.delete(&path).await.data();
    assert!(named.say("Hello").await.error(400).contains("persona does not exist"));
    assert_eq!(asked(&lent).await, json!([Model::OTHER, "Arr.", 0.1, 0.9]));
}

#[tokio::test]
async fn a_fault_that_cannot_heal_is_told_at_once_and_without_the_key() {
    let stack = with_worker().start().await;
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    let invalid =
        json!({"error": {"message": "Bad prompt", "type": "invalid_request_error", "code": "invalid_prompt"}});
    for (at, (answer, cause)) in [
        (Answer::error(401, Model::KEY), "refused the API key"),
        (Answer::error(400, &format!("Bad {}", Model::KEY)), "Bad [the key]"),
        (Answer::error(404, "No model"), "no such model"),
        (Answer::refusal(429, "insufficient_quota", "Pay"), "out of credit"),
        (Answer::raw(302, "text/html", ""), "redirects"),
        (Answer::raw(200, "text/html", "<html>"), "not in OpenAI's format"),
        (Answer::text("").finish_reason("length"), "wrote nothing (its reason: length)"),
        (Answer::text("First, take").finish_reason("content_filter"), "content filter stopped"),
        (Answer::declined("I cannot help with that."), "declined to answer: I cannot help with that."),
        (Answer::raw(200, "text/event-stream", format!("data: {invalid}\n\n")), "Bad prompt"),
        (Answer::text(format!("{} ", "x".repeat(999)).repeat(600)), "would not end"),
        (Answer::raw(200, "text/event-stream", "x".repeat(2 << 20)), "longer than 1048576 bytes"),
    ]
    .into_iter()
    .enumerate()
    {
        stack.model.script([answer]);
        let error = chat.say("Hello").await.error(502);
        assert!(error.contains(cause) && !error.contains(Model::KEY), "{error}");
        assert_eq!(chat.read().await["generation"]["error"], error);
        assert_eq!(stack.model.request_count(), at + 1, "{cause}");
    }
    stack.model.script([Answer::error(500, "Conversation roles must alternate user/assistant")]);
    chat.say("Again").await.data();
    assert_eq!(stack.model.requests().pop().unwrap().texts("user"), [format!("{}Again", "Hello\n\n".repeat(12))]);
    assert!(!stack.logs().contains(Model::KEY));
}

#[tokio::test]
async fn a_fault_that_may_heal_is_retried_and_retry_after_is_honoured() {
    let stack = with_worker().env("LLM_TIMEOUT", "1s").start().await;
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    let half = || Answer::text("Half an answer");
    for faults in [
        vec![Answer::error(429, "Slow down").retry_after(1), Answer::raw(502, "text/html", "<h1>Bad gateway</h1>")],
        vec![half().break_after(1), half().end_after(1), half().stall_after(1)],
        vec![Answer::stall(), Answer::raw(200, "text/event-stream", "data: {\"error\":\"overloaded\"}\n\n")],
    ] {
        stack.model.script(faults);
        assert_eq!(chat.say("Hello").await.data()["content"], "You said: Hello");
    }
    let requests = stack.model.requests();
    assert!(requests[1].at - requests[0].at >= Duration::from_secs(1));

    // The piece after the last word is the finish reason.
    stack.model.script([Answer::text("All said").break_after(3), Answer::text("All said").stall_after(3)]);
    for _ in 0..2 {
        assert_eq!(chat.say("Hello").await.data()["content"], "All said");
    }

    stack.model.down().await;
    assert!(chat.say("Hello").await.error(502).contains("cannot connect"));
}

#[tokio::test]
async fn servers_that_bend_the_protocol_still_answer() {
    let stack = with_worker().start().await;
    let chat = Chat::open(&stack.user("ann").await, json!({})).await;
    let chunk = r#"data:{"choices":[{"delta":{"content":"<think>Hm</think>Hi"},"finish_reason":"eos"}]}"#;
    for answer in [
        Answer::raw(200, "application/json", r#"{"choices":[{"message":{"content":"Hi","reasoning":"Hm"}}]}"#),
        Answer::raw(200, "text/event-stream", format!("\u{feff}{chunk}")),
        Answer::raw(200, "text/plain", format!(": ping\r\n\r\n{chunk}\r\n\r\n")),
    ] {
        stack.model.script([Answer::error(400, "Unknown field stream_options"), answer]);
        let message = chat.say("Hello").await.data();
        assert_eq!((text(&message["content"]), text(&message["thinking"])), ("Hi", "Hm"));
        assert!(stack.model.requests().pop().unwrap().body["stream_options"].is_null());
    }
}
