//! The HTTP server. `axum::serve` sets no deadline on a request's headers, so idle connections would pile up.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use baton_service::Stop;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;

/// It also ends an idle connection, so it is longer than the minute for which most proxies keep one.
const HEADER_TIMEOUT: Duration = Duration::from_secs(75);
/// With the URL. A browser's cookies for the whole domain count too.
const HEADER_BYTES: usize = 64 << 10;
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);

/// Serves until `stop`, and then finishes the requests in hand.
pub async fn serve(mut listener: TcpListener, router: Router, stop: &Stop) {
    let connections = TaskTracker::new();
    while let Some((socket, peer)) = stop.run_until_cancelled(Listener::accept(&mut listener)).await {
        socket.set_nodelay(true).ok();
        let (router, stop) = (TowerToHyperService::new(router.clone()), stop.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request)
        });
        connections.spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_header_size(HEADER_BYTES);
            let mut connection = pin!(http.serve_connection(TokioIo::new(socket), service).with_upgrades());
            if stop.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                tokio::time::timeout(DRAIN_TIMEOUT, connection).await.ok();
            }
        });
    }
    drop(listener);
    connections.close();
    connections.wait().await;
}
