//! Following a run. Its steps are read from PostgreSQL, and NATS only says when to look.

use std::time::Duration;

use baton_backend::Backend;
use baton_database::in_time;
use baton_error::Result;
use futures::{Stream, StreamExt};
use serde::Serialize;
use uuid::Uuid;

use super::{Run, get};
use crate::Member;
use crate::transcript::{self, Message};

/// How soon a follower notices a step whose announcement was lost.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    Message { message: Message },
    Status { run: Run },
    Done { run: Run },
}

/// A run's events past the message index `after`, each with the index to resume from. It ends with [`Event::Done`].
pub async fn follow(
    backend: Backend,
    member: Member,
    task_id: Uuid,
    id: Uuid,
    after: Option<i64>,
) -> Result<impl Stream<Item = Result<(i64, Event)>>> {
    let mut news = backend.nats.client.subscribe(subject(id)).await.map_err(anyhow::Error::from)?.ready_chunks(1024);
    let first = get(&backend, member, task_id, id).await?.first_message;
    let mut last = after.unwrap_or(-1).clamp(i64::from(first) - 1, i64::from(i32::MAX) - 1) as i32;
    Ok(async_stream::try_stream! {
        let mut status = None;
        loop {
            // The run is read first, so that one seen to have ended has all its messages.
            let run = in_time(get(&backend, member, task_id, id)).await?;
            for message in in_time(transcript::of_run(&backend, task_id, id, last + 1)).await? {
                last = message.message_index;
                yield (last.into(), Event::Message { message });
            }
            if run.finished_at.is_some() {
                yield (last.into(), Event::Done { run });
                break;
            }
            if status.replace(run.status) != Some(run.status) {
                yield (last.into(), Event::Status { run });
            }
            tokio::time::timeout(POLL_INTERVAL, news.next()).await.ok();
        }
    })
}

pub(super) fn subject(run_id: Uuid) -> String {
    format!("work.run.{run_id}")
}
