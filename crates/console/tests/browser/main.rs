//! The console in a real browser, on the whole stack. `just test-browser` runs it.

#![allow(clippy::unwrap_used)]

mod automations;
mod browser;
mod line;
mod markup;
mod typing;

use baton_kit::{Api, Binary, Stack};
use browser::{Browser, ENTER};

const PASSWORD: &str = "correct horse";

/// The first admin, as they arrive: through the link that `scheduler user add` prints.
async fn sign_in(stack: &Stack) -> (Browser, Api) {
    let printed = stack.run(Binary::Scheduler, &["user", "add", "admin", "--admin"], &[]).await.stdout;
    let browser = Browser::open(stack).await;
    browser.go(printed.lines().find(|line| line.starts_with("/password")).unwrap()).await;
    browser.fill("Password", &format!("{PASSWORD}{ENTER}")).await;
    browser.see("Sign out").await;
    (browser, stack.stranger().with_token(printed.lines().last().unwrap()))
}

#[tokio::test]
async fn signing_in_leads_to_the_page_that_was_wanted() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let (browser, _) = sign_in(&stack).await;
    browser.click("Sign out").await;
    browser.see("No password?").await;

    browser.go("/automations/runs").await;
    browser.fill("Username", "admin").await;
    browser.fill("Password", &format!("wrong{ENTER}")).await;
    browser.see("Wrong username or password").await;
    browser.fill("Password", &format!("{PASSWORD}{ENTER}")).await;
    browser.see("No runs here").await;

    browser.click("ไทย").await;
    browser.see("ไม่พบการรัน").await;
    browser.assert_no_errors().await;
}
