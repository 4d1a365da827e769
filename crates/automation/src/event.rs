//! What happens on LINE, and the runs that it fires.
//!
//! An automation's row is locked while an event is weighed against its hourly limit, so the limit holds across replicas.
//!
//! A Work run can cause an event by calling the API. Such an event is laid to the Work runs that were dealing with its
//! user, and to whatever caused those. It fires none of their automations, which ends a loop of any length.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Transaction;
use baton_zone::Zone;
use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sqlx::types::Json;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::deliver_to::usable_account;
use crate::run::{self, NewRun};
use crate::{Payload, Trigger};

const NAME_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(2);

#[derive(Clone, Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    /// Of the handoff, or of LINE's event. Firing one kind and id twice gives one run.
    pub id: String,
    pub line_oa_id: i64,
    pub user_id: String,
    pub at: DateTime<Utc>,
    /// Whether a call to Baton's API caused it, which a Work run can make.
    pub is_by_api: bool,
    /// What else the prompt is told.
    pub facts: Map<String, Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = AutomationEvent)]
pub enum EventKind {
    #[serde(rename = "line-handoff-started")]
    HandoffStarted,
    #[serde(rename = "line-handoff-ended")]
    HandoffEnded,
    #[serde(rename = "line-follow")]
    Follow,
}

/// Fires each active automation that the account's owner has for this event.
pub async fn fire(backend: &Backend, owner_id: Uuid, event: &Event) -> anyhow::Result<()> {
    let candidates = sqlx::query_as(
        "SELECT automations.id, triggers FROM automations JOIN users ON users.id = user_id
         WHERE user_id = $1 AND is_active AND status = 'active' AND triggers @> $2",
    );
    let candidates = candidates.bind(owner_id).bind(json!([{"event": event.kind}]));
    let candidates: Vec<(Uuid, Json<Vec<Trigger>>)> = candidates.fetch_all(&backend.db).await?;
    for (automation_id, triggers) in candidates {
        if triggers.iter().any(|trigger| event.sets_off(trigger)) {
            fire_one(backend, owner_id, automation_id, event).await?;
        }
    }
    Ok(())
}

/// For saving triggers. Even an admin hears only of their own accounts.
pub(crate) async fn check_accounts(backend: &Backend, user_id: Uuid, triggers: &[Trigger]) -> Result<()> {
    for (index, trigger) in triggers.iter().enumerate() {
        if let Trigger::Event { line_oa_id: Some(id), .. } = *trigger
            && usable_account(backend, user_id, id).await?.is_none_or(|account| account.owner_id != Some(user_id))
        {
            return Err(Error::invalid(format!("triggers[{index}].lineOaId"), "names none of your LINE accounts"));
        }
    }
    Ok(())
}

async fn fire_one(backend: &Backend, user_id: Uuid, automation_id: Uuid, event: &Event) -> sqlx::Result<()> {
    let mut tx = Transaction::begin(backend).await?;
    let lock = sqlx::query_as(
        "SELECT date_trunc('milliseconds', now()), CASE WHEN event_hour > now() - interval '1 hour' THEN event_runs ELSE 0 END
         FROM automations WHERE id = $1 AND status = 'active' FOR NO KEY UPDATE",
    );
    let locked: Option<(DateTime<Utc>, i64)> = lock.bind(automation_id).fetch_optional(&mut *tx).await?;
    let Some((now, runs_this_hour)) = locked else { return Ok(()) };
    let run = NewRun::on_event(user_id, automation_id, now, event);
    let run_id = run.id();
    let past = sqlx::query_as(
        "SELECT EXISTS (SELECT FROM automation_runs WHERE id = $1), ARRAY(
             SELECT DISTINCT unnest(array_append(causes, automation_id)) FROM automation_runs
             WHERE $2 AND line_user_id = $3 AND user_id = $4 AND work_task_id IS NOT NULL
                 AND $5 BETWEEN started_at AND coalesce(finished_at, 'infinity'))",
    );
    let past = past.bind(run_id).bind(event.is_by_api).bind(&event.user_id).bind(user_id).bind(event.at);
    let (has_fired, causes): (bool, Vec<Uuid>) = past.fetch_one(&mut *tx).await?;
    if has_fired {
        return Ok(());
    }
    let is_spent = runs_this_hour >= i64::from(backend.settings.schedule.event_runs_per_hour);
    let skipped_as = if causes.contains(&automation_id) { Some("loop") } else { is_spent.then_some("limit") };
    if let Some(reason) = skipped_as {
        let skip = sqlx::query("UPDATE automations SET skipped_events = skipped_events + 1 WHERE id = $1");
        skip.bind(automation_id).execute(&mut *tx).await?;
        metrics::counter!("baton_trigger_events_skipped_total", "reason" => reason).increment(1);
    } else {
        run::record(&mut tx, vec![run]).await?;
        let count = sqlx::query(
            "WITH run AS (UPDATE automation_runs SET causes = $4 WHERE id = $3 AND $4 <> '{}')
             UPDATE automations SET event_runs = $2 + 1, event_hour = CASE $2 WHEN 0 THEN now() ELSE event_hour END
             WHERE id = $1",
        );
        count.bind(automation_id).bind(runs_this_hour).bind(run_id).bind(causes).execute(&mut *tx).await?;
    }
    tx.commit().await
}

impl Event {
    fn sets_off(&self, trigger: &Trigger) -> bool {
        matches!(*trigger, Trigger::Event { event, line_oa_id }
            if event == self.kind && line_oa_id.is_none_or(|id| id == self.line_oa_id))
    }

    pub(crate) fn key(&self) -> String {
        format!("{}/{}/{}", json!(self.kind), self.line_oa_id, self.id)
    }

    /// The user's name is asked of LINE only now, so that a skipped event costs no call.
    pub(crate) async fn payload(&self, backend: &Backend, owner_id: Uuid, zone: Zone) -> Result<Payload> {
        let name = match usable_account(backend, owner_id, self.line_oa_id).await?.map(|record| record.account()) {
            Some(account) => {
                let name = tokio::time::timeout(NAME_TIMEOUT, account.line(backend).user_name(&self.user_id)).await;
                name.ok().and_then(Result::ok)
            }
            None => None,
        };
        let mut facts = Map::from_iter([
            ("event".into(), json!(self.kind)),
            ("time".into(), self.at.with_timezone(&zone).to_rfc3339_opts(SecondsFormat::Secs, false).into()),
            ("lineOaId".into(), self.line_oa_id.into()),
            ("userId".into(), self.user_id.as_str().into()),
            ("displayName".into(), name.into()),
        ]);
        facts.extend(self.facts.clone());
        facts.retain(|_, fact| !fact.is_null());
        Ok(facts.into())
    }
}
