//! An HTTP server that can go down and come back on the same port.

use axum::Router;
use axum::extract::DefaultBodyLimit;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinSet;

use crate::Port;

/// What every simulator stands on. A test can also serve a router of its own with it.
pub struct Listener {
    router: Router,
    task: Mutex<JoinSet<()>>,
    port: Port,
}

impl Listener {
    pub fn serve(router: Router) -> Self {
        Self::serve_on(Port::reserve(), router)
    }

    pub fn serve_on(port: Port, router: Router) -> Self {
        let listener = Self { router: router.layer(DefaultBodyLimit::disable()), task: Mutex::default(), port };
        listener.up();
        listener
    }

    /// With no slash at its end.
    pub fn url(&self) -> String {
        self.port.url()
    }

    /// Closes every connection, and refuses new ones.
    pub async fn down(&self) {
        let mut task = std::mem::take(&mut *self.task.lock());
        task.shutdown().await;
    }

    pub fn up(&self) {
        let mut task = self.task.lock();
        if task.is_empty() {
            task.spawn(accept(listen(&self.port), self.router.clone()));
        }
    }
}

pub(crate) fn listen(port: &Port) -> TcpListener {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_reuseaddr(true).unwrap();
    socket.set_nodelay(true).unwrap();
    socket.bind(port.address()).unwrap();
    socket.listen(4096).unwrap()
}

async fn accept(listener: TcpListener, router: Router) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => if let Ok((socket, _)) = accepted {
                let service = TowerToHyperService::new(router.clone());
                connections.spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
            }
        }
    }
}
