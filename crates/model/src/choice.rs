//! From what a user chose, which may be Auto or a persona, to a model at a provider.

use baton_backend::Backend;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{Error, Options, persona, preferences, provider};

const NAME_LIMIT: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, sqlx::FromRow)]
pub struct Choice {
    /// A model's name or `persona:<id>`. None is Auto.
    pub model: Option<String>,
    /// `ollama` or `plugin:<id>`. None is the instance's default.
    pub provider: Option<String>,
    /// A persona that lends its prompt and options to `model`.
    pub persona_id: Option<Uuid>,
}

/// It holds no credential, so it can be stored.
#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    pub name: String,
    pub provider: Option<String>,
    pub options: Options,
    /// The persona's, or else the user's.
    pub system_prompt: Option<String>,
    /// What was chosen, with Auto settled: it resolves to the same model after the user's default has changed.
    pub choice: Choice,
}

/// Auto is the user's default, else `LLM_MODEL`. It takes one statement for a plain model at the default provider.
pub async fn resolve(backend: &Backend, db: &mut PgConnection, user_id: Uuid, choice: &Choice) -> Result<Model, Error> {
    let preferences = preferences::load(backend, db, user_id).await?;
    let auto = preferences.choice()?.or(Choice::new(backend.settings.model.llm_model.as_deref(), None));
    let mut choice = Choice { persona_id: choice.persona_id, ..choice.clone().or(auto.clone()) };
    if let Some(id) = choice.named_persona() {
        choice.persona_id = Some(id);
    }
    let persona = match choice.persona_id {
        Some(id) => Some(persona::find(backend, db, user_id, id).await?.ok_or(Error::PersonaMissing)?.content),
        None => None,
    };
    let target = match &persona {
        Some(persona) if choice.named_persona().is_some() => {
            // A persona with no model of its own takes Auto, unless that is a persona again.
            let auto = match auto.named_persona() {
                Some(_) => Choice::new(backend.settings.model.llm_model.as_deref(), None),
                None => auto,
            };
            let own = persona.choice()?.or(auto);
            Choice { provider: own.provider.or(choice.provider.clone()), ..own }
        }
        _ => choice.clone(),
    };
    let name = target.model.ok_or(Error::NoModel)?;
    provider::find(backend, db, target.provider.as_deref()).await?;

    let parameters = persona.map(|persona| persona.parameters).unwrap_or_default();
    let mut prompts = parameters.system_prompt.into_iter().chain([preferences.system_message]);
    Ok(Model {
        name,
        provider: target.provider,
        options: preferences.generation_options.with(parameters.options),
        system_prompt: prompts.find(|prompt| !prompt.trim().is_empty()),
        choice,
    })
}

impl Choice {
    /// From an automation's `model` and `provider`. Blank is the same as left out.
    pub fn new(model: Option<&str>, provider: Option<&str>) -> Self {
        let filled = |text: Option<&str>| text.map(str::trim).filter(|text| !text.is_empty()).map(String::from);
        Self { model: filled(model), provider: filled(provider), persona_id: None }
    }

    /// From `model`, `providerType` and `providerId`.
    pub fn typed(model: Option<&str>, kind: Option<&str>, id: Option<&str>) -> baton_error::Result<Self> {
        let invalid = |field, problem| Err(baton_error::Error::invalid(field, problem));
        let model = baton_text::optional("model", model, NAME_LIMIT)?;
        let kind = baton_text::optional("providerType", kind, NAME_LIMIT)?;
        let provider = match (kind, baton_text::optional("providerId", id, NAME_LIMIT)?) {
            (None | Some("ollama"), None) => kind.map(String::from),
            (Some(kind @ ("plugin" | "agent")), Some(id)) => Some(format!("{kind}:{id}")),
            (Some("plugin" | "agent"), None) => return invalid("providerId", "is required for this providerType"),
            (Some("ollama"), Some(_)) => return invalid("providerId", "must be left out for ollama"),
            _ => return invalid("providerType", "must be ollama or plugin"),
        };
        Ok(Self::new(model, provider.as_deref()))
    }

    pub fn provider_type(&self) -> Option<&str> {
        self.provider.as_deref()?.split(':').next()
    }

    pub fn provider_id(&self) -> Option<&str> {
        Some(self.provider.as_deref()?.split_once(':')?.1)
    }

    /// A malformed id reads as the nil UUID, which no persona has.
    pub(crate) fn named_persona(&self) -> Option<Uuid> {
        Some(self.model.as_deref()?.strip_prefix("persona:")?.parse().unwrap_or_default())
    }

    fn or(self, fallback: Self) -> Self {
        if self.model.is_some() { self } else { fallback }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_provider_is_a_type_and_perhaps_an_id() {
        for (kind, id, expected) in [
            (None, None, Ok(None)),
            (Some(""), Some(" "), Ok(None)),
            (Some("ollama"), None, Ok(Some("ollama"))),
            (Some("plugin"), Some("a:b"), Ok(Some("plugin:a:b"))),
            (Some("plugin"), None, Err("providerId is required for this providerType")),
            (Some("ollama"), Some("x"), Err("providerId must be left out for ollama")),
            (None, Some("x"), Err("providerType must be ollama or plugin")),
        ] {
            let choice = Choice::typed(Some("m"), kind, id).map_err(|error| error.to_string());
            assert_eq!(choice.as_ref().map(|choice| choice.provider.as_deref()).map_err(String::as_str), expected);
        }
    }
}
