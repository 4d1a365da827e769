//! What changes something. A round makes one thing of each kind, uses it and deletes it, so the data set keeps its size.

use baton_kit::{Api, Model, Stack};
use serde_json::json;

use crate::data::{Data, PASSWORD, STALL, task_completes, text};
use crate::stopwatch::{Caller, Name, Stopwatch};

pub async fn round(stack: &Stack, data: &Data, stopwatch: &Stopwatch) {
    let admin = stopwatch.caller(&data.admin);
    users(stack, &admin, stopwatch).await;
    models(stack, &admin).await;
    automations(stack, &admin, stopwatch).await;
    inbox(&admin).await;
    chat(data, &admin).await;
    work(data, &admin).await;
    accounts(data, &stopwatch.caller(&data.owner)).await;
    deliveries(stack, data, stopwatch).await;
    gateway(stack, data, stopwatch).await;
}

async fn users(stack: &Stack, admin: &Caller<'_>, stopwatch: &Stopwatch) {
    let user = create(admin, "/api/users", json!({"username": "ann"})).await;
    admin.get(&user).await;
    admin.patch(&user, json!({"email": "ann@example.com"})).await;
    let link = admin.act(format!("{user}/password-link")).await;

    let stranger = stopwatch.caller(&stack.stranger());
    stranger.act("/api/auth/signup").await;
    stranger.post("/api/auth/password", json!({"token": link["token"], "password": PASSWORD})).await;
    let session = stranger.post("/api/auth/login", json!({"username": "ann", "password": PASSWORD})).await;
    let ann = stopwatch.caller(&stack.stranger().with_token(&text(&session["token"])));
    let token = ann.post("/api/auth/tokens", json!({"name": "Reports"})).await;
    ann.delete(format!("/api/auth/tokens/{}", text(&token["record"]["id"]))).await;
    ann.act("/api/auth/logout").await;
    admin.delete(&user).await;
}

async fn models(stack: &Stack, admin: &Caller<'_>) {
    admin.put("/api/providers/local2", json!({"baseUrl": stack.model.url(), "apiKey": Model::KEY})).await;
    admin.get("/api/providers/local2/models").await;
    admin.delete("/api/providers/local2").await;
    admin.put("/api/preferences", json!({"systemMessage": ""})).await;
    admin.put("/api/preferences/default-model", json!({"model": Model::NAME})).await;

    let persona = create(admin, "/api/personas", json!({"name": "Barista"})).await;
    admin.put(&persona, json!({"name": "Baker"})).await;
    admin.get(&persona).await;
    admin.delete(&persona).await;
}

async fn automations(stack: &Stack, admin: &Caller<'_>, stopwatch: &Stopwatch) {
    let draft = json!({"name": "Tip", "instructions": STALL, "triggers": [{"kind": "manual"}]});
    let automation = create(admin, "/api/automations", draft.clone()).await;
    admin.put(&automation, draft).await;
    admin.act(format!("{automation}/pause")).await;
    admin.act(format!("{automation}/resume")).await;

    let secret = admin.act(format!("{automation}/webhook-secret")).await;
    let system = stopwatch.caller(&stack.stranger().with_token(&text(&secret["secret"])));
    for run in [system.act(format!("{automation}/webhook")).await, admin.act(format!("{automation}/run")).await] {
        admin.act(format!("/api/automations/runs/{}/cancel", text(&run["runId"]))).await;
    }
    admin.delete(format!("{automation}/webhook-secret")).await;
    admin.act("/api/automations/runs/seen").await;
    admin.delete(&automation).await;
}

async fn inbox(admin: &Caller<'_>) {
    let latest = format!("/api/notifications/{}", text(&admin.get("/api/notifications").await[0]["id"]));
    admin.act(format!("{latest}/read")).await;
    admin.act("/api/notifications/read-all").await;
    admin.delete(latest).await;
}

