//! The command line, from a process's launch to its exit.

use std::time::Instant;

use baton_kit::{Binary, Stack};

use crate::stopwatch::{Name, Stopwatch};

pub async fn all(stack: &Stack, stopwatch: &Stopwatch, rounds: u8) {
    let time = async |binary: Binary, line: &str| {
        let started = Instant::now();
        let output = stack.run(binary, &Vec::from_iter(line.split(' ')), &[]).await;
        stopwatch.record(
            Name::new("Run", &format!("{} {line}", binary.name())),
            started.elapsed(),
            output.stdout.len(),
        );
        assert!(output.success, "{} {line} failed: {}", binary.name(), output.stderr);
    };
    for round in 0..rounds {
        for binary in Binary::ALL {
            time(binary, "--help").await;
        }
        for command in subcommands(stack).await {
            let arguments = match command.as_str() {
                "migrate" | "key reencrypt" => String::new(),
                "user add" | "user link" => format!(" user{round}"),
                _ => panic!("scheduler {command} was not timed"),
            };
            time(Binary::Scheduler, &(command + &arguments)).await;
        }
    }
}

/// Those that the scheduler's help names, in its order.
async fn subcommands(stack: &Stack) -> Vec<String> {
    let under = async |arguments: &[&str]| {
        let help = stack.run(Binary::Scheduler, arguments, &[]).await.stdout;
        let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        Vec::from_iter(names.filter(|name| !["", "help"].contains(name)).map(String::from))
    };
    let mut commands = Vec::new();
    for group in under(&["--help"]).await {
        match under(&[&group, "--help"]).await.as_slice() {
            [] => commands.push(group),
            names => commands.extend(names.iter().map(|name| format!("{group} {name}"))),
        }
    }
    assert!(!commands.is_empty(), "the scheduler's help names no command");
    commands
}
