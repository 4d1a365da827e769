//! The data set. The first thing of each kind is made through the API, and the rest are copies of its row.

use baton_bench::seed::{self, Specimen};
use baton_kit::{Account, Answer, Api, Stack, eventually};
use chrono::{Timelike, Utc};
use serde_json::{Value, json};

pub const PASSWORD: &str = "correct horse battery";
/// The model never answers this, so there is something to cancel.
pub const STALL: &str = "Wait";
/// One fewer than a user may have.
const AUTOMATIONS: u32 = 49;
const SENTENCE: &str = "สรุปยอดขายของเมื่อวาน and say which stock is running low. ";

pub struct Data {
    /// Has the automations, chats, tasks and notifications.
    pub admin: Api,
    /// Has the LINE accounts, of which `shop` is the busy one.
    pub owner: Api,
    pub shop: Account,
    /// Has one quiet account beside those.
    pub neighbour: (Api, Account),
    /// The ids of the things with a long history.
    pub automation: String,
    pub chat: String,
    pub task: String,
    delivery: Specimen,
}

impl Data {
    pub async fn seed(stack: &Stack, size: u32) -> Self {
        stack.model.answer_with(|request| match request.texts("user").last() {
            Some(text) if text.starts_with(STALL) => Answer::stall(),
            _ => Answer::text(SENTENCE),
        });
        let root = stack.admin().await;
        let admin = sign_up(stack, &root, "boss", "admin").await;
        let owner = sign_up(stack, &root, "owner", "user").await;
        let neighbour = sign_up(stack, &root, "neighbour", "user").await;
        let (shop, quiet) = (stack.account(&owner, json!({})).await, stack.account(&neighbour, json!({})).await);

        let delivery = parked_delivery(stack, &shop).await;
        line(stack, &owner, &shop, size).await;
        let (chat, task) = (chats(stack, &admin, size).await, tasks(stack, &admin, size).await);
        let automation = automations(stack, &admin, size).await;
        seed::automations(stack, 0, size / 2).await;

        let data = Self { admin, owner, shop, neighbour: (neighbour, quiet), automation, chat, task, delivery };
        data.add_dead_letters(stack, &data.shop, size).await;
        seed::settle(stack).await;
        data
    }

