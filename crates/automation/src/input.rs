//! The data that is fetched for each run, so that the model has facts to work from.

use std::time::Duration;

use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_job::Failure;
use baton_outbound::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderName, HeaderValue, LOCATION};
use baton_outbound::{Method, Response, StatusCode, read_body};
use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use url::Url;
use utoipa::ToSchema;

const URL_LIMIT: usize = 2000;
const AUTHORIZATION_LIMIT: usize = 4000;
const MAX_BYTES: usize = 256 << 10;
const MAX_REDIRECTS: usize = 5;
const TIMEOUT: Duration = Duration::from_secs(20);
const ATTEMPTS: u32 = 3;
const FAILED: &str = "input-failed";

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = AutomationInput)]
pub struct Input {
    /// Gives text, CSV or JSON of at most 256 KiB.
    #[schema(value_type = String, max_length = 2000)]
    pub url: Url,
    /// The whole `Authorization` header. An update that omits it keeps it, unless the URL moves to another server.
    #[schema(write_only, max_length = 4000)]
    authorization: Option<String>,
}

/// An input as its owner reads it back.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = AutomationInputView)]
pub(crate) struct View<'a> {
    url: &'a str,
    has_authorization: bool,
}

impl Input {
    pub fn has_authorization(&self) -> bool {
        self.authorization.is_some()
    }

    pub(crate) fn show<S: Serializer>(input: &Option<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let view = input.as_ref().map(|it| View { url: it.url.as_str(), has_authorization: it.has_authorization() });
        view.serialize(serializer)
    }

    /// `current` is the input that `fields` would replace.
    pub(crate) fn read(fields: &Value, current: Option<&Self>) -> Result<Option<Self>> {
        if fields.is_null() {
            return Ok(None);
        }
        let url = baton_text::required("input.url", fields["url"].as_str().unwrap_or_default(), URL_LIMIT)?;
        let url = Url::parse(url).map_err(|_| Error::invalid("input.url", "must start with https:// or http://"))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Error::invalid("input.url", "must not hold a password. Use input.authorization"));
        }
        let authorization = match fields.get("authorization") {
            None => current.filter(|it| it.url.origin() == url.origin()).and_then(|it| it.authorization.clone()),
            Some(Value::Null) => None,
            Some(header) => {
                let invalid = || Error::invalid("input.authorization", "must be one line, such as Bearer and a token");
                let header = header.as_str().filter(|text| HeaderValue::from_str(text.trim()).is_ok());
                let header = Some(header.ok_or_else(invalid)?);
                baton_text::optional("input.authorization", header, AUTHORIZATION_LIMIT)?.map(Into::into)
            }
        };
        Ok(Some(Self { url, authorization }))
    }

    pub(crate) async fn check(&self, backend: &Backend) -> Result<()> {
        let checked = backend.outbound.check(&self.url).await;
        checked.map_err(|error| Error::invalid("input.url", format!("cannot be used: {error}")))
    }

    /// `attempt` counts from 1. What may heal is tried a few times, and not for as long as a model is.
    pub(crate) async fn fetch(&self, backend: &Backend, attempt: u32) -> Result<String, Failure> {
        self.download(backend).await.map_err(|Problem { cause, may_heal }| {
            let detail = format!("Its input could not be fetched: {cause}");
            if may_heal && attempt < ATTEMPTS {
                Failure::temporary(FAILED, detail)
            } else {
                Failure::permanent(FAILED, detail)
            }
        })
    }

    /// Each redirect goes through the door again, and the authorization goes to the input's own server only.
    async fn download(&self, backend: &Backend) -> Result<String, Problem> {
        let mut url = self.url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let mut request = backend.outbound.request(Method::GET, url.clone())?.timeout(TIMEOUT);
            request = request.header(ACCEPT, "application/json, text/csv, text/plain, */*;q=0.1");
            if let Some(authorization) = self.authorization.as_ref().filter(|_| url.origin() == self.url.origin()) {
                request = request.header(AUTHORIZATION, authorization);
            }
            let response = request.send().await.map_err(baton_outbound::Error::from)?;
            let status = response.status();
            match header(&response, LOCATION).and_then(|location| url.join(location).ok()) {
                Some(next) if status.is_redirection() => url = next,
                _ if status.is_success() => {
                    let content_type = header(&response, CONTENT_TYPE).unwrap_or_default().to_ascii_lowercase();
                    return decode(&content_type, &read_body(response, MAX_BYTES).await?).map_err(Problem::lasting);
                }
                _ => {
                    let may_heal = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
                    return Err(Problem { cause: format!("the server answered {status}"), may_heal });
                }
            }
        }
        Err(Problem::lasting("it redirects too often"))
    }
}

struct Problem {
    cause: String,
    may_heal: bool,
}

impl Problem {
    fn lasting(cause: &str) -> Self {
        Self { cause: cause.into(), may_heal: false }
    }
}

impl From<baton_outbound::Error> for Problem {
    fn from(error: baton_outbound::Error) -> Self {
        use baton_outbound::Error::{Broken, Connect, Timeout};
        Self { may_heal: matches!(error, Connect(_) | Timeout | Broken(_)), cause: error.to_string() }
    }
}

fn header(response: &Response, name: HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

/// A byte order mark names the encoding, else the charset, else it is UTF-8.
fn decode(content_type: &str, body: &[u8]) -> Result<String, &'static str> {
    let charset = content_type.split(';').find_map(|parameter| parameter.trim().strip_prefix("charset="));
    let encoding = charset.and_then(|label| Encoding::for_label(label.trim_matches('"').as_bytes()));
    let (text, _, is_garbled) = encoding.unwrap_or(UTF_8).decode(body);
    let text = text.trim();
    // Many scripts label their data as HTML, so the label alone proves nothing.
    if content_type.starts_with("text/html") && text.starts_with('<') {
        Err("it is a web page, perhaps one for signing in. Use the URL of the data itself")
    } else if is_garbled || text.contains('\0') {
        Err("it is not text, CSV or JSON, in UTF-8 or the charset that its Content-Type names")
    } else {
        Ok(text.into())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn data_is_read_in_the_encodings_that_spreadsheets_write() {
        for (content_type, body, text) in [
            ("application/octet-stream", "\u{feff}ชา,40\r\n".as_bytes(), Some("ชา,40")),
            ("text/csv; charset=\"tis-620\"", b"\xaa\xd2", Some("ชา")),
            ("text/csv;charset=shift_jis", b"\x92\x83", Some("茶")),
            ("", b"\xff\xfea\0,\0", Some("a,")),
            ("text/html", b"{}", Some("{}")),
            ("text/html; charset=utf-8", b"\n<!doctype html>", None),
            ("text/csv", b"\xaa\xd2", None),
            ("application/zip", b"PK\x03\x04\0", None),
        ] {
            assert_eq!(decode(content_type, body).ok().as_deref(), text, "{content_type}");
        }
    }

    #[test]
    fn an_omitted_authorization_stays_with_its_server() {
        let current = Input::read(&json!({"url": "https://a.example/1", "authorization": "Bearer k\n"}), None).unwrap();
        let after = |fields| Input::read(&fields, current.as_ref()).unwrap().unwrap().authorization;
        assert_eq!(after(json!({"url": "https://a.example/2"})).as_deref(), Some("Bearer k"));
        assert_eq!(after(json!({"url": "http://a.example/1"})), None);
        assert_eq!(after(json!({"url": "https://b.example/1"})), None);
        assert_eq!(after(json!({"url": "https://a.example/1", "authorization": null})), None);
    }
}
