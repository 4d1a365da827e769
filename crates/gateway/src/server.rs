//! The public port: connections, limits, and the deadline.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use baton_line::MAX_BODY_BYTES;
use baton_service::Stop;
use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use metrics::Counter;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::seats::{Seat, Seats};
use crate::{Answer, Gateway};

/// LINE gives up after two seconds.
pub const DEADLINE: Duration = Duration::from_millis(1800);
/// Longer than the 60 s for which proxies keep an idle connection, so that a request never races the close.
const IDLE_TIMEOUT: Duration = Duration::from_secs(75);
/// What comes past this size draws on a shared allowance, so that large uploads cannot crowd out ordinary ones.
const ORDINARY_BODY_BYTES: usize = 32 << 10;
const LARGE_BODIES_BYTES: usize = 64 << 20;

struct Server {
    gateway: Arc<Gateway>,
    large_bodies: Semaphore,
    answers: [Counter; Answer::ALL.len()],
}

/// Serves until `stop`, and then until the requests in hand are answered.
pub async fn serve(gateway: Arc<Gateway>, listener: TcpListener, stop: &Stop) {
    let answers =
        Answer::ALL.map(|answer| metrics::counter!("baton_gateway_requests_total", "answer" => answer.parts().1));
    let server = Arc::new(Server { gateway, large_bodies: Semaphore::new(LARGE_BODIES_BYTES), answers });
    let seats = Arc::<Seats>::default();
    let connections = GracefulShutdown::new();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT).max_buf_size(ORDINARY_BODY_BYTES).writev(false);
    // A request that has arrived whole is stored, even if its sender has stopped writing.
    http.half_close(true);

    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        let Ok((socket, _)) = accepted.inspect_err(|error| tracing::warn!("cannot accept a connection: {error}"))
        else {
            seats.evict_strangers();
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        socket.set_nodelay(true).ok();
        let (server, seat, http, watcher) = (server.clone(), seats.take(), http.clone(), connections.watcher());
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
        let outcome = tokio::time::timeout(DEADLINE, self.dispatch(request)).await;
        let (Ok(answer) | Err(answer)) = outcome.unwrap_or(Err(Answer::NotStored));
        self.answers[answer as usize].increment(1);
        if answer == Answer::Stored {
            seat.prove();
        }
        Ok(answer.into_response())
    }

    async fn dispatch(&self, request: Request<Incoming>) -> Result<Answer, Answer> {
        let (head, body) = request.into_parts();
        let path = head.uri.path().trim_matches('/').split_once('/');
        let Some((sender @ ("line" | "chatwoot"), webhook_id)) = path.filter(|(_, id)| baton_line::is_id(id)) else {
            return Err(Answer::NoSuchPath);
        };
        if head.method != Method::POST {
            return Err(Answer::NotPost);
        }
        let (body, _room) = self.read(body).await?;
        match sender {
            "line" => self.gateway.line(webhook_id, &head.headers, body).await,
            _ => Box::pin(self.gateway.chatwoot(webhook_id, &head, &body)).await,
        }
    }

    async fn read(&self, mut body: Incoming) -> Result<(Bytes, Vec<SemaphorePermit<'_>>), Answer> {
        let (mut chunks, mut size, mut room) = (Vec::<Bytes>::new(), 0, Vec::new());
        while let Some(frame) = body.frame().await {
            let Ok(chunk) = frame.map_err(|_| Answer::NotLine)?.into_data() else { continue };
            size += chunk.len();
            if size as u64 + body.size_hint().lower() > MAX_BODY_BYTES as u64 {
                discard(body).await;
                return Err(Answer::TooLarge);
            }
            if size > ORDINARY_BODY_BYTES {
                room.push(self.large_bodies.try_acquire_many(chunk.len() as u32).map_err(|_| Answer::NotStored)?);
            }
            chunks.push(chunk);
        }
        Ok((if chunks.len() == 1 { chunks.swap_remove(0) } else { chunks.concat().into() }, room))
    }
}

/// Closing on a sender that is still sending resets the connection, and it would never read the answer.
async fn discard(mut body: Incoming) {
    let drain = async { while let Some(Ok(_)) = body.frame().await {} };
    tokio::time::timeout(DEADLINE / 8, drain).await.ok();
}
