//! The figures as `docs/performance-routes.md`: a table for each interface, with a row for each path.

use std::collections::BTreeMap;

use crate::Sitting;
use crate::stopwatch::{Figure, Name};

const VERBS: [&str; 6] = ["GET", "POST", "PUT", "PATCH", "DELETE", "Run"];
const INTERFACES: [&str; 4] = ["Under /api", "The console", "The gateway, and the scheduler's probes", "Commands"];

/// For each verb of a path, the small and the large data set's figures.
type Row<'a> = BTreeMap<&'a str, (&'a Figure, &'a Figure)>;

pub fn print(small: &Sitting, large: &Sitting, rounds: u8) {
    introduce(large, rounds);
    for interface in INTERFACES {
        let mut rows = BTreeMap::<_, Row>::new();
        for (name, figure) in large.figures.iter().filter(|(name, _)| interface_of(name) == interface) {
            // A link to an older page may come only with the larger set.
            let Some(smaller) = small.figures.get(name) else { continue };
            rows.entry((name.path.trim_start_matches("/api"), name.note))
                .or_default()
                .insert(&name.verb, (smaller, figure));
        }
        let verbs = Vec::from_iter(VERBS.into_iter().filter(|verb| rows.values().any(|row| row.contains_key(verb))));
        println!("\n## {interface}\n\n|Path|{}|kB|\n|---|{}--:|", verbs.join("|"), "--:|".repeat(verbs.len()));
        for ((path, note), row) in rows {
            let times = verbs.iter().map(|verb| row.get(verb).map(|(small, large)| times(small, large)));
            let times = Vec::from_iter(times.map(Option::unwrap_or_default)).join("|");
            println!("|{}|{times}|{}|", format!("`{path}` {note}").trim_end(), sizes(&row));
        }
    }
}

fn introduce(Sitting { size, figures, asset_bytes, scheduler_mb }: &Sitting, rounds: u8) {
    let pages = figures.iter().filter(|(name, _)| interface_of(name) == "The console" && name.verb == "GET");
    let slowest = pages.clone().map(|(_, figure)| figure.ms(100.0)).fold(0.0, f64::max);
    let heaviest = (pages.map(|(_, figure)| figure.bytes).max().unwrap() + asset_bytes) / 1000;
    let [size, half, tenth, rules, accounts] = [*size, size / 2, size / 10, size * 9 / 100, size / 500].map(grouped);
    println!(
        "# Every route, page, form and command

<!-- Printed by `just bench routes`. -->

A cell is **milliseconds on a small data set → on one ten times as large**, on {machine}.
Each is the median of {rounds} changes or up to {reads} reads, on new connections, to the last byte or a stream's first event.
Bold marks what took 2 ms longer and twice as long, and slowed more than its answer grew; noise can do that too.
kB is the largest answer, uncompressed, if it reaches 1. The console is in Thai.

The large set has {size} each of runs, chat sessions, past handoffs, known chats and dead letters; {half} automations,
50 to a user; {tenth} Work tasks, and as many messages in one; {rules} auto-responses; and {accounts} LINE accounts. The
owner has those accounts, the neighbour one quiet account, and an admin the rest.

On it, the slowest request for a page took {slowest:.0} ms, the heaviest first visit was {heaviest} kB with its assets, and the
scheduler peaked at {scheduler_mb:.0} MB. [Performance](performance.md) has the findings.",
        machine = baton_bench::machine(),
        reads = 5 * rounds,
    );
}

fn grouped(count: u32) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", count / 1000, count % 1000) }
}

fn interface_of(name: &Name) -> &'static str {
    let [api, console, probes, commands] = INTERFACES;
    match name.path.strip_prefix('/').and_then(|path| path.split('/').next()) {
        Some("api") => api,
        Some("line" | "chatwoot" | "healthz" | "readyz" | "metrics") => probes,
        Some(_) => console,
        None => commands,
    }
}

fn times(small: &Figure, large: &Figure) -> String {
    let (before, after) = (small.ms(50.0), large.ms(50.0));
    let growth = (large.bytes as f64 / small.bytes as f64).max(2.0);
    let stress = if after > (before * growth).max(before + 2.0) { "**" } else { "" };
    let digits = usize::from(before < 10.0);
    format!("{stress}{before:.digits$}→{after:.digits$}{stress}")
}

fn sizes(row: &Row) -> String {
    let (small, large) = row.values().max_by_key(|(_, large)| large.bytes).unwrap();
    match (small.bytes / 1000, large.bytes / 1000) {
        (_, 0) => String::new(),
        (small, large) if small == large => large.to_string(),
        (small, large) => format!("{small}→{large}"),
    }
}
