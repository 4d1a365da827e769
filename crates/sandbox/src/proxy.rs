//! A sandbox's only way out: an HTTP proxy to the web ports of public addresses.
//!
//! The address that is checked is the one that is dialled. Other ports stay closed, because Redis, NATS or PostgreSQL
//! may well listen on a public address and trust whatever comes from this host.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::{Either, Full};
use hyper::body::Incoming;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode, Uri, client, server};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpStream, UnixListener};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

pub const SOCKET: &str = "proxy.sock";
pub const PORT: u16 = 3128;

const MAX_CONNECTIONS: usize = 64;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

type Answer = Response<Either<Incoming, Full<Bytes>>>;
type Refusal = (StatusCode, String);

pub async fn serve(listener: UnixListener) {
    serve_where(listener, is_public_web).await;
}

fn is_public_web(address: &SocketAddr) -> bool {
    matches!(address.port(), 80 | 443) && baton_outbound::is_public(address.ip())
}

async fn serve_where(listener: UnixListener, allows: fn(&SocketAddr) -> bool) {
    let (slots, closed) = (Arc::new(Semaphore::new(MAX_CONNECTIONS)), CancellationToken::new());
    let _close_all = closed.drop_guard_ref();
    while let Ok(slot) = slots.clone().acquire_owned().await
        && let Ok((stream, _)) = listener.accept().await
    {
        let connection = Connection { allows, closed: closed.clone(), _slot: Arc::new(slot) };
        let handler = connection.clone();
        let service = service_fn(move |request| handler.clone().answer(request));
        let http = server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), service);
        connection.spawn(http.with_upgrades());
    }
}

#[derive(Clone)]
struct Connection {
    allows: fn(&SocketAddr) -> bool,
    closed: CancellationToken,
    _slot: Arc<OwnedSemaphorePermit>,
}

impl Connection {
    async fn answer(self, request: Request<Incoming>) -> Result<Answer, Infallible> {
        Ok(self.forward(request).await.unwrap_or_else(|(status, why)| text(status, why + "\n")))
    }

    async fn forward(&self, mut request: Request<Incoming>) -> Result<Answer, Refusal> {
        let dial = tokio::time::timeout(CONNECT_TIMEOUT, self.dial(request.uri()));
        let mut upstream = dial.await.map_err(bad_gateway)??;

        if request.method() == Method::CONNECT {
            self.spawn(async move {
                let mut inside = TokioIo::new(hyper::upgrade::on(request).await.ok()?);
                tokio::io::copy_bidirectional(&mut inside, &mut upstream).await.ok()
            });
            return Ok(text(StatusCode::OK, String::new()));
        }
        *request.uri_mut() = request.uri().path_and_query().cloned().map(Uri::from).unwrap_or_default();
        let (mut sender, driver) = client::conn::http1::handshake(TokioIo::new(upstream)).await.map_err(bad_gateway)?;
        self.spawn(driver);
        Ok(sender.send_request(request).await.map_err(bad_gateway)?.map(Either::Left))
    }

    async fn dial(&self, uri: &Uri) -> Result<TcpStream, Refusal> {
        let host = uri.host().ok_or((StatusCode::BAD_REQUEST, "This is a proxy: ask for a whole URL".into()))?;
        let target = format!("{host}:{}", uri.port_u16().unwrap_or(80));
        let found = tokio::net::lookup_host(&target).await.map_err(bad_gateway)?;
        let allowed: Vec<_> = found.filter(self.allows).collect();
        if allowed.is_empty() {
            let why = format!("The sandbox reaches only ports 80 and 443 of public addresses, not {target}");
            return Err((StatusCode::FORBIDDEN, why));
        }
        TcpStream::connect(&allowed[..]).await.map_err(bad_gateway)
    }

    /// The task holds this connection's slot, and ends with the sandbox.
    fn spawn(&self, task: impl Future + Send + 'static) {
        let connection = self.clone();
        tokio::spawn(async move {
            connection.closed.run_until_cancelled(task).await;
            drop(connection);
        });
    }
}

fn bad_gateway(error: impl ToString) -> Refusal {
    (StatusCode::BAD_GATEWAY, error.to_string())
}

fn text(status: StatusCode, body: String) -> Answer {
    let mut answer = Response::new(Either::Right(Full::from(body)));
    *answer.status_mut() = status;
    answer
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::{TcpListener, UnixStream};

    use super::*;
    use crate::door::Door;

    #[test]
    fn only_web_ports_of_public_addresses_pass() {
        let passes = |address: &str| is_public_web(&address.parse().unwrap());
        assert!(["1.1.1.1:80", "1.1.1.1:443", "[2606:4700::1]:443"].into_iter().all(passes));
        assert!(!["1.1.1.1:6379", "127.0.0.1:80", "10.0.0.1:443", "[::ffff:127.0.0.1]:80"].into_iter().any(passes));
    }

    #[tokio::test]
    async fn an_allowed_address_is_reached_by_url_and_by_tunnel() {
        let server = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = server.local_addr().unwrap();
        tokio::spawn(async move {
            while let Ok((stream, _)) = server.accept().await {
                let echo = service_fn(async |request: Request<Incoming>| {
                    Ok::<_, Infallible>(text(StatusCode::OK, format!("asked for {}", request.uri())))
                });
                tokio::spawn(server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), echo));
            }
        });
        let door = Door::new().unwrap();
        tokio::spawn(serve_where(door.listen(SOCKET).unwrap(), |address| address.ip().is_loopback()));

        let get = |target: &str| format!("GET {target} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
        let tunnel = format!("CONNECT {address} HTTP/1.1\r\n\r\n{}", get("/page?a=1"));
        for request in [get(&format!("http://{address}/page?a=1")), tunnel] {
            let mut stream = UnixStream::connect(door.path().join(SOCKET)).await.unwrap();
            stream.write_all(request.as_bytes()).await.unwrap();
            let mut answer = String::new();
            stream.read_to_string(&mut answer).await.unwrap();
            assert!(answer.ends_with("asked for /page?a=1"), "{answer}");
        }
    }
}
