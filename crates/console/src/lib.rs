//! The web console. A handler only translates, as the API's do: the rules live in the feature crates.
//!
//! A `GET` renders a whole page. Every change is a `POST` that htmx sends and that is answered with where to go next. A
//! refused one therefore leaves the page as it is, with all that was typed, and the script marks the field. To bring a
//! page up to date the script fetches it again and swaps parts of it, so no handler renders half a page.

mod accounts;
mod automations;
mod chat;
mod deliveries;
mod frame;
mod inbox;
mod models;
mod overview;
mod settings;
mod sign_in;
mod work;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use baton_api::Api;

/// The console, with the API under `/api`.
pub fn router(api: Api) -> Router {
    let private = frame::Routes::new()
        .merge(accounts::routes())
        .merge(automations::routes())
        .merge(chat::routes())
        .merge(deliveries::routes())
        .merge(inbox::routes())
        .merge(models::routes())
        .merge(overview::routes())
        .merge(settings::routes())
        .merge(sign_in::private_routes())
        .merge(work::routes())
        .route_layer(from_fn_with_state(api.clone(), frame::session::require));
    let pages = private.merge(sign_in::routes()).merge(frame::assets::routes());
    api.router(pages).layer(from_fn(frame::present))
}
