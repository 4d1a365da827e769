//! Every page that a link leads to, in each language, when it is empty and when it is full of markup.

use std::collections::BTreeSet;

use baton_kit::{Answer, Fault, eventually};

use super::*;

const MARKUP: &str = r#""><xss>"#;
const FIRST_LOAD_LIMIT: usize = 200_000;

#[tokio::test]
async fn every_page_shows_in_each_language_and_markup_stays_text() {
    let stack = Stack::builder().env("DELIVERY_RETRY_WINDOW", "300ms").start().await;
    let admin = Person::arrive(&stack, "admin").await;
    let empty = crawl(&admin).await;
    fill(&stack, &admin).await;
    let full = crawl(&admin).await;
    assert!(empty.is_subset(&full));
    for page in
        ["/accounts/*/handoffs", "/accounts/*/replies/*", "/automations/*", "/chat/*", "/work/*/files?folder&file"]
    {
        assert!(full.contains(page), "no link leads to {page}: {full:?}");
    }
}

#[tokio::test]
async fn older_chats_are_a_link_away() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await;
    for number in 0..=30 {
        ann.api.post("/api/chat/sessions", json!({"title": format!("Chat {number}.")})).await.data();
    }
    let first = ann.get("/chat").await.text;
    let older = links(&first).into_iter().find(|link| link.starts_with("?before=")).unwrap();
    let second = ann.get(&format!("/chat{older}")).await.text;
    let has = |page: &str| ["Chat 30.", "Chat 1.", "Chat 0."].map(|title| page.contains(title));
    assert_eq!((has(&first), has(&second)), ([true, true, false], [false, false, true]));
}

#[tokio::test]
async fn a_long_list_is_paged_and_searched() {
    let stack = scheduler_alone().await;
    let admin = Person::arrive(&stack, "admin").await;
    for number in 0..=50 {
        admin.api.post("/api/users", json!({"username": format!("Shop & {number}")})).await.data();
    }
    let first = admin.get("/settings/users?search=+shop+%26").await.text;
    let older = links(&first).into_iter().find(|link| link.contains("after=")).unwrap();
    let second = admin.get(&format!("/settings/users{older}")).await.text;
    assert_eq!([&first, &second].map(|page| page.matches("<strong>Shop").count()), [50, 1]);
    assert!(second.contains(" 9</strong>") && !second.contains("after="));

    admin.automate("ยอดขาย", json!({"kind": "manual"})).await;
    assert!(admin.get("/automations?search=ขาย").await.text.contains("<strong>ยอดขาย"));
    assert!(admin.get("/automations?search=x").await.text.contains("Nothing matches"));
}

#[tokio::test]
async fn a_backlog_is_counted_only_so_far_and_accounts_are_named_where_they_matter() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await;
    let mut last = String::new();
    for number in 1..=4 {
        last = stack.account(&ann.api, json!({"name": format!("Shop {number}")})).await.webhook_id;
    }
    let trouble = "WITH fault AS (INSERT INTO line_faults VALUES ($1, 'bot-down', 'It answered 500'))
        INSERT INTO deliveries (id, webhook_id, partition, destination, chats, payload, can_wait, dead_at)
        SELECT gen_random_uuid(), $1, 0, 'bot', '{U1}', '', false, CASE WHEN n > 1234 THEN now() END
        FROM generate_series(1, 12000) n";
    sqlx::query(trouble).bind(last).execute(&stack.db).await.unwrap();
    for path in ["/", "/deliveries"] {
        let page = ann.get(path).await.text;
        assert!(["Shop 4", ">1,234<", "10,000+"].iter().all(|part| page.contains(part)), "{page}");
    }
    assert!(!Person::arrive(&stack, "bob").await.get("/").await.text.contains("Shop 4"));
    assert_eq!(stack.scheduler.metric("baton_deliveries_dead", &[]).await, 10_766.0);
}

#[tokio::test]
async fn a_first_load_is_small_with_fifty_automations() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await.with_cookie("language=th");
    for number in 0..50 {
        ann.automate(&format!("สรุปยอดขายประจำวันของสาขาที่ {number}"), json!({"kind": "hourly", "minute": number})).await;
    }
    for path in ["/", "/automations", "/automations/calendar", "/automations/new"] {
        let page = ann.get(path).await.text;
        let mut bytes = page.len();
        for asset in links(&page).iter().filter(|link| link.starts_with("/assets/")) {
            bytes += ann.get(asset).await.text.len();
        }
        assert!(bytes < FIRST_LOAD_LIMIT, "{path} takes {bytes} bytes");
    }
}

