//! The AI reply.

use baton_kit::Model;

use super::*;

#[tokio::test]
async fn it_is_off_by_default_and_answers_only_one_to_one() {
    let shop = Shop::open(json!({})).await;
    let mai = shop.account.user("Mai");
    mai.say("hello").await;
    never(A_WHILE, "the model is asked", async || shop.stack.model.request_count() > 0).await;
    shop.change(json!({"aiReplyEnabled": true})).await;
    mai.in_group(&shop.account.channel.group()).say("hello").await;
    mai.send(event::sticker("hello")).await;
    mai.send(event::follow()).await;
    never(A_WHILE, "anything is sent", async || !shop.stack.line.calls("POST").is_empty()).await;
}

#[tokio::test]
async fn a_burst_gets_one_free_reply_that_draws_on_the_conversation() {
    let shop = Shop::with_ai(json!({"aiSystemPrompt": "You sell tea.", "aiModel": Model::OTHER})).await;
    let mai = shop.account.user("Mai");
    shop.stack.model.script([Answer::text("**Yes**, jasmine.")]);
    shop.account.channel.post(["hello", "any tea?"].map(|text| mai.stamp(event::text(text)))).await;
    assert_eq!(mai.wait_for_text("Yes, jasmine.").await.via, Via::Reply);
    assert_eq!(shop.stack.line.calls("/loading/start")[0].json()["chatId"], mai.id);

    shop.account.channel.set_reply_window(Duration::ZERO);
    mai.say("how much?").await;
    assert_eq!(mai.wait_for_text("You said: how much?").await.via, Via::Push);
    let requests = shop.stack.model.requests();
    assert_eq!(
        (requests.len(), requests[1].model(), requests[1].tools()),
        (2, Model::OTHER, vec!["hand_over_to_human"])
    );
    assert_has(&requests[1].system(), "You sell tea.");
    assert_eq!(requests[1].texts("user"), ["hello\nany tea?", "how much?"]);
    assert_eq!(requests[1].texts("assistant"), ["Yes, jasmine."]);

    shop.account.user("Noi").say("hi").await;
    assert_eq!(shop.stack.model.wait_for(3).await[2].texts("user"), ["hi"]);
}

#[tokio::test]
async fn its_tool_hands_over_to_a_department() {
    let departments = json!([{"name": "Billing", "teamId": 7}, {"name": "Sales", "teamId": 8}]);
    let shop = Shop::with_ai(json!({"mboxDepartments": departments, "mboxDepartmentPickerEnabled": true})).await;
    let mai = shop.account.user("Mai");
    shop.stack.model.always(Answer::tool("hand_over_to_human", json!({"department": "billing"})));
    mai.say("I was charged twice").await;
    shop.account.inbox.wait_for_text(&mai, "I was charged twice").await;
    assert_eq!(shop.account.inbox.conversation(&mai).team_id, Some(7));
    assert_eq!(mai.wait_for_text(Account::GREETING).await.via, Via::Reply);
}

#[tokio::test]
async fn the_user_gets_the_fallback_and_never_silence() {
    let shop = Shop::with_ai(json!({"aiTimeoutSeconds": 1})).await;
    let mai = shop.account.user("Mai");
    let answers = [Answer::error(500, "down"), Answer::stall(), Answer::text(""), Answer::tool("sing", json!({}))];
    for (count, answer) in (1..).zip(answers) {
        shop.stack.model.always(answer);
        mai.say("hello").await;
        mai.wait_for(count).await;
    }
    mai.send(event::image()).await;
    mai.wait_for(5).await;
    assert_eq!(mai.texts(), [FALLBACK; 5]);
    assert_has(&shop.owner.get("/api/notifications").await.text, "fallback");
}

#[tokio::test]
async fn an_answer_that_is_ready_after_an_agent_took_over_is_not_sent() {
    let shop = Shop::with_ai(json!({})).await;
    let (mai, gate) = (shop.account.user("Mai"), Gate::default());
    shop.stack.model.always(Answer::text("Too late").held_by(&gate));
    mai.say("hello").await;
    shop.stack.model.wait_for(1).await;
    shop.hand_off(&mai).await;
    gate.open();
    sleep_ms(500).await;
    mai.say("exit").await;
    mai.wait_for_text(Account::END).await;
    never(A_WHILE, "the answer goes out", async || mai.texts() != [Account::GREETING, Account::END]).await;
}

#[tokio::test]
async fn a_question_outlives_the_worker_that_was_answering_it() {
    let shop = Shop::with_ai(json!({})).await;
    let mai = shop.account.user("Mai");
    shop.stack.model.script([Answer::stall()]);
    mai.say("hello").await;
    shop.stack.model.wait_for(1).await;
    shop.stack.worker.kill().await;
    shop.stack.worker.start().await;
    assert_eq!(mai.wait_for(1).await[0].text(), "You said: hello");

    shop.hand_off(&mai).await;
    assert_eq!(shop.context_note(&mai).await.matches("User: hello").count(), 1);
}

#[tokio::test]
async fn replies_are_capped_for_each_user_and_for_the_account_each_day() {
    let shop = Shop::with_ai(json!({"aiDailyLimitPerUser": 1, "aiDailyLimit": 2})).await;
    let [mai, noi, ton] = ["Mai", "Noi", "Ton"].map(|name| shop.account.user(name));
    let ask = async |user: &LineUser| {
        let count = user.received().len() + 1;
        user.say("hi").await;
        user.wait_for(count).await.pop().unwrap().text() != FALLBACK
    };
    assert_eq!([ask(&mai).await, ask(&mai).await, ask(&noi).await, ask(&ton).await], [true, false, true, false]);
    assert_eq!(shop.stack.model.request_count(), 2);
    sqlx::query("UPDATE ai_reply_counts SET day = day - 1").execute(&shop.stack.db).await.unwrap();
    assert!(ask(&mai).await);
}

#[tokio::test]
async fn a_message_that_is_unsent_in_its_burst_never_reaches_the_model() {
    let shop = Shop::with_ai(json!({})).await;
    let [mai, noi] = ["Mai", "Noi"].map(|name| shop.account.user(name));
    let regret = |user: &LineUser| {
        let secret = event::text("my card is 4111");
        [user.stamp(secret.clone()), user.stamp(event::unsend(&text(&secret["message"]["id"])))]
    };
    shop.account.channel.post(regret(&noi)).await;
    shop.account.channel.post([mai.stamp(event::text("hello"))].into_iter().chain(regret(&mai))).await;
    assert_eq!(mai.wait_for(1).await[0].text(), "You said: hello");
    never(A_WHILE, "the unsent one alone is answered", async || !noi.texts().is_empty()).await;
    assert_eq!(shop.stack.model.request_count(), 1);
}

#[tokio::test]
async fn a_long_answer_stops_where_an_agent_takes_over() {
    let shop = Shop::with_ai(json!({})).await;
    let mai = shop.account.user("Mai");
    shop.stack.model.always(Answer::text("a".repeat(25_000) + "the rest"));
    shop.stack.line.fail("aaaa", Fault::Stall);
    mai.say("hello").await;
    shop.stack.line.wait_for_calls("aaaa", 1).await;
    shop.hand_off(&mai).await;
    shop.stack.line.heal();
    mai.wait_for_text("aaaa").await;
    never(A_WHILE, "it speaks over the agent", async || mai.texts().contains(&"the rest".into())).await;
}
