//! What the simulators of the bot, LINE and Chatwoot share: a record of calls, and faults on demand.

use std::convert::Infallible;
use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::{Json, Router};
use futures::StreamExt;
use parking_lot::Mutex;
use serde_json::Value;

use crate::{Gate, Listener, eventually};

const PAGE: &str = "<!doctype html>\n<title>We will be back soon</title>";

/// A *pattern* is any part of a call's method, path, query and body, written as `POST /path?query {"body":…}`.
/// The empty pattern matches every call.
pub struct Simulator {
    listener: Listener,
    record: Arc<Mutex<Record>>,
}

#[derive(Clone, Debug)]
pub enum Fault {
    /// Refuses with this status.
    Status(u16),
    /// Answers with this status and body, in place of doing the work.
    Respond(u16, String),
    /// Answers with this status and a web page, as a proxy does.
    Page(u16),
    /// Answers 200, and then this text for ever, with this pause between.
    Endless(String, Duration),
    /// Answers 307.
    Redirect(String),
    /// Waits, then does the work.
    Slow(Duration),
    /// Holds the call until [`Simulator::heal`]. It has no effect if the caller has given up by then.
    Stall,
    /// Does the work, and never answers.
    Unanswered,
    /// Does the work, and answers with this status.
    FailAfterwards(u16),
}

#[derive(Clone, Debug)]
pub struct Call {
    /// `POST /path?query`
    pub line: String,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// `None` until it is answered.
    pub status: Option<u16>,
    pub at: Instant,
}

#[derive(Default)]
struct Record {
    calls: Vec<Call>,
    rules: Vec<Rule>,
    healed: Gate,
}

struct Rule {
    pattern: String,
    fault: Fault,
    times: usize,
}

impl Simulator {
    pub(crate) fn serve(router: Router) -> Self {
        let record = Arc::<Mutex<Record>>::default();
        Self { listener: Listener::serve(router.layer(from_fn_with_state(record.clone(), intercept))), record }
    }

    /// Until [`Self::heal`].
    pub fn fail(&self, pattern: &str, fault: Fault) {
        self.fail_times(usize::MAX, pattern, fault);
    }

    pub fn fail_times(&self, times: usize, pattern: &str, fault: Fault) {
        self.record.lock().rules.push(Rule { pattern: pattern.into(), fault, times });
    }

    /// Ends every fault, and listens again if it was down.
    pub fn heal(&self) {
        let mut record = self.record.lock();
        record.rules.clear();
        std::mem::take(&mut record.healed).open();
        self.up();
    }

    /// In the order of arrival, failed ones too.
    pub fn calls(&self, pattern: &str) -> Vec<Call> {
        self.record.lock().calls.iter().filter(|call| call.matches(pattern)).cloned().collect()
    }

    pub async fn wait_for_calls(&self, pattern: &str, count: usize) -> Vec<Call> {
        let enough = async || Some(self.calls(pattern)).filter(|calls| calls.len() >= count);
        eventually(&format!("{count} calls match {pattern:?}"), enough).await
    }
}

impl Deref for Simulator {
    type Target = Listener;

    fn deref(&self) -> &Listener {
        &self.listener
    }
}

impl Call {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        header(&self.headers, name)
    }

    fn matches(&self, pattern: &str) -> bool {
        pattern.is_empty() || format!("{} {}", self.line, String::from_utf8_lossy(&self.body)).contains(pattern)
    }
}

async fn intercept(State(record): State<Arc<Mutex<Record>>>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let Ok(body) = to_bytes(body, usize::MAX).await else { return StatusCode::BAD_REQUEST.into_response() };
    let line = format!("{} {}", head.method, head.uri);
    let call = Call { line, headers: head.headers.clone(), body: body.clone(), status: None, at: Instant::now() };
    let (index, fault, healed) = {
        let mut record = record.lock();
        let fault = record.rules.iter_mut().find(|rule| rule.times > 0 && call.matches(&rule.pattern)).map(|rule| {
            rule.times -= 1;
            rule.fault.clone()
        });
        record.calls.push(call);
        (record.calls.len() - 1, fault, record.healed.clone())
    };

    let work = next.run(Request::from_parts(head, body.into()));
    let failure = |status| reply(status, serde_json::json!({"message": "Simulated failure"}));
    let response = match fault {
        None => work.await,
        Some(Fault::Status(status)) => failure(status),
        Some(Fault::Respond(status, body)) => (StatusCode::from_u16(status).unwrap(), body).into_response(),
        Some(Fault::Page(status)) => (StatusCode::from_u16(status).unwrap(), Html(PAGE)).into_response(),
        Some(Fault::Endless(text, gap)) => {
            let pieces = futures::stream::repeat(Bytes::from(text)).then(move |piece| async move {
                crate::wait::pause(gap).await;
                Ok::<_, Infallible>(piece)
            });
            Body::from_stream(pieces).into_response()
        }
        Some(Fault::Redirect(url)) => axum::response::Redirect::temporary(&url).into_response(),
        Some(Fault::Slow(delay)) => {
            tokio::time::sleep(delay).await;
            work.await
        }
        Some(Fault::Stall) => {
            healed.passed().await;
            work.await
        }
        Some(Fault::Unanswered) => {
            work.await;
            std::future::pending().await
        }
        Some(Fault::FailAfterwards(status)) => {
            work.await;
            failure(status)
        }
    };
    record.lock().calls[index].status = Some(response.status().as_u16());
    response
}

pub(crate) fn reply(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

pub(crate) fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

pub(crate) fn bearer(headers: &HeaderMap) -> Option<&str> {
    header(headers, "authorization")?.strip_prefix("Bearer ")
}

pub(crate) fn is_json(headers: &HeaderMap) -> bool {
    header(headers, "content-type").is_some_and(|kind| kind.starts_with("application/json"))
}

/// The items of a JSON array, and none of anything else.
pub(crate) fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// 32 random hex digits, the shape of most ids and secrets.
pub(crate) fn random_hex() -> String {
    format!("{:032x}", fastrand::u128(..))
}
