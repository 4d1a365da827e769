//! `up.sh`, with a stand-in for Docker that writes down what it is asked.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{in_repository, read};

/// It has no volume, and never finds the service in `$BROKEN` ready.
const DOCKER: &str = r#"#!/bin/sh
echo "docker $*${DATABASE_URL:+ with another database}"
case $* in volume* | *"//$BROKEN:"*) exit 1 ;; esac
"#;

#[test]
fn a_second_run_changes_the_domain_and_keeps_the_secrets_and_the_admin() {
    let machine = Machine::new();
    let said = machine.up(&["https://Baton.Example.com/"], &[("DATABASE_URL", "postgres://elsewhere")]).unwrap();
    assert!(said.contains("user add admin --admin") && said.contains("at https://baton.example.com,"), "{said}");
    assert!(said.contains("docker compose up --detach --remove-orphans\n"), "{said}");

    let first = read(machine.file(".env"));
    std::fs::write(machine.file(".env"), format!("\u{feff}{}", first.replace('\n', "\r\n"))).unwrap();
    assert!(!machine.up(&["new.example.com"], &[]).unwrap().contains("user add"));
    assert_eq!(read(machine.file(".env")), first.replace("baton.example.com", "new.example.com"));
}

#[test]
fn a_binary_that_does_not_get_ready_is_a_failure_with_its_log() {
    for name in ["webhook-gateway", "worker", "scheduler"] {
        let said = Machine::new().up(&["baton.example.com"], &[("BROKEN", name)]).unwrap_err();
        assert!(said.contains(&format!("logs --tail 5 {name}\n{name} did not get ready")), "{said}");
    }
}

#[test]
fn each_way_of_writing_a_variable_reads_the_same() {
    let machine = Machine::new();
    for line in [
        "DOMAIN=a.example.com",
        "\u{feff}DOMAIN=a.example.com\r\n",
        "export DOMAIN=\"a.example.com\"",
        "  DOMAIN = 'a.example.com' # ours",
        "DOMAIN=old.example.com\n\n# it's $new\nDOMAIN=a.example.com\t",
        "DOMAIN=a.example.com\nKEY='pa$s #word'\nOTHER=pa#ss\nBLANK=\nNAME=ร้าน one",
    ] {
        std::fs::write(machine.file(".env"), line).unwrap();
        assert!(machine.up(&[], &[]).unwrap().contains("at https://a.example.com,"), "{line}");
    }
}

#[test]
fn a_line_that_compose_would_misread_is_named_and_not_quoted() {
    let lines =
        ["KEY=secret$1", "KEY=\"secret$1\"", "key=secret", "secret!", "KEY=\"secret", "KEY=“secret”", "KEY= # secret"];
    let mut cases = Vec::from(lines.map(|line| (format!("A=b\r\n\r\n{line}\r\nC=d").into_bytes(), 3)));
    cases.push(("# Settings\rKEY=secret\r".into(), 1));
    cases.push(("\u{feff}KEY=secret\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect(), 1));

    for (bytes, number) in cases {
        for name in [".env", "settings.env"] {
            let machine = Machine::new();
            std::fs::write(machine.file(name), &bytes).unwrap();
            let said = machine.up(&["baton.example.com"], &[]).unwrap_err();
            let names_it = said.starts_with(&format!("Line {number} of ")) && said.contains(&format!("/{name} "));
            assert!(names_it && !said.contains("secret"), "{said}");
        }
    }
}

struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(TempDir::new().unwrap());
        std::fs::create_dir(machine.file("")).unwrap();
        let scripts = ["up.sh", "../secrets.sh", "settings.example.env"];
        let copies = scripts.map(|name| (name, read(in_repository("deploy/compose").join(name))));
        for (name, text) in copies.into_iter().chain([("docker", DOCKER.into())]) {
            std::fs::write(machine.file(name), text).unwrap();
            std::fs::set_permissions(machine.file(name), Permissions::from_mode(0o755)).unwrap();
        }
        machine
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join("compose").join(name)
    }

    /// Its output if it succeeds, and its errors if not.
    fn up(&self, arguments: &[&str], env: &[(&str, &str)]) -> Result<String, String> {
        let path = format!("{}:{}", self.file("").display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command.arg(self.file("up.sh")).args(arguments).env("PATH", path).envs(env.iter().copied());
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }
}
