//! What forms save, and how they are refused.

use super::*;

const DAILY: [(&str, &str); 5] = [
    ("name", "Brief"),
    ("instructions", "One\r\nTwo"),
    ("triggers[0].kind", "daily"),
    ("triggers[0].time", "07:30"),
    ("timezone", "Asia/Bangkok"),
];

#[tokio::test]
async fn a_refusal_names_the_field_in_the_viewers_words() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await;
    for (language, (field, text), error) in [
        ("en", ("name", " "), "Name is required"),
        ("th", ("name", &*"ก".repeat(201)), "ชื่อ ต้องยาวไม่เกิน 200 ตัวอักษร"),
        ("en", ("instructions", "a\0b"), "Instructions must not contain a NUL character"),
        ("en", ("triggers[0].time", ""), "Time is required"),
        ("th", ("input.url", "here"), "URL ของข้อมูล ต้องขึ้นต้นด้วย https:// หรือ http://"),
        ("en", ("timezone", "Mars"), "Time zone must be an IANA zone, such as Asia/Bangkok"),
    ] {
        let viewer = ann.with_cookie(&format!("language={language}"));
        let reply = viewer.post("/automations/new", &[&DAILY[..], &[(field, text)]].concat()).await;
        assert_eq!((reply.status, reply.body), (400, json!({"field": field, "error": error})));
    }
    let header_alone =
        ann.post("/automations/new", &[&DAILY[..], &[("input.authorization?", "Bearer x")]].concat()).await;
    assert_eq!(header_alone.body["error"], "Data URL is required");
    let next = ann.post("/automations/occurrences", &[&DAILY[..], &[("timezone", "Mars")]].concat()).await;
    assert!(next.text.contains("Time zone is not known"), "{}", next.text);

    let account = [("name", "Shop"), ("channelSecret?", "s"), ("mboxEnabled:flag", "on")];
    let error = "Chatwoot's address is required while “Hand users over to agents” is on";
    assert_eq!(ann.post("/accounts/new", &account).await.body, json!({"field": "mboxBaseUrl", "error": error}));

    assert_eq!(ann.post("/chat", &[("message", " ")]).await.body["field"], "message");
    assert_eq!(ann.api.get("/api/chat/sessions").await.data(), json!([]));
}

#[tokio::test]
async fn times_are_entered_in_the_automations_zone_and_shown_in_the_viewers() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await;
    let once = [("triggers[0].kind", "once"), ("triggers[0].moment", "2099-03-02T06:15")];
    let saved = ann.post("/automations/new", &[&DAILY[..], &once].concat()).await;
    let automation = &ann.api.get("/api/automations").await.data()[0];
    let at = chrono::DateTime::parse_from_rfc3339("2099-03-02T06:15:00+07:00").unwrap().timestamp_millis();
    assert_eq!((&automation["nextRunAt"], &automation["instructions"]), (&json!(at), &json!("One\nTwo")));
    assert!(ann.get(saved.header("hx-redirect").unwrap()).await.text.contains(r#"value="2099-03-02T06:15""#));
    for (cookies, next) in [("zone=Asia/Tokyo", "Mon 2 Mar 2099 08:15"), ("language=th", "อา. 1 มี.ค. 2642 23:15")]
    {
        assert!(ann.with_cookie(cookies).get("/automations").await.text.contains(next), "{next}");
    }
}

#[tokio::test]
async fn a_blank_secret_is_kept_and_a_blank_field_is_cleared() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await;
    let account = stack.account(&ann.api, json!({})).await;
    let page = format!("/accounts/{}", account.line_oa_id);
    assert!(!ann.get(&page).await.text.contains(account.fields["channelSecret"].as_str().unwrap()));

    let form =
        [("channelSecret?", ""), ("forwardWebhookUrl", ""), ("mboxEnabled:flag", ""), ("mboxInboxId:number", " 7")];
    assert_eq!(ann.post(&page, &form).await.status, 204);
    let hash = account.hash(&stack).await;
    assert_eq!(json!(hash["channelSecret"]), account.fields["channelSecret"]);
    assert_eq!((hash.get("forwardWebhookUrl"), &*hash["mboxEnabled"], &*hash["mboxInboxId"]), (None, "0", "7"));
}

#[tokio::test]
async fn adding_a_provider_replaces_none() {
    let stack = scheduler_alone().await;
    let (admin, url) = (Person::arrive(&stack, "admin").await, stack.model.url());
    let send = async |path, name| admin.post(path, &[("id", "local"), ("name", name), ("baseUrl", &url)]).await;
    let name = async || {
        let providers = admin.api.get("/api/providers").await.data();
        providers.as_array().unwrap().iter().find(|it| it["id"] == "local").unwrap()["name"].clone()
    };
    assert_eq!(send("/settings/providers", "First").await.status, 204);
    assert_eq!(send("/settings/providers", "Second").await.body["field"], "id");
    assert_eq!(name().await, "First");
    send("/settings/providers/local", "Renamed").await;
    assert_eq!(name().await, "Renamed");
}

#[tokio::test]
async fn a_moment_at_the_calendars_end_is_refused() {
    let stack = scheduler_alone().await;
    let ann = Person::arrive(&stack, "ann").await;
    for moment in ["+262142-12-31T23:59", "-262143-01-01T00:00", "275760-09-13T00:00"] {
        let once = [("triggers[0].kind", "once"), ("triggers[0].moment", moment), ("timezone", "America/Lima")];
        assert_eq!(ann.post("/automations/new", &[&DAILY[..], &once].concat()).await.status, 400, "{moment}");
    }
}

#[tokio::test]
async fn a_routine_can_choose_its_owners_task_however_many_an_automation_has_made() {
    let stack = scheduler_alone().await;
    let admin = Person::arrive(&stack, "admin").await;
    admin.api.post("/api/work/tasks", json!({"message": "Keep the ledger"})).await.data();
    let flood = "INSERT INTO work_tasks (id, user_id, title, model, is_agent, is_automated)
        SELECT gen_random_uuid(), user_id, title, model, false, true FROM work_tasks, generate_series(1, 500)";
    sqlx::query(flood).execute(&stack.db).await.unwrap();
    assert!(admin.get("/automations/new").await.text.contains("Keep the ledger"));
}