#[tokio::test]
async fn the_calendar_has_each_automation_on_its_days_in_the_viewers_zone() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await.with_cookie("zone=Asia/Bangkok");
    for (name, expression) in [("Often", "* * * * *"), ("Midnight", "0 17 * * 1"), ("Never", "0 9 1 6 *")] {
        let triggers = json!([{"kind": "cron", "expression": expression}]);
        let draft = json!({"name": name, "instructions": name, "triggers": triggers, "timezone": "UTC"});
        ann.api.post("/api/automations", draft).await.data();
    }
    let page = ann.get("/automations/calendar?day=2099-03-03").await.text;
    let days_of = |text: &str| {
        let cells = page.split("href=\"?day=").map(|cell| cell.split("</a>").next().unwrap());
        Vec::from_iter(cells.filter(|cell| cell.contains(text)).map(|cell| cell[5..10].to_owned()))
    };
    assert_eq!(days_of("00:00</time> Midnight"), ["03-03", "03-10", "03-17", "03-24", "03-31"]);
    assert_eq!((days_of("00:00</time> Often").len(), days_of("Never").len()), (35, 0));
    assert!(page.contains("<strong>Midnight</strong><small>00:00</small>") && page.contains("00:23 …"));
}

async fn fill(stack: &Stack, admin: &Person) {
    let api = &admin.api;
    let departments = json!([{"name": MARKUP, "teamId": 1}]);
    let hours = json!({"timezone": "UTC", "ranges": [{"days": [0, 1, 2, 3, 4, 5, 6], "from": "00:00", "to": "24:00"}]});
    let account = stack.account(api, json!({"name": MARKUP, "mboxDepartments": departments, "mboxHours": hours})).await;
    let rule = json!({"keywords": [MARKUP], "messages": [{"type": "text", "text": MARKUP}]});
    api.post(account.path("/auto-responses"), rule).await.data();
    account.bot.fail("", Fault::Respond(500, MARKUP.into()));
    account.user("Lek").say("hello").await;
    let (live, past) = (account.user(MARKUP), account.user("Mai"));
    for user in [&live, &past] {
        user.say("agent").await;
        account.wait_for_agent_mode(stack, user).await;
    }
    past.say("exit").await;

    let page = admin.automate(MARKUP, json!({"kind": "weekly", "dayOfWeek": 1, "hour": 9, "minute": 0})).await;
    admin.automate(MARKUP, json!({"kind": "event", "event": "line-follow"})).await;
    for (answer, status) in [(Answer::text(MARKUP), "succeeded"), (Answer::error(400, MARKUP), "failed")] {
        stack.model.script([answer]);
        admin.post(&format!("{page}/run"), &[]).await;
        eventually(status, async || api.get("/api/automations/runs").await.data()[0]["status"] == status).await;
    }
    stack.model.script([Answer::tool("write_file", json!({"path": MARKUP, "content": MARKUP})), Answer::text(MARKUP)]);
    assert_eq!(admin.post("/work", &[("message", MARKUP)]).await.status, 200);
    eventually("the task ends", async || api.get("/api/work/tasks").await.data()[0]["status"] == "completed").await;
    for path in ["/settings/personas", "/settings/tokens", "/settings/work/policies"] {
        assert!(admin.post(path, &[("name", MARKUP)]).await.status < 300, "{path}");
    }
    assert_eq!(admin.post("/settings/users", &[("username", MARKUP)]).await.status, 200);
}

/// Follows the links from the first page, and gives the shapes of those that it found.
async fn crawl(person: &Person) -> BTreeSet<String> {
    let (mut waiting, mut visited, mut shapes) = (vec!["/".to_owned()], BTreeSet::new(), BTreeSet::new());
    while let Some(path) = waiting.pop() {
        // The calendar has no end.
        if !shapes.insert(shape(&path)) && path.contains("day=") || !visited.insert(path.clone()) {
            continue;
        }
        for language in ["en", "th"] {
            let page = person.browser().with_header("accept-language", language).get(&path).await;
            assert!(page.status == 200, "{path}: {} {}", page.status, page.text);
            assert_eq!(page.text.split('⟦').nth(1).map(|rest| rest.split('⟧').next()), None, "{path} lacks a message");
            assert!(!page.text.contains("<xss"), "{path} lets markup through");
            assert_eq!(page.text.contains("<html"), page.text.contains(&format!(r#"<html lang="{language}""#)));
            let here = path.split('?').next().unwrap();
            let whole = |link: String| if link.starts_with('?') { format!("{here}{link}") } else { link };
            waiting.extend(links(&page.text).into_iter().map(whole).filter(|link| !visited.contains(link)));
        }
    }
    shapes
}

fn links(html: &str) -> BTreeSet<String> {
    let starts = [" href=\"", " src=\"", " hx-get=\""].into_iter().flat_map(|attribute| html.split(attribute).skip(1));
    let links = starts.map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&").replace("&#38;", "&"));
    links.map(|link| link.split('#').next().unwrap().to_owned()).filter(|link| !link.is_empty()).collect()
}

/// The path without its ids, and the query without its values.
fn shape(link: &str) -> String {
    let (path, query) = link.split_once('?').unwrap_or((link, ""));
    let steps = path.split('/').map(|step| if step.contains(|c: char| c.is_ascii_digit()) { "*" } else { step });
    let names = query.split('&').map(|pair| pair.split('=').next().unwrap());
    format!("{}?{}", Vec::from_iter(steps).join("/"), Vec::from_iter(names).join("&")).trim_end_matches('?').into()
}
