//! Personas: a system prompt and options under a name, chosen with the model `persona:<id>`.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_vault::Place;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::preferences::PROMPT_LIMIT;
use crate::{Choice, Options};

const PER_USER: i64 = 100;
const NAME_LIMIT: usize = 200;
const DESCRIPTION_LIMIT: usize = 2000;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Persona {
    pub id: Uuid,
    #[serde(flatten)]
    pub content: PersonaContent,
    pub created_at: i64,
    pub updated_at: i64,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PersonaContent {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Auto if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider_id: Option<String>,
    #[serde(default)]
    pub parameters: Parameters,
}

#[derive(Default, Serialize, Deserialize, ToSchema)]
#[schema(as = PersonaParameters)]
pub struct Parameters {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub system_prompt: Option<String>,
    #[serde(flatten)]
    pub options: Options,
}

#[derive(sqlx::FromRow)]
struct Row {
    id: Uuid,
    content: Vec<u8>,
    created_at: DateTime<Utc>,
    updated_at: DateTime<Utc>,
}

pub async fn list(backend: &Backend, user_id: Uuid) -> Result<Vec<Persona>> {
    let rows = sqlx::query_as("SELECT * FROM personas WHERE user_id = $1 ORDER BY updated_at DESC").bind(user_id);
    rows.fetch_all(&backend.db).await?.into_iter().map(|row| open(backend, row)).collect()
}

pub async fn get(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<Persona> {
    find(backend, &mut *backend.db.acquire().await?, user_id, id).await?.ok_or(Error::NotFound("Persona"))
}

pub async fn create(backend: &Backend, user_id: Uuid, content: PersonaContent) -> Result<Persona> {
    let id = Uuid::new_v4();
    let sealed = backend.vault.seal_json(&place(id), &content.checked()?);
    let mut tx = backend.db.begin().await?;
    baton_user::roster::lock(&mut tx, user_id).await?;
    let insert = sqlx::query_as(
        "INSERT INTO personas (id, user_id, content)
         SELECT $1, $2, $3 WHERE (SELECT count(*) FROM personas WHERE user_id = $2) < $4 RETURNING *",
    );
    let row = insert.bind(id).bind(user_id).bind(sealed).bind(PER_USER).fetch_optional(&mut *tx).await?;
    tx.commit().await?;
    open(backend, row.ok_or_else(|| Error::Conflict(format!("A user can have {PER_USER} personas. Delete one first")))?)
}

pub async fn replace(backend: &Backend, user_id: Uuid, id: Uuid, content: PersonaContent) -> Result<Persona> {
    let sealed = backend.vault.seal_json(&place(id), &content.checked()?);
    let update = sqlx::query_as(
        "UPDATE personas SET content = $3, updated_at = now() WHERE id = $1 AND user_id = $2 RETURNING *",
    );
    let row = update.bind(id).bind(user_id).bind(sealed).fetch_optional(&backend.db).await?;
    open(backend, row.ok_or(Error::NotFound("Persona"))?)
}

pub async fn delete(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<()> {
    let delete = sqlx::query("DELETE FROM personas WHERE id = $1 AND user_id = $2 RETURNING id").bind(id).bind(user_id);
    delete.fetch_optional(&backend.db).await?.map(drop).ok_or(Error::NotFound("Persona"))
}

pub(crate) async fn find(backend: &Backend, db: &mut PgConnection, user_id: Uuid, id: Uuid) -> Result<Option<Persona>> {
    let row = sqlx::query_as("SELECT * FROM personas WHERE id = $1 AND user_id = $2").bind(id).bind(user_id);
    row.fetch_optional(db).await?.map(|row| open(backend, row)).transpose()
}

impl PersonaContent {
    pub(crate) fn choice(&self) -> Result<Choice> {
        Choice::typed(self.model.as_deref(), self.provider_type.as_deref(), self.provider_id.as_deref())
    }

    fn checked(self) -> Result<Self> {
        let optional = |field, text: Option<String>, limit| {
            baton_text::optional(field, text.as_deref(), limit).map(|text| text.map(String::from))
        };
        let (choice, Parameters { system_prompt, options }) = (self.choice()?, self.parameters);
        if choice.named_persona().is_some() {
            return Err(Error::invalid("model", "must be a model, not another persona"));
        }
        options.check("parameters")?;
        Ok(Self {
            name: baton_text::required("name", &self.name, NAME_LIMIT)?.into(),
            description: optional("description", self.description, DESCRIPTION_LIMIT)?,
            provider_type: choice.provider_type().map(Into::into),
            provider_id: choice.provider_id().map(Into::into),
            model: choice.model,
            parameters: Parameters {
                system_prompt: optional("parameters.system_prompt", system_prompt, PROMPT_LIMIT)?,
                options,
            },
        })
    }
}

fn open(backend: &Backend, Row { id, content, created_at, updated_at }: Row) -> Result<Persona> {
    let content = backend.vault.open_json(&place(id), &content)?;
    Ok(Persona { id, content, created_at: created_at.timestamp_millis(), updated_at: updated_at.timestamp_millis() })
}

fn place(id: Uuid) -> Place {
    Place::new("personas.content", id)
}
