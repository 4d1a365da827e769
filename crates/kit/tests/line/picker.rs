//! Choosing a department.

use baton_kit::{Account, event};
use serde_json::{Value, json};

use crate::{Shop, drained};

async fn shop(departments: Value) -> Shop {
    let labels = ("Which team?", "Anyone");
    let fields = json!({
        "mboxDepartmentPickerEnabled": true,
        "mboxDepartmentPickerHeaderText": labels.0,
        "mboxDepartmentPickerGeneralLabel": labels.1,
        "mboxDepartments": departments,
    });
    Shop::open(fields).await
}

#[tokio::test]
async fn a_tap_a_name_or_a_number_chooses_and_other_text_goes_to_the_bot() {
    let shop = shop(json!([{"name": "Billing", "teamId": 7}, {"name": "ฝ่ายขาย", "teamId": 8}])).await;
    for (typed, team) in [
        (None, Some(7)),
        (Some("ฝ่ายขาย"), Some(8)),
        (Some(" billing!"), Some(7)),
        (Some("２"), Some(8)),
        (Some("3"), None),
    ] {
        let user = shop.account.user("Mai");
        user.say("agent").await;
        assert_eq!(user.wait_for(1).await[0].text(), "Which team?\n1. Billing\n2. ฝ่ายขาย\n3. Anyone");
        assert!(!shop.is_with_agent(&user).await);
        match typed {
            None => user.tap("Billing").await,
            Some(typed) => {
                user.say("4").await;
                user.say(typed).await
            }
        };
        assert_eq!(shop.account.inbox.wait_for_text(&user, "agent").await, ["agent"]);
        assert_eq!(shop.account.inbox.conversation(&user).team_id, team);
        user.wait_for_text(Account::GREETING).await;
    }
    assert_eq!(shop.account.bot.texts(), ["4"; 4]);
}

#[tokio::test]
async fn a_stale_repeated_or_invented_tap_starts_nothing() {
    let shop = shop(json!([{"name": "Billing", "teamId": 7}])).await;
    let user = shop.account.user("Mai");
    user.say("agent").await;
    let data = user.wait_for(1).await[0].buttons()[0]["data"].as_str().unwrap().to_owned();
    user.send(event::postback(&data.replace("team=7", "team=9"))).await;
    drained(&shop.stack).await;
    assert!(shop.account.inbox.conversations().is_empty());

    shop.stack.worker.restart().await;
    for event in [event::postback(&data), event::postback(&data), event::text("exit"), event::postback(&data)] {
        user.send(event).await;
    }
    user.wait_for(5).await;
    assert_eq!(user.texts()[2..4], [Account::GREETING, Account::END]);
    assert_eq!(shop.end_reasons(&user).await, ["exit-keyword"]);
    assert_eq!(shop.account.inbox.conversations().iter().map(|it| it.team_id).collect::<Vec<_>>(), [Some(7)]);
}

#[tokio::test]
async fn a_long_list_of_long_names_is_paged() {
    let department = |number| json!({"name": format!("{number} {}", "แผนกบริการลูกค้า".repeat(30)), "teamId": if number == 30 { 9 } else { 7 }});
    let shop = shop((1..=30).map(department).collect()).await;
    let user = shop.account.user("Mai");
    user.say("agent").await;
    for page in 2..=3 {
        user.wait_for(page - 1).await;
        user.tap(&format!("▶ {page}/3")).await;
    }
    user.tap(user.wait_for(3).await[2].buttons()[7]["label"].as_str().unwrap()).await;
    user.wait_for_text(Account::GREETING).await;
    assert_eq!(shop.account.inbox.conversation(&user).team_id, Some(9));
}
