//! Automations whose occurrences are spread evenly over the run. Some send their answers to LINE.

use std::collections::HashMap;

use baton_kit::{Api, LineUser};
use chrono::{DateTime, Utc};
use futures::{StreamExt, stream};
use serde_json::json;
use uuid::Uuid;

use crate::checker::{Run, Timetable};
use crate::options::Options;
use crate::rig::Rig;
use crate::shops::{self, Shops};

const PER_USER: u64 = 50;
const MOST_TRIGGERS: u64 = 5;
/// An automation's occurrences lie further apart than any outage lasts, so none may be merged with the next.
const LEAST_SECONDS_APART: u64 = 60;
/// Every so many users is an admin, and so may deliver to the shops.
const ADMIN_EVERY: u64 = 10;
const NOTICE_MILLIS: i64 = 3000;
const MILLIS_TO_CREATE_ONE: i64 = 3;

pub struct Automation {
    id: Uuid,
    slots: Vec<i64>,
    recipient: Option<LineUser>,
}

pub async fn schedule(rig: &Rig, shops: &Shops, options: &Options) -> Vec<Automation> {
    let triggers = (options.seconds / LEAST_SECONDS_APART).clamp(1, MOST_TRIGGERS);
    let (count, apart) = (options.occurrences.div_ceil(triggers), (options.seconds * 1000 / triggers) as i64);
    let start = now() + NOTICE_MILLIS + MILLIS_TO_CREATE_ONE * count as i64;
    let users = count.div_ceil(PER_USER);
    let of_user = async |user: u64| {
        let is_admin = user.is_multiple_of(ADMIN_EVERY);
        let api = rig.api(rig.stack.add_user(&format!("owner{user}"), is_admin).await);
        let mut automations = Vec::new();
        for number in (user..count).step_by(users as usize) {
            let shop = &shops.accounts[automations.len() % shops::COUNT];
            let recipient = is_admin.then(|| (shop.line_oa_id, shop.user("Subscriber")));
            let first = start + apart * number as i64 / count as i64;
            let offsets = Vec::from_iter((0..triggers as i64).map(|nth| nth * apart));
            automations.push(create(&api, first, &offsets, recipient).await);
        }
        automations
    };
    stream::iter(0..users).map(of_user).buffered(4).concat().await
}

/// Sets each automation's occurrences beside its runs.
pub async fn gather(rig: &Rig, automations: &[Automation]) -> Vec<Timetable> {
    let rows = sqlx::query_as::<_, (Uuid, DateTime<Utc>, String, i64)>(
        "SELECT automation_id, scheduled_for, concat_ws(': ', status, error),
             (SELECT count(*) FROM chat_messages WHERE session_id = run.session_id AND NOT is_pending)
         FROM automation_runs run",
    );
    let mut runs = HashMap::<Uuid, Vec<Run>>::new();
    for (automation, slot, status, messages) in rows.fetch_all(&rig.stack.db).await.unwrap() {
        runs.entry(automation).or_default().push(Run { slot: slot.timestamp_millis(), status, messages });
    }
    let timetable = |Automation { id, slots, recipient }: &Automation| Timetable {
        name: format!("automation {id}"),
        slots: slots.clone(),
        runs: runs.remove(id).unwrap_or_default(),
        pushes: recipient.as_ref().map(|recipient| recipient.received().len()),
    };
    automations.iter().map(timetable).collect()
}

/// A time that has passed before the automation exists is no occurrence, so a slow start puts them all off.
async fn create(api: &Api, first: i64, offsets: &[i64], recipient: Option<(i64, LineUser)>) -> Automation {
    loop {
        let first = first.max(now() + NOTICE_MILLIS);
        let slots = Vec::from_iter(offsets.iter().map(|offset| first + offset));
        let draft = json!({
            "name": "Digest",
            "instructions": "Sum up the day.",
            "triggers": Vec::from_iter(slots.iter().map(|at| json!({"kind": "once", "at": at}))),
            "deliverTo": recipient.as_ref().map(|(line_oa_id, user)| json!({"lineOaId": line_oa_id, "to": user.id})),
        });
        let reply = api.post("/api/automations", draft).await;
        if reply.status == 400 && now() >= first {
            continue;
        }
        let made = reply.data();
        let slots = slots.into_iter().filter(|&slot| Some(slot) >= made["nextRunAt"].as_i64()).collect();
        let id = made["id"].as_str().unwrap().parse().unwrap();
        return Automation { id, slots, recipient: recipient.map(|(_, user)| user) };
    }
}

fn now() -> i64 {
    Utc::now().timestamp_millis()
}
