//! An automation, and reading it.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_vault::{Place, Vault};
use baton_zone::Zone;
use chrono::serde::{ts_milliseconds, ts_milliseconds_option};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use sqlx::{FromRow, PgExecutor, Row};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{DeliverTo, Input, Schedule, Trigger, WorkBinding};

pub(crate) const NOT_FOUND: Error = Error::NotFound("Automation");

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Automation {
    pub id: Uuid,
    pub name: String,
    pub instructions: String,
    pub triggers: Vec<Trigger>,
    /// Left out where the server's zone applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<String>,
    /// Left out for Auto.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    pub status: Status,
    pub target: Target,
    #[serde(flatten)]
    pub work: WorkBinding,
    pub notify: Notify,
    pub overlap: Overlap,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deliver_to: Option<DeliverTo>,
    #[serde(serialize_with = "Input::show", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<crate::input::View>)]
    pub input: Option<Input>,
    /// How many events have fired no run, being over the hourly limit or its own doing. Left out if none has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped_events: Option<i64>,
    pub webhook_enabled: bool,
    #[serde(with = "ts_milliseconds_option", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub next_run_at: Option<DateTime<Utc>>,
    /// When the schedule last fired. Run now and the webhook leave it alone.
    #[serde(with = "ts_milliseconds_option", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub last_run_at: Option<DateTime<Utc>>,
    #[serde(with = "ts_milliseconds")]
    #[schema(value_type = i64)]
    pub created_at: DateTime<Utc>,
    #[serde(with = "ts_milliseconds")]
    #[schema(value_type = i64)]
    pub updated_at: DateTime<Utc>,
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "automation_status", rename_all = "lowercase")]
#[schema(as = AutomationStatus)]
pub enum Status {
    Active,
    Paused,
}

/// What each run makes.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "automation_target", rename_all = "lowercase")]
#[schema(as = AutomationTarget)]
pub enum Target {
    #[default]
    Chat,
    Work,
}

/// Whether a failed run lands in the inbox.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "automation_notify", rename_all = "lowercase")]
pub enum Notify {
    #[default]
    App,
    Off,
}

/// What becomes of an occurrence while an earlier run has not ended.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "automation_overlap", rename_all = "lowercase")]
pub enum Overlap {
    #[default]
    Allow,
    Skip,
}

pub async fn get(backend: &Backend, user_id: Uuid, id: Uuid) -> Result<Automation> {
    Automation::find(&backend.db, &backend.vault, user_id, id).await
}

/// The latest change first.
pub async fn list(backend: &Backend, user_id: Uuid) -> Result<Vec<Automation>> {
    let rows = sqlx::query(
        "SELECT * FROM automations JOIN automation_texts USING (id) WHERE user_id = $1 ORDER BY updated_at DESC, id",
    );
    rows.bind(user_id).fetch_all(&backend.db).await?.iter().map(|row| Automation::open(&backend.vault, row)).collect()
}

impl Automation {
    pub fn schedule(&self, backend: &Backend) -> Schedule {
        Schedule::new(&self.triggers, zone(backend, self.timezone.as_deref()))
    }

    pub(crate) async fn find(db: impl PgExecutor<'_>, vault: &Vault, user_id: Uuid, id: Uuid) -> Result<Self> {
        let row =
            sqlx::query("SELECT * FROM automations JOIN automation_texts USING (id) WHERE id = $1 AND user_id = $2");
        Self::open(vault, &row.bind(id).bind(user_id).fetch_optional(db).await?.ok_or(NOT_FOUND)?)
    }

    /// `row` joins `automations` and `automation_texts`.
    pub(crate) fn open(vault: &Vault, row: &PgRow) -> Result<Self> {
        let id = row.try_get("id")?;
        let input: Option<&[u8]> = row.try_get("input")?;
        Ok(Self {
            id,
            name: vault.open_text(&name_place(id), row.try_get("name")?)?,
            instructions: vault.open_text(&instructions_place(id), row.try_get("instructions")?)?,
            triggers: row.try_get::<Json<_>, _>("triggers")?.0,
            timezone: row.try_get("timezone")?,
            provider: row.try_get("provider")?,
            model: row.try_get("model")?,
            status: row.try_get("status")?,
            target: row.try_get("target")?,
            work: WorkBinding::from_row(row)?,
            notify: row.try_get("notify")?,
            overlap: row.try_get("overlap")?,
            deliver_to: row.try_get::<Option<Json<_>>, _>("deliver_to")?.map(|json| json.0),
            input: input.map(|sealed| vault.open_json(&input_place(id), sealed)).transpose()?,
            skipped_events: Some(row.try_get("skipped_events")?).filter(|&count| count > 0),
            webhook_enabled: row.try_get::<Option<&[u8]>, _>("webhook_digest")?.is_some(),
            next_run_at: row.try_get("next_run_at")?,
            last_run_at: row.try_get("last_run_at")?,
            created_at: row.try_get("created_at")?,
            updated_at: row.try_get("updated_at")?,
        })
    }
}

/// The zone of an automation with this `timezone`.
pub fn zone(backend: &Backend, timezone: Option<&str>) -> Zone {
    timezone.and_then(Zone::named).unwrap_or(backend.settings.schedule.tz)
}

pub(crate) fn name_place(id: Uuid) -> Place {
    Place::new("automation_texts.name", id)
}

pub(crate) fn input_place(id: Uuid) -> Place {
    Place::new("automation_texts.input", id)
}

pub(crate) fn instructions_place(id: Uuid) -> Place {
    Place::new("automation_texts.instructions", id)
}