async fn chat(data: &Data, admin: &Caller<'_>) {
    let long = format!("/api/chat/sessions/{}", data.chat);
    admin.put(&long, json!({"title": "Sales"})).await;
    let asked = admin.post(format!("{long}/generations"), json!({"message": STALL})).await;
    admin.act(format!("{long}/generations/{}/cancel", text(&asked["assistantMessageId"]))).await;
    admin.post(format!("{long}/generate"), json!({"message": "Hello"})).await;
    admin.delete(create(admin, "/api/chat/sessions", json!({})).await).await;
}

async fn work(data: &Data, admin: &Caller<'_>) {
    admin.put("/api/work/access", json!({"mode": "admins"})).await;
    admin.put("/api/work/storage", json!({})).await;
    let policy = create(admin, "/api/work/policies", json!({"name": "Small"})).await;
    admin.put(&policy, json!({"name": "Smaller"})).await;
    admin.delete(&policy).await;

    let task = create(admin, "/api/work/tasks", json!({"message": STALL})).await;
    admin.act(format!("{task}/cancel")).await;
    admin.delete(&task).await;

    let long = format!("/api/work/tasks/{}", data.task);
    admin.patch(&long, json!({"title": "Sales"})).await;
    admin.put(format!("{long}/file?path=notes.txt"), json!({"content": "Order oat milk."})).await;
    admin.post(format!("{long}/runs"), json!({"message": "Go on"})).await;
    task_completes(&data.admin, &data.task).await;
    admin.post(format!("{long}/preview/start"), json!({"reopen": true})).await;
    admin.act(format!("{long}/preview/stop")).await;
}

async fn accounts(Data { shop, .. }: &Data, owner: &Caller<'_>) {
    let account =
        format!("/api/line/accounts/{}", owner.post("/api/line/accounts", shop.fields.clone()).await["lineOaId"]);
    owner.delete(account).await;
    owner.patch(shop.path(""), json!({"name": "Shop"})).await;
    owner.act(shop.path("/check")).await;

    let rule = json!({"keywords": ["hours"], "messages": [{"type": "text", "text": "We open at nine."}]});
    let path = create(owner, &shop.path("/auto-responses"), rule.clone()).await;
    owner.put(&path, rule).await;
    owner.delete(&path).await;

    let customer = shop.user("Customer").id;
    owner.post(shop.path("/handoffs"), json!({"userId": customer})).await;
    owner.delete(shop.path(&format!("/handoffs/{customer}"))).await;
    owner.delete(format!("/api/line/users/{customer}")).await;
}

async fn deliveries(stack: &Stack, data: &Data, stopwatch: &Stopwatch) {
    let (owner, dead) = (stopwatch.caller(&data.owner), data.owner.get("/api/line/deliveries?state=dead").await.data());
    owner.act(format!("/api/line/deliveries/{}/replay", text(&dead[0]["id"]))).await;
    owner.delete(format!("/api/line/deliveries/{}", text(&dead[1]["id"]))).await;

    let (neighbour, account) = &data.neighbour;
    data.add_dead_letters(stack, account, 10).await;
    stopwatch.caller(neighbour).noted("of ten").act("/api/line/deliveries/replay").await;
}

async fn gateway(stack: &Stack, Data { shop, .. }: &Data, stopwatch: &Stopwatch) {
    let customer = shop.user("Customer");
    stopwatch.record(Name::new("POST", "/line/{webhookId}"), customer.say("Hello").await.took, 0);

    let url = format!("/chatwoot/{}?token={}", shop.webhook_id, text(&shop.fields["mboxWebhookSecret"]));
    let contact = json!({"source_id": customer.id});
    let resolved = json!({"event": "conversation_status_changed", "inbox_id": shop.inbox.id, "contact_inbox": contact});
    stopwatch.caller(&Api::new(stack.gateway.url())).post(url, resolved).await;
}

/// Returns the new thing's path.
async fn create(caller: &Caller<'_>, path: &str, body: serde_json::Value) -> String {
    format!("{path}/{}", text(&caller.post(path, body).await["id"]))
}
