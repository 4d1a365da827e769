//! A shift's loop. It alone touches the conversations and the dedup marks, so neither needs a lock.

mod redis;

use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use baton_cache::Mark;
use baton_delivery::Receipt;
use baton_handoff::store::{self, Stored};
use baton_lease::Lease;
use baton_queue::{Batch, Reader};
use baton_service::{Stop, persist};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};
use uuid::Uuid;

use crate::chatwoot::watch;
use crate::conversations::{Conversations, Job, Order};
use crate::intake::Pass;
use crate::shift::{Report, Shift};
use crate::{ChatKey, Switchboard, upkeep};

const BATCHES_AT_ONCE: usize = 128;
const LOOK_AROUND_EVERY: Duration = Duration::from_secs(1);
/// Marks wait this long for new events to share a round trip with.
const MARK_WITHIN: Duration = Duration::from_millis(5);
const HANDOVER_LIMIT: Duration = Duration::from_secs(15);

pub struct Partition {
    pub shift: Arc<Shift>,
    pub conversations: Conversations,
    /// Events that are being dealt with, and so have no mark yet.
    pub in_hand: HashSet<Mark>,
    /// The events that each account took since they were last added to its counts.
    pub traffic: HashMap<Arc<str>, i64>,
    reports: mpsc::UnboundedReceiver<Report>,
    done: Vec<(Vec<Mark>, Receipt)>,
    mark_by: Option<Instant>,
    removals: JoinSet<()>,
    settled: Vec<Uuid>,
}

/// Works one shift. It ends well only when asked to `leave`.
pub async fn work(switchboard: &Arc<Switchboard>, lease: &Lease, leave: &Stop) -> Result<()> {
    let (shift, reports) = Shift::start(switchboard, lease);
    let _end_its_tasks = shift.over.clone().drop_guard();
    let mut partition = Partition {
        conversations: Conversations::new(shift.clone()),
        shift: shift.clone(),
        in_hand: HashSet::new(),
        traffic: HashMap::new(),
        reports,
        done: Vec::new(),
        mark_by: None,
        removals: JoinSet::new(),
        settled: Vec::new(),
    };
    let work = async {
        let Some(batches) = leave.run_until_cancelled(partition.take_over()).await else { return Ok(()) };
        // A loop that is stuck on a server must not keep the process from stopping.
        let stuck = async {
            leave.cancelled().await;
            tokio::time::sleep(HANDOVER_LIMIT / 5).await;
        };
        let outcome = tokio::select! {
            outcome = partition.serve(batches, leave) => outcome,
            () = stuck => Ok(()),
        };
        timeout(HANDOVER_LIMIT, partition.hand_over()).await.context("the handover took too long")??;
        outcome
    };
    shift.over.run_until_cancelled(work).await.context("a task crashed")?
}

impl Partition {
    async fn take_over(&mut self) -> mpsc::Receiver<Result<(Batch, Pass)>> {
        let shift = self.shift.clone();
        let (backend, number) = (&shift.backend, shift.lease.partition);
        for Stored { webhook_id, user_id, value } in
            persist("read the sessions", || store::states(backend, number)).await
        {
            let account = shift.account(&webhook_id).await;
            self.conversations.resume(&account, user_id.into(), value);
        }
        self.restore().await;
        for Stored { webhook_id, user_id, value: (id, owed) } in
            persist("read the outbox", || store::owed(backend, number)).await
        {
            let key = ChatKey { webhook_id: webhook_id.into(), user_id: user_id.into() };
            let settled = shift.receipt(Report::Settled(id));
            shift.send_owed(&key, owed, settled.share()).await;
            // The last shift may have died before it wrote the change to Redis.
            self.conversations.push(key, Job::new(Order::Mend, settled));
        }
        persist("find the parked deliveries", || upkeep::wake_couriers(&shift, None)).await;
        let reader = persist("read the queue", || Reader::take_over(&backend.nats, number)).await;
        let (sender, batches) = mpsc::channel(BATCHES_AT_ONCE);
        shift.spawn(shift.admission.clone().feed(reader, sender));
        shift.spawn(watch::run(shift.clone()));
        shift.spawn(upkeep::run(shift.clone()));
        batches
    }

