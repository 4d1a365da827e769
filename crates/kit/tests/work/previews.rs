//! A server in the sandbox, seen through a signed URL.

use baton_kit::{Answer, Binary, eventually};
use reqwest::Method;
use serde_json::json;

use crate::desk::{Desk, Sleeper, Task};

/// Tells each visitor what it was sent, and tries to set a cookie.
const MIRROR: &str = r#"
from http.server import *
class Mirror(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.send_header("Set-Cookie", "session=planted")
        self.send_header("Content-Security-Policy", "default-src *")
        self.end_headers()
        self.wfile.write(f"{self.path}\n{self.headers}".encode() + body)
HTTPServer(("127.0.0.1", 4173), Mirror).serve_forever()
"#;

async fn preview(task: &Task, command: Option<&str>) -> String {
    let started = task.post("/preview/start", json!({"reopen": true, "command": command})).await.data();
    assert_eq!(started["previewStatus"], "running");
    started["previewUrl"].as_str().unwrap().into()
}

#[tokio::test]
async fn the_agents_preview_is_served_by_any_scheduler_until_it_is_stopped() {
    let desk = Desk::open().await;
    let task = desk
        .start([
            Answer::tool("write_file", json!({"path": "index.html", "content": "<h1>Menu</h1>"}))
                .and_tool("run_command", json!({"command": "mkdir sub; seq 500000 > large.txt"}))
                .and_tool("start_preview", json!({})),
            Answer::text("Have a look."),
        ])
        .await;
    task.ends_as("completed").await;
    let url = task.get("").await.data()["previewUrl"].as_str().unwrap().to_owned();

    let other = desk.replica(Binary::Scheduler, &[]).await;
    let visitor = desk.stranger().at(other.url());
    assert_eq!(visitor.get(&url).await.text, "<h1>Menu</h1>");
    let large = visitor.get(format!("{url}large.txt")).await.text;
    assert!(large.lines().map(|line| line.parse::<u32>().unwrap()).eq(1..=500_000));
    assert_eq!(visitor.get(format!("{url}sub")).await.header("location"), Some(&*format!("{url}sub/")));
    let forged = format!("{}{}/", &url[..url.len() - 2], if url.ends_with("0/") { 1 } else { 0 });
    visitor.get(forged).await.error(404);

    desk.model
        .script([Answer::tool("start_preview", json!({})).and_tool("stop_preview", json!({})), Answer::text("Done")]);
    assert_eq!(task.post("/runs", json!({"message": "Once more"})).await.status, 202);
    task.ends_as("completed").await;
    assert_eq!(task.get("").await.data()["previewStatus"], "stopped");
    visitor.get(&url).await.error(404);
}

#[tokio::test]
async fn a_preview_neither_sees_nor_sets_credentials() {
    let desk = Desk::open().await;
    let task = desk.finished().await;
    task.write("mirror.py", MIRROR).await.data();
    let url = preview(&task, Some("python3 mirror.py")).await;

    let signed_in = desk.admin.with_header("Cookie", "session=swordfish").with_header("Referer", &url);
    let answer = signed_in.raw(Method::POST, format!("{url}order?size=2"), "two teas").await;
    assert!(answer.text.starts_with("/order?size=2\n") && answer.text.ends_with("two teas"), "{}", answer.text);
    assert!(["swordfish", desk.admin.token.as_ref().unwrap(), &url].iter().all(|secret| !answer.text.contains(secret)));
    assert_eq!(answer.header("set-cookie"), None);
    let policy = answer.header("content-security-policy").unwrap();
    assert!(policy.starts_with("sandbox ") && !policy.contains("allow-same-origin"), "{policy}");
}

#[tokio::test]
async fn a_preview_that_cannot_start_says_why() {
    let desk = Desk::open().await;
    let task = desk.finished().await;
    let finished = task.post("/preview/start", json!({})).await;
    assert_eq!((finished.status, &finished.body["message"]), (409, &json!("WORK_TASK_FINISHED")));

    let broken = task.post("/preview/start", json!({"reopen": true, "command": "echo No such app; exit 1"})).await;
    assert!(broken.error(409).contains("No such app"));
    assert_eq!(task.get("").await.data()["previewStatus"], "failed");
}

#[tokio::test]
async fn a_preview_ends_when_it_is_stopped_or_idle_and_with_its_worker() {
    let desk = Desk::open().await;
    let impatient = desk.policy(json!({"idleTimeoutMs": 1500})).await;
    for way in ["stop", "idle", "death"] {
        let task = desk.start_under(if way == "idle" { impatient.clone() } else { json!(null) }, []).await;
        task.ends_as("completed").await;
        let sleeper = Sleeper::new();
        let url = preview(&task, Some(&format!("{}; python3 -m http.server $PORT", sleeper.daemon()))).await;
        sleeper.becomes(true).await;
        match way {
            "stop" => drop(task.post("/preview/stop", json!({})).await.data()),
            "death" => desk.worker.kill().await,
            _ => {}
        }
        sleeper.becomes(false).await;
        eventually("it reads as stopped", async || task.get("").await.data()["previewStatus"] == "stopped").await;
        desk.stranger().get(url).await.error(404);
    }
}
