//! The calls, and LINE's errors sorted by what can be done about them.

use std::time::Duration;

use baton_outbound::{Method, Outbound, RequestBuilder, read_body};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;
use uuid::Uuid;

const MAX_ANSWER_BYTES: usize = 64 << 10;
const TIMEOUT: Duration = Duration::from_secs(5);

/// One channel's access to the API.
pub struct Line<'a> {
    pub outbound: &'a Outbound,
    pub api_url: &'a Url,
    pub token: Option<&'a SecretString>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("LINE refused the reply token")]
    SpentReplyToken,
    #[error("the account has no channelAccessToken. Issue one in the LINE Developers console, and save it")]
    NoToken,
    #[error("LINE refused the channel access token. Issue a new one, and save it as channelAccessToken")]
    RevokedToken,
    #[error("the account has sent all the messages that its LINE plan allows this month")]
    QuotaSpent,
    #[error("LINE's rate limit was reached")]
    RateLimited,
    #[error("LINE refused it with {status}: {message}")]
    Refused { status: u16, message: String },
    #[error("LINE did not answer: {cause}")]
    Unavailable { cause: String, may_have_arrived: bool },
    #[error("LINE never answered the reply, so the message may have gone out or not. A replay pushes it")]
    Unknowable,
}

pub struct Quota {
    /// `None` for a plan with no limit.
    pub limit: Option<i64>,
    pub used: i64,
}

#[derive(Deserialize)]
pub struct Endpoint {
    pub endpoint: String,
    pub active: bool,
}

impl Line<'_> {
    pub async fn reply(&self, reply_token: &str, messages: &[Value]) -> Result<(), Error> {
        let body = json!({"replyToken": reply_token, "messages": messages});
        send(self.request(Method::POST, &["message", "reply"])?.json(&body)).await.map(drop)
    }

    /// LINE sends once for each `retry_key`, for 24 hours.
    pub async fn push(&self, to: &str, messages: &[Value], retry_key: Uuid) -> Result<(), Error> {
        let request =
            self.request(Method::POST, &["message", "push"])?.header("x-line-retry-key", retry_key.to_string());
        match send(request.json(&json!({"to": to, "messages": messages}))).await {
            Ok(_) | Err(Error::Refused { status: 409, .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// LINE's own verdict on message objects. Nothing is sent.
    pub async fn validate(&self, messages: &[Value]) -> Result<(), Error> {
        let request = self.request(Method::POST, &["message", "validate", "reply"])?;
        send(request.json(&json!({"messages": messages}))).await.map(drop)
    }

    pub async fn show_loading(&self, user_id: &str) -> Result<(), Error> {
        let body = json!({"chatId": user_id, "loadingSeconds": 60});
        send(self.request(Method::POST, &["chat", "loading", "start"])?.json(&body)).await.map(drop)
    }

    pub async fn user_name(&self, user_id: &str) -> Result<String, Error> {
        self.name(&["profile", user_id], "displayName").await
    }

    pub async fn group_name(&self, group_id: &str) -> Result<String, Error> {
        self.name(&["group", group_id, "summary"], "groupName").await
    }

    pub async fn own_name(&self) -> Result<String, Error> {
        self.name(&["info"], "displayName").await
    }

    pub async fn quota(&self) -> Result<Quota, Error> {
        let limit = self.get(&["message", "quota"]).await?["value"].as_i64();
        let used = self.get(&["message", "quota", "consumption"]).await?["totalUsage"].as_i64().unwrap_or(0);
        Ok(Quota { limit, used })
    }

    /// The webhook URL that is set at LINE, if one is.
    pub async fn endpoint(&self) -> Result<Option<Endpoint>, Error> {
        match self.get(&["channel", "webhook", "endpoint"]).await {
            Err(Error::Refused { status: 404, .. }) => Ok(None),
            answer => Ok(serde_json::from_value(answer?).ok()),
        }
    }

    /// Has LINE send its signed, empty body to that URL. Gives what went wrong, if anything. LINE allows 60 an hour.
    pub async fn test_endpoint(&self) -> Result<Option<String>, Error> {
        let result = send(self.request(Method::POST, &["channel", "webhook", "test"])?.json(&json!({}))).await?;
        let fault = || format!("{} ({})", result["reason"].as_str().unwrap_or_default(), result["statusCode"]);
        Ok((result["success"] != true).then(fault))
    }

    async fn name(&self, path: &[&str], field: &str) -> Result<String, Error> {
        Ok(self.get(path).await?[field].as_str().unwrap_or_default().into())
    }

    async fn get(&self, path: &[&str]) -> Result<Value, Error> {
        send(self.request(Method::GET, path)?).await
    }

    fn request(&self, method: Method, path: &[&str]) -> Result<RequestBuilder, Error> {
        let url = baton_outbound::join(self.api_url, ["v2", "bot"].iter().chain(path));
        let token = self.token.ok_or(Error::NoToken)?.expose_secret();
        Ok(self.outbound.request(method, url)?.bearer_auth(token).timeout(TIMEOUT))
    }
}

async fn send(request: RequestBuilder) -> Result<Value, Error> {
    let response = request.send().await.map_err(baton_outbound::Error::from)?;
    let status = response.status().as_u16();
    let body: Value = serde_json::from_slice(&read_body(response, MAX_ANSWER_BYTES).await?).unwrap_or_default();
    match (status, body["message"].as_str()) {
        (200..300, _) if body.is_object() => Ok(body),
        (400, Some("Invalid reply token")) => Err(Error::SpentReplyToken),
        (401, Some(_)) => Err(Error::RevokedToken),
        (429, Some(message)) if message.contains("monthly limit") => Err(Error::QuotaSpent),
        (429, _) => Err(Error::RateLimited),
        (400..500, Some(message)) => Err(Error::Refused { status, message: explain(message, &body["details"][0]) }),
        (500.., _) => Err(Error::Unavailable { cause: format!("status {status}"), may_have_arrived: true }),
        // A proxy's page is no verdict on the message, whatever its status.
        _ => Err(Error::Unavailable { cause: format!("status {status} is not from its API"), may_have_arrived: false }),
    }
}

fn explain(message: &str, detail: &Value) -> String {
    let parts: Vec<&str> = ["property", "message"].iter().filter_map(|name| detail[name].as_str()).collect();
    if parts.is_empty() { message.into() } else { format!("{message} ({})", parts.join(": ")) }
}

impl From<baton_outbound::Error> for Error {
    fn from(error: baton_outbound::Error) -> Self {
        Self::Unavailable { may_have_arrived: error.may_have_arrived(), cause: error.to_string() }
    }
}
