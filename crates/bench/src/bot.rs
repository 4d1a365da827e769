//! A bot that does nothing but count the events of a [`Traffic`].

use std::sync::Arc;
use std::time::{Duration, Instant};

use baton_kit::Port;
use http_body_util::{BodyExt, Empty};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::net::TcpSocket;
use tokio::sync::oneshot;

use crate::traffic::{ID_KEY, read_id};
use crate::{Latencies, Traffic};

pub struct CountingBot {
    counter: Arc<Mutex<Counter>>,
    port: Port,
    _stop: oneshot::Sender<()>,
}

#[derive(Clone, Default)]
pub struct Tally {
    /// Distinct ones.
    pub events: u64,
    pub repeats: u64,
    /// Events that came after a later one of their user. With few users, the connections themselves can swap two.
    pub out_of_order: u64,
    /// From the time a request was due until its event came.
    pub latencies: Latencies,
    pub last_arrival: Option<Instant>,
}

struct Counter {
    traffic: Traffic,
    seen: Vec<bool>,
    newest_of_user: Vec<u64>,
    tally: Tally,
}

impl CountingBot {
    /// It takes `delay` over each answer.
    pub fn start(traffic: Traffic, delay: Duration) -> Self {
        let newest_of_user = vec![0; traffic.conversations() as usize];
        let counter =
            Arc::new(Mutex::new(Counter { traffic, seen: Vec::new(), newest_of_user, tally: Tally::default() }));
        let (port, (_stop, stopped)) = (Port::reserve(), oneshot::channel());
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.bind(port.address()).unwrap();
        let (listener, shared) = (socket.listen(4096).unwrap().into_std().unwrap(), counter.clone());
        crate::apart(async move || {
            tokio::spawn(serve(listener, shared, delay));
            stopped.await.ok();
        });
        Self { counter, port, _stop }
    }

    pub fn url(&self) -> String {
        self.port.url()
    }

    /// Waits until it has so many events or nothing has come for 30 s, and starts a new tally.
    pub async fn take_tally(&self, events: u64) -> Tally {
        let start = Instant::now();
        let is_over = |tally: &Tally| {
            tally.events >= events || tally.last_arrival.unwrap_or(start).max(start).elapsed() > Duration::from_secs(30)
        };
        while !is_over(&self.counter.lock().tally) {
            baton_kit::sleep_ms(20).await;
        }
        std::mem::take(&mut self.counter.lock().tally)
    }
}

impl Counter {
    fn count(&mut self, body: &str) {
        let now = Instant::now();
        for (number, due) in body.split(ID_KEY).skip(1).map(read_id) {
            self.seen.resize(self.seen.len().max(number as usize + 1), false);
            if std::mem::replace(&mut self.seen[number as usize], true) {
                self.tally.repeats += 1;
                continue;
            }
            let newest = &mut self.newest_of_user[self.traffic.user_of(number) as usize];
            self.tally.out_of_order += u64::from(number < *newest);
            *newest = number.max(*newest);
            self.tally.events += 1;
            self.tally.latencies.record(now - due);
            self.tally.last_arrival = Some(now);
        }
    }
}

async fn serve(listener: std::net::TcpListener, counter: Arc<Mutex<Counter>>, delay: Duration) {
    let listener = tokio::net::TcpListener::from_std(listener).unwrap();
    loop {
        let (socket, _) = listener.accept().await.expect("the bot cannot accept; raise `ulimit -n`");
        let counter = counter.clone();
        let service = service_fn(move |request| answer(request, counter.clone(), delay));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
    }
}

async fn answer(
    request: Request<Incoming>,
    counter: Arc<Mutex<Counter>>,
    delay: Duration,
) -> hyper::Result<Response<Empty<bytes::Bytes>>> {
    let body = request.into_body().collect().await?.to_bytes();
    counter.lock().count(str::from_utf8(&body).unwrap());
    if !delay.is_zero() {
        tokio::time::sleep(delay).await;
    }
    Ok(Response::default())
}
