//! The commands in the manual work as printed.

use super::*;

#[tokio::test]
async fn the_manuals_commands_succeed_in_order() {
    let stack = quick().start().await;
    let printed = stack.user("ann").await.follow(include_str!("../../../../docs/automations.md"), &[]).await;
    assert!(printed.contains("Automation deleted"), "{printed}");
}
