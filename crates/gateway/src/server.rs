//! The public port: connections, paths, and the deadline.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use baton_service::Stop;
use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use metrics::Counter;
use tokio::net::TcpListener;

use crate::bodies::{self, Bodies};
use crate::seats::{Seat, Seats};
use crate::{Answer, DEADLINE, Gateway};

/// Longer than the 60 s for which proxies keep an idle connection, so that a request never races the close.
const IDLE_TIMEOUT: Duration = Duration::from_secs(75);

struct Server {
    gateway: Arc<Gateway>,
    bodies: Bodies,
    answers: [Counter; Answer::ALL.len()],
}

/// Serves until `stop`, and then until the requests in hand are answered.
pub async fn serve(gateway: Arc<Gateway>, listener: TcpListener, stop: &Stop) {
    let answers =
        Answer::ALL.map(|answer| metrics::counter!("baton_gateway_requests_total", "answer" => answer.label()));
    let server = Arc::new(Server { gateway, bodies: Bodies::new(), answers });
    let seats = Arc::<Seats>::default();
    let connections = GracefulShutdown::new();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT).writev(false);
    http.max_header_size(bodies::ORDINARY_BYTES).max_buf_size(bodies::ORDINARY_BYTES);
    // A request that has arrived whole is stored, even if its sender has stopped writing.
    http.half_close(true);

    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        let socket = match accepted {
            Ok((socket, _)) => socket,
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                seats.evict_strangers();
                tokio::time::sleep(Duration::from_millis(20)).await;
                continue;
            }
        };
        socket.set_nodelay(true).ok();
        let (server, http) = (server.clone(), http.clone());
        let seat = seats.take();
        let watcher = connections.watcher();
        tokio::spawn(async move {
            let service = service_fn(|request| server.answer(request, &seat));
            let connection = watcher.watch(http.serve_connection(TokioIo::new(socket), service));
            seat.evicted.run_until_cancelled(connection).await;
        });
    }
    drop(listener);
    tokio::time::timeout(DEADLINE * 2, connections.shutdown()).await.ok();
}

impl Server {
    async fn answer(&self, request: Request<Incoming>, seat: &Seat) -> Result<Response<Full<Bytes>>, Infallible> {
        let outcome = tokio::time::timeout(DEADLINE, self.dispatch(request, seat)).await;
        let (Ok(answer) | Err(answer)) = outcome.unwrap_or(Err(Answer::NotStored));
        self.answers[answer as usize].increment(1);
        Ok(answer.into_response())
    }

    /// An `Err` is an answer too, and only lets `?` refuse early.
    async fn dispatch(&self, request: Request<Incoming>, seat: &Seat) -> Result<Answer, Answer> {
        let (head, body) = request.into_parts();
        let path = head.uri.path().trim_matches('/').split_once('/');
        let Some((sender @ ("line" | "chatwoot"), webhook_id)) = path.filter(|(_, id)| baton_line::is_id(id)) else {
            return Err(Answer::NoSuchPath);
        };
        if head.method != Method::POST {
            return Err(Answer::NotPost);
        }
        let (body, _drawn) = self.bodies.read(body, seat).await?;
        match sender {
            "line" => self.gateway.line(webhook_id, &head.headers, body, seat).await,
            _ => Box::pin(self.gateway.chatwoot(webhook_id, &head, &body, seat)).await,
        }
    }
}
