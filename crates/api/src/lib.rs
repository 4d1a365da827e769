//! The JSON API. A handler only translates: the rules live in the feature crates.
//!
//! A route is a handler under `#[utoipa::path]`, listed in its module's `routes`. That one step serves it and describes
//! it; [`frame`] adds what all routes share, from the rate limit to the documented errors.

mod auth;
mod automations;
mod chat;
pub mod frame;
mod line;
mod models;
mod notifications;
mod personas;
mod preferences;
mod users;
mod work;

use axum::Router;
use axum::extract::FromRef;
use baton_backend::Backend;
use baton_config::ApiSettings;
use baton_service::Stop;
use url::Url;

/// A handler takes `State<Backend>`, or `State<Api>` for the rest.
#[derive(Clone, FromRef)]
pub struct Api {
    pub backend: Backend,
    pub settings: ApiSettings,
    pub public_url: Option<Url>,
    pub stop: Stop,
}

impl Api {
    /// `pages` are served beside the API, in the same frame but outside its OpenAPI document.
    pub fn router(self, pages: Router<Self>) -> Router {
        let routes = frame::Routes::new()
            .merge(auth::routes())
            .merge(automations::routes())
            .merge(chat::routes())
            .merge(line::routes())
            .merge(models::routes())
            .merge(notifications::routes())
            .merge(personas::routes())
            .merge(preferences::routes())
            .merge(users::routes())
            .merge(work::routes());
        frame::around(routes.merge(pages.into()), self)
    }
}
