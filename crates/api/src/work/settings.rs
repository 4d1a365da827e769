//! The routes for what holds across tasks: access, capabilities, storage and policies.

use axum::extract::State;
use axum::http::StatusCode;
use baton_backend::Backend;
use baton_work::access::{self, Access, Mode};
use baton_work::capabilities::{self, Capabilities};
use baton_work::policy::{self, Draft, Overrides, Policy};
use baton_work::storage::{self, Storage};
use serde::Deserialize;
use utoipa::ToSchema;

use super::Member;
use super::tasks::Deleted;
use crate::frame::{Admin, Caller, Data, Id, Json, Path, Reply, Routes, routes};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_access, set_access))
        .routes(routes!(get_capabilities))
        .routes(routes!(get_storage, set_retention))
        .routes(routes!(list_policies, create_policy))
        .routes(routes!(replace_policy, delete_policy))
}

#[derive(Deserialize, ToSchema)]
struct WorkAccessChange {
    mode: Mode,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct WorkRetention {
    /// From 1 to 3650. Without it nothing is deleted.
    retention_days: Option<u32>,
}

/// Describes a [`Draft`], which is read field by field.
#[derive(ToSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct WorkPolicyDraft {
    name: String,
    #[serde(flatten)]
    overrides: Overrides,
}

/// Say who may use Work
#[utoipa::path(get, path = "/api/work/access", responses((status = OK, body = Data<Access>)))]
async fn get_access(State(backend): State<Backend>, Caller(user): Caller) -> Reply<Data<Access>> {
    Ok(access::get(&backend.db, user.id).await?.into())
}

/// Open Work to all users, or keep it to admins
#[utoipa::path(put, path = "/api/work/access", responses((status = OK, body = Data<Access>)))]
async fn set_access(
    State(backend): State<Backend>,
    Admin(admin): Admin,
    Json(change): Json<WorkAccessChange>,
) -> Reply<Data<Access>> {
    access::set(&backend, change.mode).await?;
    Ok(access::get(&backend.db, admin.id).await?.into())
}

/// Say whether there is a sandbox, and which limits hold in it
#[utoipa::path(get, path = "/api/work/capabilities", responses((status = OK, body = Data<Capabilities>)))]
async fn get_capabilities(State(backend): State<Backend>, Member(member): Member) -> Reply<Data<Capabilities>> {
    Ok(capabilities::get(&backend, member).await?.into())
}

/// Show how much of the quota is used
#[utoipa::path(get, path = "/api/work/storage", responses((status = OK, body = Data<Storage>)))]
async fn get_storage(State(backend): State<Backend>, Member(member): Member) -> Reply<Data<Storage>> {
    Ok(storage::get(&backend, member).await?.into())
}

/// Set how long the tasks that automations made are kept
#[utoipa::path(put, path = "/api/work/storage", responses((status = OK, body = Data<Storage>)))]
async fn set_retention(
    State(backend): State<Backend>,
    Member(member): Member,
    Json(retention): Json<WorkRetention>,
) -> Reply<Data<Storage>> {
    Ok(storage::set_retention(&backend, member, retention.retention_days).await?.into())
}

/// List policies
#[utoipa::path(get, path = "/api/work/policies", responses((status = OK, body = Data<Vec<Policy>>)))]
async fn list_policies(State(backend): State<Backend>, Member(member): Member) -> Reply<Data<Vec<Policy>>> {
    Ok(policy::list(&backend, member).await?.into())
}

/// Add a policy
#[utoipa::path(post, path = "/api/work/policies", request_body = WorkPolicyDraft,
    responses((status = CREATED, body = Data<Policy>)))]
async fn create_policy(
    State(backend): State<Backend>,
    _: Admin,
    Json(draft): Json<Draft>,
) -> Reply<(StatusCode, Data<Policy>)> {
    Ok((StatusCode::CREATED, policy::create(&backend, draft).await?.into()))
}

/// Replace a policy
#[utoipa::path(put, path = "/api/work/policies/{id}", request_body = WorkPolicyDraft,
    responses((status = OK, body = Data<Policy>)))]
async fn replace_policy(
    State(backend): State<Backend>,
    _: Admin,
    Path(Id(id)): Path<Id>,
    Json(draft): Json<Draft>,
) -> Reply<Data<Policy>> {
    Ok(policy::replace(&backend, id, draft).await?.into())
}

/// Delete a policy; its tasks return to the defaults
#[utoipa::path(delete, path = "/api/work/policies/{id}", responses((status = OK, body = Data<Deleted>)))]
async fn delete_policy(State(backend): State<Backend>, _: Admin, Path(Id(id)): Path<Id>) -> Reply<Data<Deleted>> {
    policy::delete(&backend, id).await?;
    Ok(Deleted { id, deleted: true }.into())
}
