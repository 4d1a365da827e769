//! The commands in the manual work as printed.

use crate::desk::Desk;

#[tokio::test]
async fn the_manuals_routine_adds_the_time_to_its_log() {
    let desk = Desk::open().await;
    let printed = desk.admin.follow(include_str!("../../../../docs/work.md"), &[]).await;
    assert!(printed.contains("\nOpened\n20"), "{printed}");
}
