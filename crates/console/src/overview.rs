//! The first page: what needs attention, and then how things are going.

use askama::Template;
use axum::routing::get;
use baton_account::AccountView;
use baton_account::manage::{self, Choice};
use baton_automation::Automation;
use baton_automation::run::{Run, RunStatus, history};
use baton_delivery::letters::{self, Count};
use baton_handoff::tally;
use baton_responder::traffic;

use crate::automations::name_in;
use crate::deliveries::MOST_COUNTED;
use crate::frame::{Bar, Chart, Reply, Routes, Viewer, render};

const HOURS: i32 = 24;

pub fn routes() -> Routes {
    Routes::new().route("/", get(page))
}

#[derive(Template)]
#[template(path = "overview.html")]
struct Overview {
    v: Viewer,
    accounts: Vec<AccountView>,
    automations: Vec<Automation>,
    /// The latest that the viewer has not seen.
    failures: Vec<Run>,
    retrying: Count,
    dead: Count,
    live: i64,
    events: Chart,
    handoffs: Chart,
    runs: Chart,
}

async fn page(v: Viewer) -> Reply {
    let (backend, user) = (&v.backend, &v.user);
    let (records, visible) =
        tokio::try_join!(manage::choose(backend, user, Choice::Glance), manage::visible(backend, user))?;
    let visible = visible.as_deref();
    let failed = history::Filter { status: Some(RunStatus::Failed), limit: Some(3), ..Default::default() };
    let (accounts, mut automations, mut failures, (retrying, dead)) = tokio::try_join!(
        AccountView::of_all(backend, records, None),
        baton_automation::list(backend, user.id),
        history::list(backend, user.id, failed),
        letters::count(backend, visible, MOST_COUNTED),
    )?;
    let (live, handoffs, events) = tokio::try_join!(
        tally::live(backend, visible),
        tally::hourly(backend, visible, HOURS),
        traffic::hourly(backend, visible, HOURS),
    )?;
    failures.retain(|run| !run.seen);
    automations.sort_by_key(|automation| automation.next_run_at);
    let (events, handoffs) = (by_hour(&v, "chart.events", &events), by_hour(&v, "chart.handoffs", &handoffs));
    let runs = Chart::of_runs(&v);
    render(Overview { v, accounts, automations, failures, retrying, dead, live, events, handoffs, runs })
}

fn by_hour(v: &Viewer, subject: &'static str, counts: &[(i64, i64)]) -> Chart {
    Chart::new(v, subject, counts.iter().map(|&(hour, count)| Bar { label: v.moment(hour), count, failed: 0 }))
}

impl Overview {
    fn needs_attention(&self) -> bool {
        let has_faults = self.accounts.iter().any(|account| !account.faults.is_empty());
        has_faults || self.dead.get() > 0 || !self.failures.is_empty()
    }

    fn upcoming(&self) -> Vec<&Automation> {
        self.automations.iter().filter(|automation| automation.next_run_at.is_some()).take(5).collect()
    }

    fn name_of(&self, run: &Run) -> &str {
        name_in(&self.automations, run)
    }
}
