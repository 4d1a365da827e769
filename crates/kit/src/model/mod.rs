//! A simulator of an OpenAI-compatible provider.
//!
//! A request that passes the checks of real providers gets the next scripted [`Answer`], else what the closure of
//! [`Model::answer_with`] says, else an echo: `You said: ` and the last user message.

mod answer;
mod request;

use std::collections::VecDeque;
use std::sync::Arc;

pub use answer::Answer;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use parking_lot::Mutex;
pub use request::Request;
use serde_json::json;

use crate::simulator::bearer;
use crate::{Listener, eventually};

pub struct Model {
    listener: Listener,
    provider: Shared,
}

type Shared = Arc<Mutex<Provider>>;

struct Provider {
    key: Option<String>,
    models: Vec<String>,
    context_limit: usize,
    takes_tools: bool,
    unsupported: Vec<&'static str>,
    script: VecDeque<Answer>,
    answer: Arc<dyn Fn(&Request) -> Answer + Send + Sync>,
    requests: Vec<Request>,
}

impl Model {
    pub const KEY: &str = "sk-simulated-model-key";
    /// The stack's default model.
    pub const NAME: &str = "simulated";
    /// The second model that it serves.
    pub const OTHER: &str = "simulated-large";

    pub fn start() -> Self {
        let provider = Arc::new(Mutex::new(Provider {
            key: Some(Self::KEY.into()),
            models: vec![Self::NAME.into(), Self::OTHER.into()],
            context_limit: usize::MAX,
            takes_tools: true,
            unsupported: Vec::new(),
            script: VecDeque::new(),
            answer: Arc::new(Answer::echo),
            requests: Vec::new(),
        }));
        let router = Router::new().route("/v1/chat/completions", post(complete)).route("/v1/models", get(list));
        Self { listener: Listener::serve(router.with_state(provider.clone())), provider }
    }

    /// Ends in `/v1`.
    pub fn url(&self) -> String {
        format!("{}/v1", self.listener.url())
    }

    /// Queues answers, one for each request to come.
    pub fn script(&self, answers: impl IntoIterator<Item = Answer>) {
        self.provider.lock().script.extend(answers);
    }

    /// Decides the answer whenever the script is empty.
    pub fn answer_with(&self, answer: impl Fn(&Request) -> Answer + Send + Sync + 'static) {
        self.provider.lock().answer = Arc::new(answer);
    }

    pub fn always(&self, answer: Answer) {
        self.answer_with(move |_| answer.clone());
    }

    /// With `None` it takes any key or none, as local servers do.
    pub fn require_key(&self, key: Option<&str>) {
        self.provider.lock().key = key.map(String::from);
    }

    pub fn serve_models(&self, names: &[&str]) {
        self.provider.lock().models = names.iter().map(|&name| name.into()).collect();
    }

    /// Refuses a request of more tokens. A token is four characters of the messages.
    pub fn limit_context(&self, tokens: usize) {
        self.provider.lock().context_limit = tokens;
    }

    pub fn refuse_tools(&self) {
        self.provider.lock().takes_tools = false;
    }

    /// Refuses a request that has one of these fields, as OpenAI's reasoning models do.
    pub fn refuse_fields(&self, names: &[&'static str]) {
        self.provider.lock().unsupported = names.into();
    }

    pub async fn down(&self) {
        self.listener.down().await;
    }

    pub fn up(&self) {
        self.listener.up();
    }

    /// Every completion request so far, refused ones too.
    pub fn requests(&self) -> Vec<Request> {
        self.provider.lock().requests.clone()
    }

    pub fn request_count(&self) -> usize {
        self.provider.lock().requests.len()
    }

    /// Waits until at least `count` requests have come.
    pub async fn wait_for(&self, count: usize) -> Vec<Request> {
        eventually(&format!("the model has {count} requests"), async || self.request_count() >= count).await;
        self.requests()
    }
}

impl Provider {
    fn check_key(&self, key: Option<&str>) -> Option<Answer> {
        let is_wrong = self.key.is_some() && self.key.as_deref() != key;
        // Some providers quote the key back, so a client must not pass this text on.
        is_wrong.then(|| Answer::refusal(401, "invalid_api_key", &format!("Incorrect API key: {}", key.unwrap_or(""))))
    }

    fn check(&self, request: &Request) -> Option<Answer> {
        let (model, tokens, limit) = (request.model(), request.tokens(), self.context_limit);
        if let Some(refusal) = self.check_key(request.key.as_deref()) {
            Some(refusal)
        } else if let Err(fault) = request.check_shape() {
            Some(Answer::refusal(400, "invalid_value", &fault))
        } else if !self.models.iter().any(|name| name == model) {
            Some(Answer::refusal(404, "model_not_found", &format!("The model `{model}` does not exist")))
        } else if !self.takes_tools && !request.tools().is_empty() {
            Some(Answer::refusal(400, "unsupported_parameter", &format!("{model} does not support tools")))
        } else if let Some(name) = self.unsupported.iter().find(|name| !request.body[name].is_null()) {
            let hint = if *name == "max_tokens" { " Use 'max_completion_tokens'." } else { "" };
            let (message, kind) = (format!("This model does not take it.{hint}"), "invalid_request_error");
            let error = json!({"message": message, "type": kind, "param": name, "code": "unsupported_parameter"});
            Some(Answer::raw(400, "application/json", json!({"error": error}).to_string()))
        } else if tokens > limit {
            let message = format!("This model's maximum context length is {limit} tokens, but {tokens} were sent");
            Some(Answer::refusal(400, "context_length_exceeded", &message))
        } else {
            None
        }
    }
}

async fn complete(State(provider): State<Shared>, headers: HeaderMap, body: Bytes) -> Response {
    let request = Request::new(bearer(&headers), &body);
    let (decided, answer) = {
        let mut provider = provider.lock();
        provider.requests.push(request.clone());
        (provider.check(&request).or_else(|| provider.script.pop_front()), provider.answer.clone())
    };
    decided.unwrap_or_else(|| answer(&request)).respond(&request).await
}

async fn list(State(provider): State<Shared>, headers: HeaderMap) -> Response {
    let refusal = provider.lock().check_key(bearer(&headers));
    if let Some(refusal) = refusal {
        return refusal.respond(&Request::new(None, b"")).await;
    }
    let entry = |name| json!({"id": name, "object": "model", "created": 0, "owned_by": "simulator"});
    let models: Vec<_> = provider.lock().models.iter().map(entry).collect();
    Json(json!({"object": "list", "data": models})).into_response()
}
