//! What holds for every binary's command line. Each `bins/*/tests/cli.rs` includes this file.

use std::process::Command;

use super::{PROGRAM, REQUIRED};

const VALID: [(&str, &str); 4] = [
    ("REDIS_URL", "redis://127.0.0.1:1"),
    ("NATS_URL", "nats://127.0.0.1:1"),
    ("DATABASE_URL", "postgres://127.0.0.1:1/baton"),
    ("ENCRYPTION_KEY", "0000000000000000000000000000000000000000000000000000000000000000"),
];

#[test]
fn help_names_each_required_setting_and_shows_no_value() {
    let (success, help) = run(command().arg("--help"));
    assert!(success, "{help}");
    assert!(REQUIRED.iter().all(|name| help.contains(name)), "{help}");
    assert!(VALID.iter().all(|(_, value)| !help.contains(value)), "{help}");
}

#[test]
fn it_tells_its_version() {
    let (success, version) = run(command().arg("--version"));
    assert!(success && version.contains(env!("CARGO_PKG_VERSION")), "{version}");
}

#[test]
fn a_missing_or_blank_setting_stops_the_start_and_is_named() {
    for name in REQUIRED {
        for (success, message) in [run(command().env_remove(name)), run(command().env(name, " "))] {
            assert!(!success && message.contains(name), "{name}: {message}");
        }
    }
}

#[test]
fn a_bad_setting_is_named_but_not_quoted() {
    for name in REQUIRED {
        let (success, message) = run(command().env(name, "a-misplaced-password"));
        assert!(!success && message.contains(name) && !message.contains("misplaced"), "{name}: {message}");
    }
}

fn command() -> Command {
    let mut command = Command::new(PROGRAM);
    command.env_clear().envs(VALID);
    command
}

fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().expect("the binary is built");
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}
