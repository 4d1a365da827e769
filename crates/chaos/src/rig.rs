//! A replicated Baton on a three-node JetStream cluster, with a proxy on each of its links.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use async_nats::jetstream::{self, ContextBuilder, stream};
use baton_kit::{Api, Binary, Proxy, Replica, Server, Stack, Storage, sleep_ms};
use futures::future::join_all;
use tokio::sync::Mutex;

use crate::options::Options;

const REPLICAS: [(Binary, usize); 3] = [(Binary::Scheduler, 2), (Binary::Gateway, 2), (Binary::Worker, 3)];
/// The stream has room for a few seconds of events, so that a fault can fill it.
const QUEUE_SECONDS: f64 = 6.0;
const EVENT_BYTES: f64 = 400.0;

pub struct Rig {
    pub members: Vec<Member>,
    pub nats: Vec<Server>,
    pub to_line: Proxy,
    pub to_chatwoot: Proxy,
    pub turns: Turns,
    pub patience: Duration,
    jetstream: jetstream::Context,
    /// Gives Redis, PostgreSQL and the simulators. Its own replicas and its lone NATS server are not used.
    pub stack: Stack,
}

/// A replica, with links of its own.
pub struct Member {
    pub replica: Replica,
    pub to_redis: Proxy,
    pub to_nats: Vec<Proxy>,
    pub to_postgres: Proxy,
    pub turn: Mutex<()>,
}

/// A fault holds its target's turn, so that two never undo each other, and NATS never has two nodes down.
#[derive(Default)]
pub struct Turns {
    pub redis: Mutex<()>,
    pub nats: Mutex<()>,
    pub postgres: Mutex<()>,
    /// For each kind of link.
    pub links: [Mutex<()>; 4],
}

impl Rig {
    pub async fn start(options: &Options) -> Self {
        let storage = options.keep.as_ref().map_or_else(|| Storage::temporary().durable(), Storage::at);
        let nats = if options.single_node {
            vec![Server::nats(&Storage::at(storage.folder("nats-0")), &[])]
        } else {
            Server::nats_cluster(&storage).into()
        };
        join_all(nats.iter().map(Server::start)).await;
        let urls = Vec::from_iter(nats.iter().map(Server::url));
        let client = async_nats::ConnectOptions::new().ping_interval(Duration::from_secs(1)).connect(&urls[..]);
        let jetstream = ContextBuilder::new().timeout(Duration::from_secs(2)).build(client.await.unwrap());

        let queue_bytes = (options.events_a_second() * QUEUE_SECONDS * EVENT_BYTES).max(2e5);
        let stack = Stack::builder()
            .only([])
            .storage(storage)
            .env("NATS_URL", urls.join(","))
            .env("NATS_REPLICAS", nats.len())
            .env("QUEUE_MAX_BYTES", queue_bytes as u64)
            .env("TICK_INTERVAL", "1s")
            .env("DELIVERY_TIMEOUT", "5s")
            .env("CHATWOOT_POLL_INTERVAL", "2s")
            .env("CHATWOOT_RATE_LIMIT", 60_000)
            .start()
            .await;
        stack.nats.stop().await;

        let (to_line, to_chatwoot) = (proxy_to(&stack.line.url()), proxy_to(&stack.chatwoot.url()));
        let (turns, patience) = (Turns::default(), options.patience);
        let mut rig = Self { members: Vec::new(), nats, to_line, to_chatwoot, turns, patience, jetstream, stack };
        for binary in REPLICAS.into_iter().flat_map(|(binary, count)| vec![binary; count]) {
            let member = rig.join(binary).await;
            rig.members.push(member);
        }
        rig
    }

    pub fn all(&self, binary: Binary) -> Vec<&Member> {
        self.members.iter().filter(|member| member.replica.binary == binary).collect()
    }

    /// The same user, calling a scheduler that runs.
    pub fn api(&self, user: Api) -> Api {
        user.at(self.all(Binary::Scheduler)[0].replica.url())
    }

    /// The stream of LINE events, unless the cluster cannot tell of it now.
    pub async fn stream(&self) -> Option<stream::Stream> {
        self.jetstream.get_stream(baton_queue::STREAM).await.ok()
    }

    pub async fn stream_leader(&self) -> Option<&Server> {
        let leader = self.stream().await?.cached_info().cluster.clone()?.leader?;
        self.nats.get(leader.strip_prefix("nats-")?.parse::<usize>().ok()?)
    }

    /// What is not back in service, if anything.
    pub async fn ailing(&self) -> Option<String> {
        for Member { replica, .. } in &self.members {
            if !replica.is_ready().await {
                return Some(format!("{} is not ready", replica.name()));
            }
        }
        let cluster = self.stream().await.and_then(|stream| stream.cached_info().cluster.clone());
        let followers = cluster.map_or(0, |cluster| cluster.replicas.iter().filter(|peer| peer.current).count());
        (followers < self.nats.len() - 1).then(|| "a copy of the stream is not current".into())
    }

    /// False if patience ran out.
    pub async fn wait_until(&self, mut check: impl AsyncFnMut() -> bool) -> bool {
        let start = Instant::now();
        while !check().await {
            if start.elapsed() > self.patience {
                return false;
            }
            sleep_ms(200).await;
        }
        true
    }

    async fn join(&self, binary: Binary) -> Member {
        let Self { stack, nats, .. } = self;
        let (to_redis, to_postgres) = (Proxy::to(stack.redis.address()), Proxy::to(stack.postgres.address()));
        let to_nats = Vec::from_iter(nats.iter().map(|node| Proxy::to(node.address())));
        let settings = [
            ("REDIS_URL", &*stack.redis.url_at(to_redis.address())),
            ("NATS_URL", &*Vec::from_iter(to_nats.iter().map(|proxy| nats[0].url_at(proxy.address()))).join(",")),
            ("DATABASE_URL", &*stack.postgres.url_at(to_postgres.address())),
            ("LINE_API_URL", &*url_of(&self.to_line)),
        ];
        Member { replica: stack.replica(binary, &settings).await, to_redis, to_nats, to_postgres, turn: Mutex::new(()) }
    }
}

pub fn proxy_to(url: &str) -> Proxy {
    Proxy::to(url.trim_start_matches("http://").parse::<SocketAddr>().unwrap())
}

pub fn url_of(proxy: &Proxy) -> String {
    format!("http://{}", proxy.address())
}
