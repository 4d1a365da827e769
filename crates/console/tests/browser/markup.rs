//! Markup, typed into every field that takes text.

use baton_kit::Stack;
use serde_json::json;

use crate::browser::Browser;
use crate::sign_in;

const MARKUP: &str = r#""'></textarea></option><xss hx-get=/ hx-trigger=load>&amp;"#;
/// Fields that take only an id, a size or a zone. The others must take markup.
const STRICT: &str = "[name=id], [name*=timezone], [name*=Limit], [name*=Size], [name*=deliverTo], [name$=':json']";

#[tokio::test]
async fn markup_stays_text() {
    let stack = Stack::start().await;
    let (browser, api) = sign_in(&stack).await;
    let account = format!("/accounts/{}", stack.account(&api, json!({})).await.line_oa_id);
    let pages = ["", "/ai", "/replies/new", "/agents"].map(|page| format!("{account}{page}"));
    let others = "/automations/new /chat /work /settings /settings/personas /settings/work /settings/providers";
    for page in pages.iter().map(String::as_str).chain(others.split(' ')).chain(["/settings/tokens", "/settings/users"])
    {
        browser.go(page).await;
        if page.ends_with("agents") {
            browser.click("Add a department").await;
            browser.fill("Chatwoot team id", "1").await;
        } else if page.ends_with("providers") {
            browser.fill("Id", "second").await;
            browser.fill("Base URL", &stack.model.url()).await;
        }
        submit_markup(&browser, page).await;
    }

    browser.go("/automations").await;
    browser.click("Run now").await;
    browser.until("the run succeeds", "!!document.querySelector('#runs .succeeded')").await;
    browser.click("Open chat").await;
    browser.until("the answer shows", "!!document.querySelector('.answer small')").await;
    assert_text(&browser, "the run's chat").await;
    let lists = "/ /accounts /automations /automations/runs /automations/calendar /automations/new /chat /work";
    for page in lists.split(' ').chain([&*format!("{account}/handoffs")]) {
        browser.go(page).await;
        assert_text(&browser, page).await;
    }
    browser.assert_no_errors().await;
}

/// Fills the first form that takes text, sends it, and looks at what comes of it.
async fn submit_markup(browser: &Browser, page: &str) {
    let submit = format!(
        "(() => {{
            const fields = [...document.querySelectorAll('form[hx-post] :is(textarea, [type=text])')]
                .filter((field) => !field.disabled && !field.matches({}));
            const form = fields[0].form;
            for (const [index, field] of fields.entries()) if (field.form === form) field.value = {} + index;
            form.requestSubmit();
            return window.isOldPage = true;
        }})()",
        json!(STRICT),
        json!(MARKUP),
    );
    browser.until("the form is sent", &submit).await;
    browser
        .until(&format!("{page} answers"), "!window.isOldPage || !!document.querySelector('#refusal, [open]')")
        .await;
    assert_eq!(browser.read("document.querySelector('#refusal')?.textContent").await, json!(null), "{page}");
    if browser.read("!!document.querySelector('#result[open]')").await == true {
        browser.click("Done").await;
    }
    assert_text(browser, page).await;
}

async fn assert_text(browser: &Browser, page: &str) {
    let values = "[...document.querySelectorAll('input')].map((input) => input.value)";
    let shows = format!("(document.body.textContent + {values}).includes({})", json!(MARKUP));
    browser.until(&format!("{page} shows the markup as it was typed"), &shows).await;
    assert_eq!(browser.read("document.querySelectorAll('xss').length").await, 0, "{page}");
}
