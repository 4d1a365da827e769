//! `docs/settings.md` is made from the definitions that `--help` is made from. `just settings` writes it.

use baton_config::{GatewaySettings, SchedulerSettings, WorkerSettings};
use clap::{Arg, CommandFactory};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
const OPENING: &str = "\
# Settings

<!-- Made by `just settings` from crates/config. -->

Each setting is an environment variable and a flag: `REDIS_URL` is also `--redis-url`. A blank variable counts as unset.
A missing or bad setting stops the start with a message that names it, while a server that is not up yet is waited for.
Durations read like `60s` or `30m`, and sizes like `2GiB`. Give binaries that share a setting the same value, except for
their addresses. `RUST_LOG` chooses what is [logged](operations.md#logs).
";

#[test]
fn the_page_is_current() {
    let page = page();
    if std::env::var_os("WRITE_SETTINGS_PAGE").is_some() {
        std::fs::write(PAGE, &page).expect("the page can be written");
    }
    assert!(std::fs::read_to_string(PAGE).is_ok_and(|saved| saved == page), "run `just settings`");
}

fn page() -> String {
    let binaries = [
        ("gateway", GatewaySettings::command()),
        ("worker", WorkerSettings::command()),
        ("scheduler", SchedulerSettings::command()),
    ];
    let mut rows: Vec<(Setting, Vec<&str>)> = Vec::new();
    for (binary, command) in &binaries {
        for setting in command.get_arguments().map(Setting::of) {
            match rows.iter_mut().find(|(known, _)| *known == setting) {
                Some((_, takers)) => takers.push(binary),
                None => rows.push((setting, vec![binary])),
            }
        }
    }

    let mut page = OPENING.to_owned();
    while let Some(heading) = rows.first().map(|(setting, _)| setting.heading.clone()) {
        page += &format!("\n## {heading}\n\n| Variable | Taken by | Default | Meaning |\n|---|---|---|---|\n");
        for (Setting { name, default, help, .. }, takers) in rows.extract_if(.., |(it, _)| it.heading == heading) {
            let takers = if takers.len() == binaries.len() { "all".into() } else { takers.join(", ") };
            page += &format!("| `{name}` | {takers} | {default} | {help} |\n");
        }
    }
    page
}

#[derive(PartialEq)]
struct Setting {
    heading: String,
    name: String,
    default: String,
    help: String,
}

impl Setting {
    fn of(arg: &Arg) -> Self {
        let default = match arg.get_default_values() {
            [value] if !arg.is_hide_default_value_set() => format!("`{}`", value.display()),
            [] if arg.is_required_set() => "required".into(),
            _ => String::new(),
        };
        let help = arg.get_help().expect("each setting says what it means").to_string();
        Self {
            heading: arg.get_help_heading().unwrap_or("Addresses").into(),
            name: arg.get_env().expect("each setting is a variable").display().to_string(),
            default,
            help: help.replace('<', "\\<").replace('|', "\\|"),
        }
    }
}
