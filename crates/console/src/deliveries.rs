//! Parked deliveries and dead letters.

use askama::Template;
use axum::routing::{get, post};
use baton_account::Record;
use baton_account::manage::{self, Choice, visible};
use baton_delivery::letters::{self, Count, Letter, State};
use serde::Deserialize;
use uuid::Uuid;

use crate::frame::{Id, Path, Query, Reply, Routes, Viewer, render, saying, stay};

const PAGE: usize = 50;
pub const MOST_COUNTED: i64 = 10_000;

pub fn routes() -> Routes {
    Routes::new()
        .route("/deliveries", get(page))
        .route("/deliveries/replay", post(async |v: Viewer| replay(v, None).await))
        .route("/deliveries/{id}/replay", post(async |v: Viewer, Path(Id(id)): Path<Id>| replay(v, Some(id)).await))
        .route("/deliveries/{id}/discard", post(discard))
}

#[derive(Template)]
#[template(path = "deliveries.html")]
struct Deliveries {
    v: Viewer,
    state: String,
    letters: Vec<Letter>,
    accounts: Vec<Record>,
    retrying: Count,
    dead: Count,
    older: Option<String>,
}

#[derive(Deserialize)]
struct Filter {
    state: Option<State>,
    before: Option<i64>,
}

async fn page(v: Viewer, Query(Filter { state, before }): Query<Filter>) -> Reply {
    let visible = visible(&v.backend, &v.user).await?;
    let (letters, (retrying, dead)) = tokio::try_join!(
        letters::list(&v.backend, visible.as_deref(), state, before, PAGE as i64),
        letters::count(&v.backend, visible.as_deref(), MOST_COUNTED),
    )?;
    let ids: Vec<i64> = letters.iter().filter_map(|letter| letter.line_oa_id).collect();
    let accounts = manage::choose(&v.backend, &v.user, Choice::WithIds(&ids)).await?;
    let state = state.map(|state| v.word(state)).unwrap_or_default();
    let older = letters.get(PAGE - 1).map(|last| format!("?state={state}&before={}", last.position));
    render(Deliveries { v, state, letters, accounts, retrying, dead, older })
}

async fn replay(v: Viewer, id: Option<Uuid>) -> Reply {
    letters::replay(&v.backend, visible(&v.backend, &v.user).await?.as_deref(), id).await?;
    saying("replayed", stay())
}

async fn discard(v: Viewer, Path(Id(id)): Path<Id>) -> Reply {
    letters::discard(&v.backend, visible(&v.backend, &v.user).await?.as_deref(), id).await?;
    saying("deleted", stay())
}

impl Deliveries {
    /// An account that exists only as a hash has no name.
    fn account_of<'a>(&'a self, letter: &'a Letter) -> &'a str {
        let account = self.accounts.iter().find(|account| Some(account.line_oa_id) == letter.line_oa_id);
        account.map_or(&letter.webhook_id, Record::name)
    }
}
