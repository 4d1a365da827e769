//! The loop between the model and the tools, its budgets, and what a crash does to it.

use baton_kit::{Answer, Gate};
use serde_json::json;

use crate::desk::{Desk, command};

#[tokio::test]
async fn the_file_tools_and_commands_share_a_workspace_that_lasts() {
    let desk = Desk::open().await;
    let task = desk
        .start([
            Answer::tool("write_file", json!({"path": "notes/today.txt", "content": "สวัสดี\n"})),
            command("echo Second line >> notes/today.txt; touch notes/spare; exit 3"),
            Answer::tool("move_file", json!({"from": "notes/today.txt", "to": "/workspace/done/monday.txt"}))
                .and_tool("delete_file", json!({"path": "notes", "recursive": true}))
                .and_tool("list_files", json!({}))
                .and_tool("search_files", json!({"query": "SECOND"}))
                .and_tool("read_file", json!({"path": "done/monday.txt"})),
            Answer::text("Filed it."),
        ])
        .await;
    let run = task.ends_as("completed").await;

    let results = [
        "Wrote 19 bytes",
        "[exit code 3]",
        "Moved",
        "Deleted",
        "done/\n",
        "done/monday.txt:2: Second line",
        "สวัสดี\nSecond line\n",
    ];
    assert_eq!(task.results().await, results);
    assert_eq!((&run["summary"], &run["changedFiles"]), (&json!("Filed it."), &json!(["done/monday.txt"])));
    assert_eq!(desk.model.requests()[3].texts("tool"), results);
    assert_eq!(desk.model.requests()[0].tools().len(), 9);

    desk.model.script([command("wc -l < done/monday.txt"), Answer::text("Two.")]);
    assert_eq!(task.post("/runs", json!({"message": "Count the lines"})).await.status, 202);
    task.ends_as("completed").await;
    let last = desk.model.requests().pop().unwrap();
    assert_eq!(last.texts("user"), ["Go", "Count the lines"]);
    assert_eq!(last.texts("tool").pop().unwrap(), "2\n[exit code 0]");
}

#[tokio::test]
async fn a_bad_call_goes_back_to_the_model() {
    let desk = Desk::open().await;
    let calls = Answer::tool("format_disk", json!({}))
        .and_tool("read_file", json!("{\"path\": "))
        .and_tool("read_file", json!({"file": "a"}))
        .and_tool("read_file", json!({"path": "missing"}))
        .and_tool("run_command", json!({"command": "echo \0"}))
        .and_tool("delete_file", json!({"path": ".", "recursive": true}));
    desk.start([calls, Answer::text("Sorry.")]).await.ends_as("completed").await;

    let told = desk.model.requests()[1].texts("tool");
    let causes = ["unknown tool", "not JSON", "missing field `path`", "File not found", "NUL", "must name something"];
    assert_eq!(told.len(), causes.len());
    for (result, cause) in told.iter().zip(causes) {
        assert!(result.starts_with("Error: ") && result.contains(cause), "{result}");
    }
}

#[tokio::test]
async fn a_question_or_a_spent_budget_needs_input() {
    let desk = Desk::with(&[("WORK_ROUNDS", "3")]).await;
    let asked = desk.start([Answer::text("Which month?")]).await.ends_as("needs_input").await;
    assert_eq!((&asked["exitState"], &asked["summary"]), (&json!("question"), &json!("Which month?")));

    desk.model.always(Answer::tool("list_files", json!({})));
    let task = desk.start([]).await;
    assert!(task.ends_as("needs_input").await["summary"].as_str().unwrap().contains("rounds"));
    assert_eq!(task.results().await.len(), 3);

    let flood = (0..100).fold(Answer::default(), |answer, _| answer.and_tool("list_files", json!({})));
    desk.model.script([flood.clone(), flood, Answer::text("Done")]);
    task.post("/runs", json!({"message": "Go on"})).await.data();
    assert!(task.ends_as("needs_input").await["summary"].as_str().unwrap().contains("tool calls"));
    task.post("/runs", json!({"message": "Go on"})).await.data();
    task.ends_as("completed").await;
}