    pub async fn add_dead_letters(&self, stack: &Stack, account: &Account, count: u32) {
        let insert = format!(
            "INSERT INTO deliveries (id, payload, webhook_id, partition, destination, chats, can_wait, last_error, dead_at)
             SELECT id, sealed, webhook_id, partition, 'bot', ARRAY['U' || md5(id::text)], true, 'It answered 500', now()
             FROM copies, line_accounts WHERE line_oa_id = {}",
            account.line_oa_id
        );
        self.delivery.copy(stack, count, &insert).await;
    }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

pub fn browser_of(user: &Api) -> Api {
    let cookies = format!("baton_session={}; language=th; zone=Asia/Bangkok", user.token.as_ref().unwrap());
    Api::new(&user.url).with_header("cookie", &cookies)
}

/// Returns the id of its latest run.
pub async fn task_completes(user: &Api, task: &str) -> String {
    let latest = async || user.get(format!("/api/work/tasks/{task}/runs")).await.data()[0].take();
    let completed = async || Some(latest().await).filter(|run| run["status"] == "completed");
    text(&eventually("the task completes", completed).await["id"])
}

/// Gives a session, which both the API and the console take.
async fn sign_up(stack: &Stack, root: &Api, name: &str, role: &str) -> Api {
    let user = json!({"username": name, "password": PASSWORD, "role": role});
    root.post("/api/users", user).await.data();
    let session = stack.stranger().post("/api/auth/login", json!({"username": name, "password": PASSWORD})).await;
    root.with_token(&text(&session.data()["token"]))
}

async fn parked_delivery(stack: &Stack, shop: &Account) -> Specimen {
    shop.bot.down().await;
    shop.user("Customer").say(SENTENCE).await;
    let parked = async || sqlx::query("SELECT FROM deliveries").fetch_optional(&stack.db).await.unwrap().is_some();
    eventually("the event is parked", parked).await;
    let specimen = Specimen::of(stack, "deliveries.payload").await;
    shop.bot.heal();
    specimen
}

async fn line(stack: &Stack, owner: &Api, shop: &Account, size: u32) {
    for _ in 1..size / 500 {
        owner.post("/api/line/accounts", shop.fields.clone()).await.data();
    }
    for _ in 0..size / 1000 {
        owner.post(shop.path("/handoffs"), json!({"userId": shop.user("Customer").id})).await.data();
    }
    let rule = json!({"keywords": ["price", "*ราคา*"], "messages": [{"type": "text", "text": SENTENCE}]});
    owner.post(shop.path("/auto-responses"), rule).await.data();
    let Account { line_oa_id, webhook_id, .. } = shop;
    let rules =
        format!("INSERT INTO auto_responses (id, rule, line_oa_id) SELECT id, sealed, {line_oa_id} FROM copies");
    Specimen::of(stack, "auto_responses.rule").await.copy(stack, size * 9 / 100, &rules).await;

    // A handoff's id starts with its time. They lie evenly over the last 25 days.
    let history = sqlx::query(
        "WITH past AS (
             SELECT 'U' || md5(number::text) AS who, (extract(epoch FROM now()) * 1000 - 2.16e9 * number / $2)::bigint AS at
             FROM generate_series($2, 1, -1) AS number
         ), chats AS (
             INSERT INTO line_chats (webhook_id, chat_id, kind, heard_at) SELECT $1, who, 'user', to_timestamp(at / 1000) FROM past
         ), counts AS (
             INSERT INTO line_event_counts (webhook_id, hour, events)
             SELECT webhook_id, date_trunc('hour', now()) - ago * interval '1 hour', 100
             FROM line_accounts, generate_series(2, 720) AS ago
         )
         INSERT INTO handoffs (id, webhook_id, partition, line_oa_id, user_id, origin, started_at, last_activity, answered,
                               warned, last_reply_id, ended_at, end_reason)
         SELECT (lpad(to_hex(at), 12, '0') || '7' || right(who, 19))::uuid, webhook_id, partition, line_oa_id, who, origin, at, at,
             true, false, 0, at, 'timeout'
         FROM past, (SELECT * FROM handoffs LIMIT 1) AS first",
    );
    history.bind(webhook_id).bind(size as i32).execute(&stack.db).await.unwrap();
}

/// Returns the id of the long one.
async fn chats(stack: &Stack, user: &Api, size: u32) -> String {
    let id = text(&user.post("/api/chat/sessions", json!({})).await.data()["id"]);
    user.post(format!("/api/chat/sessions/{id}/generate"), json!({"message": SENTENCE.repeat(3)})).await.data();
    let sessions = "INSERT INTO chat_sessions (id, title, user_id, model, updated_at)
        SELECT copies.id, sealed, user_id, model, now() - number * interval '1 minute' FROM copies, chat_sessions";
    Specimen::of(stack, "chat_sessions.title").await.copy(stack, size, sessions).await;

    let message = Specimen::of(stack, "chat_messages.content").await;
    let insert = "INSERT INTO chat_messages (id, content, is_pending, session_id, position) SELECT id, sealed, false";
    let others = format!("SELECT id AS session, row_number() OVER () AS number FROM chat_sessions WHERE id <> '{id}'");
    message
        .copy(stack, size, &format!("{insert}, session, 1 FROM copies JOIN ({others}) AS others USING (number)"))
        .await;
    message.copy(stack, size / 500, &format!("{insert}, '{id}', -number FROM copies")).await;
    id
}

