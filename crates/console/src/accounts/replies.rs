//! What an account answers by itself: auto-responses, and the AI reply.

use askama::Template;
use axum::routing::{get, post};
use baton_api::frame::typed;
use baton_error::Error;
use baton_responder::rule::{self, AutoResponse, Rule};
use serde_json::{Value, json};

use super::{Opened, Shown, change};
use crate::frame::{Form, Id, Path, Query, Reply, Routes, Search, Submission, Viewer, go_to, render, saying};
use crate::models;

pub fn routes() -> Routes {
    Routes::new()
        .route("/accounts/{account}/replies", get(list))
        .route("/accounts/{account}/replies/{id}", get(edit).post(save))
        .route("/accounts/{account}/replies/{id}/delete", post(delete))
        .route("/accounts/{account}/ai", get(ai_page).post(save_ai))
}

#[derive(Template)]
#[template(path = "accounts/replies.html")]
struct ListPage {
    v: Viewer,
    account: Shown,
    search: Search,
    rules: Vec<AutoResponse>,
    older: Option<String>,
}

#[derive(Template)]
#[template(path = "accounts/reply.html")]
struct EditPage {
    v: Viewer,
    account: Shown,
    form: Form,
}

#[derive(Template)]
#[template(path = "accounts/ai.html")]
struct AiPage {
    v: Viewer,
    account: Shown,
}

async fn list(Opened(v, record): Opened, Query(search): Query<Search>) -> Reply {
    let all = rule::latest(&v.backend, &record, search.reach()).await?.into_iter();
    let (rules, older) = search.page(all.filter(|it| it.rule.keywords.iter().any(|word| search.finds(word))));
    render(ListPage { account: Shown::of(&v, record).await?, v, search, rules, older })
}

/// The id `new` reads as the nil UUID, and stands for a rule that is yet to be added.
async fn edit(Opened(v, record): Opened, Path((_, Id(id))): Path<(String, Id)>) -> Reply {
    let rule = if id.is_nil() { None } else { Some(rule::get(&v.backend, &record, id).await?.rule) };
    let values = match rule {
        Some(Rule { keywords, messages }) if messages == [text_message(&messages[0]["text"])] => {
            json!({ "keywords": keywords, "text": messages[0]["text"] })
        }
        rule => json!(rule),
    };
    render(EditPage { account: Shown::of(&v, record).await?, form: Form::new(&v, values), v })
}

/// The text comes first, and then the messages that were given as JSON.
async fn save(Opened(v, record): Opened, Path((_, Id(id))): Path<(String, Id)>, Submission(form): Submission) -> Reply {
    let text = form.get("text").map(text_message);
    let others = match &form["messages"] {
        Value::Null if text.is_none() => return Err(Error::invalid("text", "is required").into()),
        Value::Null => Vec::new(),
        Value::Array(messages) => messages.clone(),
        message => vec![message.clone()],
    };
    let rule =
        typed(json!({ "keywords": form["keywords"], "messages": Vec::from_iter(text.into_iter().chain(others)) }))?;
    rule::save(&v.backend, &v.user, record.line_oa_id, Some(id).filter(|id| !id.is_nil()), rule).await?;
    saying("saved", go_to(format!("/accounts/{}/replies", record.line_oa_id)))
}

async fn delete(Opened(v, record): Opened, Path((_, Id(id))): Path<(String, Id)>) -> Reply {
    rule::delete(&v.backend, &v.user, record.line_oa_id, id).await?;
    saying("deleted", go_to(format!("/accounts/{}/replies", record.line_oa_id)))
}

async fn ai_page(Opened(v, record): Opened) -> Reply {
    let mut account = Shown::of(&v, record).await?;
    let values = &mut account.form.values;
    values["aiModel"] = models::option(values["aiProvider"].as_str(), values["aiModel"].as_str()).into();
    render(AiPage { v, account })
}

async fn save_ai(account: Opened, Submission(mut fields): Submission) -> Reply {
    let choice = models::chosen(&fields["aiModel"]);
    (fields["aiModel"], fields["aiProvider"]) = (json!(choice.model), json!(choice.provider));
    change(account, Submission(fields)).await
}

fn text_message(text: &Value) -> Value {
    json!({ "type": "text", "text": text })
}

impl ListPage {
    /// A message that is not text shows as its type.
    fn gist(&self, message: &Value) -> String {
        message["text"].as_str().map_or_else(|| format!("[{}]", self.v.word(&message["type"])), Into::into)
    }
}
