//! An account's live and past sessions, as its owner sees them.

use baton_account::Record;
use baton_backend::Backend;
use baton_error::Result;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{Origin, Reason};

#[derive(Serialize, sqlx::FromRow, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Handoff {
    pub id: Uuid,
    pub user_id: String,
    pub origin: Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team_id: Option<i64>,
    /// Chatwoot's number for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation_id: Option<i64>,
    pub answered: bool,
    pub started_at: i64,
    /// To within ten seconds.
    pub last_activity: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_reason: Option<Reason>,
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct Filter {
    #[param(inline)]
    pub state: Option<Liveness>,
    pub user_id: Option<String>,
    /// The last id of the page before.
    pub before: Option<Uuid>,
    /// 100 by default.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Liveness {
    Live,
    Ended,
}

/// Newest first.
pub async fn list(backend: &Backend, account: &Record, filter: &Filter) -> Result<Vec<Handoff>> {
    let handoffs = sqlx::query_as(
        "SELECT * FROM handoffs WHERE webhook_id = $1 AND ($2::bool IS NULL OR (ended_at IS NULL) = $2)
           AND ($3::text IS NULL OR user_id = $3) AND ($4::uuid IS NULL OR id < $4)
         ORDER BY id DESC LIMIT $5",
    );
    let handoffs =
        handoffs.persistent(false).bind(&account.webhook_id).bind(filter.state.map(|state| state == Liveness::Live));
    let handoffs = handoffs.bind(baton_text::optional("userId", filter.user_id.as_deref(), 128)?).bind(filter.before);
    Ok(handoffs.bind(baton_text::page_size(filter.limit, 100, 1000)?).fetch_all(&backend.db).await?)
}
