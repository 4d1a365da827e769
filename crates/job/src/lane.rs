//! Lanes, and how the users of one share it.

use std::collections::HashMap;

use baton_config::JobSettings;
use uuid::Uuid;

/// Each lane has slots of its own in every worker, so a flood in one delays no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(type_name = "job_lane", rename_all = "lowercase")]
pub enum Lane {
    /// A person is waiting.
    Interactive,
    /// Automation runs.
    Scheduled,
    /// Work runs, which hold a slot for minutes.
    Long,
    /// Where a cancel moves a job, so that it ends without waiting for a slot. Nothing is enqueued here.
    Cancelled,
}

impl Lane {
    pub(crate) const ALL: [Self; 4] = [Self::Interactive, Self::Scheduled, Self::Long, Self::Cancelled];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Interactive => "interactive",
            Self::Scheduled => "scheduled",
            Self::Long => "long",
            Self::Cancelled => "cancelled",
        }
    }
}

/// One worker's slots in a lane. An owner may hold up to about twice as many as are still free: one busy owner gets two
/// thirds, two get two fifths each, and a newcomer finds a slot without waiting for their jobs to end.
#[derive(Clone)]
pub(crate) struct Slots {
    free: usize,
    held: HashMap<Uuid, usize>,
}

impl Slots {
    pub fn new(lane: Lane, settings: &JobSettings) -> Self {
        let free = match lane {
            Lane::Interactive => settings.chat_concurrency.get(),
            Lane::Scheduled => settings.job_concurrency.get(),
            Lane::Long => settings.work_concurrency.get(),
            Lane::Cancelled => 4,
        };
        Self { free: free.into(), held: HashMap::new() }
    }

    pub fn free(&self) -> usize {
        self.free
    }

    /// The owners who have their share.
    pub fn satisfied(&self) -> Vec<Uuid> {
        self.held.keys().copied().filter(|&owner| !self.admits(owner)).collect()
    }

    /// Those of `jobs` (id and owner, oldest first) that may start now.
    pub fn fair_share(&self, jobs: &[(Uuid, Uuid)]) -> Vec<Uuid> {
        let (mut slots, mut admitted) = (self.clone(), Vec::new());
        for &(id, owner) in jobs {
            if slots.admits(owner) {
                slots.take(owner);
                admitted.push(id);
            }
        }
        admitted
    }

    pub fn take(&mut self, owner: Uuid) {
        self.free -= 1;
        *self.held.entry(owner).or_default() += 1;
    }

    pub fn release(&mut self, owner: Uuid) {
        self.free += 1;
        if let Some(held @ 2..) = self.held.remove(&owner) {
            self.held.insert(owner, held - 1);
        }
    }

    fn admits(&self, owner: Uuid) -> bool {
        self.free > 0 && self.held.get(&owner).is_none_or(|&held| held < 2 * (self.free - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(slots: &mut Slots, owner: u128) -> usize {
        let owner = Uuid::from_u128(owner);
        let share = slots.fair_share(&[(Uuid::nil(), owner); 100]).len();
        (0..share).for_each(|_| slots.take(owner));
        share
    }

    #[test]
    fn busy_owners_leave_room_for_a_newcomer() {
        let mut slots = Slots { free: 32, held: HashMap::new() };
        assert_eq!([1, 2, 3, 4, 5, 6].map(|owner| fill(&mut slots, owner)), [21, 7, 2, 1, 1, 0]);
    }

    #[test]
    fn a_single_slot_is_used_and_used_again() {
        let (mut slots, owner) = (Slots { free: 1, held: HashMap::new() }, Uuid::from_u128(1));
        assert_eq!((fill(&mut slots, 1), slots.satisfied()), (1, vec![owner]));
        slots.release(owner);
        assert_eq!((slots.satisfied(), fill(&mut slots, 1)), (vec![], 1));
    }
}
