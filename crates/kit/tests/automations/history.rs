use super::*;

const DAY: i64 = 86_400_000;

async fn summary(user: &Api) -> Value {
    user.get("/api/automations/runs/summary").await.data()
}

async fn cancel(user: &Api, run_id: &str) {
    act(user, &format!("/api/automations/runs/{run_id}"), "cancel").await.data();
}

/// Moves the runs that have not ended into the past.
async fn age_queued_runs(stack: &Stack, days: i32) {
    let age = sqlx::query(
        "UPDATE automation_runs SET scheduled_for = scheduled_for - make_interval(days => $1), day = day - $1
         WHERE status = 'queued'",
    );
    age.bind(days).execute(&stack.db).await.unwrap();
}

#[tokio::test]
async fn runs_are_filtered_and_paged_without_losing_those_that_share_a_time() {
    let stack = without_worker().start().await;
    let user = stack.user("ann").await;
    let at = now() + 2000;
    for _ in 0..5 {
        user.automate(json!({"triggers": [{"kind": "once", "at": at}]})).await;
    }
    eventually("all five fire", async || runs(&user).await.len() == 5).await;
    let manual = user.run_now(&user.automate(json!({})).await).await;
    cancel(&user, &manual).await;
    let ids = async |query: &str| {
        Vec::from_iter(user.list(format!("/api/automations/runs?{query}")).await.iter().map(|run| text(&run["id"])))
    };

    let all = ids("").await;
    assert_eq!(all[0], manual);
    assert_eq!(ids("limit=2").await, all[..2]);
    assert_eq!(ids(&format!("limit=2&before={}", all[1])).await, all[2..4]);
    assert_eq!(ids(&format!("before={}", all[3])).await, all[4..]);
    assert_eq!(ids("status=failed").await, all[..1]);
    assert_eq!(ids(&format!("from={at}&to={}", at + 1)).await, all[1..]);
    assert_eq!(ids(&format!("before={}", at + 1)).await, all[1..]);
    assert!(ids(&format!("to={at}")).await.is_empty());
    assert_eq!(ids("to=9007199254740991").await, all);
    for (field, value) in [("status", "skipped"), ("limit", "0"), ("limit", "501"), ("from", "-1"), ("before", "x")] {
        assert!(user.get(format!("/api/automations/runs?{field}={value}")).await.error(400).starts_with(field));
    }
}

#[tokio::test]
async fn the_summary_counts_ended_runs_by_day_until_they_are_seen_deleted_or_too_old() {
    let stack = quick().start().await;
    let user = stack.user("ann").await;
    let path = user.automate(json!({})).await;
    let today = user.ended(&user.run_now(&path).await).await["scheduledFor"].as_i64().unwrap() / DAY;
    stack.worker.stop().await;
    for days in [2, 2, 40, 91] {
        let run_id = user.run_now(&path).await;
        age_queued_runs(&stack, days).await;
        cancel(&user, &run_id).await;
    }
    let unfinished = user.run_now(&path).await;
    eventually("the oldest is removed", async || runs(&user).await.len() == 5).await;

    let mut days = vec![json!({"succeeded": 0, "failed": 0}); 30];
    days[29]["succeeded"] = 1.into();
    days[27]["failed"] = 2.into();
    let shown = summary(&user).await;
    assert!(shown == json!({"unseenCount": 4, "days": days}) || now() / DAY != today, "{shown}");

    let mark = async || act(&user, "/api/automations/runs", "seen").await.data();
    assert_eq!([mark().await, mark().await], [json!({"marked": 4}), json!({"marked": 0})]);
    assert!(runs(&user).await.iter().all(|run| run["seen"] == (run["id"] != unfinished)));
    cancel(&user, &unfinished).await;
    assert_eq!(summary(&user).await["unseenCount"], 1);
    assert!(runs(&user).await.iter().all(|run| run["seen"] == (run["id"] != unfinished)));
    user.delete(&path).await;
    assert_eq!(summary(&user).await, json!({"unseenCount": 0, "days": vec![json!({"succeeded": 0, "failed": 0}); 30]}));
}

#[tokio::test]
async fn runs_that_end_while_others_are_marked_are_each_marked_once() {
    let stack = quick().start().await;
    let user = stack.user("ann").await;
    let path = user.automate(json!({})).await;
    let mut marked = 0;
    let mut mark = async || {
        marked += act(&user, "/api/automations/runs", "seen").await.data()["marked"].as_u64().unwrap();
        let seen = runs(&user).await.iter().filter(|run| run["seen"] == true).count();
        assert_eq!(seen as u64, marked);
        marked == 40
    };
    let fire = futures::future::join_all((0..40).map(|_| user.run_now(&path)));
    tokio::join!(fire, eventually("all are marked", &mut mark));
    assert_eq!(summary(&user).await["unseenCount"], 0);
}
