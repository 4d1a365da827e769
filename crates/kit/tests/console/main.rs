//! The console over HTTP. What needs a browser is in `crates/console/tests/browser`.

#![allow(clippy::unwrap_used)]

mod forms;
mod guards;
mod pages;
mod streams;
mod thai;

use baton_kit::{Api, Binary, Reply, Stack};
use reqwest::Method;
use serde_json::json;

const PASSWORD: &str = "correct horse";

/// A browser's part: it keeps the cookie, and posts forms as htmx does.
struct Person {
    api: Api,
    cookie: String,
}

impl Person {
    async fn arrive(stack: &Stack, name: &str) -> Self {
        let api = if name == "admin" { stack.admin().await } else { stack.user(name).await };
        Self { api, cookie: set_password(stack, name).await }
    }

    fn stranger(stack: &Stack) -> Self {
        Self { api: stack.stranger(), cookie: String::new() }
    }

    fn with_cookie(&self, cookie: &str) -> Self {
        Self { api: self.api.clone(), cookie: format!("{}; {cookie}", self.cookie) }
    }

    fn browser(&self) -> Api {
        Api::new(&self.api.url).with_header("cookie", &self.cookie)
    }

    async fn get(&self, path: &str) -> Reply {
        self.browser().get(path).await
    }

    async fn post(&self, path: &str, form: &[(&str, &str)]) -> Reply {
        Reply::to(self.browser().with_header("hx-request", "true").request(Method::POST, path).form(form)).await
    }

    /// Makes an automation, and gives its page.
    async fn automate(&self, name: &str, trigger: serde_json::Value) -> String {
        let draft = json!({"name": name, "instructions": name, "triggers": [trigger]});
        format!("/automations/{}", self.api.post("/api/automations", draft).await.data()["id"].as_str().unwrap())
    }
}

/// Through a link, which also signs in. Gives the cookie.
async fn set_password(stack: &Stack, name: &str) -> String {
    let printed = stack.run(Binary::Scheduler, &["user", "link", name], &[]).await.stdout;
    let token = printed.trim().rsplit('=').next().unwrap();
    cookie_of(&Person::stranger(stack).post("/password", &[("token", token), ("password", PASSWORD)]).await)
}

fn cookie_of(reply: &Reply) -> String {
    let header = reply.header("set-cookie").unwrap_or_else(|| panic!("no cookie: {} {}", reply.status, reply.text));
    header.split(';').next().unwrap().into()
}

async fn scheduler_alone() -> Stack {
    Stack::builder().only([Binary::Scheduler]).start().await
}
