//! Users, passwords and tokens.

use baton_kit::{Api, Binary, Reply, Stack, eventually};
use futures::future::join_all;
use serde_json::json;

use crate::{Chat, api_only, column, text};

const PASSWORD: &str = "correct horse";

async fn log_in(from: &Api, username: &str, password: &str) -> Reply {
    from.post("/api/auth/login", json!({ "username": username, "password": password })).await
}

/// Ann's session, and her path for an admin.
async fn ann(stack: &Stack, admin: &Api) -> (Api, String) {
    let added = admin.post("/api/users", json!({ "username": "Ann", "password": PASSWORD })).await;
    assert_eq!((added.status, text(&added.data()["role"])), (201, "user"));
    let session = log_in(&stack.stranger(), " ann ", PASSWORD).await.data();
    (admin.with_token(text(&session["token"])), format!("/api/users/{}", text(&session["user"]["id"])))
}

#[tokio::test]
async fn the_first_admin_needs_only_an_empty_database_and_sets_a_password_by_link() {
    let stack = Stack::builder().only([]).start().await;
    let env = [("REDIS_URL", ""), ("NATS_URL", ""), ("ENCRYPTION_KEY", ""), ("PUBLIC_URL", "https://baton.example/")];
    let run = async |arguments| stack.run(Binary::Scheduler, arguments, &env).await;
    let added = run(&["user", "add", "root", "--admin"]).await;
    assert!(added.success && run(&["migrate"]).await.success, "{added:?}");
    assert!(run(&["user", "add", "ROOT"]).await.stderr.contains("already a user named ROOT"));

    stack.scheduler.start().await;
    let stranger = stack.stranger();
    let set = async |printed: &str, password| {
        let link = printed.lines().find_map(|line| line.strip_prefix("https://baton.example/password?token="));
        stranger.post("/api/auth/password", json!({ "token": link.unwrap(), "password": password })).await
    };
    log_in(&stranger, "root", "").await.error(401);
    assert!(set(&added.stdout, "short").await.error(400).starts_with("password must be from 8"));
    assert_eq!(set(&added.stdout, "cafe\u{301} au lait").await.data()["role"], "admin");
    set(&added.stdout, PASSWORD).await.error(401);

    let session = stranger.with_token(text(&log_in(&stranger, "root", "café au lait").await.data()["token"]));
    session.get("/api/auth/verify").await.data();
    let again = run(&["user", "link", "root"]).await.stdout;
    stranger.with_token(again.trim().rsplit('=').next().unwrap()).get("/api/users").await.error(401);
    set(&again, PASSWORD).await.data();
    session.get("/api/auth/verify").await.error(401);
    stranger.post("/api/auth/signup", json!({})).await.error(403);
}

#[tokio::test]
async fn five_wrong_passwords_close_a_name_to_that_address_even_without_redis() {
    let stack = api_only().start().await;
    ann(&stack, &stack.admin().await).await;
    stack.redis.kill().await;
    let here = stack.stranger().with_header("x-forwarded-for", "192.0.2.1");
    let tries = join_all((0..8).map(|_| log_in(&here, "ANN", "mistyped"))).await;
    let count = |status| tries.iter().filter(|reply| reply.status == status).count();
    assert_eq!((count(401), count(429)), (5, 3));
    assert!(log_in(&here, "ann", PASSWORD).await.error(429).contains("15 min"));
    assert_eq!(log_in(&here, "nobody", PASSWORD).await.error(401), "Wrong username or password");
    log_in(&stack.stranger(), "ann", PASSWORD).await.data();

    sqlx::query("UPDATE login_tries SET resets_at = now()").execute(&stack.db).await.unwrap();
    log_in(&here, "ann", PASSWORD).await.data();
}

#[tokio::test]
async fn a_flood_of_logins_takes_the_memory_of_one() {
    let stack = api_only().start().await;
    let (stranger, names) = (stack.stranger(), Vec::from_iter((0..40).map(|number| format!("nobody{number}"))));
    log_in(&stranger, "nobody", "a guess").await.error(401);
    let before = stack.scheduler.peak_memory_kb();
    join_all(names.iter().map(|name| log_in(&stranger, name, "a guess"))).await;
    let growth = stack.scheduler.peak_memory_kb().unwrap_or_default() - before.unwrap_or_default();
    assert!(growth < 30_000, "{growth} kB");
}

