//! Timing requests, and filing each under its route.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use baton_bench::Latencies;
use baton_kit::Api;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

/// After this long, three samples of a read will do.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Stopwatch(RefCell<Figures>);

pub type Figures = BTreeMap<Name, Figure>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub path: String,
    pub verb: String,
    pub note: &'static str,
}

#[derive(Default)]
pub struct Figure {
    latencies: Latencies,
    /// Of the largest answer.
    pub bytes: usize,
}

/// Someone whose requests are timed. Each goes over a new connection, and must succeed.
pub struct Caller<'a> {
    api: Api,
    note: &'static str,
    stopwatch: &'a Stopwatch,
}

impl Stopwatch {
    pub fn caller(&self, api: &Api) -> Caller<'_> {
        Caller { api: api.clone(), note: "", stopwatch: self }
    }

    pub fn record(&self, name: Name, took: Duration, bytes: usize) {
        let mut figures = self.0.borrow_mut();
        let figure = figures.entry(name).or_default();
        figure.latencies.record(took);
        figure.bytes = figure.bytes.max(bytes);
    }

    pub fn into_figures(self) -> Figures {
        self.0.into_inner()
    }
}

impl Caller<'_> {
    /// Gives this caller's requests rows of their own.
    pub fn noted(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    /// Asks `samples` times, and returns the last answer.
    pub async fn read(&self, path: &str, samples: u8) -> String {
        let (started, mut answer) = (Instant::now(), String::new());
        for _ in (0..samples).take_while(|&sample| sample < 3 || started.elapsed() < PATIENCE) {
            answer = self.send(Method::GET, path, |request| request).await;
        }
        answer
    }

    pub async fn get(&self, path: impl AsRef<str>) -> Value {
        self.call(Method::GET, path, None).await
    }

    pub async fn post(&self, path: impl AsRef<str>, body: Value) -> Value {
        self.call(Method::POST, path, Some(body)).await
    }

    /// A `POST` that has nothing to say.
    pub async fn act(&self, path: impl AsRef<str>) -> Value {
        self.post(path, json!({})).await
    }

    pub async fn put(&self, path: impl AsRef<str>, body: Value) -> Value {
        self.call(Method::PUT, path, Some(body)).await
    }

    pub async fn patch(&self, path: impl AsRef<str>, body: Value) -> Value {
        self.call(Method::PATCH, path, Some(body)).await
    }

    pub async fn delete(&self, path: impl AsRef<str>) -> Value {
        self.call(Method::DELETE, path, None).await
    }

    /// Posts an encoded form as htmx does. Returns where that leads, or else the answer.
    pub async fn submit(&self, path: &str, form: &str) -> String {
        self.send(Method::POST, path, |request| request.header("hx-request", "true").body(form.to_owned())).await
    }

    /// Posts it to each of `deeds` under `page`, as the buttons inside a form do.
    pub async fn submit_each(&self, page: &str, deeds: &[&str], form: &str) {
        for deed in deeds {
            self.submit(&format!("{page}{deed}"), form).await;
        }
    }

    /// Returns the answer's `data`.
    async fn call(&self, method: Method, path: impl AsRef<str>, body: Option<Value>) -> Value {
        let answer = self.send(method, path.as_ref(), |request| body.iter().fold(request, RequestBuilder::json)).await;
        serde_json::from_str::<Value>(&answer).unwrap_or_default()["data"].take()
    }

    /// An answer is timed to its last byte, and a stream of events to its first.
    async fn send(&self, method: Method, path: &str, fill: impl FnOnce(RequestBuilder) -> RequestBuilder) -> String {
        let request = fill(self.api.request(method.clone(), path));
        let asked = Instant::now();
        let mut response = request.send().await.unwrap();
        let status = response.status();
        let next_page = response.headers().get("hx-redirect").map(|path| path.to_str().unwrap().to_owned());
        let answer = match response.headers().get("content-type") {
            Some(kind) if kind == "text/event-stream" => response.chunk().await.unwrap().unwrap(),
            _ => response.bytes().await.unwrap(),
        };
        self.stopwatch.record(
            Name { note: self.note, ..Name::new(method.as_str(), path) },
            asked.elapsed(),
            answer.len(),
        );
        let answer = String::from_utf8_lossy(&answer).into_owned();
        assert!(status.is_success() || path == "/api/auth/signup", "{method} {path} gave {status}: {answer}");
        next_page.unwrap_or(answer)
    }
}

impl Name {
    /// Each id, number or `{parameter}` in the path becomes `…`.
    pub fn new(verb: &str, path: &str) -> Self {
        const SEPARATORS: [char; 5] = ['/', '?', '=', '&', ' '];
        let words = path.split_inclusive(SEPARATORS).map(|word| {
            let varies = word.contains(|letter: char| letter.is_ascii_digit() || letter == '{');
            if varies { format!("…{}", word.trim_start_matches(|it| !SEPARATORS.contains(&it))) } else { word.into() }
        });
        Self { path: words.collect(), verb: verb.into(), note: "" }
    }

    pub fn is_of(&self, method: &str, route: &str) -> bool {
        self.verb == method && self.path.split('?').next() == Some(&Self::new(method, route).path)
    }
}

impl Figure {
    pub fn ms(&self, percentile: f64) -> f64 {
        self.latencies.percentile_ms(percentile)
    }
}