/// Returns the id of the long one.
async fn tasks(stack: &Stack, user: &Api, size: u32) -> String {
    let id = text(&user.post("/api/work/tasks", json!({"message": SENTENCE})).await.data()["id"]);
    let run = task_completes(user, &id).await;
    user.put(format!("/api/work/tasks/{id}/file?path=notes.txt"), json!({"content": SENTENCE})).await.data();
    let tasks = "INSERT INTO work_tasks (id, title, user_id, model, is_agent, is_automated, updated_at)
        SELECT copies.id, sealed, user_id, model, false, true, now() - number * interval '1 minute' FROM copies, work_tasks";
    Specimen::of(stack, "work_tasks.title").await.copy(stack, size / 10, tasks).await;

    let outcome = Specimen::of(stack, "work_runs.outcome").await;
    let insert = "INSERT INTO work_runs (id, outcome, model, status, started_at, finished_at, task_id, first_message)
        SELECT id, sealed, (SELECT model FROM work_runs LIMIT 1), 'completed', now(), now()";
    let others = format!("SELECT id AS task, row_number() OVER () AS number FROM work_tasks WHERE id <> '{id}'");
    outcome
        .copy(stack, size / 10, &format!("{insert}, task, 0 FROM copies JOIN ({others}) AS others USING (number)"))
        .await;
    outcome.copy(stack, size / 100, &format!("{insert}, '{id}', number * 10 FROM copies")).await;

    let messages = format!(
        ", counted AS (UPDATE work_tasks SET message_count = message_count + {} WHERE id = '{id}')
         INSERT INTO work_messages (id, step, task_id, run_id, position)
         SELECT copies.id, sealed, '{id}', '{run}', message_count + number - 1 FROM copies, work_tasks WHERE work_tasks.id = '{id}'",
        size / 10
    );
    Specimen::of(stack, "work_messages.step").await.copy(stack, size / 10, &messages).await;
    id
}

/// Hourly ones, with one run in a hundred failed. Returns the id of one.
async fn automations(stack: &Stack, user: &Api, size: u32) -> String {
    let mut id = String::new();
    for number in 0..AUTOMATIONS {
        let (name, minute) = (format!("สรุปยอดขายของสาขาที่ {number}"), (Utc::now().minute() + 30) % 60);
        let mut draft = json!({"name": name, "instructions": SENTENCE.repeat(5), "model": "unknown"});
        draft["triggers"] = json!([{"kind": "hourly", "minute": minute}]);
        id = text(&user.post("/api/automations", draft).await.data()["id"]);
    }
    user.post(format!("/api/automations/{id}/run"), json!({})).await.data();
    eventually("the run fails", async || user.get("/api/notifications/unread-count").await.data()["count"] == 1).await;
    let notifications = "INSERT INTO notifications (id, content, dedup_key, kind, user_id, created_at)
        SELECT copies.id, sealed, number, 'automation-failed', users.id, now() - number * interval '1 hour'
        FROM copies, users WHERE username = 'boss'";
    Specimen::of(stack, "notifications.content").await.copy(stack, size / 200 - 1, notifications).await;

    let runs = sqlx::query(
        "WITH runs AS (
             INSERT INTO automation_runs (
                 id, automation_id, user_id, source, status, scheduled_for, day, started_at, finished_at)
             SELECT gen_random_uuid(), id, user_id, 'schedule',
                 CASE WHEN random() < 0.01 THEN 'failed' ELSE 'succeeded' END::run_status, at, at, at, at
             FROM generate_series(now() - $1 * interval '1 hour', now() - interval '1 hour', '1 hour') AS at, automations
             ORDER BY at RETURNING automation_id, day, status
         )
         INSERT INTO automation_days AS days (automation_id, day, succeeded, failed, unseen)
         SELECT automation_id, day, sum((status = 'succeeded')::int), sum((status = 'failed')::int), count(*)
         FROM runs GROUP BY 1, 2
         ON CONFLICT (automation_id, day) DO UPDATE SET succeeded = excluded.succeeded,
             failed = days.failed + excluded.failed, unseen = days.unseen + excluded.unseen",
    );
    runs.bind(size.div_ceil(AUTOMATIONS) as i32).execute(&stack.db).await.unwrap();
    id
}
