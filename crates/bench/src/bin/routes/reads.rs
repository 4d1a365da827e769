//! What changes nothing: the API's reads, and the console's pages.

use std::collections::{BTreeSet, VecDeque};

use baton_kit::{Api, Stack};
use chrono::{TimeDelta, Utc};
use reqwest::Url;

use crate::data::{Data, browser_of, task_completes};
use crate::stopwatch::{Name, Stopwatch};

pub async fn api(stack: &Stack, data: &Data, stopwatch: &Stopwatch, samples: u8) {
    let Data { admin, owner, shop, neighbour, automation, chat, task, .. } = data;
    let [earlier, now, later] = [-5, 0, 62].map(|days| (Utc::now() + TimeDelta::days(days)).timestamp_millis());
    let (run, account, customer) = (task_completes(admin, task).await, shop.path(""), shop.user("Customer").id);
    let (chat, task) = (format!("/api/chat/sessions/{chat}"), format!("/api/work/tasks/{task}"));

    let of_an_admin = format!(
        "/api/openapi.json /api/auth/verify /api/auth/tokens /api/users /api/models /api/providers
         /api/personas /api/preferences
         /api/notifications /api/notifications/unread-count /api/notifications/events?after=0
         /api/automations /api/automations/{automation} /api/automations/occurrences?from={now}&to={later}
         /api/automations/runs /api/automations/runs?status=failed /api/automations/runs?automationId={automation}
         /api/automations/runs?before={earlier} /api/automations/runs/summary
         /api/chat/sessions /api/chat/sessions?limit=50 {chat} {chat}/events
         /api/work/access /api/work/capabilities /api/work/policies /api/work/storage /api/work/tasks {task}
         {task}/messages {task}/files {task}/file?path=notes.txt {task}/runs {task}/runs/{run} {task}/runs/{run}/events"
    );
    let of_an_account = format!(
        "{account} {account}/auto-responses {account}/chats {account}/chats?kind=group {account}/handoffs
         {account}/handoffs?state=live {account}/handoffs?state=ended {account}/handoffs?userId={customer}"
    );
    let of_all_accounts =
        "/api/line/accounts /api/line/deliveries /api/line/deliveries?state=dead /api/line/deliveries?state=retrying";
    for (caller, paths) in [
        (stopwatch.caller(admin), of_an_admin.as_str()),
        (stopwatch.caller(owner), &of_an_account),
        (stopwatch.caller(admin), of_all_accounts),
        (stopwatch.caller(owner).noted("owner"), of_all_accounts),
        (stopwatch.caller(&neighbour.0).noted("neighbour"), "/api/line/deliveries"),
        (stopwatch.caller(&Api::new(stack.scheduler.ops_url())), "/healthz /readyz /metrics"),
    ] {
        for path in paths.split_whitespace() {
            caller.read(path, samples).await;
        }
    }
}

/// Follows every link, starting with the largest things. Returns the bytes of the assets that the pages load.
pub async fn pages(data: &Data, stopwatch: &Stopwatch, samples: u8) -> usize {
    let Data { admin, owner, shop, automation, chat, task, .. } = data;
    let (browser, account) = (stopwatch.caller(&browser_of(admin)), shop.line_oa_id);
    let first = format!("/accounts/{account} /automations/{automation} /chat/{chat} /work/{task} /");
    let mut paths = VecDeque::from_iter(first.split(' ').map(String::from));
    let (mut seen, mut assets) = (BTreeSet::new(), 0);
    while let Some(path) = paths.pop_front() {
        // An automation's templates are one page with other words.
        if path.contains("?template=") || !seen.insert(Name::new("GET", &path)) {
            continue;
        } else if path.starts_with("/assets/") {
            assets += admin.get(&path).await.text.len();
        } else {
            paths.extend(links(&path, &browser.read(&path, samples).await));
        }
    }
    for path in ["/", "/deliveries"] {
        stopwatch.caller(&browser_of(owner)).noted("owner").read(path, samples).await;
    }
    stopwatch.caller(&Api::new(&admin.url)).read("/sign-in", samples).await;
    assets
}

/// The paths of this server that a page links to or loads.
fn links(path: &str, page: &str) -> Vec<String> {
    let base = Url::parse(&format!("http://console{path}")).unwrap();
    let targets = [" href=\"", " hx-get=\"", " src=\""].into_iter().flat_map(|attribute| page.split(attribute).skip(1));
    let urls =
        targets.filter_map(|rest| base.join(&rest.split('"').next()?.replace("&amp;", "&").replace("&#38;", "&")).ok());
    let own = urls.filter(|url| url.origin() == base.origin());
    own.map(|url| url.query().map_or(url.path().into(), |query| format!("{}?{query}", url.path()))).collect()
}
