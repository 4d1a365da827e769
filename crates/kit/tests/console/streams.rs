//! The inbox's stream, and the cap on a user's streams.

use baton_kit::{Answer, eventually};

use super::*;

const ARRIVALS: &str = "/inbox/arrivals";

#[tokio::test]
async fn a_page_hears_of_its_own_users_notifications() {
    let stack = Stack::start().await;
    let (ann, bob) = (Person::arrive(&stack, "ann").await, Person::arrive(&stack, "bob").await);
    stack.model.always(Answer::error(400, "No"));
    let mut arrivals = ann.browser().events(ARRIVALS).await;
    assert_eq!(arrivals.next().await.unwrap().data, 0);

    let page = ann.automate("Brief", json!({"kind": "manual"})).await;
    ann.post(&format!("{page}/run"), &[]).await;
    assert_eq!(arrivals.next().await.unwrap().data, json!(null));
    for (person, unread) in [(ann, 1), (bob, 0)] {
        assert_eq!(person.browser().events(ARRIVALS).await.next().await.unwrap().data, unread);
    }
}

#[tokio::test]
async fn a_user_has_fifty_streams_of_all_kinds_together() {
    let stack = Stack::start().await;
    let (admin, bob) = (Person::arrive(&stack, "admin").await, Person::arrive(&stack, "bob").await);
    stack.model.always(Answer::stall());
    let chat = admin.post("/chat", &[("message", "Hello")]).await.header("hx-redirect").unwrap().to_owned();
    let task = admin
        .post("/work", &[("message", "Hello")])
        .await
        .header("hx-redirect")
        .unwrap()
        .replace("/work", "/api/work/tasks");
    let run = admin.api.get(&task).await.data()["activeRun"]["id"].as_str().unwrap().to_owned();
    let kinds = [
        (admin.browser(), ARRIVALS.to_owned()),
        (admin.browser(), format!("{chat}/answer")),
        (admin.api.clone(), "/api/notifications/events".to_owned()),
        (admin.api.clone(), format!("{}/events", chat.replace("/chat", "/api/chat/sessions"))),
        (admin.api.clone(), format!("{task}/runs/{run}/events")),
    ];
    // One that is refused for another reason takes no place.
    assert_eq!(admin.get("/chat/none/answer").await.status, 404);
    let mut open = Vec::new();
    for (client, path) in kinds.iter().cycle().take(50) {
        open.push(client.events(path).await);
    }
    for (client, path) in &kinds {
        let refused = client.get(path).await;
        assert_eq!(refused.status, 429, "{path}");
        assert!(refused.text.contains("You have 50 streams of events open, the most allowed"), "{}", refused.text);
    }
    bob.browser().events(ARRIVALS).await;

    open.pop();
    let request = || admin.browser().request(Method::GET, ARRIVALS).send();
    eventually("a closed stream frees its place", async || request().await.unwrap().status() == 200).await;
}
