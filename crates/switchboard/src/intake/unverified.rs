//! Bodies that the account's secret does not verify, or that have no secret to be verified with.
//!
//! Those of an account with no secret are parked. Once it has one, they are taken in before any newer event, so their
//! order holds. One that only an earlier secret verified goes to `quarantine`.

use std::sync::Arc;

use baton_account::Account;
use baton_account::fault::Fault;
use baton_delivery::{Address, Destination, Parcel, Receipt};
use baton_queue::{Entry, Proof};
use baton_service::persist;
use uuid::Uuid;

use super::Arrival;
use super::quarantine::OLD_SECRET;
use crate::partition::Partition;
use crate::shift::Shift;

/// In place of a chat, this names the line that they wait in.
pub const NO_SECRET: &str = "no-secret";
/// How many bodies and bytes an account may have parked before those that nobody has verified are dropped.
const MAX_UNPROVEN: (i64, i64) = (1000, 16 << 20);

impl Partition {
    pub async fn set_aside(&mut self, account: Option<&Account>, entry: &Entry, proof: &Proof, batch: &Receipt) {
        let shift = self.shift.clone();
        let to = address(&entry.webhook_id);
        let is_proven = *proof != Proof::None;
        let line = match account {
            Some(account) if account.is_deleted => None,
            Some(account) if account.routing.secret.is_some() => is_proven.then_some(OLD_SECRET),
            _ if is_proven => Some(NO_SECRET),
            Some(_) => {
                // Only what is parked can be counted.
                if let Some(courier) = shift.courier(to.clone()) {
                    courier.park(NO_SECRET.into()).await;
                }
                let (count, bytes) =
                    persist("count what waits", || baton_delivery::count_waiting(&shift.backend, &to)).await;
                (count < MAX_UNPROVEN.0 && bytes < MAX_UNPROVEN.1).then_some(NO_SECRET)
            }
            None => None,
        };
        let Some(line) = line else { return shift.meters.refused.increment(1) };
        shift.send(&to.webhook_id, to.destination, wrap(entry, line, None), batch.share()).await;
        shift.awaiting_secret.lock().insert(to.webhook_id);
    }

    /// Takes in what has waited for the accounts that now have a secret: those that `arrived`, or all.
    pub async fn release(&mut self, arrived: Option<&[Arc<Account>]>) {
        let shift = self.shift.clone();
        let waiting: Vec<Arc<str>> = shift.awaiting_secret.lock().iter().cloned().collect();
        for webhook_id in waiting {
            let account = match arrived {
                Some(accounts) => accounts.iter().find(|account| account.webhook_id == webhook_id).cloned(),
                None => Some(shift.account(&webhook_id).await),
            };
            if let Some(account) = account.filter(|account| account.routing.secret.is_some()) {
                self.release_account(&account).await;
            }
        }
    }

    async fn release_account(&mut self, account: &Arc<Account>) {
        let shift = self.shift.clone();
        let to = address(&account.webhook_id);
        shift.awaiting_secret.lock().remove(&to.webhook_id);
        shift.faults.clear(account, Fault::NoSecret).await;
        if let Some(courier) = shift.courier(to.clone()) {
            courier.park(NO_SECRET.into()).await;
        }
        let mut after = 0;
        loop {
            let mut page =
                persist("read what waited", || baton_delivery::read_line(&shift.backend, &to, NO_SECRET, after)).await;
            let Some(last) = page.last() else { return };
            after = last.position;
            // An earlier release may still be delivering a body, and its row is the only copy that outlives a crash.
            page.retain(|waiting| shift.released.lock().insert(waiting.id));
            let entries: Vec<Entry> = page.iter().filter_map(|waiting| Entry::unpack(&waiting.payload).ok()).collect();
            let removal = remove(shift.clone(), page.iter().map(|waiting| waiting.id).collect());
            let remover = shift.clone();
            let receipt = Receipt::new(move || remover.spawn(removal));
            let arrivals = entries
                .iter()
                .map(|entry| Arrival { entry, account: Some(account.clone()), receipt: &receipt })
                .collect();
            Box::pin(self.dispatch_all(arrivals)).await;
            receipt.settle();
        }
    }
}

pub fn wrap(entry: &Entry, line: &str, event_id: Option<Arc<str>>) -> Parcel {
    Parcel { can_wait: true, ..Parcel::new(line, event_id, entry.pack().into_bytes()) }
}

async fn remove(shift: Arc<Shift>, ids: Vec<Uuid>) {
    persist("clear what waited", || async {
        let mut transaction = shift.backend.db.begin().await?;
        baton_delivery::post::withdraw(&mut transaction, &ids).await?;
        transaction.commit().await
    })
    .await;
    let mut released = shift.released.lock();
    ids.iter().for_each(|id| _ = released.remove(id));
}

fn address(webhook_id: &str) -> Address {
    Address::new(webhook_id, Destination::Unverified)
}
