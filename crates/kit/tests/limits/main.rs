//! Each row of `docs/limits.md`, at its figure and one past it. A module tries the rows of one section.

#![allow(clippy::unwrap_used)]

mod accounts;
mod automations;
mod chat;
mod connections;
mod gateway;
mod page;
mod requests;
mod section;
mod users;
#[cfg(target_os = "linux")]
mod work;

use baton_kit::{Api, Binary, Stack, draft, eventually, merged, never};
use page::Row;
use reqwest::Method;
use section::{Outcome, Section};
use serde_json::{Value, json};

macro_rules! sections {
    ($($(#[$only:meta])? $test:ident: $title:literal with $binaries:expr => $cases:path,)*) => {
        $(
            $(#[$only])?
            #[tokio::test]
            async fn $test() {
                let section = Section::new($title, Stack::builder().only($binaries).start().await);
                $cases(&section).await;
                section.finish();
            }
        )*

        #[test]
        fn every_section_of_the_page_is_tried() {
            let mut titles = Vec::from_iter(page::rows().into_iter().map(|row| row.section));
            titles.dedup();
            assert_eq!(titles, [$($title),*]);
        }
    };
}

sections! {
    of_the_gateway: "Gateway" with Binary::ALL => gateway::cases,
    of_requests: "Requests to the API and the console" with [Binary::Scheduler] => requests::cases,
    of_users: "Users" with [Binary::Scheduler, Binary::Worker] => users::cases,
    of_accounts: "LINE accounts" with [Binary::Scheduler] => accounts::cases,
    of_auto_responses: "Auto-responses" with [Binary::Scheduler] => accounts::auto_responses,
    of_automations: "Automations" with Binary::ALL => automations::cases,
    of_chat: "Chat and models" with [Binary::Scheduler, Binary::Worker] => chat::cases,
    #[cfg(target_os = "linux")]
    of_work: "Work" with [Binary::Scheduler, Binary::Worker] => work::cases,
}

/// Makes a body that has `n` of something.
type OfSize = fn(usize) -> Value;

/// Each takes three bytes, so a limit that counted bytes would fail.
fn letters(count: usize) -> String {
    "ก".repeat(count)
}

fn bytes(count: usize) -> String {
    "x".repeat(count)
}

/// `start`, and then filler up to `length` bytes.
fn padded(start: &str, length: usize) -> String {
    format!("{start}{}", bytes(length - start.len()))
}

/// What `wrap` makes of as much filler as gives `length` bytes of JSON.
fn json_of_length(length: usize, wrap: impl Fn(String) -> Value) -> Value {
    wrap(bytes(length - wrap(String::new()).to_string().len()))
}

/// A URL of `length` bytes at the discard port of this machine.
fn url(length: usize) -> String {
    padded("http://127.0.0.1:9/", length)
}
