//! What an automation with the target `work` is bound to: a task, which makes it a routine, or else perhaps a policy.

use baton_error::{Error, Result};
use serde::Serialize;
use serde_json::Value;
use sqlx::PgConnection;
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Clone, Copy, Default, Serialize, ToSchema, sqlx::FromRow)]
#[serde(rename_all = "camelCase")]
pub struct WorkBinding {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work_task_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work_policy_id: Option<Uuid>,
}

impl WorkBinding {
    /// A routine has its task's policy, so one that is supplied with it is dropped.
    pub(crate) fn read(task: &Value, policy: &Value) -> Self {
        let work_task_id = id(task);
        Self { work_task_id, work_policy_id: id(policy).filter(|_| work_task_id.is_none()) }
    }

    /// Access to Work is not checked here, but each time that the automation fires.
    pub(crate) async fn check(self, db: &mut PgConnection, user_id: Uuid) -> Result<()> {
        if let Some(id) = self.work_task_id
            && !baton_work::automated::owns_task(db, user_id, id).await?
        {
            return Err(Error::invalid("workTaskId", "names none of your Work tasks"));
        }
        if let Some(id) = self.work_policy_id
            && !baton_work::policy::exists(db, id).await?
        {
            return Err(Error::invalid("workPolicyId", "names no policy"));
        }
        Ok(())
    }
}

/// A malformed id reads as the nil UUID, which nothing has.
fn id(value: &Value) -> Option<Uuid> {
    let text = value.as_str().map(str::trim);
    (!value.is_null() && text != Some("")).then(|| text.and_then(|text| text.parse().ok()).unwrap_or_default())
}
