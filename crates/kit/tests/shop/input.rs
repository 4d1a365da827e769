//! The data that is fetched for each run.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Router;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, Redirect};
use axum::routing::get;
use baton_kit::Listener;

use super::*;

const KEY: &str = "Bearer till-key";

async fn whoami(headers: HeaderMap) -> String {
    format!("seen: {:?}", headers.get("authorization"))
}

#[tokio::test]
async fn it_is_fetched_for_each_run_and_appended_with_the_local_date() {
    let shop = Shop::on(quick().only([Binary::Scheduler, Binary::Worker]), json!({})).await;
    let calls = Arc::new(AtomicUsize::new(0));
    let sales = move |headers: HeaderMap| async move {
        assert_eq!(headers["authorization"], KEY);
        match calls.fetch_add(1, Ordering::Relaxed) {
            0 => Err(StatusCode::BAD_GATEWAY),
            call => Ok(format!("\u{feff}item,sold\nชา,{call}\n")),
        }
    };
    let till = Listener::serve(Router::new().route("/sales.csv", get(sales)));
    let url = format!("{}/sales.csv", till.url());
    let automation =
        shop.automate(json!({"timezone": "Pacific/Kiritimati", "input": {"url": url, "authorization": KEY}})).await;

    // What is read can be sent back, though it lacks the credential.
    let read = shop.owner.get(&automation).await.data();
    assert_eq!(read["input"], json!({"url": url, "hasAuthorization": true}));
    shop.owner.put(&automation, read).await.data();
    let today = || {
        chrono::Utc::now()
            .with_timezone(&baton_zone::Zone::named("Pacific/Kiritimati").unwrap())
            .format("%A %Y-%m-%d")
            .to_string()
    };
    for sold in [1, 2] {
        let before = today();
        assert_eq!(shop.ended(&shop.run(&automation).await).await["status"], "succeeded");
        let prompt = shop.stack.model.requests().pop().unwrap().prompt();
        assert!(
            prompt.starts_with("Sum up the day.") && prompt.ends_with(&format!(":\nitem,sold\nชา,{sold}")),
            "{prompt}"
        );
        assert!(prompt.contains(&before) || prompt.contains(&today()), "{prompt}");
    }
    assert!(!shop.stack.logs().contains("till-key"));
}

#[tokio::test]
async fn a_failed_fetch_fails_the_run_and_a_redirect_gets_no_credential() {
    let shop = Shop::on(quick().only([Binary::Scheduler, Binary::Worker]), json!({})).await;
    let other = Listener::serve(Router::new().route("/", get(whoami)));
    let redirect = |to: String| get(move || async move { Redirect::temporary(&to) });
    let routes = Router::new()
        .route("/down", get(async || StatusCode::SERVICE_UNAVAILABLE))
        .route("/huge", get(async || "a".repeat((256 << 10) + 1)))
        .route("/login", get(async || Html("<form>")))
        .route("/circle", redirect("/circle".into()))
        .route("/elsewhere", redirect(other.url()));
    let till = Listener::serve(routes);
    let run = async |path| {
        let input = json!({"input": {"url": format!("{}{path}", till.url()), "authorization": KEY}});
        shop.run(&shop.automate(input).await).await
    };
    for (path, cause) in [
        ("/missing", "404"),
        ("/down", "503"),
        ("/huge", "longer than"),
        ("/login", "web page"),
        ("/circle", "redirects"),
    ] {
        assert_has(&shop.failure(&run(path).await, "input-failed").await, cause);
    }
    assert_eq!(shop.stack.model.request_count(), 0);
    shop.ended(&run("/elsewhere").await).await;
    assert_has(&shop.stack.model.requests()[0].prompt(), "seen: None");
}

#[tokio::test]
async fn it_goes_through_the_outbound_door_at_save_and_at_each_run() {
    let shop = Shop::on(quick().only([Binary::Scheduler]), json!({})).await;
    let till = Listener::serve(Router::new().route("/", get(whoami)));
    let automation = shop.automate(json!({"input": {"url": till.url()}})).await;
    let closed = [("OUTBOUND_ALLOW", "")];
    let _worker = shop.stack.replica(Binary::Worker, &closed).await;
    assert_has(&shop.failure(&shop.run(&automation).await, "input-failed").await, "OUTBOUND_ALLOW");

    let scheduler = shop.stack.replica(Binary::Scheduler, &closed).await;
    let owner = shop.owner.at(scheduler.url());
    for (input, problem) in [
        (json!({"url": till.url()}), "input.url cannot be used"),
        (json!({"url": "sales.csv"}), "input.url must start with"),
        (json!({"url": till.url().replace("//", "//ann:secret@")}), "input.url must not hold a password"),
        (json!({"url": till.url(), "authorization": "a\nb"}), "input.authorization"),
        (json!(7), "input.url is required"),
    ] {
        assert_has(&owner.post("/api/automations", draft(json!({"input": input}))).await.error(400), problem);
    }
}
