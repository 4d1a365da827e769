//! Carries one HTTP exchange from a scheduler to a preview, over NATS.
//!
//! The worker answers with a head and then the body in pieces, each of which the scheduler asks for, so a slow
//! visitor holds up only their own download. Only listed headers cross in either direction: a preview is a stranger's
//! code on Baton's own origin, so it never sees a credential, sets no cookie, and runs in an origin of its own.

use std::time::Duration;

use anyhow::Context;
use async_nats::Message;
use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_sandbox::{Port, SERVER_PORT};
use baton_vault::Place;
use bytes::Bytes;
use futures::{Stream, StreamExt};
use http::{HeaderMap, Request, Response, header};
use http_body_util::{BodyExt, Full};
use hyper_util::rt::TokioIo;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::{PATH, subject, verify};

/// The largest body that a visitor may send. With its head it fits in one NATS message.
pub const REQUEST_LIMIT: usize = 512 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

const REQUEST_HEADERS: [&str; 6] =
    ["accept", "accept-language", "content-type", "if-none-match", "range", "user-agent"];
const RESPONSE_HEADERS: [&str; 6] =
    ["accept-ranges", "content-encoding", "content-range", "content-type", "etag", "location"];
const ISOLATION: [(&str, &str); 7] = [
    ("content-security-policy", "sandbox allow-scripts allow-forms allow-modals allow-downloads"),
    // To a page in an origin of its own, even its own modules and data are foreign.
    ("access-control-allow-origin", "*"),
    ("access-control-allow-headers", "content-type"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-robots-tag", "noindex"),
    ("cache-control", "private, no-cache"),
];

type Headers = Vec<(String, String)>;

#[derive(Serialize, Deserialize)]
struct Visit {
    method: String,
    target: String,
    headers: Headers,
    body: Bytes,
}

#[derive(Serialize, Deserialize)]
struct Head {
    status: u16,
    headers: Headers,
    /// Each request to this subject gets the next piece of the body, and an empty one at its end.
    body_subject: String,
}

/// Answers a request to a preview's URL, or to a path under it.
pub async fn visit(
    backend: &Backend,
    request: Request<Bytes>,
) -> Result<Response<impl Stream<Item = anyhow::Result<Bytes>> + use<>>> {
    let (parts, body) = request.into_parts();
    let signed = parts.uri.path_and_query().and_then(|target| target.as_str().strip_prefix(PATH)?.split_once('/'));
    let (ticket, target) = signed.unwrap_or_default();
    let id = verify(backend, ticket).ok_or(Error::NotFound("Preview"))?;
    let headers = listed(&parts.headers, &REQUEST_HEADERS);
    let visit = Visit { method: parts.method.to_string(), target: format!("/{target}"), headers, body };

    let nats = backend.nats.client.clone();
    let ask = |payload: Bytes| async_nats::Request::new().payload(payload).timeout(Some(PATIENCE));
    let visit = backend.vault.seal(&visit_place(), postcard::to_stdvec(&visit).context("cannot encode a visit")?);
    let silent = || Error::Unavailable("The preview's server did not answer".into());
    let answer =
        nats.send_request(subject(id, "visit"), ask(visit.into())).await.map_err(|error| match error.kind() {
            async_nats::RequestErrorKind::NoResponders => Error::NotFound("Preview"),
            _ => silent(),
        })?;
    let head: Head = postcard::from_bytes(&answer.payload).map_err(|_| silent())?;

    let mut response = Response::builder().status(head.status);
    for (name, value) in head.headers {
        let is_own_path = name == "location" && value.starts_with('/');
        response = response.header(name, if is_own_path { format!("{PATH}{ticket}{value}") } else { value });
    }
    let response = ISOLATION.iter().fold(response, |response, (name, value)| response.header(*name, *value));
    let body = async_stream::try_stream! {
        while !head.body_subject.is_empty() {
            match nats.send_request(head.body_subject.clone(), ask(Bytes::new())).await?.payload {
                piece if piece.is_empty() => break,
                piece => yield piece,
            }
        }
    };
    Ok(response.body(body).context("a preview's answer is malformed")?)
}

/// The worker's half. If the server fails before its head, the answer is empty.
pub(super) async fn answer(backend: &Backend, port: &Port, message: Message) {
    if let Err(error) = exchange(backend, port, &message).await {
        tracing::debug!("a preview did not answer: {error:#}");
        reply(backend, &message, Bytes::new()).await.ok();
    }
}

async fn exchange(backend: &Backend, port: &Port, message: &Message) -> anyhow::Result<()> {
    let visit: Visit = postcard::from_bytes(&backend.vault.open(&visit_place(), &message.payload)?)?;
    let request = Request::builder().method(visit.method.as_str()).uri(visit.target);
    let request = request.header(header::HOST, format!("localhost:{SERVER_PORT}"));
    let request = visit.headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));

    let stream = timeout(PATIENCE, port.connect()).await??;
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
    let _connection = AbortOnDropHandle::new(tokio::spawn(connection));
    let response = timeout(PATIENCE, sender.send_request(request.body(Full::new(visit.body))?)).await??;

    let (status, headers) = (response.status().as_u16(), listed(response.headers(), &RESPONSE_HEADERS));
    // Nobody would come for a body that HTTP does not allow.
    if hyper::body::Body::is_end_stream(response.body()) {
        let head = Head { status, headers, body_subject: String::new() };
        return reply(backend, message, postcard::to_stdvec(&head)?.into()).await;
    }
    let body_subject = backend.nats.client.new_inbox();
    let mut pulls = backend.nats.client.subscribe(body_subject.clone()).await?;
    reply(backend, message, postcard::to_stdvec(&Head { status, headers, body_subject })?.into()).await?;

    // hyper reads about 400 KB at a time at most, which fits in a message.
    let mut pieces = response.into_body().into_data_stream();
    while let Some(pull) = timeout(PATIENCE, pulls.next()).await? {
        let piece = timeout(PATIENCE, pieces.next()).await?.transpose()?.unwrap_or_default();
        reply(backend, &pull, piece.clone()).await?;
        if piece.is_empty() {
            break;
        }
    }
    Ok(())
}

async fn reply(backend: &Backend, to: &Message, payload: Bytes) -> anyhow::Result<()> {
    Ok(backend.nats.client.publish(to.reply.clone().context("nobody asked")?, payload).await?)
}

/// A visitor may type a password into a preview's form.
fn visit_place() -> Place {
    Place::new("work.preview.visit", "")
}

fn listed(headers: &HeaderMap, names: &[&str]) -> Headers {
    names.iter().filter_map(|&name| Some((name.into(), headers.get(name)?.to_str().ok()?.into()))).collect()
}
