//! The routes for Work.

mod previews;
mod settings;
mod tasks;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::Api;
use crate::frame::{Caller, Refusal, Reply, Routes};

pub fn routes() -> Routes {
    previews::routes().merge(settings::routes()).merge(tasks::routes())
}

/// A caller who may use Work.
struct Member(baton_work::Member);

impl FromRequestParts<Api> for Member {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, api: &Api) -> Reply<Self> {
        let Caller(user) = Caller::from_request_parts(parts, api).await?;
        Ok(Self(baton_work::access::admit(&api.backend.db, user.id).await?))
    }
}
