//! A task's conversation, stored a step at a time. It is all that a run needs in order to resume.

pub(crate) mod erasure;

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_text::page_size;
use baton_vault::{Place, Vault};
use chrono::serde::ts_milliseconds;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{Member, task};

const LONGEST_PAGE: i64 = 200;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkMessage)]
pub struct Message {
    pub id: Uuid,
    pub task_id: Uuid,
    pub run_id: Uuid,
    pub message_index: i32,
    #[serde(flatten)]
    pub step: Step,
    #[serde(with = "ts_milliseconds")]
    #[schema(value_type = i64)]
    pub created_at: DateTime<Utc>,
}

/// The encrypted part of a message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = WorkStep)]
pub struct Step {
    pub role: Role,
    pub kind: Kind,
    /// For a tool call, its arguments.
    pub content: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Call>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = WorkRole)]
pub enum Role {
    User,
    Assistant,
    Tool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = WorkMessageKind)]
pub enum Kind {
    Message,
    ToolCall,
    ToolResult,
    Error,
}

/// What ties a tool's result to its call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkToolCall)]
pub struct Call {
    pub tool_call_id: String,
    pub name: String,
    /// Only on a result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_error: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkMessages)]
pub struct Page {
    /// Oldest first.
    pub messages: Vec<Message>,
    /// The `before` that gives the page ahead of this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<i32>,
    pub has_more: bool,
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// Only those with a lower `messageIndex`.
    pub before: Option<i32>,
    /// 200 by default.
    #[param(minimum = 1, maximum = 200)]
    pub limit: Option<i64>,
}

impl Step {
    pub(crate) fn said(role: Role, content: impl Into<String>) -> Self {
        Self { role, kind: Kind::Message, content: content.into(), metadata: None }
    }

    pub(crate) fn error(content: impl Into<String>) -> Self {
        Self { kind: Kind::Error, ..Self::said(Role::Assistant, content) }
    }

    pub(crate) fn call(tool_call_id: String, name: String, arguments: String) -> Self {
        let metadata = Some(Call { tool_call_id, name, is_error: None });
        Self { role: Role::Assistant, kind: Kind::ToolCall, content: arguments, metadata }
    }

    pub(crate) fn result(call: &Call, outcome: Result<String, String>) -> Self {
        let metadata = Some(Call { is_error: Some(outcome.is_err()), ..call.clone() });
        let content = outcome.unwrap_or_else(|error| format!("Error: {error}"));
        Self { role: Role::Tool, kind: Kind::ToolResult, content, metadata }
    }
}

/// The latest messages that pass the filter.
pub async fn page(backend: &Backend, member: Member, task_id: Uuid, filter: Filter) -> Result<Page> {
    task::Stored::find(&backend.db, member.id, task_id).await?;
    let limit = page_size(filter.limit, LONGEST_PAGE, LONGEST_PAGE)?;
    let messages = before(backend, task_id, filter.before.unwrap_or(i32::MAX), limit).await?;
    let cursor = messages.first().map(|first| first.message_index).filter(|&index| index > 0);
    Ok(Page { messages, cursor, has_more: cursor.is_some() })
}

pub(crate) async fn before(backend: &Backend, task_id: Uuid, index: i32, limit: i64) -> Result<Vec<Message>> {
    let rows = sqlx::query_as::<_, Row>(
        "SELECT * FROM work_messages WHERE task_id = $1 AND position < $2 ORDER BY position DESC LIMIT $3",
    );
    let rows = rows.bind(task_id).bind(index).bind(limit).fetch_all(&backend.db).await?;
    rows.into_iter().rev().map(|row| row.open(&backend.vault)).collect()
}

/// One run's messages, from `index` on. The search ends where a later run begins.
pub(crate) async fn of_run(backend: &Backend, task_id: Uuid, run_id: Uuid, index: i32) -> Result<Vec<Message>> {
    let rows = sqlx::query_as::<_, Row>(
        "SELECT * FROM work_messages WHERE task_id = $1 AND run_id = $2 AND position >= $3 AND position < coalesce(
             (SELECT first_message FROM work_runs WHERE task_id = $1 AND first_message > $3 ORDER BY 1 LIMIT 1), 2147483647)
         ORDER BY position",
    );
    let rows = rows.bind(task_id).bind(run_id).bind(index).fetch_all(&backend.db).await?;
    rows.into_iter().map(|row| row.open(&backend.vault)).collect()
}

/// Returns the first step's index. The task's row stays locked until the transaction ends, so indexes have no gaps.
pub(crate) async fn append(
    db: &mut PgConnection,
    vault: &Vault,
    task_id: Uuid,
    run_id: Uuid,
    steps: &[Step],
) -> Result<i32> {
    let ids: Vec<_> = steps.iter().map(|_| Uuid::now_v7()).collect();
    let sealed: Vec<_> = ids.iter().zip(steps).map(|(&id, step)| vault.seal_json(&place(id), step)).collect();
    let bytes = sealed.iter().map(Vec::len).sum::<usize>() as i64;
    let append = sqlx::query_scalar(
        "WITH task AS (
             UPDATE work_tasks
             SET message_count = message_count + cardinality($3), transcript_bytes = transcript_bytes + $5,
                 updated_at = now()
             WHERE id = $1 RETURNING message_count - cardinality($3) AS first
         ), added AS (
             INSERT INTO work_messages (id, task_id, position, run_id, step)
             SELECT id, $1, first + number - 1, $2, step FROM task, unnest($3, $4) WITH ORDINALITY AS new (id, step, number)
         )
         SELECT first FROM task",
    );
    let append = append.bind(task_id).bind(run_id).bind(ids).bind(sealed).bind(bytes);
    append.fetch_optional(db).await?.ok_or(Error::NotFound("Task"))
}

#[derive(sqlx::FromRow)]
struct Row {
    id: Uuid,
    task_id: Uuid,
    position: i32,
    run_id: Uuid,
    step: Vec<u8>,
    created_at: DateTime<Utc>,
}

impl Row {
    fn open(self, vault: &Vault) -> Result<Message> {
        let Self { id, task_id, position, run_id, step, created_at } = self;
        Ok(Message {
            id,
            task_id,
            run_id,
            message_index: position,
            step: vault.open_json(&place(id), &step)?,
            created_at,
        })
    }
}

fn place(id: Uuid) -> Place {
    Place::new("work_messages.step", id)
}
