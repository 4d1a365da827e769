//! A command reaches its own workspace and nothing else, within its limits.

use std::net::TcpListener;

use baton_kit::{Answer, ENCRYPTION_KEY, Model};
use serde_json::json;

use crate::desk::{Desk, Sleeper, command};

#[tokio::test]
async fn a_command_sees_no_file_outside_its_workspace() {
    let desk = Desk::open().await;
    let secret = desk.storage.root().join("secret.txt");
    std::fs::write(&secret, "swordfish").unwrap();
    let neighbour = desk.finished().await;
    neighbour.write("neighbour.txt", "swordfish").await.data();

    let [read, found, etc, written, own] = desk
        .outputs(json!({}), [
            &format!("cat {}", secret.display()),
            "find / -name neighbour.txt -not -path '/usr/*' -print -o -path /usr -prune 2>/dev/null; true",
            "ls -d /home /root /var /etc/shadow /etc/resolv.conf 2>/dev/null; cat /etc/passwd",
            "for place in / /usr/bin /etc /dev /run/baton /tmp /workspace; do touch $place/x 2>/dev/null && echo $place; done",
            "id -un; pwd; grep CapEff /proc/self/status; echo to the same place > /dev/stderr",
        ])
        .await;
    assert!(read.contains("No such file") && !read.contains("swordfish"), "{read}");
    assert_eq!(found, "[exit code 0]");
    assert_eq!(etc, "agent:x:1000:1000::/workspace:/bin/bash\n[exit code 0]");
    assert_eq!(written, "/tmp\n/workspace\n[exit code 0]");
    assert_eq!(own, "agent\n/workspace\nCapEff:\t0000000000000000\nto the same place\n[exit code 0]");
}

#[tokio::test]
async fn a_command_sees_nothing_of_the_workers_environment() {
    let desk = Desk::open().await;
    let [names, all] = desk
        .outputs(json!({}), ["env | cut -d= -f1 | sort | xargs", "cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline; env"])
        .await;
    assert_eq!(names, "HOME LANG PATH PORT PWD SHLVL _\n[exit code 0]");
    assert!([ENCRYPTION_KEY, Model::KEY, "DATABASE_URL"].iter().all(|secret| !all.contains(secret)), "{all}");
}

#[tokio::test]
async fn a_listener_on_loopback_is_out_of_reach_with_the_network_off_or_on() {
    // The stack's OUTBOUND_ALLOW lists loopback, which must make no difference.
    let desk = Desk::open().await;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let direct = format!("echo hello > /dev/tcp/127.0.0.1/{port}");
    let by_proxy = |request: String| {
        format!("exec 3<>/dev/tcp/127.0.0.1/${{http_proxy##*:}}; printf '{request} HTTP/1.0\\r\\n\\r\\n' >&3; cat <&3")
    };

    let [off] = desk.outputs(json!({}), [&direct]).await;
    let (get, connect) = (format!("GET http://127.0.0.1:{port}/"), format!("CONNECT localhost:{port}"));
    let [on, get, connect] =
        desk.outputs(json!({"networkDefault": true}), [&direct, &by_proxy(get), &by_proxy(connect)]).await;

    assert!(off.contains("Connection refused") && on.contains("Connection refused"), "{off} {on}");
    assert!([&get, &connect].iter().all(|answer| answer.contains("403 Forbidden")), "{get} {connect}");
    assert!(listener.accept().is_err(), "something reached the listener");
}

