//! Short runs of the whole program. They wait generously, and hold nothing to a speed.
//!
//! They use one NATS server, since a cluster of Debian's NATS 2.9 can skip a message. The full run has the cluster.

#![allow(clippy::unwrap_used)]

use std::process::Command;

/// Whether the run passed, and all that it wrote.
fn chaos(arguments: &str) -> (bool, String) {
    let arguments = arguments.split_whitespace().chain(["--single-node", "--resume-within", "120"]);
    let output = Command::new(env!("CARGO_BIN_EXE_baton-chaos")).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned())
}

fn figure(report: &str, name: &str) -> u64 {
    let figure = report.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    figure.unwrap_or_else(|| panic!("there is no {name:?} in:\n{report}")).parse().unwrap()
}

#[test]
fn the_promises_hold_through_overlapping_faults() {
    let (passed, report) = chaos(
        "--events 2000 --occurrences 100 --seconds 15 --handoffs 4 --faults 10 --only \
         kill-gateway,kill-worker,kill-scheduler,freeze-worker,flush-redis,kill-redis,kill-postgres,kill-nats,\
         cut-nats,fill-stream",
    );
    assert!(passed, "{report}");
    for (name, least) in
        [("Faults", 10), ("Events acknowledged", 2000), ("Occurrences", 100), ("Handoffs asked for", 4)]
    {
        assert!(figure(&report, name) >= least, "{report}");
    }
}

#[test]
fn sabotage_of_the_real_system_is_found() {
    let (passed, report) = chaos(
        "--events 500 --occurrences 20 --seconds 4 --handoffs 0 --faults 0 --only kill-worker \
         --sabotage purge-stream,delete-run,copy-run",
    );
    assert!(!passed && figure(&report, "Lost") > 0, "{report}");
    assert_eq!(["Occurrences dropped", "Occurrences run twice"].map(|name| figure(&report, name)), [1, 1], "{report}");
}
