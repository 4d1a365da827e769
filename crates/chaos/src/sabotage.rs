//! Harm that Baton cannot survive, done straight to its servers. The checker must report each.

use baton_kit::Binary;

use crate::narrate;
use crate::rig::Rig;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Sabotage {
    /// Removes acknowledged events before any worker has them
    PurgeStream,
    /// Removes a run that has ended
    DeleteRun,
    /// Records a second run for an occurrence
    CopyRun,
}

impl Sabotage {
    pub async fn commit(self, rig: &Rig) {
        narrate(format_args!("sabotage: {self:?}"));
        let is_done = match self {
            Self::PurgeStream => purge_stream(rig).await,
            Self::DeleteRun => {
                let delete = "DELETE FROM automation_runs WHERE id = (
                    SELECT id FROM automation_runs WHERE status = 'succeeded' ORDER BY scheduled_for, id LIMIT 1)";
                tamper(rig, delete).await
            }
            Self::CopyRun => {
                let copy =
                    "INSERT INTO automation_runs (id, automation_id, user_id, source, status, scheduled_for, day)
                    SELECT gen_random_uuid(), automation_id, user_id, source, status, scheduled_for, day
                    FROM automation_runs WHERE status = 'succeeded' LIMIT 1";
                tamper(rig, copy).await
            }
        };
        assert!(is_done, "there was nothing to sabotage");
    }
}

async fn purge_stream(rig: &Rig) -> bool {
    let workers = rig.all(Binary::Worker);
    for worker in &workers {
        worker.replica.kill().await;
    }
    // Some of what is in the stream by now may have been delivered. What comes next has not.
    let newest = async || Some(rig.stream().await?.cached_info().state.last_sequence);
    let before = newest().await.unwrap();
    let has_more = rig.wait_until(async || newest().await > Some(before + 10)).await;
    rig.stream().await.unwrap().purge().await.unwrap();
    workers.iter().for_each(|worker| worker.replica.spawn());
    has_more
}

async fn tamper(rig: &Rig, statement: &'static str) -> bool {
    rig.wait_until(async || sqlx::query(statement).execute(&rig.stack.db).await.unwrap().rows_affected() > 0).await
}
