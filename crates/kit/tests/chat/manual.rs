//! The `sh` blocks of the manual work as printed, one after the other.

use baton_kit::Model;

use crate::with_worker;

/// Runs a page as an admin, and gives what it printed.
async fn run(page: &str) -> String {
    let stack = with_worker().start().await;
    stack.model.require_key(None);
    stack.admin().await.follow(&page.replace("http://localhost:11434/v1", &stack.model.url()), &[]).await
}

#[tokio::test]
async fn the_page_on_the_api() {
    let printed = run(include_str!("../../../../docs/api.md")).await;
    assert!(printed.contains("Token revoked") && printed.contains("User deleted"), "{printed}");
}

#[tokio::test]
async fn the_page_on_chat() {
    let printed = run(include_str!("../../../../docs/chat.md")).await;
    assert!(printed.contains(r#""type":"done""#) && printed.contains(Model::OTHER), "{printed}");
}
