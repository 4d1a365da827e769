//! Users, their tokens and their notifications.

use super::*;

const PASSWORD: &str = "correct horse";
const TOKENS: &str = "/api/auth/tokens";

pub async fn cases(limits: &Section) {
    let admin = limits.admin().await;
    let users: [(_, OfSize); 3] = [
        ("A username", |n| json!({"username": letters(n)})),
        ("An e-mail address", |n| json!({"username": format!("e{n}"), "email": padded("ann@", n)})),
        ("A password, which needs 8", |n| json!({"username": format!("p{n}"), "password": letters(n)})),
    ];
    for (what, user) in users {
        limits.size(what, async |n| admin.post("/api/users", user(n)).await).await;
    }
    limits.size("A page of users", async |n| admin.get(format!("/api/users?limit={n}")).await).await;
    admin.post("/api/users", json!({"username": "ann", "password": letters(7)})).await.error(400);
    admin.post("/api/users", json!({"username": "bob", "password": letters(8)})).await.data();
    admin.post("/api/users", json!({"username": "ann", "password": PASSWORD})).await.data();

    let log_in = async |username, password, address: usize| {
        let client = limits.stranger().with_header("x-forwarded-for", &format!("192.0.2.{address}"));
        client.post("/api/auth/login", json!({"username": username, "password": password})).await
    };
    let guess = async |name, address| Outcome::from(log_in(name, "a guess", address).await).or_taken_as(401);
    limits.count("Wrong passwords for one name, from one address", async |_| guess("bob", 0).await).await;
    limits.count("Wrong passwords for one name, from anywhere", async |n| guess("admin", n).await).await;

    let session = async || admin.with_token(log_in("ann", PASSWORD, 0).await.data()["token"].as_str().unwrap());
    let mut sessions = Vec::new();
    let first_lasts = async |_| {
        sessions.push(session().await);
        sessions[0].get("/api/auth/verify").await.status == 200
    };
    limits.count("Sessions of one user", first_lasts).await;

    tokens(limits, &session().await).await;
    notifications(limits, &admin).await;
}

async fn tokens(limits: &Section, ann: &Api) {
    let listed = async || ann.list(TOKENS).await.len();
    let is_listed = async |n| {
        let token = ann.post(TOKENS, json!({"name": "Revoked"})).await.data();
        ann.delete(format!("{TOKENS}/{}", token["record"]["id"].as_str().unwrap())).await.data();
        listed().await == n
    };
    limits.count("API tokens of one user that are listed", is_listed).await;

    limits.size("A token's name", async |n| ann.post(TOKENS, json!({"name": letters(n)})).await).await;
    limits.size("`expiresInDays`", async |n| ann.post(TOKENS, json!({"name": "A", "expiresInDays": n})).await).await;
    sqlx::query(
        "UPDATE tokens SET revoked_at = now() WHERE kind = 'api' AND user_id <> (SELECT id FROM users WHERE is_admin)",
    )
    .execute(&limits.db)
    .await
    .unwrap();
    limits.count("API tokens of one user that work", async |_| ann.post(TOKENS, json!({"name": "A"})).await).await;
}

async fn notifications(limits: &Section, user: &Api) {
    let doomed = user.automate(json!({"model": "a", "provider": "plugin:none"})).await;
    let mut failed = 0;
    let are_kept = async |n| {
        for _ in failed..n {
            user.run_now(&doomed).await;
        }
        failed = n;
        let ended = async || user.get("/api/automations/runs/summary").await.data()["unseenCount"] == n;
        eventually("the runs have failed", ended).await;
        user.get("/api/notifications/unread-count").await.data()["count"] == n
    };
    limits.size("Notifications of one user", are_kept).await;
    limits.size("A page of notifications", async |n| user.get(format!("/api/notifications?limit={n}")).await).await;
}
