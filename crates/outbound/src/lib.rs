//! The one door for outbound HTTP: every request has a deadline, a cap on its answer, and an address filter.
//!
//! Names are filtered where they are resolved, so the address that was checked is the one that is dialled.
//! Redirects and system proxies are never followed. No error holds a URL, since a URL can hold a credential.

mod address;

use std::error::Error as _;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub use address::is_public;
use baton_config::{AllowList, OutboundSettings};
use bytes::{Bytes, BytesMut};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
pub use reqwest::{Method, RequestBuilder, Response, StatusCode, header};
use url::{Host, Url};

/// A request can set its own with [`RequestBuilder::timeout`].
const TIMEOUT: Duration = Duration::from_secs(10);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Outbound {
    client: reqwest::Client,
    filter: Option<Filter>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("only http and https URLs are allowed")]
    Scheme,
    #[error("{0} is not a public address, and OUTBOUND_ALLOW does not list it")]
    NotAllowed(String),
    /// The request never left.
    #[error("cannot connect: {0}")]
    Connect(String),
    #[error("no answer in time")]
    Timeout,
    #[error("the connection broke: {0}")]
    Broken(String),
    #[error("the answer is longer than {0} bytes")]
    TooLarge(usize),
}

impl Outbound {
    /// For URLs that users enter: they reach public addresses, and those in `OUTBOUND_ALLOW`.
    pub fn new(settings: &OutboundSettings) -> anyhow::Result<Self> {
        let filter = Filter(Arc::new(settings.outbound_allow.clone()));
        Ok(Self { client: client().dns_resolver(filter.clone()).build()?, filter: Some(filter) })
    }

    /// For URLs in the operator's own settings, which may be anywhere.
    pub fn trusted() -> anyhow::Result<Self> {
        Ok(Self { client: client().build()?, filter: None })
    }

    /// Send it with `.send().await?`: reqwest's error converts to [`Error`].
    pub fn request(&self, method: Method, url: Url) -> Result<RequestBuilder, Error> {
        self.check_literal(&url)?;
        Ok(self.client.request(method, url))
    }

    /// For saving a URL. A name that does not resolve passes, since it is checked again at each use.
    pub async fn check(&self, url: &Url) -> Result<(), Error> {
        self.check_literal(url)?;
        let (Some(filter), Some(name)) = (&self.filter, url.domain()) else { return Ok(()) };
        match tokio::time::timeout(Duration::from_secs(2), filter.lookup(name)).await {
            Ok(Err(error @ Error::NotAllowed(_))) => Err(error),
            _ => Ok(()),
        }
    }

    /// A literal address never meets the resolver.
    fn check_literal(&self, url: &Url) -> Result<(), Error> {
        let address = match (url.scheme(), url.host()) {
            ("http" | "https", Some(Host::Domain(_))) => return Ok(()),
            ("http" | "https", Some(Host::Ipv4(address))) => address.into(),
            ("http" | "https", Some(Host::Ipv6(address))) => address.to_canonical(),
            _ => return Err(Error::Scheme),
        };
        match &self.filter {
            Some(filter) if !filter.allows(address) => Err(Error::NotAllowed(address.to_string())),
            _ => Ok(()),
        }
    }
}

/// Adds segments to a URL's path, each escaped, whether or not it ends in a slash.
pub fn join(base: &Url, segments: impl IntoIterator<Item: AsRef<str>>) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}

/// Reads an answer's body, and refuses one of more than `limit` bytes.
pub async fn read_body(mut response: Response, limit: usize) -> Result<Bytes, Error> {
    let mut body = BytesMut::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > limit {
            return Err(Error::TooLarge(limit));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body.freeze())
}

impl Error {
    /// Whether the other side may have acted on the request.
    pub fn may_have_arrived(&self) -> bool {
        matches!(self, Self::Timeout | Self::Broken(_) | Self::TooLarge(_))
    }
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let root = std::iter::successors(error.source(), |cause| (*cause).source()).last().unwrap_or(&error);
        match root.downcast_ref::<Self>() {
            Some(refusal) => refusal.clone(),
            None if error.is_connect() || error.is_builder() => Self::Connect(root.to_string()),
            None if error.is_timeout() => Self::Timeout,
            None => Self::Broken(root.to_string()),
        }
    }
}

fn client() -> reqwest::ClientBuilder {
    reqwest::Client::builder()
        .user_agent(concat!("Baton/", env!("CARGO_PKG_VERSION")))
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .timeout(TIMEOUT)
        // Under the 5 s after which Node closes an idle connection, so that a request never races that.
        .pool_idle_timeout(Duration::from_secs(4))
}

#[derive(Clone)]
struct Filter(Arc<AllowList>);

impl Filter {
    fn allows(&self, address: std::net::IpAddr) -> bool {
        is_public(address) || self.0.has_address(address.to_canonical())
    }

    async fn lookup(&self, name: &str) -> Result<Vec<SocketAddr>, Error> {
        let found =
            tokio::net::lookup_host((name, 0)).await.map_err(|_| Error::Connect(format!("{name} is unknown")))?;
        let allowed: Vec<_> = found.filter(|found| self.0.has_host(name) || self.allows(found.ip())).collect();
        if allowed.is_empty() { Err(Error::NotAllowed(name.into())) } else { Ok(allowed) }
    }
}

impl Resolve for Filter {
    fn resolve(&self, name: Name) -> Resolving {
        let filter = self.clone();
        Box::pin(async move { Ok(Box::new(filter.lookup(name.as_str()).await?.into_iter()) as Addrs) })
    }
}
