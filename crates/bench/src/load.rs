//! The load generator: one thread, and one write and one read for each request.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::{JoinSet, LocalSet};

use crate::traffic::Template;
use crate::{Latencies, Traffic};

/// How long after the end a request may still be answered.
const GRACE: Duration = Duration::from_secs(10);

/// Numbers run on from one load to the next, so that no event is ever a repeat.
static NEXT_BODY: AtomicU64 = AtomicU64::new(0);

#[derive(clap::Args, Clone, Copy)]
pub struct Load {
    /// Connections, each with one request in flight
    #[arg(long, default_value_t = 64, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    pub connections: u64,

    /// The length of a run
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub seconds: u64,

    /// Requests a second, in place of as many as are answered. Latency then counts from when a request was due
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub rate: Option<u64>,

    /// Ends a run early, after so many requests
    #[arg(long)]
    pub requests: Option<u64>,
}

pub struct Outcome {
    /// Requests that were answered with 200.
    pub accepted: u64,
    /// Requests that got another answer, or none.
    pub refused: u64,
    /// Of all requests.
    pub latencies: Latencies,
    pub started: Instant,
    pub elapsed: Duration,
}

/// What the connections share.
struct Run {
    load: Load,
    template: Template,
    issued: u64,
    outcome: Outcome,
}

impl Load {
    pub async fn run(self, target: SocketAddr, traffic: Traffic) -> Outcome {
        crate::apart(async move || LocalSet::new().run_until(self.drive(target, traffic)).await).await.unwrap()
    }

    async fn drive(self, target: SocketAddr, traffic: Traffic) -> Outcome {
        let template = Template::new(traffic);
        let (started, latencies) = (Instant::now(), Latencies::default());
        let outcome = Outcome { accepted: 0, refused: 0, latencies, started, elapsed: Duration::ZERO };
        let run = Rc::new(RefCell::new(Run { load: self, template, issued: 0, outcome }));

        let mut connections = JoinSet::new();
        for _ in 0..self.connections {
            connections.spawn_local(keep_sending(target, run.clone()));
        }
        let ended = async {
            while let Some(ended) = connections.join_next().await {
                ended.unwrap();
            }
        };
        tokio::time::timeout(Duration::from_secs(self.seconds) + GRACE, ended).await.ok();
        connections.shutdown().await;

        let Run { issued, outcome, .. } = Rc::into_inner(run).unwrap().into_inner();
        Outcome { refused: issued - outcome.accepted, elapsed: started.elapsed(), ..outcome }
    }
}

impl Run {
    /// When the next request is due, unless the run is over.
    fn next_due(&mut self) -> Option<Instant> {
        let offset = match self.load.rate {
            Some(rate) => Duration::from_secs_f64(self.issued as f64 / rate as f64),
            None => self.outcome.started.elapsed(),
        };
        let goes_on = offset.as_secs() < self.load.seconds && self.load.requests.is_none_or(|most| self.issued < most);
        self.issued += u64::from(goes_on);
        goes_on.then(|| self.outcome.started + offset)
    }
}

async fn keep_sending(target: SocketAddr, run: Rc<RefCell<Run>>) {
    let (mut socket, mut buffer) = (connect(target).await, Vec::new());
    loop {
        let Some(due) = run.borrow_mut().next_due() else { return };
        if due > Instant::now() {
            tokio::time::sleep_until(due.into()).await;
        }
        buffer.clear();
        buffer.extend_from_slice(run.borrow_mut().template.request(NEXT_BODY.fetch_add(1, Ordering::Relaxed), due));
        let accepted = exchange(&mut socket, &mut buffer).await;
        run.borrow_mut().outcome.latencies.record(due.elapsed());
        match accepted {
            Ok(accepted) => run.borrow_mut().outcome.accepted += u64::from(accepted),
            Err(_) => socket = connect(target).await,
        }
    }
}

async fn connect(target: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(target).await.expect("the server under load has gone");
    socket.set_nodelay(true).unwrap();
    socket
}

/// Sends the buffer, reads the answer into it, and says whether that was a 200.
async fn exchange(socket: &mut TcpStream, buffer: &mut Vec<u8>) -> std::io::Result<bool> {
    socket.write_all(buffer).await?;
    buffer.clear();
    while !is_whole(buffer) {
        if socket.read_buf(buffer).await? == 0 {
            return Err(std::io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(buffer.starts_with(b"HTTP/1.1 200"))
}

fn is_whole(answer: &[u8]) -> bool {
    let Some(end) = answer.windows(4).position(|window| window == b"\r\n\r\n") else { return false };
    let mut headers = str::from_utf8(&answer[..end]).unwrap().lines().filter_map(|line| line.split_once(':'));
    match headers.find(|(name, _)| name.eq_ignore_ascii_case("content-length")) {
        Some((_, length)) => answer.len() >= end + 4 + length.trim().parse::<usize>().unwrap(),
        None => answer.ends_with(b"\r\n0\r\n\r\n"),
    }
}
