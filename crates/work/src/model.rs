//! Which model a task uses. Auto is settled when the task is made, and only a direct provider can drive the tools.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Failure;
use baton_model::Model;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Member;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkModel)]
pub struct Choice {
    pub model: String,
    /// `ollama` or `plugin`.
    pub provider_type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub persona_id: Option<Uuid>,
}

/// A model as a request names it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkModelWish)]
pub struct Wish {
    /// Left out, it is the task's own, or for a new task the owner's default.
    pub model: Option<String>,
    pub provider_type: Option<String>,
    pub provider_id: Option<String>,
    pub persona_id: Option<String>,
}

impl Choice {
    pub(crate) async fn settle(
        backend: &Backend,
        db: &mut PgConnection,
        user_id: Uuid,
        wanted: &baton_model::Choice,
    ) -> Result<Self, baton_model::Error> {
        let choice = baton_model::resolve(backend, db, user_id, wanted).await?.choice;
        let (provider_type, provider_id) = match choice.provider_type() {
            Some(kind) => (kind.into(), choice.provider_id().map(Into::into)),
            None => ("plugin".into(), Some("default".into())),
        };
        Ok(Self { model: choice.model.unwrap_or_default(), provider_type, provider_id, persona_id: choice.persona_id })
    }

    pub(crate) async fn resolve(&self, backend: &Backend, user_id: Uuid) -> Result<Model, Failure> {
        Ok(baton_model::resolve(backend, &mut *backend.db.acquire().await?, user_id, &self.wanted()?).await?)
    }

    fn wanted(&self) -> Result<baton_model::Choice> {
        let typed =
            baton_model::Choice::typed(Some(&self.model), Some(&self.provider_type), self.provider_id.as_deref());
        Ok(baton_model::Choice { persona_id: self.persona_id, ..typed? })
    }
}

impl Wish {
    /// What the wish leaves out comes from `current`, the model of the task that it is for. Another model, or a blank
    /// `personaId`, ends the task's persona, which may have been deleted.
    pub(crate) async fn settle(&self, backend: &Backend, member: Member, current: Option<&Choice>) -> Result<Choice> {
        let (model, kind, id) = (self.model.as_deref(), self.provider_type.as_deref(), self.provider_id.as_deref());
        let wished = baton_model::Choice::typed(model, kind, id)?;
        if wished.provider_type() == Some("agent") {
            return Err(Error::invalid("providerType", "must be ollama or plugin: an agent cannot drive Work's tools"));
        }
        let persona = self.persona_id.as_deref().map(str::trim);
        let kept = match current {
            // Renaming a task must not fail because its provider has gone.
            Some(current) if wished == baton_model::Choice::default() && persona.is_none() => {
                return Ok(current.clone());
            }
            Some(current) => current.wanted()?,
            None => baton_model::Choice::default(),
        };
        let persona_id = match persona {
            None => kept.persona_id.filter(|_| wished.model.is_none() || wished.model == kept.model),
            Some("") => None,
            Some(id) => Some(id.parse().unwrap_or_default()),
        };
        let wanted = baton_model::Choice {
            model: wished.model.or(kept.model),
            provider: wished.provider.or(kept.provider),
            persona_id,
        };
        Ok(Choice::settle(backend, &mut *backend.db.acquire().await?, member.id, &wanted).await?)
    }
}
