//! The faults. Each does its harm, lets it last, and undoes it.

use std::time::Duration;

use baton_kit::{Binary, Process, Proxy, Server};
use clap::ValueEnum;
use fred::prelude::{ClientLike, ServerInterface};
use futures::future::join_all;
use tokio::time::sleep;

use crate::narrate;
use crate::rig::{Member, Rig};

/// Longer than a partition's lease, and than the silence after which NATS elects a new leader.
const PAST_A_LEASE: Duration = Duration::from_secs(7);
/// A worker is sometimes frozen past its jobs' leases too.
const PAST_A_JOB_LEASE: Duration = Duration::from_secs(15);
/// Baton fills seven eighths of the stream. With less than this left, it takes no further request of the usual size.
const LAST_BYTES: u64 = 8 << 10;

/// "Kill" is `kill -9`. "Outside" is the links to the bot, Chatwoot and LINE.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Kind {
    WorkerDeath,
    KillGateway,
    KillWorker,
    KillScheduler,
    FreezeGateway,
    FreezeWorker,
    FreezeScheduler,
    FlushRedis,
    KillRedis,
    KillPostgres,
    KillNats,
    KillLeader,
    FreezeLeader,
    FillStream,
    CutRedis,
    CutNats,
    CutPostgres,
    CutOutside,
    SlowRedis,
    SlowNats,
    SlowPostgres,
    SlowOutside,
    SeverRedis,
    SeverNats,
    SeverPostgres,
    SeverOutside,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub kind: Kind,
    /// From the start of its round.
    pub after: Duration,
    pub length: Duration,
    /// Chooses among its possible targets.
    pub dice: usize,
}

#[derive(Clone, Copy)]
enum Link {
    Redis,
    Nats,
    Postgres,
    Outside,
}

impl Fault {
    /// False if it could not be brought about.
    async fn inject(self, rig: &Rig, to_bot: &Proxy) -> bool {
        sleep(self.after).await;
        let (cut, sever) = (Proxy::cut, Proxy::sever);
        let slow = |proxy: &Proxy| proxy.slow(self.length / 20);
        match self.kind {
            Kind::KillGateway => self.kill(rig, Binary::Gateway).await,
            Kind::KillWorker | Kind::WorkerDeath => self.kill(rig, Binary::Worker).await,
            Kind::KillScheduler => self.kill(rig, Binary::Scheduler).await,
            Kind::FreezeGateway => self.freeze(rig, Binary::Gateway, Duration::ZERO).await,
            Kind::FreezeWorker if self.dice.is_multiple_of(4) => {
                self.freeze(rig, Binary::Worker, PAST_A_JOB_LEASE).await
            }
            Kind::FreezeWorker => self.freeze(rig, Binary::Worker, PAST_A_LEASE).await,
            Kind::FreezeScheduler => self.freeze(rig, Binary::Scheduler, PAST_A_LEASE).await,
            Kind::FlushRedis | Kind::KillRedis => self.harm_redis(rig).await,
            Kind::KillPostgres => {
                let _turn = rig.turns.postgres.lock().await;
                self.kill_server(&rig.stack.postgres).await;
            }
            Kind::KillNats => {
                let _turn = rig.turns.nats.lock().await;
                self.kill_server(&rig.nats[self.dice % rig.nats.len()]).await;
            }
            Kind::KillLeader | Kind::FreezeLeader => return self.depose(rig).await,
            Kind::FillStream => return self.fill_stream(rig).await,
            Kind::CutRedis => self.harm_link(rig, to_bot, Link::Redis, cut).await,
            Kind::CutNats => self.harm_link(rig, to_bot, Link::Nats, cut).await,
            Kind::CutPostgres => self.harm_link(rig, to_bot, Link::Postgres, cut).await,
            Kind::CutOutside => self.harm_link(rig, to_bot, Link::Outside, cut).await,
            Kind::SlowRedis => self.harm_link(rig, to_bot, Link::Redis, slow).await,
            Kind::SlowNats => self.harm_link(rig, to_bot, Link::Nats, slow).await,
            Kind::SlowPostgres => self.harm_link(rig, to_bot, Link::Postgres, slow).await,
            Kind::SlowOutside => self.harm_link(rig, to_bot, Link::Outside, slow).await,
            Kind::SeverRedis => self.harm_link(rig, to_bot, Link::Redis, sever).await,
            Kind::SeverNats => self.harm_link(rig, to_bot, Link::Nats, sever).await,
            Kind::SeverPostgres => self.harm_link(rig, to_bot, Link::Postgres, sever).await,
            Kind::SeverOutside => self.harm_link(rig, to_bot, Link::Outside, sever).await,
        }
        true
    }

    pub fn tell(self, target: &str) {
        narrate(format_args!("{}: {target}", self.kind.to_possible_value().unwrap().get_name()));
    }

