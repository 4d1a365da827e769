//! Reading runs.

use baton_backend::Backend;
use baton_error::{Error, Result};
use chrono::{DateTime, Utc};
use serde::Deserialize;
use sqlx::postgres::PgRow;
use sqlx::{FromRow, Row};
use utoipa::IntoParams;
use uuid::Uuid;

use super::{Run, RunStatus, detail_place};
use crate::occurrence::instant;

const MAX_LIMIT: u16 = 500;

#[derive(Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct Filter {
    pub automation_id: Option<String>,
    #[param(inline)]
    pub status: Option<RunStatus>,
    /// The earliest `scheduledFor`.
    pub from: Option<u64>,
    /// Only runs whose `scheduledFor` is earlier.
    pub to: Option<u64>,
    /// For the next page, the id of this page's last run. A time works like `to`.
    pub before: Option<String>,
    /// 500 by default.
    #[param(minimum = 1, maximum = 500)]
    pub limit: Option<u16>,
}

/// Reads these runs, and whether each was seen.
macro_rules! read {
    ($($runs:literal),+) => {
        concat!(
            "SELECT run.*, coalesce(ordinal <= (
                 SELECT succeeded + failed - unseen FROM automation_days
                 WHERE automation_id = run.automation_id AND day = run.day
             ), false) AS seen FROM (",
            $($runs,)+
            ") AS run ORDER BY scheduled_for DESC, id DESC"
        )
    };
}

/// One walk of an index for each status, so the cost follows the page's size and not the history's.
macro_rules! page_where {
    ($owner:literal) => {
        read!(
            "SELECT page.* FROM unnest($2) AS wanted (status), LATERAL (
                 SELECT * FROM automation_runs
                 WHERE ",
            $owner,
            " AND status = wanted.status
                     AND scheduled_for BETWEEN $3 AND $4 AND (scheduled_for < $4 OR id < $5)
                 ORDER BY scheduled_for DESC, id DESC LIMIT $6
             ) AS page ORDER BY scheduled_for DESC, id DESC LIMIT $6"
        )
    };
}

/// The latest `scheduledFor` first.
pub async fn list(backend: &Backend, user_id: Uuid, filter: Filter) -> Result<Vec<Run>> {
    use RunStatus::*;
    let limit = filter.limit.unwrap_or(MAX_LIMIT);
    if !(1..=MAX_LIMIT).contains(&limit) {
        return Err(Error::invalid("limit", format!("must be an integer from 1 to {MAX_LIMIT}")));
    }
    let from = instant("from", filter.from.unwrap_or(0))?;
    let mut end = (filter.to.map_or(Ok(DateTime::<Utc>::MAX_UTC), |to| instant("to", to))?, Uuid::nil());
    if let Some(before) = &filter.before {
        end = end.min(position(backend, user_id, before).await?);
    }
    let page = match filter.automation_id {
        None => sqlx::query(page_where!("user_id = $1")).bind(user_id),
        Some(id) => {
            let owned = sqlx::query_scalar::<_, Uuid>("SELECT id FROM automations WHERE id = $1 AND user_id = $2");
            let owned = owned.bind(id.parse::<Uuid>().ok()).bind(user_id).fetch_optional(&backend.db).await?;
            sqlx::query(page_where!("automation_id = $1")).bind(owned)
        }
    };
    let statuses = filter.status.map_or(vec![Queued, Running, Succeeded, Failed], |status| vec![status]);
    let page = page.bind(statuses).bind(from).bind(end.0).bind(end.1).bind(i64::from(limit));
    page.fetch_all(&backend.db).await?.iter().map(|row| open(backend, row)).collect()
}

pub async fn get(backend: &Backend, user_id: Uuid, run_id: Uuid) -> Result<Run> {
    let run = sqlx::query(read!("SELECT * FROM automation_runs WHERE id = $1 AND user_id = $2"));
    open(backend, &run.bind(run_id).bind(user_id).fetch_optional(&backend.db).await?.ok_or(Error::NotFound("Run"))?)
}

/// Runs that share a time are ordered by id, so that paging by id passes over none of them.
async fn position(backend: &Backend, user_id: Uuid, before: &str) -> Result<(DateTime<Utc>, Uuid)> {
    if let Ok(millis) = before.parse() {
        return Ok((instant("before", millis)?, Uuid::nil()));
    }
    match get(backend, user_id, before.parse().unwrap_or_default()).await {
        Err(Error::NotFound(_)) => Err(Error::invalid("before", "must be a run's id, or epoch milliseconds")),
        run => run.map(|run| (run.scheduled_for, run.id)),
    }
}

fn open(backend: &Backend, row: &PgRow) -> Result<Run> {
    let run = Run::from_row(row)?;
    let detail: Option<&[u8]> = row.try_get("error_detail")?;
    let error_detail = detail.map(|sealed| backend.vault.open_text(&detail_place(run.id), sealed)).transpose()?;
    Ok(Run { error_detail, ..run })
}
