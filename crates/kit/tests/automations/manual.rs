//! The commands in the manual work as printed.

use super::*;

const MANUAL: &str = include_str!("../../../../docs/automations.md");

#[tokio::test]
async fn the_manuals_commands_succeed_in_order() {
    let stack = quick().start().await;
    let user = stack.user("ann").await;
    let blocks = MANUAL.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let script: String = blocks.filter(|block| block.contains("curl")).collect();
    // Each answer's status goes to standard error, since the commands read the bodies.
    let watched =
        format!("curl() {{ command curl --noproxy '*' -w '%{{stderr}}%{{http_code}}\\n' \"$@\"; }}\n{script}");

    let mut shell = tokio::process::Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", &watched]).env("BATON", &user.url).env("TOKEN", user.token.as_ref().unwrap());
    let output = shell.output().await.unwrap();
    let statuses = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && statuses.lines().all(|status| status.starts_with("20")), "{statuses}");
    assert_eq!(statuses.lines().count(), script.matches("curl ").count());
}
