//! Schemathesis makes requests from the OpenAPI document, and checks each answer against it.
//!
//! They pass through a relay that points every URL at a simulator, so Baton never looks up or dials a generated one.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::response::Response;
use baton_kit::Listener;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use super::*;
use crate::belongings::{self, Owner, log_in};

struct Relay {
    stack: Stack,
    owner: Owner,
    /// Of things that exist, so that requests get past a 404. The settings name them by these variables.
    ids: Vec<(&'static str, String)>,
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "it needs Schemathesis and takes minutes: just fuzz-api"]
async fn no_generated_request_gets_a_500_or_an_answer_that_the_document_lacks() {
    let (stack, admin) = belongings::stack().await;
    let owner = Owner::new(&stack, &admin, "owner").await;
    admin.patch(format!("/api/users/{}", owner.id), json!({"role": "admin"})).await.data();
    stack.model.require_key(None);
    let secret = owner.api.post(format!("/api/automations/{}/webhook-secret", id(&owner, "/automations")), json!({}));
    let ids = vec![
        ("WEBHOOK_SECRET", text(&secret.await.data()["secret"])),
        ("AUTOMATION", id(&owner, "/automations")),
        ("ACCOUNT", id(&owner, "/accounts")),
        ("RULE", id(&owner, "/auto-responses")),
        ("TASK", id(&owner, "/tasks")),
        ("WORK_RUN", id(&owner, "/tasks/{id}/runs")),
        ("CHAT", id(&owner, "/sessions")),
        ("POLICY", text(&admin.post("/api/work/policies", json!({"name": "Small"})).await.data()["id"])),
        ("USER", text(&admin.post("/api/users", json!({"username": "other"})).await.data()["id"])),
    ];
    let relay = Arc::new(Relay { stack, owner, ids });
    let listener = Listener::serve(Router::new().fallback(forward).with_state(relay.clone()));

    let setting = |name| std::env::var(name).expect(name);
    let mut command = tokio::process::Command::new(setting("SCHEMATHESIS"));
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/input");
    command.env("SCHEMATHESIS_HOOKS", format!("{folder}/excuses.py")).env("PYTHONDONTWRITEBYTECODE", "1");
    command.args(["--config-file", &format!("{folder}/schemathesis.toml")]);
    command.args(["run", &format!("{}/api/openapi.json", listener.url())]);
    command.args(["--seed", &setting("FUZZ_SEED"), "--max-examples", &setting("FUZZ_CASES")]);
    command.env("TOKEN", relay.owner.api.token.as_ref().unwrap()).env("no_proxy", "*");
    command.envs(relay.ids.iter().map(|(variable, id)| (variable, id)));
    let status = command.current_dir(relay.stack.storage.root()).kill_on_drop(true).status().await.unwrap();

    let logs = relay.stack.logs();
    let panics = Vec::from_iter(logs.lines().filter(|line| line.contains("panicked")));
    assert!(status.success() && panics.is_empty(), "{panics:?}");
}

fn id(owner: &Owner, start: &str) -> String {
    owner.id_after(start).unwrap().into()
}

async fn forward(State(relay): State<Arc<Relay>>, request: Request) -> Response<hyper::body::Incoming> {
    let (mut head, body) = request.into_parts();
    let body = pinned(&to_bytes(body, usize::MAX).await.unwrap(), &relay.stack.model.url());
    head.headers.remove("transfer-encoding");
    head.headers.insert("content-length", body.len().into());
    // No address runs out of failures, and the run neither locks itself out nor deletes what it needs.
    head.headers.insert("x-forwarded-for", format!("2001:db8:{:x}::", fastrand::u16(..)).parse().unwrap());
    let token = relay.owner.api.token.as_ref().unwrap();
    if head.uri == "/api/auth/logout" && head.headers.values().any(|value| value.as_bytes().ends_with(token.as_bytes()))
    {
        let spare = log_in(&relay.stack, "owner").await.token.unwrap();
        head.headers.insert("authorization", format!("Bearer {spare}").parse().unwrap());
    }
    let path = head.uri.path();
    let is_undone = |id: &&String| {
        head.method == Method::DELETE && path.ends_with(*id) || path.ends_with(&format!("{id}/webhook-secret"))
    };
    let kept = relay.ids.iter().map(|(_, id)| id).filter(is_undone);
    let spared = kept.chain([&relay.owner.id]).fold(head.uri.to_string(), |uri, id| uri.replace(id, "0"));
    head.uri = spared.parse().unwrap();

    let socket = TcpStream::connect(relay.stack.scheduler.address()).await.unwrap();
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(socket)).await.unwrap();
    tokio::spawn(connection);
    sender.send_request(Request::from_parts(head, Body::from(body))).await.unwrap()
}

/// What is not plain JSON is spoiled further, in case Baton would find a URL in it.
fn pinned(body: &[u8], simulator: &str) -> Vec<u8> {
    match serde_json::from_slice::<Value>(body) {
        Ok(value) => pin("", value, simulator).to_string().into(),
        Err(_) if body.is_empty() => Vec::new(),
        Err(_) => [b"!", body].concat(),
    }
}

/// A value keeps its type, and its length if it may be too long, so that what was invalid stays so.
fn pin(field: &str, value: Value, simulator: &str) -> Value {
    match value {
        Value::String(url) if field.to_lowercase().ends_with("url") => {
            format!("{:x<1$}", format!("{simulator}/"), url.chars().count()).into()
        }
        Value::String(command) if field == "command" => format!("{:1$}", "true", command.chars().count()).into(),
        Value::Array(items) => items.into_iter().map(|item| pin(field, item, simulator)).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, value)| (name.clone(), pin(&name, value, simulator))).collect()
        }
        value => value,
    }
}

#[test]
fn the_relay_lets_no_other_url_through() {
    let body = json!({"botWebhookUrl": "a", "input": {"url": "bbbbbb"}, "command": "c", "name": "d"}).to_string();
    let expected = json!({"botWebhookUrl": "sim/", "input": {"url": "sim/xx"}, "command": "true", "name": "d"});
    assert_eq!(pinned(body.as_bytes(), "sim"), expected.to_string().as_bytes());
    assert!(pinned(format!("\u{feff}{body}").as_bytes(), "sim").starts_with(b"!"));
}