    async fn serve(&mut self, mut queue: mpsc::Receiver<Result<(Batch, Pass)>>, leave: &Stop) -> Result<()> {
        let shift = self.shift.clone();
        let mut arrived = Vec::new();
        let mut look_at = Instant::now();
        let mut leaving = std::pin::pin!(leave.cancelled());
        let mut alarm = std::pin::pin!(sleep_until(look_at));
        // Until the queue shows otherwise, none of it has been read.
        self.conversations.alarms.progress.read(0, crate::now());
        loop {
            let wake_at =
                [self.mark_by, self.conversations.alarms.next_at()].into_iter().flatten().fold(look_at, Instant::min);
            if wake_at < alarm.deadline() || alarm.is_elapsed() {
                alarm.as_mut().reset(wake_at);
            }
            tokio::select! {
                () = &mut leaving => return Ok(()),
                _ = queue.recv_many(&mut arrived, BATCHES_AT_ONCE), if self.conversations.has_room() => {}
                Some(report) = self.reports.recv() => self.note(report),
                finished = self.conversations.finish_turn() => finished?,
                () = &mut alarm => {}
            }
            self.read_reports();
            let failure = arrived.pop_if(|batch| batch.is_err()).and_then(Result::err);
            let (now, began_at) = (Instant::now(), crate::now());
            if !arrived.is_empty() {
                self.take_in(arrived.drain(..).flatten().collect()).await;
            } else if now >= look_at || self.mark_by.is_some_and(|by| now >= by) {
                self.exchange(&[], &[]).await;
            }
            if now >= look_at {
                look_at = now + LOOK_AROUND_EVERY;
                self.conversations.follow_settings().await;
                self.release(None).await;
                if !self.traffic.is_empty() {
                    shift.spawn(self.count_traffic());
                }
            }
            self.read_reports();
            while self.removals.try_join_next().is_some() {}
            if !self.settled.is_empty() {
                shift.spawn(self.clear_outbox());
            }
            self.conversations.alarms.progress.paused(began_at, crate::now());
            self.conversations.start_what_is_due();
            failure.map_or(Ok(()), Err)?;
        }
    }

    /// Finishes what is in hand, so that the next shift repeats none of it.
    async fn hand_over(&mut self) -> Result<()> {
        self.shift.assistant.wind_up().await;
        self.read_reports();
        while self.conversations.is_busy() {
            self.conversations.finish_turn().await?;
        }
        self.shift.dismiss_couriers().await;
        self.shift.history.flush().await;
        self.read_reports();
        self.exchange(&[], &[]).await;
        self.clear_outbox().await;
        self.count_traffic().await;
        self.read_reports();
        take(&mut self.removals).join_all().await;
        Ok(())
    }

    fn read_reports(&mut self) {
        while let Ok(report) = self.reports.try_recv() {
            self.note(report);
        }
    }

    fn note(&mut self, report: Report) {
        match report {
            Report::Done(marks, receipt) => {
                self.done.push((marks, receipt));
                self.mark_by.get_or_insert_with(|| Instant::now() + MARK_WITHIN);
            }
            Report::Finished(removal, _pass) => _ = self.removals.spawn(removal.run()),
            Report::Settled(id) => self.settled.push(id),
            Report::Job(key, job) => self.conversations.push(key, job),
            Report::JobAfter(time, key, job) => self.conversations.push_after(time, key, job),
        }
    }

    /// The loop spawns this and the next, since it should not wait for PostgreSQL.
    fn clear_outbox(&mut self) -> impl Future<Output = ()> + use<> {
        let (backend, settled) = (self.shift.backend.clone(), take(&mut self.settled));
        async move { persist("clear the outbox", || store::settle(&backend, &settled)).await }
    }

    fn count_traffic(&mut self) -> impl Future<Output = ()> + use<> {
        let (backend, traffic) = (self.shift.backend.clone(), take(&mut self.traffic));
        async move {
            let counts: Vec<_> = traffic.iter().map(|(webhook_id, events)| (&**webhook_id, *events)).collect();
            baton_responder::traffic::add(&backend, &counts).await.ok();
        }
    }
}
