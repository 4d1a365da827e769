//! The manual's recipes work as printed.

use axum::Router;
use axum::routing::get;
use baton_kit::Listener;

use super::*;

const MANUAL: &str = include_str!("../../../../docs/answers.md");
const EXAMPLE_URL: &str = "https://example.com/sales.csv";

/// Runs the `sh` blocks under a heading.
async fn follow(shop: &Shop, heading: &str, sales_url: &str) {
    let section = MANUAL.split_once(&format!("# {heading}\n")).unwrap().1.split("\n#").next().unwrap();
    shop.owner.follow(&section.replace(EXAMPLE_URL, sales_url), &[("OA", &shop.account.line_oa_id.to_string())]).await;
    sleep_ms(1000).await;
}

#[tokio::test]
async fn a_shop_with_no_bot_answers_hands_over_and_gets_its_digest() {
    let shop = Shop::open(json!({})).await;
    let till = Listener::serve(Router::new().route("/", get(async || "item,sold\ntea,40")));
    let mai = shop.account.user("Mai");

    follow(&shop, "Answer a common question", "").await;
    mai.say("What are your opening hours?").await;
    mai.wait_for_text("8:00").await;

    follow(&shop, "Let a model answer the rest", "").await;
    mai.say("Do you have oat milk?").await;
    mai.wait_for_text("You said: Do you have oat milk?").await;

    follow(&shop, "Hand over to an agent, with the context", "").await;
    mai.say("Talk to a human").await;
    let note = shop.context_note(&mai).await;
    assert_has(&note, "User: What are your opening hours?\nBaton: We are open");
    assert_has(&note, "User: Do you have oat milk?\nBaton: You said");

    let staff = shop.account.user("Noi").in_group(&shop.account.channel.group());
    staff.say("Good morning").await;
    eventually("the group is known", async || shop.list(&shop.account.path("/chats")).await.len() == 2).await;
    follow(&shop, "Send a daily digest to a group", &till.url()).await;
    staff.wait_for_text("tea,40").await;

    // Its time comes.
    sqlx::query("UPDATE automations SET next_run_at = now()").execute(&shop.stack.db).await.unwrap();
    assert_has(&staff.wait_for(2).await[1].text(), "tea,40");
    assert_eq!(shop.runs().await[0]["source"], "schedule");
}
