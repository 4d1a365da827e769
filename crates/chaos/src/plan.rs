//! Which faults come when: the kinds are shuffled and dealt into rounds, again and again, so each gets its turn.

use std::time::Duration;

use fastrand::Rng;

use crate::fault::{Fault, Kind};

const FAULTS_AT_ONCE: usize = 5;

/// The faults of a round overlap. A worker's death has a round to itself, since it is timed.
pub fn rounds(seed: u64, kinds: Vec<Kind>) -> impl Iterator<Item = Vec<Fault>> {
    let mut random = Rng::with_seed(seed);
    let deal = move || {
        let faults = kinds.iter().map(|&kind| Fault {
            kind,
            after: Duration::from_millis(random.u64(..3000)),
            length: Duration::from_millis(random.u64(500..5000)),
            dice: random.u16(..).into(),
        });
        let (timed, mut rest): (Vec<_>, Vec<_>) = faults.partition(|fault| fault.kind == Kind::WorkerDeath);
        random.shuffle(&mut rest);
        Vec::from_iter(timed.chunks(1).chain(rest.chunks(FAULTS_AT_ONCE)).map(<[Fault]>::to_vec))
    };
    std::iter::repeat_with(deal).flatten()
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    fn first_deal(seed: u64) -> Vec<Vec<Fault>> {
        rounds(seed, Kind::value_variants().to_vec()).take(6).collect()
    }

    #[test]
    fn a_seed_decides_the_plan_and_every_kind_comes_before_any_repeats() {
        assert_eq!(first_deal(1), first_deal(1));
        assert_ne!(first_deal(1), first_deal(2));
        for kind in Kind::value_variants() {
            assert_eq!(first_deal(1).iter().flatten().filter(|fault| fault.kind == *kind).count(), 1, "{kind:?}");
        }
    }
}
