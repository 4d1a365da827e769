//! The calendar: when a user's active automations fire within a range of time.

use baton_backend::Backend;
use baton_error::{Error, Result};
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::Status;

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
    let mut occurrences = Vec::new();
    for automation in crate::list(backend, user_id).await?.iter().filter(|it| it.status == Status::Active) {
        let schedule = automation.schedule(backend);
        let instants = schedule.after(from - TimeDelta::milliseconds(1)).take_while(|&at| at < to);
        occurrences.extend(instants.take(MAX_PER_AUTOMATION).map(|at| Occurrence {
            automation_id: automation.id,
            name: automation.name.clone(),
            at: at.timestamp_millis(),
        }));
    }
    occurrences.sort_by_key(|occurrence| (occurrence.at, occurrence.automation_id));
    Ok(occurrences)
}

/// Reads a bound of a range. One beyond the calendar is as good as the calendar's end.
pub(crate) fn instant(field: &str, millis: u64) -> Result<DateTime<Utc>> {
    if millis > MAX_MILLIS {
        return Err(Error::invalid(field, format!("must be an integer from 0 to {MAX_MILLIS}")));
    }
    Ok(DateTime::from_timestamp_millis(millis.cast_signed()).unwrap_or(DateTime::<Utc>::MAX_UTC))
}
