//! Who may use Work: admins, or everyone. It is read afresh for each request and each round of a run.

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Failure;
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;
use utoipa::ToSchema;
use uuid::Uuid;

/// Proof that a user may use Work.
#[derive(Clone, Copy)]
pub struct Member {
    pub(crate) id: Uuid,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = WorkAccessMode)]
pub enum Mode {
    Admins,
    AllUsers,
}

#[derive(Serialize, ToSchema)]
#[schema(as = WorkAccess)]
pub struct Access {
    pub mode: Mode,
    /// Whether the caller may use Work.
    pub allowed: bool,
}

pub async fn admit(db: impl PgExecutor<'_>, user_id: Uuid) -> Result<Member> {
    let refusal = || Error::Forbidden("This account may not use Work. Ask an admin for access".into());
    get(db, user_id).await?.allowed.then_some(Member { id: user_id }).ok_or_else(refusal)
}

/// [`admit`], for a job.
pub(crate) async fn require(db: impl PgExecutor<'_>, user_id: Uuid) -> Result<Member, Failure> {
    admit(db, user_id).await.map_err(|error| match error {
        Error::Forbidden(detail) => Failure::permanent("work-access-denied", detail),
        error => error.into(),
    })
}

pub async fn get(db: impl PgExecutor<'_>, user_id: Uuid) -> Result<Access> {
    let access = sqlx::query_as(
        "SELECT is_open, EXISTS (SELECT FROM users WHERE id = $1 AND is_active AND (is_admin OR is_open))
         FROM (SELECT EXISTS (SELECT FROM work_access WHERE is_open) AS is_open) AS access",
    );
    let (is_open, allowed) = access.bind(user_id).fetch_one(db).await?;
    Ok(Access { mode: if is_open { Mode::AllUsers } else { Mode::Admins }, allowed })
}

/// An admin's to call.
pub async fn set(backend: &Backend, mode: Mode) -> Result<()> {
    let set = sqlx::query(
        "INSERT INTO work_access (is_open) VALUES ($1) ON CONFLICT (is_only_row) DO UPDATE SET is_open = $1",
    );
    set.bind(mode == Mode::AllUsers).execute(&backend.db).await?;
    Ok(())
}
