//! Every route of the API and the console, tried by those who may not use it.
//!
//! Routes are found and not listed, so a new one is held to the strictest rule until a table here says otherwise.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use super::*;
use crate::belongings::{self, Owner};

const VICTIM: &str = "confidential";
/// These take a credential of their own, or none.
const OPEN: [&str; 7] = [
    "/api/auth/login",
    "/api/auth/password",
    "/api/auth/signup",
    "/api/automations/{id}/webhook",
    "/password",
    "/sign-in",
    "/sign-in/link",
];
/// The starts of an admin's routes.
const ADMINS: [&str; 8] = [
    "/api/providers",
    "/api/users",
    "/api/work/policies/",
    "/settings/providers",
    "/settings/users",
    "/settings/work",
    "POST /api/work/policies",
    "PUT /api/work/access",
];
/// These succeed for an id that nothing has, and so for someone else's.
const INDIFFERENT: [&str; 4] = [
    "/accounts/{account}/agents/preview",
    "/api/line/users/{userId}",
    "/api/notifications/{id}/read",
    "/inbox/{id}/read",
];

#[derive(Debug)]
struct Route {
    method: Method,
    path: String,
}

#[tokio::test]
async fn nobody_reaches_what_is_not_theirs() {
    let (stack, admin) = belongings::stack().await;
    let (owner, other) = (Owner::new(&stack, &admin, VICTIM).await, Owner::new(&stack, &admin, "other").await);
    let mut routes = api_routes(&stack).await;
    routes.extend(console_routes(&other).await);
    routes.retain(|route| !OPEN.contains(&&*route.path));
    routes.sort_by_key(|route| route.path.ends_with("out"));

    let before = view(&routes, &owner).await;
    for route in &routes {
        assert_turned_away(route, &route.send(&stack.stranger(), &owner, &owner).await, 401);
    }
    for route in &routes {
        assert_kept_apart(route, &owner, &other).await;
    }
    assert_eq!(view(&routes, &owner).await, before);

    admin.patch(format!("/api/users/{}", owner.id), json!({"status": "disabled"})).await.data();
    for route in &routes {
        assert_turned_away(route, &route.send(&owner.api, &owner, &owner).await, 403);
    }
}

/// The console sends whoever is not signed in to its door.
fn assert_turned_away(route: &Route, reply: &Reply, api_status: u16) {
    let next_page = reply.header("location").or(reply.header("hx-redirect")).unwrap_or_default();
    let is_turned_away = if route.is_api() {
        reply.status == api_status
    } else {
        reply.status == 401 || next_page.starts_with("/sign-in")
    };
    assert!(is_turned_away, "{route:?}: {reply:?}");
}

async fn assert_kept_apart(route: &Route, owner: &Owner, other: &Owner) {
    let name = format!("{} {}", route.method, route.path);
    let expected = match &*route.path {
        path if ADMINS.iter().any(|start| path.starts_with(start) || name.starts_with(start)) => 403..=403,
        path if INDIFFERENT.contains(&path) => 200..=299,
        path if path.contains('{') => 404..=404,
        _ => 200..=499,
    };
    // Someone else's thing may also be named under a parent of one's own.
    for parents in [owner, other].into_iter().take(route.path.matches('{').count().max(1)) {
        let reply = route.send(&other.api, parents, owner).await;
        assert!(expected.contains(&reply.status) && !reply.text.contains(VICTIM), "{name}: {reply:?}");
    }
}

/// All that the owner can read through the API. It also shows that the ids are real.
async fn view(routes: &[Route], owner: &Owner) -> Vec<(String, Value)> {
    let mut view = Vec::new();
    for route in routes.iter().filter(|route| route.method == Method::GET && route.is_api()) {
        let reply = route.send(&owner.api, owner, owner).await;
        assert!(reply.status != 404 && reply.status < 500, "{route:?}: {reply:?}");
        view.push((route.path.clone(), reply.body));
    }
    // It counts everyone's sandboxes.
    view.retain(|(path, _)| path != "/api/work/capabilities");
    view
}

