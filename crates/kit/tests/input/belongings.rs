//! A user who has one of everything.

use baton_kit::{Account, Fault};

use super::*;

const PASSWORD: &str = "correct horse";

pub struct Owner {
    /// With a session's token, which opens the console too.
    pub api: Api,
    pub id: String,
    /// Its simulators go when it does.
    _account: Account,
    /// Each thing's id, under the ends of the paths that lead to it in the API and the console.
    ids: Vec<(&'static [&'static str], String)>,
}

/// Its admin has opened Work to everyone.
pub async fn stack() -> (Stack, Api) {
    let stack = Stack::builder().env("DELIVERY_RETRY_WINDOW", "300ms").env("API_RATE_LIMIT", 1_000_000).start().await;
    let admin = stack.admin().await;
    admin.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    let is_available = async || admin.get("/api/work/capabilities").await.data()["available"] == true;
    eventually("the worker has a sandbox", is_available).await;
    (stack, admin)
}

pub async fn log_in(stack: &Stack, name: &str) -> Api {
    let login = stack.stranger().post("/api/auth/login", json!({"username": name, "password": PASSWORD})).await;
    stack.stranger().with_token(&text(&login.data()["token"]))
}

impl Owner {
    /// All that they write has their name in it. Nothing of theirs is still changing when this returns.
    pub async fn new(stack: &Stack, admin: &Api, name: &str) -> Self {
        let id = text(&admin.post("/api/users", json!({"username": name, "password": PASSWORD})).await.data()["id"]);
        let api = log_in(stack, name).await;
        let make = async |path: &str, body| text(&api.post(path, body).await.data()["id"]);
        let first =
            async |path: &str| text(&eventually(path, async || api.get(path).await.data().get(0).cloned()).await["id"]);

        let account = stack.account(&api, json!({"name": name})).await;
        let rule = json!({"keywords": [name], "messages": [{"type": "text", "text": name}]});
        let rule = make(&account.path("/auto-responses"), rule).await;
        account.bot.fail("", Fault::Status(500));
        account.user("Nok").say("undeliverable").await;
        let delivery = first("/api/line/deliveries?state=dead").await;
        first(&account.path("/chats")).await;
        let customer = account.user("Mai");
        api.post(account.path("/handoffs"), json!({"userId": customer.id})).await.data();
        customer.wait_for_text(Account::GREETING).await;

        let triggers = json!([{"kind": "yearly", "month": 1, "dayOfMonth": 1, "hour": 0, "minute": 0}]);
        let doomed = json!({"name": name, "instructions": name, "triggers": triggers, "model": "persona:none"});
        let automation = make("/api/automations", doomed).await;
        api.post(format!("/api/automations/{automation}/run"), json!({})).await.data();
        let session = make("/api/chat/sessions", json!({"title": name})).await;
        let answer = make(&format!("/api/chat/sessions/{session}/generate"), json!({"message": name})).await;
        let task = make("/api/work/tasks", json!({"message": name})).await;
        let path = format!("/api/work/tasks/{task}");
        eventually("the task completes", async || api.get(&path).await.data()["status"] == "completed").await;
        api.put(format!("{path}/file?path=notes"), json!({"content": name})).await.data();
        make("/api/auth/tokens", json!({"name": name})).await;

        let ids: Vec<(&[_], _)> = vec![
            (&["/accounts"], account.line_oa_id.to_string()),
            (&["/auto-responses", "/replies"], rule),
            (&["/deliveries"], delivery),
            (&["/handoffs", "/line/users"], customer.id),
            (&["/automations"], automation),
            (&["/notifications", "/inbox"], first("/api/notifications").await),
            (&["/automations/runs"], first("/api/automations/runs").await),
            (&["/sessions", "/chat"], session),
            (&["/generations"], answer),
            (&["/tasks/{id}/runs"], first(&format!("{path}/runs")).await),
            (&["/tasks", "/work"], task),
            (&["/personas"], make("/api/personas", json!({"name": name})).await),
            (&["/tokens"], first("/api/auth/tokens").await),
        ];
        Self { api, id, _account: account, ids }
    }

    /// What goes after `start` in a route.
    pub fn id_after(&self, start: &str) -> Option<&str> {
        self.ids.iter().find(|(ends, _)| ends.iter().any(|end| start.ends_with(end))).map(|(_, id)| id.as_str())
    }
}
