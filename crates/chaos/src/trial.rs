//! One run from start to end: load and faults side by side, then quiet, then the evidence.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use baton_kit::{Binary, sleep_ms};
use clap::ValueEnum;

use crate::checker::Evidence;
use crate::fault::{self, Fault, Kind};
use crate::options::Options;
use crate::rig::Rig;
use crate::shops::Shops;
use crate::{automations, crowd, narrate, plan, visitors};

/// What a worker had sent before it died has arrived by then.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub struct Trial<'a> {
    pub options: &'a Options,
    pub shops: Shops,
    pub rig: Rig,
    is_over: Cell<bool>,
    evidence: RefCell<Evidence>,
}

pub async fn run(options: &Options) -> Evidence {
    let rig = Rig::start(options).await;
    let shops = Shops::open(&rig, &rig.api(rig.stack.admin().await)).await;
    let automations = automations::schedule(&rig, &shops, options).await;
    let trial = Trial { options, shops, rig, is_over: Cell::new(false), evidence: RefCell::default() };

    narrate("the load begins");
    let start = Instant::now();
    let ((), visitors, ()) = tokio::join!(crowd::write(&trial), visitors::come(&trial), trial.make_trouble());
    narrate("the load has ended");
    visitors::come_back(&visitors).await;
    let leftovers = trial.wait_for_quiet(start + Duration::from_secs(options.seconds)).await;

    visitors::gather(&trial, &visitors).await;
    let (timetables, stack) = (automations::gather(&trial.rig, &automations).await, &trial.rig.stack);
    let chats_made = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM chat_sessions").fetch_one(&stack.db).await;
    Evidence {
        chats: trial.shops.chats(),
        timetables,
        chats_made: chats_made.unwrap() as usize,
        model_requests: stack.model.request_count(),
        refused: trial.shops.refused.get(),
        leftovers,
        took: start.elapsed(),
        ..trial.evidence.take()
    }
}

impl Trial<'_> {
    pub fn is_over(&self) -> bool {
        self.is_over.get()
    }

    pub fn give_up(&self, why: String) {
        narrate(format_args!("giving up: {why}"));
        self.evidence.borrow_mut().stalls.push(why);
        self.is_over.set(true);
    }

    async fn make_trouble(&self) {
        let Options { seed, events, faults, only, sabotage, .. } = self.options;
        self.recover().await;
        for sabotage in sabotage {
            sabotage.commit(&self.rig).await;
        }
        let mut rounds = plan::rounds(*seed, if only.is_empty() { Kind::value_variants() } else { only }.to_vec());
        while !self.is_over() && (self.shops.acknowledged.get() < *events || self.faults_so_far() < *faults) {
            // Each round waits for its share of the events, which spreads the faults over them on any machine.
            let so_far = self.faults_so_far();
            if so_far < *faults && self.shops.acknowledged.get() * faults >= events * so_far {
                self.play(&rounds.next().unwrap()).await;
            } else {
                sleep_ms(100).await;
            }
        }
        self.is_over.set(true);
    }

    async fn play(&self, round: &[Fault]) {
        let injected = match round {
            [death @ Fault { kind: Kind::WorkerDeath, .. }] => usize::from(self.time_death(*death).await),
            faults => fault::inject_all(faults, &self.rig, &self.shops.to_bot).await,
        };
        self.evidence.borrow_mut().faults += injected as u64;
        if injected < round.len() {
            return self.give_up("a new leader, a full stream or a worker with partitions never came".into());
        }
        let healed = Instant::now();
        self.recover().await;
        let (faults, events) = (self.faults_so_far(), self.shops.acknowledged.get());
        narrate(format_args!("{faults} faults, {events} events; recovered in {:.1?}", healed.elapsed()));
    }

    /// Kills a worker that has partitions, and keeps it dead until every shop's bot is getting new messages again.
    async fn time_death(&self, death: Fault) -> bool {
        let workers = self.rig.all(Binary::Worker);
        let victim = &workers[death.dice % workers.len()].replica;
        tokio::time::sleep(death.after).await;
        if !self.rig.wait_until(async || victim.metric("baton_partitions_owned", &[]).await > 0.0).await {
            return false;
        }
        death.tell(&victim.name());
        let died = Instant::now();
        victim.kill().await;
        self.rig.wait_until(async || self.shops.silent_since(died + LAST_WORDS).is_none()).await;
        self.evidence.borrow_mut().resumptions.push(died.elapsed());
        victim.spawn();
        true
    }

    /// Waits until every replica is ready and every shop's messages flow.
    async fn recover(&self) {
        let healed = Instant::now();
        let ailing = async || match self.shops.silent_since(healed) {
            Some(shop) => Some(format!("shop {shop}'s bot gets nothing")),
            None => self.rig.ailing().await,
        };
        if !self.rig.wait_until(async || self.is_over() || ailing().await.is_none()).await {
            self.give_up(ailing().await.unwrap_or("it recovered too late".into()));
        }
    }

    /// Waits until Baton has nothing left to do, or until that has stopped shrinking. Gives what is left.
    async fn wait_for_quiet(&self, last_occurrence: Instant) -> Vec<(String, i64)> {
        let (mut least, mut shrank_at) = (i64::MAX, Instant::now());
        loop {
            let (pending, dead): (Vec<_>, Vec<_>) =
                self.leftovers().await.into_iter().partition(|(what, _)| what != "dead letters");
            let total = pending.iter().map(|(_, count)| count).sum();
            if total < least {
                (least, shrank_at) = (total, Instant::now());
            }
            if total == 0 || shrank_at.max(last_occurrence).elapsed() > self.options.patience {
                return [pending, dead].concat();
            }
            sleep_ms(250).await;
        }
    }

    /// The stream is read first, since what leaves it may enter PostgreSQL.
    async fn leftovers(&self) -> Vec<(String, i64)> {
        let queued = match self.rig.stream().await {
            Some(stream) => ("messages in the stream".into(), stream.cached_info().state.messages as i64),
            None => ("stream that does not answer".into(), 1),
        };
        let rows = sqlx::query_as(
            "SELECT 'parked deliveries', count(*) FROM deliveries WHERE dead_at IS NULL
             UNION ALL SELECT 'dead letters', count(*) FROM deliveries WHERE dead_at IS NOT NULL
             UNION ALL SELECT 'rows of the handoff outbox', count(*) FROM handoff_outbox
             UNION ALL SELECT 'unfinished jobs', count(*) FROM jobs WHERE finished_at IS NULL
             UNION ALL SELECT 'automations yet to fire', count(*) FROM automations WHERE next_run_at IS NOT NULL",
        );
        [vec![queued], rows.fetch_all(&self.rig.stack.db).await.unwrap()].concat()
    }

    fn faults_so_far(&self) -> u64 {
        self.evidence.borrow().faults
    }
}