#[tokio::test]
async fn tokens_are_scoped_listed_revoked_and_counted() {
    let stack = api_only().start().await;
    let admin = stack.admin().await;
    let (session, _) = ann(&stack, &admin).await;
    let make = async |body| session.post("/api/auth/tokens", body).await;
    make(json!({ "name": "x", "scopes": ["admin"] })).await.error(403);
    assert!(make(json!({ "name": "x", "expiresInDays": 0 })).await.error(400).starts_with("expiresInDays"));

    let issued = make(json!({ "name": "Bot", "scopes": ["chat"], "expiresInDays": 1 })).await.data();
    let (token, bot) = (text(&issued["token"]), session.with_token(text(&issued["token"])));
    assert_eq!((token.len(), &token[..4]), (47, "lwk_"));
    bot.get("/api/chat/sessions").await.data();
    bot.get("/api/notifications").await.data();
    for path in ["/api/personas", "/api/auth/tokens"] {
        assert_eq!(bot.get(path).await.body["code"], "TOKEN_SCOPE", "{path}");
    }
    let listed = session.get("/api/auth/tokens").await;
    assert!(!listed.text.contains(token) && listed.data()[0]["lastUsedAt"].is_string(), "{}", listed.text);
    session.delete(format!("/api/auth/tokens/{}", text(&issued["record"]["id"]))).await.data();
    bot.get("/api/notifications").await.error(401);

    let made = join_all((0..30).map(|_| make(json!({ "name": "Many" })))).await;
    let (made, refused): (Vec<_>, Vec<_>) = made.into_iter().partition(|reply| reply.status == 201);
    assert_eq!((made.len(), refused[0].status), (25, 409));
    sqlx::query("UPDATE tokens SET expires_at = now() WHERE name = 'Many'").execute(&stack.db).await.unwrap();
    session.with_token(text(&made[0].data()["token"])).get("/api/notifications").await.error(401);

    session.post("/api/auth/logout", json!({})).await.data();
    session.get("/api/auth/verify").await.error(401);
    assert!(!stack.logs().contains(token));
}

#[tokio::test]
async fn an_admin_disables_and_deletes_users_but_never_the_last_admin() {
    let stack = api_only().start().await;
    let admin = stack.admin().await;
    let (ann, path) = ann(&stack, &admin).await;
    ann.get("/api/users").await.error(403);
    admin.post("/api/users", json!({ "username": "ann" })).await.error(409);
    Chat::open(&ann, json!({})).await.queue(json!({ "message": "Hello" })).await.data();

    admin.patch(&path, json!({ "status": "disabled" })).await.data();
    assert_eq!(ann.get("/api/preferences").await.body["code"], "ACCOUNT_DISABLED");
    log_in(&stack.stranger(), "ann", PASSWORD).await.error(403);
    admin.patch(&path, json!({ "status": "active", "role": "admin" })).await.data();
    let users = ann.get("/api/users").await.data();
    assert_eq!(column(&users, "username"), ["admin", "Ann"]);

    admin.delete(&path).await.data();
    ann.get("/api/preferences").await.error(401);
    let left: i64 = sqlx::query_scalar("SELECT count(*) FROM chat_messages").fetch_one(&stack.db).await.unwrap();
    assert_eq!(left, 0);
    let own = format!("/api/users/{}", text(&users[0]["id"]));
    admin.delete(&own).await.error(409);
    admin.patch(&own, json!({ "role": "user" })).await.error(409);
}

#[tokio::test]
async fn users_are_paged_by_name_and_found_by_its_start_however_it_is_typed() {
    let stack = api_only().start().await;
    let admin = stack.admin().await;
    for name in ["Zoe\u{308}", "an_a", "Ann", "an-b", "แอน"] {
        admin.post("/api/users", json!({ "username": name })).await.data();
    }
    admin.post("/api/users", json!({ "username": "zoë" })).await.error(409);
    for (query, names) in [
        ("limit=2", &["admin", "an-b"][..]),
        ("limit=2&after=an-b", &["an_a", "Ann"]),
        ("search=+AN&after=an-b", &["an_a", "Ann"]),
        ("search=an_", &["an_a"]),
        ("search=zoe\u{308}", &["Zoë"]),
        ("search=แอ", &["แอน"]),
        ("search=%25", &[]),
    ] {
        assert_eq!(column(&admin.get(format!("/api/users?{query}")).await.data(), "username"), names, "{query}");
    }
}

#[tokio::test]
async fn a_login_fails_if_its_password_is_replaced_or_the_database_stops_meanwhile() {
    let stack = api_only().start().await;
    ann(&stack, &stack.admin().await).await;
    let waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'transactionid'";
    for (interruption, status) in
        [("SELECT pg_terminate_backend($1)", 503), ("UPDATE users SET password_hash = $1::text", 401)]
    {
        let mut tx = stack.db.begin().await.unwrap();
        sqlx::query("SELECT FROM users WHERE username = 'Ann' FOR UPDATE").execute(&mut *tx).await.unwrap();
        let interrupt = async {
            let pid = async || sqlx::query_scalar::<_, i32>(waiting).fetch_optional(&stack.db).await.unwrap();
            sqlx::query(interruption).bind(eventually("the login waits", pid).await).execute(&mut *tx).await.unwrap();
            tx.commit().await.unwrap();
        };
        let stranger = stack.stranger();
        tokio::join!(log_in(&stranger, "ann", PASSWORD), interrupt).0.error(status);
    }
}
