//! Chromium, driven over WebDriver. It finds things as a person does, by their visible words, and waits for them.

use std::process::Command;

use baton_kit::{Api, Port, Process, Signal, Stack, eventually};
use serde_json::{Value, json};

/// WebDriver's codes for keys.
pub const ENTER: &str = "\u{E007}";

pub struct Browser {
    session: Api,
    console: String,
    _driver: (Process, Port),
}

impl Browser {
    /// In Bangkok, and in English.
    pub async fn open(stack: &Stack) -> Self {
        let program = which::which("chromedriver").expect("install the packages chromium and chromium-driver");
        let port = Port::reserve();
        let (number, home) = (port.number(), stack.storage.root().to_owned());
        let launch = move || {
            let mut command = Command::new(&program);
            command.arg(format!("--port={number}")).env("TZ", "Asia/Bangkok").env("TMPDIR", &home);
            command
        };
        let driver = Process::new(stack.storage.root().join("chromedriver.log"), Signal::KILL, Box::new(launch));
        driver.spawn();
        eventually("chromedriver listens", async || port.is_listening()).await;
        // Over a pipe, Chromium ends with its driver. Its sandbox does not start as root.
        let arguments = ["--headless", "--no-sandbox", "--remote-debugging-pipe", "--window-size=1280,2400"];
        let wishes = json!({"goog:chromeOptions": {"args": arguments}, "goog:loggingPrefs": {"browser": "SEVERE"}});
        let opened = Api::new(port.url()).post("/session", json!({"capabilities": {"alwaysMatch": wishes}})).await;
        let id = opened.body["value"]["sessionId"].as_str().unwrap_or_else(|| panic!("no browser: {}", opened.text));
        let session = Api::new(format!("{}/session/{id}", port.url()));
        Self { session, console: stack.scheduler.url(), _driver: (driver, port) }
    }

    /// A phone's screen, which is also much quicker to paint.
    pub async fn shrink(&self) {
        self.call("/window/rect", json!({"width": 400, "height": 600})).await.unwrap();
    }

    pub async fn go(&self, path: &str) {
        self.call("/url", json!({"url": format!("{}{path}", self.console)})).await.unwrap();
    }

    /// A button, a link or a summary with these words. While a dialog is open, only its own count.
    pub async fn click(&self, words: &str) {
        let reachable = "[ancestor::dialog[@open] or not(ancestor::dialog or //dialog[@open])][not(@hidden)]";
        let named = format!("[starts-with(normalize-space(), '{words}') or @title = '{words}']");
        self.act(&format!("//*[self::button or self::a or self::summary]{reachable}{named}"), "click", json!({})).await;
    }

    /// Replaces what the last control with this label holds.
    pub async fn fill(&self, label: &str, text: &str) {
        self.act(&control(label), "clear", json!({})).await;
        self.act(&control(label), "value", json!({"text": text})).await;
    }

    pub async fn value_of(&self, label: &str) -> Value {
        let found = format!("document.evaluate({}, document).iterateNext()", json!(control(label)));
        self.read(&format!("{found}.value")).await
    }

    pub async fn choose(&self, label: &str, option: &str) {
        self.act(&format!("{}//option[normalize-space() = '{option}']", control(label)), "click", json!({})).await;
    }

    pub async fn see(&self, words: &str) {
        self.until(&format!("the page says {words}"), &format!("document.body.innerText.includes({})", json!(words)))
            .await;
    }

    /// Waits until a JavaScript expression is true.
    pub async fn until(&self, what: &str, expression: &str) {
        eventually(what, async || self.read(expression).await == true).await;
    }

    /// Null while a page is loading.
    pub async fn read(&self, expression: &str) -> Value {
        let script = format!("return document.readyState === 'complete' ? ({expression}) : null");
        self.call("/execute/sync", json!({"script": script, "args": []})).await.unwrap_or_default()
    }

    /// Unlike [`Self::read`], it takes statements, and fails the test if they throw or the page is left meanwhile.
    pub async fn run(&self, script: &str) -> Value {
        self.call("/execute/sync", json!({"script": script, "args": []})).await.unwrap()
    }

    /// Fails if a script threw, or the content security policy had to step in.
    pub async fn assert_no_errors(&self) {
        let log = self.call("/se/log", json!({"type": "browser"})).await.unwrap();
        let is_refusal = |entry: &&Value| entry["message"].as_str().unwrap().to_lowercase().contains("status");
        assert_eq!(
            Vec::from_iter(log.as_array().unwrap().iter().filter(|entry| !is_refusal(entry))),
            [&Value::Null; 0]
        );
    }

    async fn act(&self, xpath: &str, action: &str, body: Value) {
        let attempt = async || {
            self.read("true").await.as_bool()?;
            let found = self.call("/element", json!({"using": "xpath", "value": xpath})).await.ok()?;
            let id = found.as_object()?.values().next()?.as_str()?;
            self.call(&format!("/element/{id}/{action}"), body.clone()).await.ok()
        };
        eventually(&format!("{action} works on {xpath}"), attempt).await;
    }

    async fn call(&self, path: &str, body: Value) -> Result<Value, String> {
        let reply = self.session.post(path, body).await;
        if reply.status == 200 { Ok(reply.body["value"].clone()) } else { Err(reply.text) }
    }
}

fn control(label: &str) -> String {
    format!("(//label[span = \"{label}\"]/*[self::input or self::textarea or self::select][not(@disabled)])[last()]")
}
