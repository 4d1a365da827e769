//! Work's tasks, files and policies.

use baton_kit::Answer;

use super::*;

const TASKS: &str = "/api/work/tasks";
const POLICIES: &str = "/api/work/policies";

pub async fn cases(limits: &Section) {
    let admin = limits.admin().await;
    let is_available = async || admin.get("/api/work/capabilities").await.data()["available"] == true;
    eventually("the worker has a sandbox", is_available).await;
    tasks(limits, &admin).await;
    output(limits, &admin).await;
    quota(limits, &admin).await;
    policies(limits, &admin).await;
    capacity(limits, &admin).await;
}

async fn tasks(limits: &Section, admin: &Api) {
    let task = admin.create(TASKS, json!({"message": "Go"})).await;
    ending(admin, &task).await;
    limits.size("A message", async |n| admin.post(format!("{task}/runs"), json!({"message": bytes(n)})).await).await;
    ending(admin, &task).await;
    limits.size("A title", async |n| admin.patch(&task, json!({"title": letters(n)})).await).await;

    let write =
        async |path: &str, text: String| admin.put(format!("{task}/file?path={path}"), json!({"content": text})).await;
    // JSON spends six bytes on each of these.
    limits.size("A file", async |n| write("large", "\u{1}".repeat(n)).await).await;
    let folders = format!("{}/", bytes(199)).repeat(5);
    limits.size("A path", async |n| write(&padded(&folders, n), String::new()).await).await;
    limits.size("Levels in a path", async |n| write(&vec!["a"; n].join("/"), String::new()).await).await;

    let owner = std::fs::read_dir(limits.setting("WORK_DIR")).unwrap().map(|entry| entry.unwrap().path());
    let workspace = owner.map(|owner| owner.join(task.rsplit('/').next().unwrap())).find(|it| it.exists()).unwrap();
    let list = async |n: usize| {
        std::fs::create_dir_all(workspace.join("many")).unwrap();
        (0..n).for_each(|name| std::fs::write(workspace.join(format!("many/{name}")), "").unwrap());
        admin.get(format!("{task}/files?path=many")).await
    };
    limits.size("Entries in a listing", list).await;

    let preview = async |n| admin.post(format!("{task}/preview/start"), json!({"command": letters(n)})).await;
    limits.size("A command", async |n| Outcome::from(preview(n).await).or_taken_as(409)).await;
    let visit = async |n| admin.raw(Method::POST, "/api/work/previews/stopped/", bytes(n)).await;
    limits.size("A request's body at a preview", async |n| Outcome::from(visit(n).await).or_taken_as(404)).await;

    limits.size("`retentionDays`", async |n| admin.put("/api/work/storage", json!({"retentionDays": n})).await).await;
    for (what, list) in [
        ("A page of tasks", TASKS.into()),
        ("A page of runs", format!("{task}/runs")),
        ("A page of messages", format!("{task}/messages")),
    ] {
        limits.size(what, async |n| admin.get(format!("{list}?limit={n}")).await).await;
    }
}

async fn output(limits: &Section, admin: &Api) {
    const MOST_OF_A_CALL: usize = 50_000;
    let task = admin.create(TASKS, json!({"message": "Go"})).await;
    ending(admin, &task).await;
    let completes = async |n: usize| {
        for (path, length) in [("full", MOST_OF_A_CALL), ("rest", (n - 1) % MOST_OF_A_CALL)] {
            admin.put(format!("{task}/file?path={path}"), json!({"content": bytes(length)})).await.data();
        }
        let read = |answer: Answer, path| answer.and_tool("read_file", json!({"path": path}));
        let paths = std::iter::repeat_n("full", (n - 1) / MOST_OF_A_CALL).chain(["rest"]);
        limits.model.script([paths.fold(Answer::default(), read)]);
        admin.post(format!("{task}/runs"), json!({"message": "Read"})).await.data();
        ending(admin, &task).await == "completed"
    };
    limits.size("The output of a run's tools, less than", completes).await;
    admin.delete(&task).await.data();
}

async fn quota(limits: &Section, admin: &Api) {
    const FILE: usize = 64 << 10;
    let task = admin.create(TASKS, json!({"message": "Go"})).await;
    ending(admin, &task).await;
    // A transcript that only claims to be large stands for all the rest.
    let fill_to = async |n: usize| {
        let used = admin.get("/api/work/storage").await.data()["usedBytes"].as_i64().unwrap();
        let fill = sqlx::query("UPDATE work_tasks SET transcript_bytes = transcript_bytes + $2 WHERE id = $1::uuid");
        fill.bind(task.rsplit('/').next()).bind(n as i64 - used).execute(&limits.db).await.unwrap();
    };
    let write = async |n: usize| {
        fill_to(n - FILE).await;
        admin.put(format!("{task}/file?path={n}"), json!({"content": bytes(FILE)})).await
    };
    limits.size("Workspaces and transcripts of one user", write).await;
    let start = async |n: usize| {
        fill_to(n - 1).await;
        let reply = admin.post(TASKS, json!({"message": "Go"})).await;
        if let Some(id) = reply.body["data"]["id"].as_str() {
            ending(admin, &format!("{TASKS}/{id}")).await;
        }
        reply
    };
    limits.size("Their size when a task starts, less than", start).await;
    admin.delete(&task).await.data();
}

async fn policies(limits: &Section, admin: &Api) {
    let policy = admin.create(POLICIES, json!({"name": "A"})).await;
    let fields: [(_, OfSize); 6] = [
        ("A policy's name", |n| json!({"name": letters(n)})),
        ("`memoryLimit`", |n| json!({"memoryLimit": n.to_string()})),
        ("`workspaceSize`", |n| json!({"workspaceSize": n.to_string()})),
        ("`cpuLimit`", |n| json!({"cpuLimit": n.to_string()})),
        ("`pidsLimit`", |n| json!({"pidsLimit": n})),
        ("`idleTimeoutMs`", |n| json!({"idleTimeoutMs": n})),
    ];
    for (what, changes) in fields {
        limits.size(what, async |n| admin.put(&policy, merged(json!({"name": "A"}), changes(n))).await).await;
    }
    admin.delete(&policy).await.data();
    limits.count("Policies", async |n| admin.post(POLICIES, json!({"name": n.to_string()})).await).await;
}

async fn capacity(limits: &Section, admin: &Api) {
    let roomy = [("WORK_SANDBOXES", "10"), ("WORK_SANDBOXES_PER_USER", "10")];
    limits.worker.stop().await;
    let what = "Rounds in a run";
    let _worker = limits.lowered(what, Binary::Worker, &roomy).await;
    let completes = async |n: usize| {
        limits.model.script(vec![Answer::tool("list_files", json!({})); n - 1]);
        ending(admin, &admin.create(TASKS, json!({"message": "Go"})).await).await == "completed"
    };
    limits.size(what, completes).await;

    limits.model.always(Answer::stall());
    for what in ["Stored tasks of one user", "Stored tasks in all", "Sandboxes of one user", "Sandboxes in all"] {
        for task in admin.list(TASKS).await {
            admin.delete(format!("{TASKS}/{}", task["id"].as_str().unwrap())).await.data();
        }
        let strict = limits.lowered(what, Binary::Scheduler, &roomy).await;
        limits.count(what, async |_| admin.at(strict.url()).post(TASKS, json!({"message": "Go"})).await).await;
    }
}

/// The status in which the task's run ends.
async fn ending(user: &Api, task: &str) -> Value {
    let ended = async || Some(user.get(task).await.data()).filter(|task| task["activeRun"].is_null());
    eventually("the run ends", ended).await["status"].clone()
}
