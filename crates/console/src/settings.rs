//! A user's own settings: the default model, personas and tokens.

mod admin;

use askama::Template;
use axum::routing::{get, post};
use baton_api::frame::typed;
use baton_model::persona::{self, Persona};
use baton_model::preferences::{self, PreferencesChange};
use baton_user::token::{self, NewToken, TokenRecord};
use serde_json::json;

use crate::frame::{Form, Id, Locale, Path, Reply, Routes, Submission, Viewer, render, saying, stay};
use crate::models;

pub fn routes() -> Routes {
    Routes::new()
        .route("/settings", get(general).post(save_general))
        .route("/settings/personas", get(personas).post(add_persona))
        .route("/settings/personas/{id}", post(save_persona))
        .route("/settings/personas/{id}/delete", post(delete_persona))
        .route("/settings/tokens", get(tokens).post(add_token))
        .route("/settings/tokens/{id}/revoke", post(revoke_token))
        .merge(admin::routes())
}

#[derive(Template)]
#[template(path = "settings/general.html")]
struct GeneralPage {
    v: Viewer,
    form: Form,
}

#[derive(Template)]
#[template(path = "settings/personas.html")]
struct PersonasPage {
    v: Viewer,
    blank: Form,
    personas: Vec<Form>,
}

#[derive(Template)]
#[template(path = "settings/tokens.html")]
struct TokensPage {
    v: Viewer,
    form: Form,
    tokens: Vec<TokenRecord>,
}

/// A token or a link, which no later page can show.
#[derive(Template)]
#[template(path = "settings/once.html")]
struct ShownOnce {
    v: Locale,
    about: String,
    secret: String,
}

async fn general(v: Viewer) -> Reply {
    let it = preferences::get(&v.backend, v.user.id).await?;
    let (kind, id) = (it.default_provider_type.as_deref(), it.default_provider_id.as_deref());
    let model = models::typed_option(kind, id, Some(&it.default_model));
    render(GeneralPage { form: Form::new(&v, json!({ "defaultModel": model, "systemMessage": it.system_message })), v })
}

async fn save_general(v: Viewer, Submission(form): Submission) -> Reply {
    let choice = models::chosen(&form["defaultModel"]);
    let change = PreferencesChange {
        default_provider_type: choice.provider_type().map(Into::into),
        default_provider_id: choice.provider_id().map(Into::into),
        default_model: Some(choice.model.unwrap_or_default()),
        ..typed(form)?
    };
    preferences::change(&v.backend, v.user.id, change).await?;
    saying("saved", stay())
}

async fn personas(v: Viewer) -> Reply {
    let form = |persona: &Persona| {
        let (mut values, it) = (json!(persona), &persona.content);
        let model = models::typed_option(it.provider_type.as_deref(), it.provider_id.as_deref(), it.model.as_deref());
        values["model"] = model.into();
        Form::new(&v, values)
    };
    let personas = persona::list(&v.backend, v.user.id).await?.iter().map(form).collect();
    render(PersonasPage { blank: Form::empty(&v), v, personas })
}

async fn add_persona(v: Viewer, Submission(mut form): Submission) -> Reply {
    models::spell_out(&mut form);
    persona::create(&v.backend, v.user.id, typed(form)?).await?;
    saying("saved", stay())
}

/// The options that only the API sets are kept.
async fn save_persona(v: Viewer, Path(Id(id)): Path<Id>, Submission(mut form): Submission) -> Reply {
    models::spell_out(&mut form);
    let mut content: persona::PersonaContent = typed(form)?;
    content.parameters.options = persona::get(&v.backend, v.user.id, id).await?.content.parameters.options;
    persona::replace(&v.backend, v.user.id, id, content).await?;
    saying("saved", stay())
}

async fn delete_persona(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    persona::delete(&v.backend, v.user.id, id).await?;
    saying("deleted", stay())
}

async fn tokens(v: Viewer) -> Reply {
    let mut tokens = token::list(&v.backend.db, &v.user).await?;
    tokens.retain(|token| token.revoked_at.is_none());
    render(TokensPage { form: Form::empty(&v), v, tokens })
}

async fn add_token(v: Viewer, Submission(new): Submission<NewToken>) -> Reply {
    let issued = token::create(&v.backend.db, &v.user, new).await?;
    render(ShownOnce { v: v.locale, about: v.say("tokens.once"), secret: issued.token })
}

async fn revoke_token(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    token::revoke(&v.backend.db, &v.user, id).await?;
    saying("revoked", stay())
}
