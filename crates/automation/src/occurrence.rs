//! The calendar: when a user's active automations fire within a range of time.

use baton_backend::Backend;
use baton_error::{Error, Result};
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::automation::{name_place, zone};
use crate::{Schedule, Trigger};

const MAX_SPAN: TimeDelta = TimeDelta::days(62);
const MAX_PER_AUTOMATION: usize = 200;
/// The largest integer that JavaScript holds exactly.
const MAX_MILLIS: u64 = (1 << 53) - 1;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Range {
    /// Epoch milliseconds, included.
    pub from: u64,
    /// Epoch milliseconds, not included, and at most 62 days after `from`.
    pub to: u64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Occurrence {
    pub automation_id: Uuid,
    pub name: String,
    pub at: i64,
}

/// In order of time, with the earliest 200 of each automation.
pub async fn list(backend: &Backend, user_id: Uuid, range: Range) -> Result<Vec<Occurrence>> {
    let (from, to) = (instant("from", range.from)?, instant("to", range.to)?);
    if range.to <= range.from {
        return Err(Error::invalid("to", "must be later than from"));
    }
    if range.to - range.from > MAX_SPAN.num_milliseconds().unsigned_abs() {
        return Err(Error::invalid("to", format!("must be at most {} days after from", MAX_SPAN.num_days())));
    }
    let active = sqlx::query_as::<_, (Uuid, Vec<u8>, Json<Vec<Trigger>>, Option<String>)>(
        "SELECT id, name, triggers, timezone FROM automations WHERE user_id = $1 AND status = 'active' ORDER BY id",
    );
    let mut occurrences = Vec::new();
    for (automation_id, name, triggers, timezone) in active.bind(user_id).fetch_all(&backend.db).await? {
        let name = backend.vault.open_text(&name_place(automation_id), &name)?;
        let schedule = Schedule::new(&triggers, zone(backend, timezone.as_deref()));
        let instants = schedule.after(from - TimeDelta::milliseconds(1)).take_while(|&at| at < to);
        let occurrence =
            |at: DateTime<Utc>| Occurrence { automation_id, name: name.clone(), at: at.timestamp_millis() };
        occurrences.extend(instants.take(MAX_PER_AUTOMATION).map(occurrence));
    }
    occurrences.sort_by_key(|occurrence| occurrence.at);
    Ok(occurrences)
}

/// Reads a bound of a range. One beyond the calendar is as good as the calendar's end.
pub(crate) fn instant(field: &str, millis: u64) -> Result<DateTime<Utc>> {
    if millis > MAX_MILLIS {
        return Err(Error::invalid(field, format!("must be an integer from 0 to {MAX_MILLIS}")));
    }
    Ok(DateTime::from_timestamp_millis(millis.cast_signed()).unwrap_or(DateTime::<Utc>::MAX_UTC))
}
