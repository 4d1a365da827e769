//! Automations, and their runs.

use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use baton_kit::{Listener, event};

use super::*;

const AUTOMATIONS: &str = "/api/automations";
const DAY: usize = 86_400_000;
const HOUR: usize = 3_600_000;

pub async fn cases(limits: &Section) {
    let ann = limits.user("ann").await;
    let (account, path) = (limits.account(&ann, json!({})).await, ann.automate(json!({})).await);
    let edit = async |changes| ann.put(&path, draft(changes)).await;
    let fields: [(_, OfSize); 7] = [
        ("`name`, before trimming", |n| json!({"name": letters(n - 1) + " "})),
        ("`instructions`, before trimming", |n| json!({"instructions": letters(n - 1) + " "})),
        ("`triggers`", |n| json!({"triggers": vec![json!({"kind": "manual"}); n]})),
        ("A cron line", |n| json!({"triggers": [{"kind": "cron", "expression": format!("{:0>n$}", "0 0 1 1 *")}]})),
        ("`model`, `provider`", |n| json!({"model": letters(n), "provider": letters(n)})),
        ("`input.url`", |n| json!({"input": {"url": url(n)}})),
        ("`input.authorization`", |n| json!({"input": {"url": url(20), "authorization": bytes(n)}})),
    ];
    for (what, changes) in fields {
        limits.size(what, async |n| edit(changes(n)).await).await;
    }
    let to = async |n| edit(json!({"deliverTo": {"lineOaId": account.line_oa_id, "to": padded("U", n)}})).await;
    limits.size("`deliverTo.to`, and any other id of LINE's", to).await;

    edit(json!({"input": null, "deliverTo": null, "triggers": [{"kind": "hourly", "minute": 0}]})).await.data();
    let until = async |to: usize| ann.get(format!("{AUTOMATIONS}/occurrences?from=0&to={to}")).await;
    limits.size("The range of `/occurrences`", async |n| until(n * DAY).await).await;
    let are_all_given = async |n: usize| until(n * HOUR).await.data().as_array().unwrap().len() == n;
    limits.size("Occurrences of one automation in it", are_all_given).await;
    limits.size("A page of runs", async |n| ann.get(format!("{AUTOMATIONS}/runs?limit={n}")).await).await;

    let keyed = async |n| ann.with_header("idempotency-key", &bytes(n)).post(format!("{path}/run"), json!({})).await;
    limits.size("`Idempotency-Key`", keyed).await;
    let secret = ann.post(format!("{path}/webhook-secret"), json!({})).await.data()["secret"].clone();
    let caller = ann.with_token(secret.as_str().unwrap());
    let call = async |n| caller.post(format!("{path}/webhook"), json_of_length(n, |text| json!({"text": text}))).await;
    limits.size("A webhook's body", call).await;

    let bob = limits.user("bob").await;
    limits.count("Automations of one user", async |_| bob.post(AUTOMATIONS, draft(json!({}))).await).await;
    inputs(limits, &ann).await;

    let what = "Runs that LINE events fire, of one automation";
    limits.worker.stop().await;
    let _strict = limits.lowered(what, Binary::Worker, &[]).await;
    let on_follow = draft(json!({"triggers": [{"kind": "event", "event": "line-follow"}]}));
    let path = ann.create(AUTOMATIONS, on_follow).await;
    let fires = async |n| {
        account.user("Mai").send(event::follow()).await;
        let weighed = async || match ann.get(&path).await.data()["skippedEvents"] == 1 {
            true => Some(false),
            false => (runs(&ann, &path).await.len() == n).then_some(true),
        };
        eventually("the event fires a run or is skipped", weighed).await
    };
    limits.count(what, fires).await;
}

async fn inputs(limits: &Section, ann: &Api) {
    let hop = async |Path(left): Path<usize>| match left {
        0 => "data".into_response(),
        _ => Redirect::to(&format!("/hops/{}", left - 1)).into_response(),
    };
    let routes = Router::new().route("/bytes/{n}", get(async |Path(n): Path<usize>| bytes(n)));
    let server = Listener::serve(routes.route("/hops/{n}", get(hop)));
    for (what, route) in [("The data at `input.url`", "bytes"), ("Redirects on the way to it", "hops")] {
        let succeeds = async |n| {
            let input = json!({"input": {"url": format!("{}/{route}/{n}", server.url())}});
            let path = ann.automate(input).await;
            ann.ended(&ann.run_now(&path).await).await["status"] == "succeeded"
        };
        limits.size(what, succeeds).await;
    }
}

async fn runs(user: &Api, path: &str) -> Vec<Value> {
    user.list(format!("{AUTOMATIONS}/runs?automationId={}", path.rsplit('/').next().unwrap())).await
}