#[tokio::test]
async fn the_policys_limits_hold() {
    let desk = Desk::open().await;
    let policy = json!({"memoryLimit": "64m", "pidsLimit": 16, "workspaceSize": "2Mi"});
    let [small, large, forks, tmp, one_file, many_files, when_full, cleaned] = desk
        .outputs(
            policy,
            [
                "dd if=/dev/zero of=/dev/null bs=16M count=1 status=none",
                "dd if=/dev/zero of=/dev/null bs=128M count=1 status=none",
                "exec perl -e 'for (1..40) { $child = fork // die qq(stopped at $_\\n); sleep 9, exit unless $child }'",
                "for n in $(seq 20); do head -c 1M /dev/zero > /tmp/$n || exit; done",
                "head -c 3M /dev/zero > big; stat -c %s big; rm big",
                "for n in $(seq 100); do head -c 1M /dev/zero > $n; sleep 0.1; done",
                "head -c 1 /dev/zero >> 1; stat -c %s 1",
                "sleep 0.6; rm *",
            ],
        )
        .await;
    assert_eq!(small, "[exit code 0]");
    assert!(large.contains("memory exhausted"), "{large}");
    assert!(forks.starts_with("stopped at 1"), "{forks}");
    assert!(tmp.contains("No space left"), "{tmp}");
    assert!(one_file.contains("2097152"), "{one_file}");
    assert!(many_files.contains("over its size limit"), "{many_files}");
    assert!(when_full.ends_with("\n1048576\n[exit code 0]"), "{when_full}");
    assert_eq!(cleaned, "[exit code 0]");

    let [spun] = desk.outputs(json!({"cpuLimit": "0.005"}), ["while :; do :; done"]).await;
    assert_eq!(spun, "[exit code 137]");
    let enforcement = desk.admin.get("/api/work/capabilities").await.data()["enforcement"].clone();
    assert_eq!((&enforcement["memory"], &enforcement["processes"]), (&json!("rlimit-per-process"), &json!("rlimit")));
}

#[tokio::test]
async fn no_command_goes_on_in_a_workspace_that_is_too_deep_to_measure() {
    let desk = Desk::open().await;
    let [nested, unseen] = desk.outputs(json!({}), ["mkdir -p $(printf 'd/%.0s' {1..150})", "sleep 5"]).await;
    assert!(unseen.contains("over its size limit"), "{nested} {unseen}");
}

#[tokio::test]
async fn endless_output_is_cut_and_a_timeout_kills_the_whole_tree() {
    let (desk, sleeper) = (Desk::open().await, Sleeper::new());
    let flood = json!({"command": format!("{}; echo first; yes", sleeper.daemon()), "timeout_ms": 3000});
    let task = desk.start([Answer::tool("run_command", flood), Answer::text("Done")]).await;
    sleeper.becomes(true).await;
    task.ends_as("completed").await;
    sleeper.becomes(false).await;

    let result = task.results().await.remove(0);
    assert!(result.len() < 50_200 && result.contains("bytes left out"), "{} bytes", result.len());
    assert!(result.starts_with("Error: first\n") && result.ends_with("[killed: it ran out of time]"));
}

#[tokio::test]
async fn a_cancel_a_delete_and_the_workers_death_each_kill_the_whole_tree() {
    let desk = Desk::open().await;
    for way in ["cancel", "delete", "death"] {
        let sleeper = Sleeper::new();
        let task = desk.start([command(&format!("{}; kill -STOP 1; sleep 100", sleeper.daemon()))]).await;
        sleeper.becomes(true).await;
        match way {
            "cancel" => assert_eq!(task.post("/cancel", json!({})).await.data()["status"], "cancelled"),
            "delete" => assert_eq!(desk.admin.delete(&task.path).await.data()["deleted"], true),
            _ => desk.worker.kill().await,
        }
        sleeper.becomes(false).await;
    }
}

#[tokio::test]
async fn a_link_that_a_command_made_leads_nowhere_through_the_tools_or_the_api() {
    let desk = Desk::open().await;
    let secret = desk.storage.root().join("secret.txt");
    std::fs::write(&secret, "swordfish").unwrap();
    let task = desk
        .start([
            command(&format!("ln -s {} link", secret.display())),
            Answer::tool("read_file", json!({"path": "link"}))
                .and_tool("write_file", json!({"path": "link", "content": "changed"}))
                .and_tool("read_file", json!({"path": "../../../secret.txt"})),
            Answer::text("Done"),
        ])
        .await;
    task.ends_as("completed").await;

    assert!(task.results().await[1..].iter().all(|result| result.starts_with("Error: path ")));
    for path in ["link", "../../../secret.txt", secret.to_str().unwrap()] {
        assert!(task.get(&format!("/file?path={path}")).await.error(400).starts_with("path "));
        task.write(path, "changed").await.error(400);
    }
    assert_eq!(std::fs::read_to_string(secret).unwrap(), "swordfish");
}
