//! What all routes share.

use std::time::Duration;

use futures::future::select_all;

use super::*;

const SESSIONS: &str = "/api/chat/sessions";

pub async fn cases(limits: &Section) {
    let ann = limits.user("ann").await;
    heads(limits, "/sign-in", async |head| limits.scheduler.connect().await.ask(head).await.into()).await;
    let is_echoed = async |n| {
        ann.with_header("x-request-id", &bytes(n)).get(SESSIONS).await.header("x-request-id") == Some(&bytes(n))
    };
    limits.size("Your own `X-Request-Id`", is_echoed).await;
    bodies(limits, &ann).await;
    rates(limits).await;
}

/// The gateway has these rows too.
pub async fn heads(limits: &Section, path: &str, answer: impl AsyncFn(&str) -> Outcome) {
    let line = format!("GET {path} HTTP/1.1\r\n");
    let long = async |n: usize| answer(&(padded(&format!("{line}cookie: "), n - 4) + "\r\n\r\n")).await;
    limits.size("A request's line and headers", long).await;
    limits.size("Headers in a request", async |n| answer(&format!("{line}{}\r\n", "a: b\r\n".repeat(n))).await).await;
}

async fn bodies(limits: &Section, ann: &Api) {
    let bodies: [(_, OfSize); 3] = [
        ("A JSON body", |n| json_of_length(n, |filler| json!({"unknown": filler}))),
        // Objects of one field cost the most memory.
        ("Values in it", |n| json!({"pairs": vec![json!({"a": 0}); n / 2 - 2], "rest": vec![0; 2 + n % 2]})),
        ("Levels in it", |n| (0..n).fold(json!(0), |inner, _| json!({"deeper": inner}))),
    ];
    for (what, body) in bodies {
        limits.size(what, async |n| ann.post(SESSIONS, body(n)).await).await;
    }

    let login = async |n| {
        let body = json_of_length(n, |filler| json!({"username": "nobody", "password": filler}));
        Outcome::from(limits.stranger().post("/api/auth/login", body).await).or_taken_as(401)
    };
    limits.size("The body of a login or a new password", login).await;

    let cat = json!({"username": "cat", "password": "correct horse"});
    limits.admin().await.post("/api/users", cat.clone()).await.data();
    let session = limits.stranger().post("/api/auth/login", cat).await.data();
    let cookie = format!("baton_session={}", session["token"].as_str().unwrap());
    let browser = limits.stranger().with_header("hx-request", "true").with_header("cookie", &cookie);
    let submit = async |form| browser.raw(Method::POST, "/accounts/1/agents/preview", form).await;
    let start = "mboxEnabled=1&unknown=x";
    limits.size("A console form", async |n| submit(padded(start, n)).await).await;
    let controls = |n| String::from_iter((2..n).map(|number| format!("&c{number}.a.b.c.d=")));
    limits.size("Controls in it", async |n| submit(format!("{start}{}", controls(n))).await).await;
    let lines = async |n| submit(format!("{start}&list:lines={}", "a%0A".repeat(n))).await;
    limits.size("Lines in a list in it", lines).await;

    let arriving = async |n: usize| {
        let mut uploads = Vec::new();
        for share in (0..8).map(|upload| (n + upload) / 8 + (64 << 10)) {
            let (token, length) = (ann.token.as_ref().unwrap(), share + 1);
            let head = format!("POST {SESSIONS} HTTP/1.1\r\nauthorization: Bearer {token}\r\ncontent-length: {length}");
            let mut upload = limits.scheduler.connect().await;
            upload.send(format!("{head}\r\n\r\n{}", " ".repeat(share))).await;
            uploads.push(upload);
        }
        // Each lacks its last byte, so only one that is refused gets an answer.
        let first = select_all(uploads.iter_mut().map(|upload| Box::pin(upload.status())));
        tokio::time::timeout(Duration::from_secs(10), first).await.map_or(200, |(status, ..)| status)
    };
    limits.size("Bodies on their way in, past the first 64 KiB of each", arriving).await;
}

async fn rates(limits: &Section) {
    let what = "Requests of one user, over all tokens and replicas";
    let (strict, bob) = (limits.lowered(what, Binary::Scheduler, &[]).await, limits.user("bob").await);
    limits.count(what, async |_| bob.at(strict.url()).get(SESSIONS).await).await;

    let what = "Calls of one automation's webhook";
    let strict = limits.lowered(what, Binary::Scheduler, &[]).await;
    let path = bob.automate(json!({})).await;
    let secret = bob.post(format!("{path}/webhook-secret"), json!({})).await.data()["secret"].clone();
    let caller = Api::new(strict.url()).with_token(secret.as_str().unwrap());
    limits.count(what, async |_| caller.post(format!("{path}/webhook"), json!({})).await).await;

    let stranger = limits.stranger().with_header("x-forwarded-for", "192.0.2.1");
    let fail = async |_| Outcome::from(stranger.get(SESSIONS).await).or_taken_as(401);
    limits.count("Failed authentications from one address", fail).await;

    let mut streams = Vec::new();
    let open = async |_| {
        streams.push(bob.request(Method::GET, "/api/notifications/events").send().await.unwrap());
        streams.last().unwrap().status().as_u16()
    };
    limits.count("Open streams of events, of one user at one replica", open).await;
}