#[tokio::test]
async fn a_run_that_is_out_of_time_needs_input() {
    let desk = Desk::with(&[("WORK_RUN_TIME", "2s")]).await;
    let run = desk.start([command("sleep 2")]).await.ends_as("needs_input").await;
    assert!(run["exitState"] == "budget" && run["summary"].as_str().unwrap().contains("time"), "{run}");
}

#[tokio::test]
async fn after_a_crash_the_run_resumes_and_no_command_runs_twice() {
    let desk = Desk::with(&[("JOB_LEASE", "2s")]).await;
    let task = desk.start([command("echo a >> log"), command("echo b >> log; touch begun; sleep 100")]).await;
    task.has_written("begun").await;
    desk.worker.kill().await;
    desk.model.script([command("echo c >> log"), Answer::text("Done")]);
    desk.worker.start().await;

    task.ends_as("completed").await;
    assert_eq!(task.read("log").await.unwrap(), "a\nb\nc\n");
    assert!(task.results().await[1].contains("interrupted"));
    assert!(desk.model.requests()[2].texts("tool")[1].contains("interrupted"));
}

#[tokio::test]
async fn a_providers_hiccup_is_ridden_out_and_a_refusal_fails_the_run() {
    let desk = Desk::open().await;
    let task = desk.start([command("echo a >> log"), Answer::error(503, "Busy"), Answer::text("Done")]).await;
    task.ends_as("completed").await;
    assert_eq!(task.read("log").await.unwrap(), "a\n");

    desk.model.refuse_tools();
    let task = desk.start([]).await;
    assert!(task.ends_as("failed").await["error"].as_str().unwrap().contains("cannot call tools"));
    assert_eq!(task.get("").await.data()["messages"][1]["kind"], "error");
}

#[tokio::test]
async fn a_long_conversation_is_trimmed_and_keeps_its_request() {
    let desk = Desk::open().await;
    desk.model.limit_context(3000);
    let script = (0..6).map(|round| command(&format!("echo round {round}; seq 1000")));
    desk.start(script.chain([Answer::text("Done")])).await.ends_as("completed").await;

    let last = desk.model.requests().pop().unwrap();
    assert_eq!(last.prompt(), "Go");
    assert!(last.texts("tool").len() < 6 && last.texts("tool").pop().unwrap().starts_with("round 5"));
}

#[tokio::test]
async fn a_run_stops_when_its_owner_loses_access() {
    let (desk, gate) = (Desk::open().await, Gate::default());
    let user = desk.user("somchai").await;
    desk.admin.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    desk.model.script([command("touch made").held_by(&gate)]);
    let id = user.post("/api/work/tasks", json!({"message": "Go"})).await.data()["id"].clone();
    desk.model.wait_for(1).await;
    desk.admin.put("/api/work/access", json!({"mode": "admins"})).await.data();
    gate.open();

    let has_failed =
        async || sqlx::query("SELECT FROM work_runs WHERE status = 'failed'").fetch_optional(&desk.db).await.unwrap();
    baton_kit::eventually("the run fails", has_failed).await;
    desk.admin.put("/api/work/access", json!({"mode": "all-users"})).await.data();
    let path = desk.task(&id).path;
    assert_eq!(user.get(format!("{path}/runs")).await.data()[0]["exitState"], "work-access-denied");
    user.get(format!("{path}/file?path=made")).await.error(404);
}

#[tokio::test]
async fn a_reply_that_was_cut_short_or_declined_is_no_completed_run() {
    let desk = Desk::open().await;
    let task = desk.start([Answer::text("I have changed the").finish_reason("length")]).await;
    let run = task.ends_as("needs_input").await;
    assert_eq!([&run["exitState"], &run["summary"]], ["budget", "I have changed the"]);
    assert_eq!(task.get("").await.data()["messages"][1]["content"], "I have changed the");

    for answer in [Answer::text("").finish_reason("content_filter"), Answer::declined("No.")] {
        assert_eq!(desk.start([answer]).await.ends_as("failed").await["exitState"], "provider-refused");
    }
}