async fn api_routes(stack: &Stack) -> Vec<Route> {
    let (document, mut routes) = (stack.stranger().get("/api/openapi.json").await.body, Vec::new());
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            assert_eq!(operation["security"].is_array(), OPEN.contains(&&**path), "whether {path} is open");
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            let described = parameters.filter(|parameter| parameter["in"] == "path").count();
            assert_eq!(described, path.matches('{').count(), "the parameters of {method} {path}");
            routes.push(Route { method: method.to_uppercase().parse().unwrap(), path: path.clone() });
        }
    }
    routes
}

/// The console has no document, so its paths come from its source, and their methods from `Allow`.
async fn console_routes(user: &Owner) -> Vec<Route> {
    let source = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../console/src"));
    let calls = source.split(".route(").skip(1).map(str::trim_start).filter(|call| !call.contains("/assets/{}"));
    let mut routes = Vec::new();
    for call in calls {
        let path = call.strip_prefix('"').expect("a route's path is no literal").split('"').next().unwrap();
        let refusal = Route { method: Method::OPTIONS, path: path.into() }.send(&user.api, user, user).await;
        let methods = refusal.header("allow").unwrap_or_else(|| panic!("{path}: {refusal:?}")).split(',');
        let methods = methods.filter(|&method| method != "HEAD");
        routes.extend(methods.map(|method| Route { method: method.parse().unwrap(), path: path.into() }));
    }
    assert!(routes.len() > 50, "the source has only {routes:?}");
    routes
}

fn sources(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

impl Route {
    fn is_api(&self) -> bool {
        self.path.starts_with("/api/")
    }

    /// The last id in the path is that of `owner`'s thing, and those before it are of `parents`.
    async fn send(&self, caller: &Api, parents: &Owner, owner: &Owner) -> Reply {
        let mut path = self.path.clone();
        for (nth, (at, _)) in self.path.rmatch_indices('{').enumerate() {
            let id = if nth == 0 { owner } else { parents }.id_after(&self.path[..at - 1]);
            let is_admins = ADMINS.iter().any(|start| self.path.starts_with(start));
            let id = id.or(is_admins.then_some(&*owner.id)).unwrap_or_else(|| panic!("no thing fits {self:?}"));
            path.replace_range(at..=at + self.path[at..].find('}').unwrap(), id);
        }

        // Each comes from an address of its own, which no earlier failure has used up.
        static SENT: AtomicU32 = AtomicU32::new(0);
        let address = format!("2001:db8:{:x}::", SENT.fetch_add(1, Ordering::Relaxed));
        let caller = caller.with_header("x-forwarded-for", &address);
        let request = caller.request(self.method.clone(), format!("{path}?path=notes"));
        // The body is one that every route with an id takes, so that none refuses it before it looks for the thing.
        let customer = owner.id_after("/handoffs").unwrap();
        let request = if self.is_api() {
            request.json(&json!({
                "name": "a", "instructions": "a", "triggers": [{"kind": "manual"}], "message": "a", "content": "a",
                "keywords": ["a"], "messages": [{"type": "text", "text": "a"}], "userId": customer,
            }))
        } else {
            let cookie = format!("baton_session={}", caller.token.as_deref().unwrap_or_default());
            let form = [("name", "a"), ("message", "a"), ("keywords:lines", "a"), ("text", "a"), ("userId", customer)];
            request.header("cookie", cookie).header("hx-request", "true").form(&form)
        };

        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let is_endless = headers.get("content-type").is_some_and(|kind| kind == "text/event-stream");
        let text = if is_endless { String::new() } else { response.text().await.unwrap() };
        Reply { status, headers, body: serde_json::from_str(&text).unwrap_or_default(), text }
    }
}
