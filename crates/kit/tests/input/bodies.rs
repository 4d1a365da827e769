//! JSON bodies as editors, shells and libraries write them.

use super::*;

const DRAFT: &str =
    r#"{"name": "สรุป 😀", "instructions": "Sum up", "triggers": [{"kind": "daily", "hour": 8, "minute": 0}]}"#;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

/// As Python and PHP write JSON.
fn escaped(json: &str) -> String {
    let spell = |unit: u16| if unit < 0x80 { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") };
    json.encode_utf16().map(spell).collect()
}

fn ways_to_save(json: &str) -> [(&'static str, Vec<u8>); 6] {
    [
        ("as it is", json.into()),
        ("with a byte order mark", format!("\u{feff}{json}").into()),
        ("over indented CRLF lines", format!("\r\n{}\r\n\r\n", json.replace(", ", ",\r\n\t")).into()),
        ("in ASCII", escaped(json).into()),
        ("in UTF-16LE", utf16(json, u16::to_le_bytes)),
        ("in UTF-16BE", utf16(json, u16::to_be_bytes)),
    ]
}

#[tokio::test]
async fn a_body_means_the_same_however_it_was_saved() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let ann = stack.user("ann").await;
    let pasted = DRAFT.replace("สรุป 😀", "\u{feff}\u{a0}สรุป 😀\u{200b}\\r\\n").replace('8', "8.0");
    for (way, body) in ways_to_save(DRAFT).into_iter().chain([("with what a paste adds", pasted.into())]) {
        let saved = ann.raw(Method::POST, "/api/automations", body).await.data();
        assert_eq!((text(&saved["name"]), &saved["triggers"][0]["hour"]), ("สรุป 😀".into(), &json!(8)), "{way}");
    }

    let account = json!({"name": "Shop", "channelSecret": "\u{feff}secret\n", "mboxInboxId": 7.0, "historyDays": 0.5});
    let account = ann.post("/api/line/accounts", account).await.data();
    assert_eq!([&account["mboxInboxId"], &account["historyDays"]], [&json!(7), &json!(0.5)]);
    let options = ann.put("/api/preferences", json!({"generationOptions": {"max_tokens": 5e2}})).await.data();
    assert_eq!(options["generationOptions"], json!({"max_tokens": 500}));
}

#[tokio::test]
async fn a_body_that_would_have_to_be_guessed_at_is_refused_with_its_cause() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let ann = stack.user("ann").await;
    let replaced = |from, to| DRAFT.replace(from, to).into_bytes();
    for (body, cause) in [
        (b"{\"name\": \"\xaa\xd2\"}".to_vec(), "The body is not UTF-8 text"),
        (replaced("\"", "'"), "The body is not valid JSON: key must be a string at line 1 column 2"),
        (replaced("\"", "”"), "The body is not valid JSON: key must be a string"),
        (replaced("0}", "0,}"), "The body is not valid JSON: trailing comma"),
        (replaced("Sum up", "Sum\nup"), "The body is not valid JSON: control character"),
        (replaced("Sum up", r"C:\Users"), "The body is not valid JSON: invalid escape"),
        (replaced("8", "08"), "The body is not valid JSON: invalid number"),
        (replaced("8", "\"8\""), "triggers[0].hour must be an integer from 0 to 23"),
        (format!("{DRAFT}\n{DRAFT}").into(), "The body is not valid JSON: trailing characters at line 2"),
        (json!(DRAFT).to_string().into(), "The body must be a JSON object"),
    ] {
        let error = ann.raw(Method::POST, "/api/automations", body).await.error(400);
        assert!(error.starts_with(cause), "{error}");
    }
}

#[tokio::test]
async fn a_webhooks_payload_reaches_the_model_however_it_was_saved_or_labelled() {
    let stack = Stack::builder().only([Binary::Scheduler, Binary::Worker]).start().await;
    let ann = stack.user("ann").await;
    let draft = json!({"name": "Order", "instructions": "Sum up", "triggers": [{"kind": "manual"}]});
    let path = format!("/api/automations/{}", text(&ann.post("/api/automations", draft).await.data()["id"]));
    let caller = ann.with_token(&text(&ann.post(format!("{path}/webhook-secret"), json!({})).await.data()["secret"]));
    for (sent, (way, body)) in ways_to_save(r#"{"item": "ชา", "price": 40.0}"#).into_iter().enumerate() {
        Reply::to(caller.request(Method::POST, format!("{path}/webhook")).body(body)).await.data();
        let prompt = stack.model.wait_for(sent + 1).await[sent].prompt();
        assert!(prompt.ends_with(r#"{"item":"ชา","price":40.0}"#), "{way}: {prompt}");
    }
}

#[tokio::test]
async fn what_a_field_allows_fits_in_a_body_even_if_all_of_it_is_escaped() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let ann = stack.user("ann").await;
    let post = async |path: &str, body: Value| ann.raw(Method::POST, path, escaped(&body.to_string())).await.data();

    let session = post("/api/chat/sessions", json!({})).await;
    let question = json!({"message": "🍜".repeat(100_000)});
    let queued = post(&format!("/api/chat/sessions/{}/generations", text(&session["id"])), question.clone()).await;
    assert_eq!(queued["userMessage"]["content"], question["message"]);

    let (name, instructions, triggers) = ("ก".repeat(200), "ก".repeat(20_000), json!([{"kind": "manual"}]));
    let ignored = "x".repeat(10 << 20);
    let draft = json!({"name": name, "instructions": instructions, "triggers": triggers, "unknown": ignored});
    assert_eq!(post("/api/automations", draft).await["instructions"], instructions);
}

#[tokio::test]
async fn the_deepest_options_still_open_once_they_are_stored() {
    let stack = Stack::builder().only([Binary::Scheduler, Binary::Worker]).start().await;
    let ann = stack.user("ann").await;
    let options = (1..64).fold(json!(0), |inner, _| json!({"deeper": inner}));
    let session = ann.post("/api/chat/sessions", json!({})).await.data();
    let path = format!("/api/chat/sessions/{}/generate", text(&session["id"]));
    assert_eq!(ann.post(path, json!({"message": "Hi", "options": options})).await.data()["content"], "You said: Hi");
}

#[tokio::test]
async fn a_client_that_sends_far_too_much_still_gets_its_answer() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let error = stack.stranger().raw(Method::POST, "/api/auth/login", " ".repeat(20 << 20)).await.error(413);
    assert_eq!(error, "The body must be at most 16384 bytes long");
}
