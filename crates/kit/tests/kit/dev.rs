//! `just dev`, as a newcomer follows it.

use std::path::Path;
use std::process::Command;

use baton_kit::{Account, Api, Process, Signal, Storage, eventually};
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_baton-dev");

#[tokio::test]
async fn a_message_reaches_the_bot_or_the_agent_and_the_account_outlasts_ctrl_c() {
    let storage = Storage::temporary();
    let folder = storage.root();
    assert!(run(folder, "say hello").contains("is not running"));

    let first = start(&storage).await;
    assert!(run(folder, "up").contains("already running"));
    assert!(run(folder, "agent hi").contains("no conversation"));
    // A command stops listening after a quiet spell, and what comes later is told by the next one.
    let (page, mut story) = (playground(&storage), String::new());
    let steps = [
        ("say hello", "The simulated bot heard: hello", "the bot got     hello"),
        ("say agent", Account::GREETING, Account::GREETING),
        ("say my order", r#""other","text":"my order""#, "the agent got   my order"),
        ("agent On its way", r#""agent","text":"On its way""#, "On its way  (from the agent)"),
        ("say exit", Account::END, Account::END),
    ];
    for (command, effect, _) in steps {
        story += &run(folder, command);
        eventually(effect, async || page.get("/scene?name=customer").await.text.contains(effect)).await;
    }
    story += &run(folder, "say bye");
    assert!(steps.iter().all(|(_, _, told)| story.contains(told)), "{story}");

    assert!(first.end_with(Signal::INT).await.success());
    assert!(!folder.join(".dev/postgres/data/postmaster.pid").exists());

    let webhook = webhook_id(&first);
    assert_eq!(webhook_id(&start(&storage).await), webhook);
}

#[tokio::test]
async fn the_playground_shows_a_handoff_from_both_sides_and_leads_to_the_console() {
    let storage = Storage::temporary();
    let dev = start(&storage).await;
    let page = playground(&storage);
    assert!(dev.log().contains(&page.url) && page.get("/").await.text.contains("Baton playground"));

    let play = async |action: Value, part: &str, line: Value| {
        assert_eq!(page.post("/play", json!(["Mai", action])).await.status, 200);
        let scene = async || Some(page.get("/scene?name=Mai").await.body);
        let shows_it = |scene: &Value| scene[part].as_array().unwrap().contains(&line);
        eventually(&format!("the {part} shows {line}"), async || scene().await.filter(shows_it)).await
    };
    let line = |kind: &str, text: &str| json!({"kind": kind, "text": text});
    play(json!({"Say": "hello"}), "phone", line("other", "The simulated bot heard: hello")).await;
    let scene = play(json!({"Say": "agent"}), "desk", line("other", "agent")).await;
    assert_eq!((&scene["isWithAgent"], &scene["status"]), (&json!(true), &json!("open")));
    play(json!({"Reply": "Hi there"}), "phone", line("agent", "Hi there")).await;
    let scene = play(json!("Resolve"), "phone", line("other", Account::END)).await;
    assert_eq!((&scene["isWithAgent"], &scene["bot"]), (&json!(false), &json!(["hello"])));
    assert_eq!((&scene["phone"][0], &scene["phone"][2]), (&line("own", "hello"), &line("own", "agent")));

    let log = dev.log();
    let link = log.split_whitespace().find_map(|word| word.split_once("/sign-in/link?token="));
    let (scheduler, session) = link.unwrap();
    assert_eq!(Api::new(scheduler).with_token(session).get("/api/users").await.status, 200);
    assert!(dev.end_with(Signal::INT).await.success());
}

async fn start(storage: &Storage) -> Process {
    let folder = storage.root().to_owned();
    let dev = Process::new(storage.log("dev"), Signal::INT, Box::new(move || command(&folder, "up")));
    dev.spawn();
    let running = async || {
        assert!(dev.is_running());
        dev.log().contains("Ctrl-C stops everything")
    };
    eventually("it runs", running).await;
    dev
}

fn playground(storage: &Storage) -> Api {
    Api::new(std::fs::read_to_string(storage.root().join(".dev/playground")).unwrap())
}

fn webhook_id(dev: &Process) -> String {
    dev.log().split_once("/line/").unwrap().1.lines().next().unwrap().into()
}

fn run(folder: &Path, words: &str) -> String {
    let output = command(folder, words).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn command(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(words.split(' '));
    command
}
