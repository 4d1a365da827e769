//! A user's default model, system message and options.

use baton_backend::Backend;
use baton_error::Result;
use baton_vault::Place;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Choice, Options};

pub(crate) const PROMPT_LIMIT: usize = 20_000;

#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Preferences {
    /// Empty when the user has none.
    pub default_model: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_provider_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_provider_id: Option<String>,
    pub system_message: String,
    pub generation_options: Options,
}

/// What is left out stays as it is, except that the provider goes with the model. Empty text clears.
#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PreferencesChange {
    pub default_model: Option<String>,
    pub default_provider_type: Option<String>,
    pub default_provider_id: Option<String>,
    pub system_message: Option<String>,
    pub generation_options: Option<Options>,
}

pub async fn get(backend: &Backend, user_id: Uuid) -> Result<Preferences> {
    load(backend, &mut *backend.db.acquire().await?, user_id).await
}

pub async fn change(backend: &Backend, user_id: Uuid, change: PreferencesChange) -> Result<Preferences> {
    let mut tx = backend.db.begin().await?;
    baton_user::roster::lock(&mut tx, user_id).await?;
    let preferences = load(backend, &mut tx, user_id).await?.changed(change)?;
    let save = sqlx::query("INSERT INTO preferences VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET content = $2");
    save.bind(user_id).bind(backend.vault.seal_json(&place(user_id), &preferences)).execute(&mut *tx).await?;
    tx.commit().await?;
    Ok(preferences)
}

pub(crate) async fn load(backend: &Backend, db: &mut PgConnection, user_id: Uuid) -> Result<Preferences> {
    let sealed = sqlx::query_scalar::<_, Vec<u8>>("SELECT content FROM preferences WHERE user_id = $1");
    let Some(sealed) = sealed.bind(user_id).fetch_optional(db).await? else { return Ok(Preferences::default()) };
    Ok(backend.vault.open_json(&place(user_id), &sealed)?)
}

impl Preferences {
    pub(crate) fn choice(&self) -> Result<Choice> {
        let (kind, id) = (self.default_provider_type.as_deref(), self.default_provider_id.as_deref());
        Choice::typed(Some(&self.default_model), kind, id)
    }

    fn changed(mut self, change: PreferencesChange) -> Result<Self> {
        let (kind, id) = (change.default_provider_type.as_deref(), change.default_provider_id.as_deref());
        if change.default_model.is_some() || kind.is_some() || id.is_some() {
            let choice = Choice::typed(change.default_model.as_deref().or(Some(&self.default_model)), kind, id)?;
            self.default_provider_type = choice.provider_type().map(Into::into);
            self.default_provider_id = choice.provider_id().map(Into::into);
            self.default_model = choice.model.unwrap_or_default();
        }
        if let Some(text) = &change.system_message {
            self.system_message = baton_text::optional("systemMessage", Some(text), PROMPT_LIMIT)?.unwrap_or("").into();
        }
        self.generation_options = self.generation_options.with(change.generation_options.unwrap_or_default());
        self.generation_options.check("generationOptions")?;
        Ok(self)
    }
}

fn place(user_id: Uuid) -> Place {
    Place::new("preferences.content", user_id)
}
