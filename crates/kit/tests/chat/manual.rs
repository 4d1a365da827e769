//! The `sh` blocks of the manual work as printed, one after the other.

use baton_kit::Model;
use tokio::process::Command;

use crate::with_worker;

/// Runs a page as an admin, and gives what it printed.
async fn run(page: &str) -> String {
    let stack = with_worker().start().await;
    let blocks = page.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap());
    let script = String::from_iter(blocks).replace("http://localhost:11434/v1", &stack.model.url());
    stack.model.require_key(None);
    let mut shell = Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", &script]).env("no_proxy", "*");
    shell.env("BATON", stack.scheduler.url()).env("TOKEN", stack.admin().await.token.unwrap());
    let output = shell.output().await.unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && !printed.contains(r#""success":false"#), "{printed}");
    printed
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
