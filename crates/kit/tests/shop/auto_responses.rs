//! Auto-responses, and who answers a message in bot mode.

use super::*;

#[tokio::test]
async fn exactly_one_answers_a_keyword_then_a_rule_then_the_bot_then_the_model() {
    let shop = Shop::with_ai(json!({})).await;
    shop.auto_respond("agent", "Never said").await;
    shop.auto_respond("hours", "Nine to five").await;
    shop.change(json!({"botWebhookUrl": shop.account.bot.url()})).await;
    let [mai, noi] = ["Mai", "Noi"].map(|name| shop.account.user(name));
    shop.hand_off(&noi).await;
    noi.say("hours").await;
    mai.say("hours").await;
    mai.say("a question").await;
    assert_eq!(shop.account.bot.wait_for_text("a question").await, ["a question"]);

    shop.change(json!({"botWebhookUrl": null})).await;
    shop.stack.model.always(Answer::text("From the model"));
    mai.say("another").await;
    mai.wait_for(2).await;
    assert_eq!(mai.texts(), ["Nine to five", "From the model"]);
    assert_eq!(noi.texts(), [Account::GREETING]);
    assert_eq!((shop.stack.model.request_count(), shop.account.channel.quota_used()), (1, 0));
}

#[tokio::test]
async fn keywords_match_as_the_handoffs_do_and_a_change_is_live_within_a_second() {
    let shop = Shop::open(json!({})).await;
    let (mai, path) = (shop.account.user("Mai"), shop.auto_respond("hours", "Nine to five").await);
    shop.auto_respond("*ราคา*", "40 baht").await;
    sleep_ms(1000).await;
    mai.say("my hours are long").await;
    mai.in_group(&shop.account.channel.group()).say("hours").await;
    mai.say(" ＨＯＵＲＳ？🙏").await;
    mai.send(event::postback("hours")).await;
    mai.say("ชาเย็นราคาเท่าไหร่").await;
    mai.wait_for(3).await;

    shop.owner.put(&path, rule("hours", "Ten to six")).await.data();
    sleep_ms(1000).await;
    mai.say("hours").await;
    mai.wait_for(4).await;
    shop.owner.delete(&path).await.data();
    sleep_ms(1000).await;
    mai.say("hours").await;
    mai.say("ราคา").await;
    mai.wait_for(5).await;
    assert_eq!(mai.texts(), ["Nine to five", "Nine to five", "40 baht", "Ten to six", "40 baht"]);
    assert_eq!(shop.account.channel.received().len(), 5);
}

#[tokio::test]
async fn a_rule_is_checked_at_save_and_is_its_owners_alone() {
    let shop = Shop::on(quick().only([Binary::Scheduler]), json!({})).await;
    let rules = shop.account.path("/auto-responses");
    for (changes, field) in [
        (rule("a", &"😀".repeat(2501)), "messages[0].text"),
        (json!({"messages": vec![json!({"type": "text", "text": "a"}); 6]}), "messages"),
        (json!({"messages": [{"type": "image", "originalContentUrl": "a.png"}]}), "messages[0].originalContentUrl"),
        (json!({"keywords": [" "]}), "keywords"),
        (json!({"keywords": ["a\0"]}), "keywords[0]"),
    ] {
        assert_has(
            &shop.owner.post(&rules, merged(rule("a", "b"), changes)).await.error(400),
            &format!("{field} must"),
        );
    }
    let (path, stranger) = (shop.auto_respond("a", "b").await, shop.stack.user("bob").await);
    stranger.get(&rules).await.error(404);
    stranger.put(&path, rule("a", "c")).await.error(404);
    stranger.delete(&path).await.error(404);
    assert_eq!(Vec::from_iter(shop.list(&rules).await.iter().map(|it| text(&it["messages"][0]["text"]))), ["b"]);
}

#[tokio::test]
async fn what_line_would_refuse_is_refused_at_save() {
    let shop = Shop::on(quick().only([Binary::Scheduler]), json!({})).await;
    let save = async |message: &Value| {
        shop.owner.post(shop.account.path("/auto-responses"), json!({"keywords": ["a"], "messages": [message]})).await
    };
    let template = |template| json!({"type": "template", "altText": "a", "template": template});
    let button =
        |action| template(json!({"type": "buttons", "text": "a", "actions": [merged(action, json!({"label": "a"}))]}));
    let link = |uri| json!({"type": "uri", "label": "a", "uri": uri});
    let carousel = |counts: [usize; 2]| {
        let columns = counts.map(|count| json!({"text": "a", "actions": vec![link("tel:1"); count]}));
        template(json!({"type": "carousel", "columns": columns}))
    };
    let flex = |layout| {
        let body = json!({"type": "box", "layout": layout, "contents": [{"type": "button", "action": link("tel:1")}]});
        json!({"type": "flex", "altText": "a", "contents": {"type": "bubble", "body": body}})
    };
    let picker = |mode| button(json!({"type": "datetimepicker", "data": "a", "mode": mode}));
    let from = |length| json!({"type": "text", "text": "a", "sender": {"name": "a".repeat(length)}});
    for (good, bad, field) in [
        (button(link("https://shop.example")), button(link("shop.example")), "actions[0].uri"),
        (picker("date"), picker("day"), "actions[0].mode"),
        (button(link("tel:1")), button(json!({"type": "camera"})), "actions[0].type"),
        (carousel([2, 2]), carousel([2, 1]), "columns[1]"),
        (flex("vertical"), flex("baseline"), "body.contents[0].type"),
        (from(20), from(21), "sender.name"),
    ] {
        save(&good).await.data();
        assert_has(&save(&bad).await.error(400), field);
    }
    shop.stack.line.down().await;
    save(&from(20)).await.data();
}

#[tokio::test]
async fn a_rule_that_does_not_open_stops_no_other() {
    let shop = Shop::open(json!({})).await;
    shop.auto_respond("menu", "Tea").await;
    sqlx::query("UPDATE auto_responses SET rule = rule || 'x'").execute(&shop.stack.db).await.unwrap();
    shop.auto_respond("hours", "Nine to five").await;
    let mai = shop.account.user("Mai");
    mai.say("menu").await;
    mai.say("hours").await;
    assert_eq!(mai.wait_for(1).await[0].text(), "Nine to five");
}
