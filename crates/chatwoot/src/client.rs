//! Requests and errors.

use std::time::Duration;

use baton_outbound::{Method, Outbound, read_body};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

/// A page of conversations can hold 25 messages of 150,000 characters, twice each.
const MAX_ANSWER_BYTES: usize = 16 << 20;
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Inbox {
    pub base_url: Url,
    pub token: SecretString,
    pub account_id: i64,
    pub id: i64,
}

pub struct Desk<'a> {
    pub outbound: &'a Outbound,
    pub inbox: &'a Inbox,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Chatwoot refused mboxApiToken. Use the access token of an administrator, or of an agent in the inbox")]
    Unauthorized,
    #[error("Chatwoot does not know it. Check mboxBaseUrl, mboxAccountId and mboxInboxId")]
    NotFound,
    #[error(
        "Chatwoot does not show mboxInboxId to mboxApiToken. Check the id, and that the token's agent is in the inbox"
    )]
    HiddenInbox,
    #[error("Chatwoot answered {0}")]
    Status(u16),
    #[error("the answer is not from Chatwoot's API. Check mboxBaseUrl")]
    NotChatwoot,
    #[error("Chatwoot cannot be reached: {0}")]
    Unreachable(#[from] baton_outbound::Error),
}

impl Desk<'_> {
    pub(crate) async fn get<T: DeserializeOwned>(&self, path: &str, query: &[(&str, &str)]) -> Result<T, Error> {
        self.call(Method::GET, &self.in_account(path), |request| request.query(query)).await
    }

    pub(crate) async fn post<T: DeserializeOwned>(&self, path: &str, body: Value) -> Result<T, Error> {
        self.call(Method::POST, &self.in_account(path), |request| request.json(&body)).await
    }

    /// Up to 4.11.1, a LINE user's messages always land in their oldest conversation, so a new one would stay empty.
    pub(crate) async fn files_under_oldest(&self) -> Result<bool, Error> {
        let about: Value = match self.call(Method::GET, "api", |request| request).await {
            Err(error @ (Error::Unreachable(_) | Error::Status(429 | 500..))) => return Err(error),
            // A proxy may hide the version.
            about => about.unwrap_or_default(),
        };
        let parts = about["version"].as_str().unwrap_or_default().split(['.', '-']);
        let version: Vec<u32> = parts.map_while(|part| part.parse().ok()).collect();
        Ok(!version.is_empty() && version[..] <= [4, 11, 1][..])
    }

    fn in_account(&self, path: &str) -> String {
        format!("api/v1/accounts/{}/{path}", self.inbox.account_id)
    }

    async fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        fill: impl FnOnce(baton_outbound::RequestBuilder) -> baton_outbound::RequestBuilder,
    ) -> Result<T, Error> {
        let request = self.outbound.request(method, baton_outbound::join(&self.inbox.base_url, path.split('/')))?;
        // With hyphens, since nginx drops header names that have underscores.
        let request = request.header("api-access-token", self.inbox.token.expose_secret()).timeout(TIMEOUT);
        let response = fill(request).send().await.map_err(baton_outbound::Error::from)?;
        let status = response.status().as_u16();
        let body = read_body(response, MAX_ANSWER_BYTES);
        match status {
            200..300 => serde_json::from_slice(&body.await?).map_err(|_| Error::NotChatwoot),
            300..=399 => Err(Error::NotChatwoot),
            401 => Err(Error::Unauthorized),
            // A proxy that has lost its Chatwoot says 404 too, in text or HTML, and that must not pass for "deleted".
            404 => match body.await?.trim_ascii() {
                [] | [b'{', ..] => Err(Error::NotFound),
                _ => Err(Error::NotChatwoot),
            },
            status => Err(Error::Status(status)),
        }
    }
}

/// Most answers come wrapped in this.
#[derive(serde::Deserialize)]
pub(crate) struct Payload<T> {
    pub payload: T,
}
