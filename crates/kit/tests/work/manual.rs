//! The commands in the manual work as printed.

use crate::desk::Desk;

const MANUAL: &str = include_str!("../../../../docs/work.md");

#[tokio::test]
async fn the_manuals_routine_adds_the_time_to_its_log() {
    let desk = Desk::open().await;
    let script = MANUAL.split("```sh\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let mut shell = tokio::process::Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", script]).env("no_proxy", "*");
    let output =
        shell.env("BATON", &desk.admin.url).env("TOKEN", desk.admin.token.as_ref().unwrap()).output().await.unwrap();

    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && printed.contains("\nOpened\n20"), "{printed}");
}
