//! Answers from Chatwoot's address that look like something they are not.

use baton_kit::chatwoot::Webhooks;

use super::*;

async fn handed_off(poll_interval: &str) -> (Stack, Api, Account, LineUser) {
    let stack = Stack::builder().env("CHATWOOT_POLL_INTERVAL", poll_interval).start().await;
    let admin = stack.admin().await;
    let shop = stack.account(&admin, json!({})).await;
    let user = shop.user("Mai");
    user.say("agent").await;
    shop.inbox.wait_for_text(&user, "agent").await;
    (stack, admin, shop, user)
}

#[tokio::test]
async fn a_proxys_page_is_neither_a_filed_message_nor_a_deleted_conversation() {
    let (stack, admin, shop, user) = handed_off("1h").await;
    stack.chatwoot.fail("/webhooks/line", Fault::Page(200));
    user.say("anyone?").await;
    wait_for_retry(&admin, &user, "a web page").await;
    stack.chatwoot.heal();
    assert_eq!(shop.inbox.wait_for_text(&user, "anyone?").await, ["agent", "anyone?"]);

    stack.chatwoot.fail("toggle_status", Fault::Respond(404, "404 page not found".into()));
    user.say("exit").await;
    wait_for_retry(&admin, &user, "not from Chatwoot's API").await;
    stack.chatwoot.heal();
    shop.inbox.wait_for_status(&user, "resolved").await;
}

#[tokio::test]
async fn an_empty_list_ends_a_session_only_if_the_token_sees_the_inbox() {
    let (stack, _, shop, user) = handed_off("1h").await;
    stack.chatwoot.configure(|options| options.hides_inboxes = true);
    shop.inbox.reply(&user, "How can I help?");
    stack.chatwoot.wait_for_calls("/inboxes", 1).await;
    never(Duration::from_secs(1), "the bot is back", async || shop.mode(&stack, &user).await.is_empty()).await;

    stack.chatwoot.configure(|options| (options.hides_inboxes, options.webhooks) = (false, Webhooks::Held));
    shop.inbox.reply(&user, "Goodbye");
    shop.inbox.delete_conversation(&user);
    stack.chatwoot.configure(|options| options.webhooks = Webhooks::Sent);
    user.wait_for_text(Account::END).await;
}

#[tokio::test]
async fn polling_reads_on_when_pages_are_short() {
    let (stack, _, shop, user) = handed_off("200ms").await;
    stack.chatwoot.remove_webhooks();
    stack.chatwoot.configure(|options| options.page_size = Some(2));
    // With no await between them, no poll sees the resolve before the others have pushed it off the first page.
    shop.inbox.resolve(&user);
    for name in ["Noi", "Ton", "Fah"] {
        shop.inbox.open(&shop.user(name));
    }
    user.wait_for_text(Account::END).await;
}