    fn choose(self, rig: &Rig, binary: Binary) -> &Member {
        let members = rig.all(binary);
        members[self.dice / 4 % members.len()]
    }

    async fn kill(self, rig: &Rig, binary: Binary) {
        let Member { replica, turn, .. } = self.choose(rig, binary);
        let _turn = turn.lock().await;
        self.tell(&replica.name());
        replica.kill().await;
        sleep(self.length).await;
        replica.spawn();
    }

    async fn freeze(self, rig: &Rig, binary: Binary, at_least: Duration) {
        let Member { replica, turn, .. } = self.choose(rig, binary);
        let _turn = turn.lock().await;
        self.suspend(replica, at_least).await;
    }

    async fn suspend(self, process: &Process, at_least: Duration) {
        self.tell(&process.name());
        process.freeze();
        sleep((at_least + self.length / 4).max(self.length)).await;
        process.thaw();
    }

    async fn kill_server(self, server: &Server) {
        self.tell(&server.address().to_string());
        server.kill().await;
        sleep(self.length).await;
        server.start().await;
    }

    /// A Redis that is killed comes back with an older copy of its data, which is worse than none.
    async fn harm_redis(self, rig: &Rig) {
        let _turn = rig.turns.redis.lock().await;
        let redis = rig.stack.redis_client().await;
        if self.kind == Kind::FlushRedis {
            self.tell("every key");
            redis.flushall::<()>(false).await.unwrap();
            redis.quit().await.ok();
        } else {
            // It refuses only while it is saving by itself.
            redis.bgsave::<()>().await.ok();
            redis.quit().await.ok();
            sleep(Duration::from_millis(1500)).await;
            self.kill_server(&rig.stack.redis).await;
        }
    }

    /// Keeps the stream's leader away until another has been elected.
    async fn depose(self, rig: &Rig) -> bool {
        let _turn = rig.turns.nats.lock().await;
        let mut leader = None;
        rig.wait_until(async || {
            leader = rig.stream_leader().await;
            leader.is_some()
        })
        .await;
        let Some(leader) = leader else { return false };
        let succession = rig.wait_until(async || rig.stream_leader().await.is_some_and(|it| it.url() != leader.url()));
        self.tell(&leader.address().to_string());
        if self.kind == Kind::KillLeader {
            leader.kill().await;
            let has_successor = succession.await;
            leader.start().await;
            has_successor
        } else {
            leader.freeze();
            let has_successor = succession.await;
            leader.thaw();
            has_successor
        }
    }

    /// Freezes every worker until the stream has no room left, and a little longer.
    async fn fill_stream(self, rig: &Rig) -> bool {
        let (workers, mut turns) = (rig.all(Binary::Worker), Vec::new());
        for worker in &workers {
            turns.push(worker.turn.lock().await);
        }
        self.tell("every worker is frozen");
        workers.iter().for_each(|worker| worker.replica.freeze());
        let is_full = rig.wait_until(async || {
            rig.stream().await.is_some_and(|stream| {
                let info = stream.cached_info();
                info.state.bytes + LAST_BYTES > info.config.max_bytes.unsigned_abs() / 8 * 7
            })
        });
        let is_full = is_full.await;
        sleep(self.length / 2).await;
        workers.iter().for_each(|worker| worker.replica.thaw());
        is_full
    }

    /// Harms that link of one worker, or of every replica.
    async fn harm_link(self, rig: &Rig, to_bot: &Proxy, link: Link, harm: impl Fn(&Proxy)) {
        let _turn = rig.turns.links[link as usize].lock().await;
        let (members, whose) = match (link, self.choose(rig, Binary::Worker)) {
            (Link::Redis | Link::Nats | Link::Postgres, one) if self.dice.is_multiple_of(2) => {
                (vec![one], one.replica.name())
            }
            _ => (Vec::from_iter(&rig.members), "every replica".into()),
        };
        let proxies: Vec<&Proxy> = match link {
            Link::Redis => members.iter().map(|member| &member.to_redis).collect(),
            Link::Nats => members.iter().flat_map(|member| &member.to_nats).collect(),
            Link::Postgres => members.iter().map(|member| &member.to_postgres).collect(),
            Link::Outside => vec![to_bot, &rig.to_chatwoot, &rig.to_line],
        };
        self.tell(&whose);
        proxies.iter().for_each(|proxy| harm(proxy));
        sleep(self.length).await;
        proxies.iter().for_each(|proxy| proxy.restore());
    }
}

/// Injects them side by side, and counts those that came about.
pub async fn inject_all(faults: &[Fault], rig: &Rig, to_bot: &Proxy) -> usize {
    join_all(faults.iter().map(|fault| fault.inject(rig, to_bot))).await.into_iter().filter(|&came| came).count()
}
