//! An answer that waits for a handoff to end, and outlives its owner.

use super::*;

#[tokio::test]
async fn the_held_answer_of_a_deleted_admin_is_not_sent() {
    let stack = Stack::start().await;
    let (admin, ann, bob) = (stack.admin().await, stack.user("ann").await, stack.add_user("bob", true).await);
    let account = stack.account(&ann, json!({})).await;
    let mai = account.user("Mai");
    mai.say("agent").await;
    account.wait_for_agent_mode(&stack, &mai).await;
    bob.run_now(&bob.automate(json!({"deliverTo": {"lineOaId": account.line_oa_id, "to": mai.id}})).await).await;
    eventually("the answer waits", async || runs(&bob).await[0]["delivering"] == true).await;

    let users = admin.list("/api/users").await;
    let id = text(&users.iter().find(|user| user["username"] == "bob").unwrap()["id"]);
    admin.delete(format!("/api/users/{id}")).await.data();
    mai.say("exit").await;
    eventually("it is a dead letter", async || ann.list("/api/line/deliveries?state=dead").await.len() == 1).await;
    assert!(mai.texts().iter().all(|text| !text.contains("Sum up")));
}
