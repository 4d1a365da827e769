//! The inbox, filled by automations that fail.

use baton_kit::{Api, Binary, eventually};
use serde_json::json;

use crate::{column, text, with_worker};

/// The path that runs an automation which always fails.
async fn doomed(api: &Api, name: &str) -> String {
    let triggers = json!([{ "kind": "manual" }]);
    let body =
        json!({ "name": name, "instructions": "Hi", "triggers": triggers, "model": "m", "provider": "plugin:gone" });
    format!("/api/automations/{}/run", text(&api.post("/api/automations", body).await.data()["id"]))
}

async fn unread(api: &Api) -> i64 {
    api.get("/api/notifications/unread-count").await.data()["count"].as_i64().unwrap()
}

#[tokio::test]
async fn notifications_arrive_live_and_are_paged_read_and_deleted_by_their_owner() {
    let stack = with_worker().start().await;
    let (ann, bob) = (stack.user("ann").await, stack.user("bob").await);
    let run = doomed(&ann, &"ย".repeat(200)).await;
    let mut live = ann.events("/api/notifications/events").await;
    let mut arrived = Vec::new();
    for _ in 0..3 {
        ann.post(&run, json!({})).await.data();
        arrived.push(live.next().await.unwrap());
    }
    let ids = Vec::from_iter(arrived.iter().rev().map(|event| text(&event.data["notification"]["id"])));
    let other = stack.replica(Binary::Scheduler, &[]).await;
    let mut resumed = ann.at(other.url()).events(format!("/api/notifications/events?after={}", arrived[1].id)).await;
    assert_eq!(resumed.next().await.unwrap().data, arrived[2].data);

    let page = ann.get("/api/notifications?limit=2").await.data();
    assert_eq!((column(&page, "id"), text(&page[0]["type"])), (ids[..2].to_vec(), "automation-failed"));
    assert_eq!(text(&page[0]["title"]).chars().count(), 200);
    let rest = ann.get(format!("/api/notifications?before={}", page[1]["createdAt"])).await.data();
    assert_eq!(column(&rest, "id"), ids[2..]);

    let path = |at: usize| format!("/api/notifications/{}", ids[at]);
    bob.post(format!("{}/read", path(2)), json!({})).await.data();
    bob.delete(path(2)).await.error(404);
    assert_eq!(ann.post(format!("{}/read", path(0)), json!({})).await.body, json!({ "success": true }));
    ann.delete(path(1)).await.data();
    ann.delete(path(1)).await.error(404);
    assert_eq!(column(&ann.get("/api/notifications?unread=true").await.data(), "id"), ids[2..]);
    assert_eq!((unread(&ann).await, unread(&bob).await), (1, 0));
    ann.post("/api/notifications/read-all", json!({})).await.data();
    assert_eq!(unread(&ann).await, 0);
}

#[tokio::test]
async fn the_newest_500_are_kept() {
    let stack = with_worker().start().await;
    let ann = stack.user("ann").await;
    let backlog = sqlx::query(
        "INSERT INTO notifications (id, user_id, dedup_key, kind, created_at)
         SELECT gen_random_uuid(), id, age, 'old', now() - age * interval '1 hour' FROM users, generate_series(1, 500) age",
    );
    backlog.execute(&stack.db).await.unwrap();
    ann.post(doomed(&ann, "Report").await, json!({})).await.data();
    eventually("the failure is in the inbox", async || unread(&ann).await == 1).await;
    let kept = sqlx::query_as("SELECT count(*), bool_or(dedup_key = '500') FROM notifications").fetch_one(&stack.db);
    assert_eq!((500_i64, false), kept.await.unwrap());
}
