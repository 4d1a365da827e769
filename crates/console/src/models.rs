//! The list from which a model is chosen. An option's value is the provider and the model, as `provider|model`.

use askama::Template;
use axum::routing::get;
use baton_model::{Choice, catalog, persona};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::frame::{Options, Query, Reply, Routes, Viewer, render};

pub fn routes() -> Routes {
    Routes::new().route("/models", get(options))
}

/// The option for a model.
pub fn option(provider: Option<&str>, model: Option<&str>) -> String {
    let model = model.filter(|model| !model.is_empty());
    model.map(|model| format!("{}|{model}", provider.unwrap_or_default())).unwrap_or_default()
}

/// The same, where a provider is named by its type and its id.
pub fn typed_option(kind: Option<&str>, id: Option<&str>, model: Option<&str>) -> String {
    option(Choice::typed(model, kind, id).unwrap_or_default().provider.as_deref(), model)
}

/// What a submitted option stands for.
pub fn chosen(option: &Value) -> Choice {
    let (provider, model) = option.as_str().and_then(|option| option.split_once('|')).unzip();
    Choice::new(model, provider)
}

/// Turns a form's `model` into `model`, `providerType` and `providerId`.
pub fn spell_out(form: &mut Value) {
    let choice = chosen(&form["model"]);
    form["providerType"] = json!(choice.provider_type());
    form["providerId"] = json!(choice.provider_id());
    form["model"] = json!(choice.model);
}

#[derive(Template)]
#[template(path = "parts/models.html")]
struct ModelOptions {
    v: Viewer,
    selected: String,
    groups: Vec<(String, Options)>,
}

#[derive(Deserialize)]
struct Wanted {
    #[serde(default)]
    selected: String,
}

async fn options(v: Viewer, Query(Wanted { selected }): Query<Wanted>) -> Reply {
    let (models, personas) = tokio::try_join!(catalog::list(&v.backend), persona::list(&v.backend, v.user.id))?;
    let by_provider = models.chunk_by(|one, other| one.provider == other.provider).map(|models| {
        let options = models.iter().map(|it| (option(Some(&it.provider), Some(&it.model)), it.model.clone()));
        (models[0].provider_name.clone(), options.collect::<Options>())
    });
    let personas = personas.into_iter().map(|it| (format!("|persona:{}", it.id), it.content.name));
    let mut groups = Vec::from_iter(by_provider.chain([(v.say("settings.personas"), personas.collect())]));
    // A model that no provider lists just now must not be lost when the form is saved.
    if let Some((_, name)) = selected.split_once('|')
        && !groups.iter().flat_map(|(_, options)| options).any(|(value, _)| *value == selected)
    {
        groups.insert(0, (v.say("models.current"), vec![(selected.clone(), name.into())]));
    }
    groups.retain(|(_, options)| !options.is_empty());
    render(ModelOptions { v, selected, groups })
}
