//! Signing in, forged requests, the content security policy, and who may see what.

use super::*;

#[tokio::test]
async fn a_session_lasts_from_signing_in_to_signing_out() {
    let stack = Stack::builder().only([Binary::Scheduler]).env("PUBLIC_URL", "https://baton.example").start().await;
    let (ann, stranger) = (Person::arrive(&stack, "ann").await, Person::stranger(&stack));
    assert_eq!(stranger.get("/chat?a=b").await.header("location"), Some("/sign-in?next=%2Fchat%3Fa%3Db"));
    assert_eq!(stranger.post("/inbox/read", &[]).await.status, 401);

    let sign_in = async |password, next| {
        stranger.post("/sign-in", &[("username", "Ann"), ("password", password), ("next", next)]).await
    };
    let wrong = sign_in("guess", "/").await;
    assert_eq!((wrong.status, wrong.header("set-cookie")), (401, None));
    assert_eq!(sign_in(PASSWORD, "//example.com").await.header("hx-redirect"), Some("/"));
    let right = sign_in(PASSWORD, "/chat?a=b").await;
    assert_eq!(right.header("hx-redirect"), Some("/chat?a=b"));
    assert!(right.header("set-cookie").unwrap().ends_with("; HttpOnly; SameSite=Lax; Secure"));
    assert!(cookie_of(&right).starts_with("__Host-"));

    let again = stranger.with_cookie(&cookie_of(&right));
    assert_eq!(again.get("/chat").await.status, 200);
    again.get("/api/automations").await.error(401);
    again.post("/sign-out", &[]).await;
    assert_eq!((again.get("/chat").await.status, ann.get("/chat").await.status), (303, 200));

    sqlx::query("UPDATE users SET is_active = false").execute(&stack.db).await.unwrap();
    assert_eq!(ann.get("/chat").await.status, 303);
}

#[tokio::test]
async fn whoever_forgot_their_password_gets_in_with_a_new_one_at_once() {
    let stack = scheduler_alone().await;
    let (_, stranger) = (Person::arrive(&stack, "ann").await, Person::stranger(&stack));
    for status in [401, 401, 401, 401, 401, 429] {
        assert_eq!(stranger.post("/sign-in", &[("username", "ann"), ("password", "forgotten")]).await.status, status);
    }
    assert_eq!(stranger.with_cookie(&set_password(&stack, "ann").await).get("/").await.status, 200);
}

#[tokio::test]
async fn a_strangers_form_gets_little_room() {
    let stack = scheduler_alone().await;
    for path in ["/sign-in", "/password"] {
        assert_eq!(Person::stranger(&stack).post(path, &[("password", &"a".repeat(16 << 10))]).await.status, 413);
    }
}

#[tokio::test]
async fn only_a_session_token_signs_in_and_never_from_another_site() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await;
    let (session, api_token) = (ann.cookie.rsplit('=').next().unwrap(), ann.api.token.as_deref().unwrap());
    for (token, site, host, is_let_in) in [
        (session, "none", "baton.example", true),
        (session, "same-site", "localhost:8082", true),
        (session, "same-site", "baton.example", false),
        (session, "cross-site", "localhost:8082", false),
        (api_token, "none", "baton.example", false),
    ] {
        let browser = stack.stranger().with_header("sec-fetch-site", site).with_header("host", host);
        let reply = browser.get(format!("/sign-in/link?token={token}")).await;
        assert_eq!(
            (reply.status != 401).then(|| cookie_of(&reply)),
            is_let_in.then(|| ann.cookie.clone()),
            "{site} {host}"
        );
    }
    assert_eq!(ann.api.get("/").await.status, 303);
    assert_eq!(Person::stranger(&stack).with_cookie(&format!("baton_session={api_token}")).get("/").await.status, 303);
}

#[tokio::test]
async fn a_forged_request_changes_nothing() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await;
    let page = ann.automate("Brief", json!({"kind": "manual"})).await;
    let from = |site| ann.browser().with_header("sec-fetch-site", site);
    for forger in [ann.browser(), from("cross-site"), from("same-site").with_header("hx-request", "true")] {
        for path in [&*format!("{page}/delete"), "/sign-in", "/sign-out"] {
            assert_eq!(forger.post(path, json!({})).await.status, 403, "{path}");
        }
    }
    assert_eq!(ann.get(&format!("{page}/delete")).await.status, 405);
    assert_eq!(ann.get(&page).await.status, 200);
    assert_eq!(from("same-origin").post(format!("{page}/delete"), json!({})).await.status, 303);
    assert_eq!(ann.get(&page).await.status, 404);
}

#[tokio::test]
async fn the_policy_admits_only_the_two_scripts() {
    let stack = scheduler_alone().await;
    for path in ["/sign-in", "/no/such/page"] {
        let page = stack.stranger().get(path).await;
        assert_eq!(page.header("content-type"), Some("text/html; charset=utf-8"));
        assert_eq!(page.header("cache-control"), Some("no-store"));
        let hashes =
            Vec::from_iter(page.text.split("integrity=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
        let expected = format!(
            "default-src 'self'; script-src '{}' '{}'; object-src 'none'; base-uri 'none'; form-action 'self'; \
             frame-ancestors 'none'",
            hashes[0], hashes[1],
        );
        assert_eq!(page.header("content-security-policy"), Some(&*expected));
    }
    stack.stranger().get("/api/no/such/route").await.error(404);
}

#[tokio::test]
async fn a_user_reaches_neither_the_things_of_another_nor_an_admins_pages() {
    let stack = scheduler_alone().await;
    let (ann, bob) = (Person::arrive(&stack, "ann").await, Person::arrive(&stack, "bob").await);
    let automation = ann.automate("Brief", json!({"kind": "manual"})).await;
    let account = format!("/accounts/{}", stack.account(&ann.api, json!({})).await.line_oa_id);
    let chat = ann.post("/chat", &[("message", "Hello")]).await.header("hx-redirect").unwrap().to_owned();
    for page in [automation, account, chat] {
        assert_eq!(bob.get(&page).await.status, 404, "{page}");
        assert_eq!(bob.post(&format!("{page}/delete"), &[]).await.status, 404, "{page}");
        assert_eq!(ann.get(&page).await.status, 200, "{page}");
    }
    for page in ["/settings/users", "/settings/providers", "/settings/work", "/work"] {
        assert_eq!((bob.get(page).await.status, bob.post(page, &[]).await.status), (403, 403), "{page}");
    }
}
