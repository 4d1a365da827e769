//! Chat, personas and providers.

use std::sync::{Arc, OnceLock};

use baton_kit::{Answer, Gate};

use super::*;

const SESSIONS: &str = "/api/chat/sessions";
const PERSONAS: &str = "/api/personas";

pub async fn cases(limits: &Section) {
    let admin = limits.admin().await;
    let session = admin.create(SESSIONS, json!({})).await;
    let (generate, provider) = (format!("{session}/generate"), "/api/providers/p1");
    limits.model.always(Answer::text("Yes"));
    let bodies: [(_, _, &str, OfSize); 11] = [
        ("A message", Method::POST, &generate, |n| json!({"message": letters(n)})),
        ("A message's id", Method::POST, &generate, |n| json!({"message": "Hi", "userMessageId": letters(n)})),
        ("A title", Method::POST, SESSIONS, |n| json!({"title": letters(n)})),
        ("A model's name", Method::POST, SESSIONS, |n| json!({"model": letters(n)})),
        (
            "A system message or a persona's prompt",
            Method::PUT,
            "/api/preferences",
            |n| json!({"systemMessage": letters(n)}),
        ),
        (
            "Options, as JSON",
            Method::POST,
            PERSONAS,
            |n| json!({"name": "A", "parameters": json_of_length(n, |stop| json!({"stop": stop}))}),
        ),
        ("A persona's name", Method::POST, PERSONAS, |n| json!({"name": letters(n)})),
        ("A persona's description", Method::POST, PERSONAS, |n| json!({"name": "A", "description": letters(n)})),
        ("A provider's name", Method::PUT, provider, |n| json!({"baseUrl": url(20), "name": letters(n)})),
        ("`baseUrl`", Method::PUT, provider, |n| json!({"baseUrl": url(n)})),
        ("`apiKey`", Method::PUT, provider, |n| json!({"baseUrl": url(20), "apiKey": bytes(n)})),
    ];
    for (what, method, path, body) in bodies {
        limits.size(what, async |n| admin.raw(method.clone(), path, body(n).to_string()).await).await;
    }

    let answered = async |n| {
        limits.model.always(Answer::text(bytes(n)));
        admin.post(&generate, json!({"message": "Go on"})).await
    };
    limits.size("An answer, with its thinking", answered).await;

    // A row that only takes up room stands for the earlier messages.
    let ask_after = async |n: usize| {
        let id = admin.post(SESSIONS, json!({})).await.data()["id"].as_str().unwrap().to_owned();
        let fill = sqlx::query(
            "WITH emptied AS (DELETE FROM chat_messages WHERE session_id = $1::uuid)
             INSERT INTO chat_messages (session_id, id, position, is_pending, content)
             VALUES ($1::uuid, gen_random_uuid(), 2, false, repeat('x', $2)::bytea)",
        );
        fill.bind(&id).bind(n as i32 - 1).execute(&limits.db).await.unwrap();
        admin.post(format!("{SESSIONS}/{id}/generations"), json!({"message": "More"})).await
    };
    limits.size("A session that takes another question, less than", ask_after).await;
    limits.case("History that is sent to a model, as stored", async |row| history(limits, &admin, row).await).await;

    let ann = limits.user("ann").await;
    limits.count("Personas of one user", async |_| ann.post(PERSONAS, json!({"name": "A"})).await).await;
    let save = async |id: String| admin.put(format!("/api/providers/{id}"), json!({"baseUrl": url(20)})).await;
    limits.count("Providers", async |n| save(format!("p{n}")).await).await;
    admin.delete(provider).await.data();
    limits.size("A provider's id", async |n| save(bytes(n)).await).await;
}

/// `user` has a system message, which is always sent and does not count.
async fn history(limits: &Section, user: &Api, row: &Row) {
    let (most, session) = (row.figures[0], user.create(SESSIONS, json!({})).await);
    let (id, generate) = (session.rsplit('/').next().unwrap(), format!("{session}/generate"));
    // JSON spends six bytes on each letter, so two answers come within a question's length of the limit.
    let word = "\u{1}".repeat(999) + " ";
    for (question, words) in [("First", most / 24_000), ("Second", most / 8000 - 1)] {
        limits.model.always(Answer::text(word.repeat(words)));
        user.post(&generate, json!({"message": question})).await.data();
    }

    // Gives the history's size with such a question, and whether the first was sent. Then it takes the question back.
    let ask = async |length: usize| {
        let (gate, asked) = (Gate::default(), Arc::new(OnceLock::new()));
        let (held, seen) = (Answer::text("Yes").held_by(&gate), asked.clone());
        limits.model.answer_with(move |request| {
            if request.prompt() == bytes(length) {
                seen.get_or_init(|| request.texts("user")[0] == "First");
            }
            held.clone()
        });
        let measure = async {
            let has_first = eventually("the model is asked", async || asked.get().copied()).await;
            let size = sqlx::query_scalar::<_, i64>(
                "SELECT sum(octet_length(content)) FROM chat_messages WHERE session_id = $1::uuid AND position > 1",
            );
            let size = size.bind(id).fetch_one(&limits.db).await.unwrap();
            gate.open();
            (size as usize, has_first)
        };
        let (answer, measured) = tokio::join!(user.post(&generate, json!({"message": bytes(length)})), measure);
        answer.data();
        let undo = sqlx::query("DELETE FROM chat_messages WHERE session_id = $1::uuid AND position > 5");
        undo.bind(id).execute(&limits.db).await.unwrap();
        measured
    };
    let room = most - ask(1).await.0;
    assert_eq!([ask(1 + room).await, ask(2 + room).await], [(most, true), (most + 1, false)]);
}
