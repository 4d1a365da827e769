//! A terse client for Baton's JSON API.

use std::sync::LazyLock;
use std::time::Duration;

use eventsource_stream::Eventsource;
use futures::StreamExt;
use futures::stream::BoxStream;
use reqwest::header::HeaderMap;
use reqwest::{Client, Method, RequestBuilder};
use serde_json::Value;

/// A client that keeps no connections, so that tests on different runtimes can share it. It follows no redirects.
pub fn http() -> &'static Client {
    static CLIENT: LazyLock<Client> = LazyLock::new(|| {
        rustls::crypto::aws_lc_rs::default_provider().install_default().ok();
        let client = Client::builder().no_proxy().tls_certs_only([]).redirect(reqwest::redirect::Policy::none());
        client.pool_max_idle_per_host(0).read_timeout(Duration::from_secs(60)).build().unwrap()
    });
    &CLIENT
}

/// An object's fields, with `changes` on top.
pub fn merged(mut fields: Value, changes: Value) -> Value {
    fields.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    fields
}

/// One caller. Paths are whole, like `/api/automations`.
#[derive(Clone)]
pub struct Api {
    pub url: String,
    pub token: Option<String>,
    headers: Vec<(String, String)>,
}

impl Api {
    pub fn new(url: impl Into<String>) -> Self {
        Self { url: url.into(), token: None, headers: Vec::new() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self.clone() }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut api = self.clone();
        api.headers.push((name.into(), value.into()));
        api
    }

    /// The same caller at another replica.
    pub fn at(&self, url: impl Into<String>) -> Self {
        Self { url: url.into(), ..self.clone() }
    }

    pub async fn get(&self, path: impl AsRef<str>) -> Reply {
        Reply::to(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: impl AsRef<str>, body: Value) -> Reply {
        Reply::to(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn put(&self, path: impl AsRef<str>, body: Value) -> Reply {
        Reply::to(self.request(Method::PUT, path).json(&body)).await
    }

    pub async fn patch(&self, path: impl AsRef<str>, body: Value) -> Reply {
        Reply::to(self.request(Method::PATCH, path).json(&body)).await
    }

    pub async fn delete(&self, path: impl AsRef<str>) -> Reply {
        Reply::to(self.request(Method::DELETE, path)).await
    }

    /// Posts to a collection, and gives the path of what that made.
    pub async fn create(&self, collection: &str, body: Value) -> String {
        format!("{collection}/{}", self.post(collection, body).await.data()["id"].as_str().unwrap())
    }

    pub async fn list(&self, path: impl AsRef<str>) -> Vec<Value> {
        serde_json::from_value(self.get(path).await.data()).unwrap()
    }

    /// Sends any bytes, labelled as JSON.
    pub async fn raw(&self, method: Method, path: impl AsRef<str>, body: impl Into<reqwest::Body>) -> Reply {
        Reply::to(self.request(method, path).header("content-type", "application/json").body(body)).await
    }

    /// Opens a stream of server-sent events.
    pub async fn events(&self, path: impl AsRef<str>) -> Events {
        Events::of(self.request(Method::GET, path)).await
    }

    /// For what the methods above cannot say. Finish it with [`Reply::to`] or [`Events::of`].
    pub fn request(&self, method: Method, path: impl AsRef<str>) -> RequestBuilder {
        let mut request = http().request(method, format!("{}{}", self.url, path.as_ref()));
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        self.headers.iter().fold(request, |request, (name, value)| request.header(name, value))
    }
}

#[derive(Clone, Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null unless the text is JSON.
    pub body: Value,
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().await.unwrap();
        Self { status, headers, body: serde_json::from_str(&text).unwrap_or_default(), text }
    }

    /// The `data` of a success. Anything else fails the test.
    #[track_caller]
    pub fn data(&self) -> Value {
        let succeeded = self.status / 100 == 2 && self.body["success"] == true;
        assert!(succeeded, "expected a success, got {} {}", self.status, self.text);
        self.body["data"].clone()
    }

    /// The `error` of a failure with this status. Anything else fails the test.
    #[track_caller]
    pub fn error(&self, status: u16) -> String {
        let error = self.body["error"].as_str().filter(|_| self.status == status && self.body["success"] == false);
        error.unwrap_or_else(|| panic!("expected an error {status}, got {} {}", self.status, self.text)).into()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

pub struct Events(BoxStream<'static, Event>);

#[derive(Clone, Debug)]
pub struct Event {
    /// `message` unless the server named it.
    pub name: String,
    pub id: String,
    /// Parsed if it is JSON, else a string.
    pub data: Value,
}

impl Events {
    pub async fn of(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let status = response.status();
        assert!(status == 200, "expected events, got {status} {}", response.text().await.unwrap());
        let events = response.bytes_stream().eventsource().scan((), |(), event| std::future::ready(event.ok()));
        let events = events.map(|event| {
            let data = serde_json::from_str(&event.data).unwrap_or(Value::String(event.data));
            Event { name: event.event, id: event.id, data }
        });
        Self(events.fuse().boxed())
    }

    /// `None` once the stream has ended or broken.
    pub async fn next(&mut self) -> Option<Event> {
        tokio::time::timeout(Duration::from_secs(30), self.0.next()).await.expect("no event came within 30 s")
    }

    /// Skips to the first event that matches.
    pub async fn find(&mut self, matches: impl Fn(&Event) -> bool) -> Event {
        loop {
            let event = self.next().await.expect("the stream ended without the awaited event");
            if matches(&event) {
                return event;
            }
        }
    }

    /// Reads to the end of the stream.
    pub async fn rest(mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(event) = self.next().await {
            events.push(event);
        }
        events
    }
}
