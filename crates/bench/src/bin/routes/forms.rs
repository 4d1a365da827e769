//! The console's forms, as a browser sends them. Like a round of [`crate::writes`], it deletes what it makes.

use baton_kit::{Api, Stack};
use serde_json::json;
use uuid::Uuid;

use crate::data::{Data, PASSWORD, STALL, browser_of, task_completes, text};
use crate::stopwatch::Stopwatch;

pub async fn round(stack: &Stack, data: &Data, stopwatch: &Stopwatch) {
    settings(stack, data, stopwatch).await;
    users(stack, data, stopwatch).await;
    assistant(data, stopwatch).await;
    accounts(stack, data, stopwatch).await;
}

async fn settings(stack: &Stack, data: &Data, stopwatch: &Stopwatch) {
    let admin = stopwatch.caller(&browser_of(&data.admin));
    admin.submit("/settings", "defaultModel=&systemMessage=").await;
    admin.submit("/settings/work", "mode=admins").await;
    let provider = format!("id=local2&baseUrl={}&apiKey={}", stack.model.url(), baton_kit::Model::KEY);
    admin.submit("/settings/providers", &provider).await;
    admin.submit_each("/settings/providers/local2", &["", "/check", "/delete"], &provider).await;

    for (page, list, deeds) in [
        ("/settings/personas", "/settings/personas", &["", "/delete"][..]),
        ("/settings/tokens", "/settings/tokens", &["/revoke"]),
        ("/settings/work", "/settings/work/policies", &["", "/delete"]),
    ] {
        admin.submit(list, "name=Small").await;
        admin.submit_each(&first_on(&data.admin, page, list).await, deeds, "name=Smaller").await;
    }
}

async fn users(stack: &Stack, data: &Data, stopwatch: &Stopwatch) {
    let admin = stopwatch.caller(&browser_of(&data.admin));
    let shown = admin.submit("/settings/users", "username=zoe").await;
    let token = shown.split("?token=").nth(1).and_then(|rest| rest.split('<').next()).unwrap();
    let stranger = stopwatch.caller(&stack.stranger());
    stranger.submit("/password", &format!("token={token}&password={PASSWORD}")).await;
    stranger.submit("/sign-in", &format!("username=zoe&password={PASSWORD}")).await;
    let session = stack.stranger().post("/api/auth/login", json!({"username": "zoe", "password": PASSWORD})).await;
    let zoe = browser_of(&stack.stranger().with_token(&text(&session.data()["token"])));
    stopwatch.caller(&zoe).submit("/sign-out", "").await;

    let user = first_on(&data.admin, "/settings/users?search=zoe", "/settings/users").await;
    admin.submit_each(&user, &["", "/link", "/delete"], "status=disabled").await;
}

async fn assistant(data: &Data, stopwatch: &Stopwatch) {
    let admin = stopwatch.caller(&browser_of(&data.admin));
    let draft = format!("name=Tip&instructions={STALL}&triggers[0].kind=cron&triggers[0].expression=0+9+1+1+*");
    let automation = admin.submit("/automations/new", &draft).await;
    admin.submit("/automations/occurrences", &draft).await;
    admin.submit("/automations/recipients", &format!("deliverTo.lineOaId:number={}", data.shop.line_oa_id)).await;
    admin.submit_each(&automation, &["", "/pause", "/resume", "/webhook/enable", "/webhook/disable"], &draft).await;
    let runs = admin.submit(&format!("{automation}/run"), "").await;
    admin.submit_each(&first_on(&data.admin, &runs, "/automations/runs").await, &["/cancel"], "").await;
    admin.submit("/automations/runs/seen", "").await;
    admin.submit_each(&automation, &["/delete"], "").await;
    for inbox in [first_on(&data.admin, "/inbox", "/inbox").await, "/inbox".into()] {
        admin.submit_each(&inbox, &["/read"], "").await;
    }

    let stall = format!("message={STALL}");
    admin.submit_each(&admin.submit("/chat", &stall).await, &["/delete"], "").await;
    admin.submit_each(&format!("/chat/{}", data.chat), &["", "/stop"], &stall).await;
    admin.submit_each(&admin.submit("/work", &stall).await, &["/cancel", "/delete"], "").await;
    let task = format!("/work/{}", data.task);
    admin.submit(&task, "message=Go+on").await;
    task_completes(&data.admin, &data.task).await;
    admin.submit_each(&task, &["/preview", "/preview/stop"], "").await;
}

async fn accounts(stack: &Stack, data: &Data, stopwatch: &Stopwatch) {
    let Data { shop, neighbour, .. } = data;
    let (owner, page) = (stopwatch.caller(&browser_of(&data.owner)), format!("/accounts/{}", shop.line_oa_id));
    let new = owner.submit("/accounts/new", "name=Stall&channelSecret=secret").await;
    owner.submit_each(&new, &["/agents/preview", "/agents"], "mboxAgentKeywords:lines=agent%0Ahuman").await;
    owner.submit_each(&new, &["/ai", "/delete"], "aiSystemPrompt=Be+brief").await;
    owner.submit_each(&page, &["", "/check"], "name=Shop").await;

    let rule = "keywords:lines=hours&text=We+open+at+nine.";
    let rules = owner.submit(&format!("{page}/replies/new"), rule).await;
    owner.submit_each(&first_on(&data.owner, &rules, &rules).await, &["", "/delete"], rule).await;

    let customer = shop.user("Customer").id;
    data.owner.post(shop.path("/handoffs"), json!({"userId": customer})).await.data();
    for path in [&*format!("{page}/handoffs/end"), "/accounts/erase"] {
        owner.submit(path, &format!("userId={customer}")).await;
    }
    for deed in ["/replay", "/discard"] {
        owner.submit_each(&first_on(&data.owner, "/deliveries?state=dead", "/deliveries").await, &[deed], "").await;
    }
    data.add_dead_letters(stack, &neighbour.1, 10).await;
    stopwatch.caller(&browser_of(&neighbour.0)).noted("of ten").submit("/deliveries/replay", "").await;
}

/// The path of the first thing under `list` that the page has a button for.
async fn first_on(user: &Api, page: &str, list: &str) -> String {
    let (html, start) = (browser_of(user).get(page).await.text, format!("hx-post=\"{list}/"));
    let id = html.split(&start).skip(1).find_map(|rest| rest.split(['/', '"']).next()?.parse::<Uuid>().ok());
    format!("{list}/{}", id.unwrap_or_else(|| panic!("{page} shows nothing under {list}")))
}
