//! How users reach an agent: keywords, messages, departments and hours, beside a preview of the conversation.

use askama::Template;
use axum::routing::{get, post};
use baton_account::Settings;
use baton_error::Error;
use serde_json::Value;

use super::{Opened, Shown, change};
use crate::frame::{Form, Locale, Reply, Routes, Submission, Viewer, render};

pub fn routes() -> Routes {
    Routes::new()
        .route("/accounts/{account}/agents", get(page).post(save))
        .route("/accounts/{account}/agents/preview", post(preview))
}

#[derive(Template)]
#[template(path = "accounts/agents.html")]
struct AgentsPage {
    v: Viewer,
    account: Shown,
}

#[derive(Template)]
#[template(path = "accounts/preview.html")]
struct Preview {
    v: Locale,
    asking: Option<String>,
    leaving: Option<String>,
    settings: Settings,
}

async fn page(Opened(v, record): Opened) -> Reply {
    render(AgentsPage { account: Shown::of(&v, record).await?, v })
}

async fn save(account: Opened, Submission(mut fields): Submission) -> Reply {
    if fields["mboxHours"]["ranges"].is_null() {
        fields["mboxHours"] = Value::Null;
    }
    let mut ranges = fields["mboxHours"]["ranges"].as_array().into_iter().flatten();
    if let Some(index) = ranges.position(|range| range["days"].is_null()) {
        return Err(Error::invalid(format!("mboxHours.ranges[{index}].days"), "is required").into());
    }
    change(account, Submission(fields)).await
}

/// Reads the form as a worker would read the account, so that the defaults show too.
async fn preview(v: Locale, Submission(fields): Submission) -> Reply {
    let filled = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let strings = filled.map(|(name, value)| (name.clone(), if *value == true { "1".into() } else { v.word(value) }));
    let (settings, _) = Settings::read(&strings.collect());
    let form = Form::new(&v, &fields);
    let first = |name| form.value(name).lines().next().map(|keyword| keyword.trim_matches('*').to_owned());
    render(Preview { v, asking: first("mboxAgentKeywords"), leaving: first("mboxExitKeywords"), settings })
}
