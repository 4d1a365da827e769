//! The daily counts of ended runs: the chart, the unseen badge, and the retention, which removes whole days.
//!
//! A run has no mark of its own for being seen. It has its place among those that ended on its day, whose last `unseen`
//! are the unseen ones.

use baton_backend::Backend;
use baton_error::Result;
use chrono::{Days, NaiveDate, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

const CHART_DAYS: usize = 30;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = AutomationRunSummary)]
pub struct Summary {
    /// Runs that have ended and are not marked as seen.
    pub unseen_count: i64,
    /// Thirty days, ending with today in the server's zone.
    pub days: Vec<Day>,
}

#[derive(Clone, Default, Serialize, ToSchema)]
#[schema(as = AutomationRunDay)]
pub struct Day {
    pub succeeded: i64,
    pub failed: i64,
}

pub async fn get(backend: &Backend, user_id: Uuid) -> Result<Summary> {
    let counts = sqlx::query_as::<_, (i32, i64, i64, i64)>(
        "SELECT day - $2, sum(succeeded), sum(failed), sum(unseen) FROM automation_days
         WHERE automation_id = ANY(ARRAY(SELECT id FROM automations WHERE user_id = $1)) GROUP BY day",
    );
    let first_day = today(backend) - Days::new(CHART_DAYS as u64 - 1);
    let mut summary = Summary { unseen_count: 0, days: vec![Day::default(); CHART_DAYS] };
    for (index, succeeded, failed, unseen) in counts.bind(user_id).bind(first_day).fetch_all(&backend.db).await? {
        summary.unseen_count += unseen;
        if let Some(day) = usize::try_from(index).ok().and_then(|index| summary.days.get_mut(index)) {
            *day = Day { succeeded, failed };
        }
    }
    Ok(summary)
}

/// Marks every run that has ended, and says how many that changed.
pub async fn mark_seen(backend: &Backend, user_id: Uuid) -> Result<i64> {
    let mut tx = backend.db.begin().await?;
    // Two of these at once would both subtract the same runs.
    baton_user::roster::lock(&mut tx, user_id).await?;
    let mark = sqlx::query_scalar(
        "WITH unseen AS (
             SELECT automation_id, day, unseen AS runs FROM automation_days
             WHERE automation_id = ANY(ARRAY(SELECT id FROM automations WHERE user_id = $1 FOR KEY SHARE)) AND unseen > 0
         ), marked AS (
             UPDATE automation_days AS days SET unseen = days.unseen - runs FROM unseen
             WHERE (days.automation_id, days.day) = (unseen.automation_id, unseen.day)
         )
         SELECT coalesce(sum(runs), 0) FROM unseen",
    );
    let marked = mark.bind(user_id).fetch_one(&mut *tx).await?;
    tx.commit().await?;
    Ok(marked)
}

pub(super) async fn prune(backend: &Backend) -> sqlx::Result<()> {
    let kept_days = backend.settings.schedule.run_retention.as_secs().div_ceil(24 * 60 * 60);
    let Some(oldest) = today(backend).checked_sub_days(Days::new(kept_days)) else { return Ok(()) };
    loop {
        let prune = sqlx::query(
            "WITH expired AS (
                 SELECT automation_id, day FROM automation_days JOIN automations ON id = automation_id
                 WHERE day < $1 ORDER BY day LIMIT 100 FOR KEY SHARE OF automations SKIP LOCKED
             ), runs AS (
                 DELETE FROM automation_runs AS runs USING expired
                 WHERE runs.automation_id = expired.automation_id AND status IN ('succeeded', 'failed')
                     AND scheduled_for < expired.day + 3 AND runs.day = expired.day
             )
             DELETE FROM automation_days AS days USING expired
             WHERE (days.automation_id, days.day) = (expired.automation_id, expired.day)",
        );
        if prune.bind(oldest).execute(&backend.db).await?.rows_affected() == 0 {
            return Ok(());
        }
    }
}

fn today(backend: &Backend) -> NaiveDate {
    Utc::now().with_timezone(&backend.settings.schedule.tz).date_naive()
}
