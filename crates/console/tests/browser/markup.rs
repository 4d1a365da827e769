//! Markup, typed into every text field of every form that a link leads to. The pages say which those are.

use std::collections::BTreeSet;

use baton_kit::{Answer, Fault, Stack, eventually};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::sign_in;

/// It would leave an attribute, a text area or an option. Numbers after it say which field it was typed into.
const MARKUP: &str = r#""' data-xss ></textarea></option><xss>&amp;"#;
const UNLINKED: [&str; 2] = ["/sign-in", "/password?token=unknown"];

#[tokio::test]
async fn markup_stays_text() {
    let stack = Stack::builder().env("DELIVERY_RETRY_WINDOW", "300ms").start().await;
    let (browser, api) = sign_in(&stack).await;
    browser.shrink().await;
    let account = stack.account(&api, json!({})).await;
    account.bot.fail("", Fault::Respond(500, MARKUP.into()));
    account.user("Lek").say("hello").await;
    account.user(MARKUP).say("agent").await;
    let mut typist = Typist {
        browser: &browser,
        url: stack.model.url(),
        typed: BTreeSet::new(),
        refused: BTreeSet::new(),
        sent_count: 0,
    };
    typist.tour().await;

    // The first tour made things, which have pages and forms of their own, and show on other pages.
    stack.model.answer_with(
        |asked| if asked.prompt() == "failed" { Answer::error(400, MARKUP) } else { Answer::text(MARKUP) },
    );
    for status in ["succeeded", "failed"] {
        let draft = json!({"name": MARKUP, "instructions": status, "triggers": [{"kind": "manual"}]});
        let id = api.post("/api/automations", draft).await.data()["id"].as_str().unwrap().to_owned();
        api.post(format!("/api/automations/{id}/run"), json!({})).await.data();
        let runs = format!("/api/automations/runs?automationId={id}");
        eventually(status, async || api.get(&runs).await.data()[0]["status"] == status).await;
    }
    let showing = typist.tour().await;

    for page in ["/", "/inbox", "/deliveries", "/automations/calendar", "/automations/runs"] {
        assert!(showing.contains(page), "{page} shows no markup: {showing:?}");
    }
    for field in ["/automations/new triggers.expression", "/accounts/*/agents mboxDepartments.name", "/chat/* message"]
    {
        assert!(typist.typed.contains(field), "{field} was not found: {:#?}", typist.typed);
    }
    assert_eq!(Vec::from_iter(typist.refused), ["/password", "/sign-in", "/work/*/preview"]);
    println!("typed into {} fields", typist.typed.len());
    browser.assert_no_errors().await;
}

struct Typist<'a> {
    browser: &'a Browser,
    /// One that a field for a URL accepts.
    url: String,
    /// Each field as its form's action and its name.
    typed: BTreeSet<String>,
    /// The actions of the forms that took nothing.
    refused: BTreeSet<String>,
    sent_count: usize,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Typed {
    index: usize,
    text: String,
    is_secret: bool,
}

impl Typist<'_> {
    /// Follows every link, and types into each field that is new. Gives the pages that showed markup.
    async fn tour(&mut self) -> BTreeSet<String> {
        let mut waiting = Vec::from_iter(["/"].iter().chain(&UNLINKED).map(ToString::to_string));
        let (mut known, mut showing) = (BTreeSet::from(["/".to_owned()]), BTreeSet::new());
        while let Some(path) = waiting.pop() {
            self.open(&path).await;
            if self.ask::<String>("text()").await.contains(MARKUP) {
                showing.insert(path.clone());
            }
            // Of links that differ only in the values of their query, one will do.
            for link in self.ask::<Vec<String>>("links()").await {
                let (kind, link) = link.split_once(' ').unwrap();
                waiting.extend(known.insert(kind.into()).then(|| link.into()));
            }
            while self.fill_a_form().await {
                self.open(&path).await;
            }
        }
        showing
    }

    async fn open(&self, path: &str) {
        self.browser.go(path).await;
        self.assert_text().await;
    }

    /// Fills and sends a form that has a new field. False if the page has none.
    async fn fill_a_form(&mut self) -> bool {
        let forms: Vec<Vec<String>> = self.ask("unfold()").await;
        let new_in = |names: &[String]| Vec::from_iter((0..names.len()).filter(|&at| !self.typed.contains(&names[at])));
        let Some(form) = forms.iter().position(|names| !new_in(names).is_empty()) else { return false };
        let (names, wanted) = (&forms[form], new_in(&forms[form]));
        self.sent_count += 1;
        let markup = json!(format!("{MARKUP}{}-", self.sent_count));
        let mut fields: Vec<Typed> = self.ask(&format!("type({form}, {wanted:?}, {markup})")).await;
        self.typed.extend(fields.iter().map(|field| names[field.index].clone()));
        assert!(self.typed.contains(&names[wanted[0]]), "no option shows {}", names[wanted[0]]);

        if self.send(form, &mut fields).await {
            let is_right = |page: &str| fields.iter().all(|field| page.contains(&field.text) != field.is_secret);
            let what = format!("all but the secrets show as typed: {fields:?} of {names:?}");
            eventually(&what, async || self.read("text()").await.as_str().is_some_and(is_right)).await;
        } else {
            self.refused.insert(names[0].split(' ').next().unwrap().into());
        }
        self.assert_text().await;
        true
    }

    /// Sends the form until it is accepted. A field that refuses markup must keep it, and then leaves `fields`.
    async fn send(&self, form: usize, fields: &mut Vec<Typed>) -> bool {
        loop {
            // The previews beside a form show what is typed, and so does the last refusal.
            self.assert_text().await;
            self.ask::<()>(&format!("submit({form})")).await;
            let answer = async || Some(self.read("outcome()").await).filter(Value::is_object);
            let outcome = eventually("the form is answered", answer).await;
            let Some(refusal) = outcome["refusal"].as_str() else { return true };
            println!("{refusal}");
            if let Some(place) = fields.iter().position(|field| outcome["index"] == field.index) {
                assert_eq!(outcome["value"], fields.remove(place).text);
            }
            if outcome["index"].is_null() || self.ask::<Value>(&format!("relent({})", json!(self.url))).await == false {
                return false;
            }
        }
    }

    async fn assert_text(&self) {
        let injected =
            eventually("the page settles", async || self.read("injected()").await.as_str().map(String::from));
        assert_eq!(injected.await, "");
    }

    async fn ask<T: DeserializeOwned>(&self, question: &str) -> T {
        serde_json::from_value(self.browser.run(&script(question)).await).unwrap()
    }

    /// Null while a page is loading.
    async fn read(&self, question: &str) -> Value {
        self.browser.read(&format!("(() => {{ {} }})()", script(question))).await
    }
}

fn script(question: &str) -> String {
    format!("{}\nreturn page.{question};", include_str!("markup.js"))
}
