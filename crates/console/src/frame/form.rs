//! A form's controls, filled from the JSON that the API would give, and named so that [`super::Submission`] reads the
//! same JSON back. A control for `x` takes its words from the messages `field.x`, `hint.x` and `example.x`.

use askama::Template;
use askama::filters::HtmlSafe;
use serde::Serialize;
use serde_json::{Value, json};

use super::Locale;

/// Each as its value and its label.
pub type Options = Vec<(String, String)>;

pub struct Form {
    v: Locale,
    pub values: Value,
    /// For a row of a list, its path and a dot.
    prefix: String,
}

#[derive(Template)]
#[template(path = "parts/control.html")]
pub struct Control {
    v: Locale,
    shape: &'static str,
    name: String,
    /// The last part of its messages' keys.
    key: String,
    is_kept: bool,
    values: Vec<String>,
    options: Options,
    suggestions: Option<&'static str>,
    is_required: bool,
}

impl HtmlSafe for Control {}

impl Form {
    pub fn new(v: &Locale, values: impl Serialize) -> Self {
        Self { v: *v, values: json!(values), prefix: String::new() }
    }

    pub fn empty(v: &Locale) -> Self {
        Self::new(v, ())
    }

    pub fn rows(&self, path: &str) -> Vec<Self> {
        let rows = self.at(path).as_array().into_iter().flatten().enumerate();
        rows.map(|(index, row)| Self { prefix: format!("{path}[{index}]."), ..Self::new(&self.v, row) }).collect()
    }

    /// The row that the script copies when one is added.
    pub fn new_row(&self, path: &str) -> Self {
        Self { prefix: format!("{path}[0]."), ..Self::empty(&self.v) }
    }

    pub fn value(&self, path: &str) -> String {
        self.all(path).join("\n")
    }

    pub fn text(&self, path: &str) -> Control {
        self.control("text", path, "")
    }

    /// An `<input>` of another type, such as `url` or `time`.
    pub fn input(&self, shape: &'static str, path: &str) -> Control {
        self.control(shape, path, "")
    }

    pub fn prose(&self, path: &str) -> Control {
        self.control("prose", path, "")
    }

    /// It is never filled in, and left blank it changes nothing.
    pub fn secret(&self, path: &str) -> Control {
        let is_kept = self.all("secretsSet").iter().any(|name| name == path);
        Control { values: Vec::new(), is_kept, ..self.control("secret", path, "?") }
    }

    pub fn number(&self, path: &str) -> Control {
        self.control("number", path, ":number")
    }

    pub fn flag(&self, path: &str) -> Control {
        self.control("flag", path, ":flag")
    }

    /// Keywords that would be read back as a bullet or a comment are shown as JSON.
    pub fn lines(&self, path: &str) -> Control {
        let mut control = self.control("prose", path, ":lines");
        if self.at(path).is_array() && baton_line::keyword_lines(&self.value(path)) != control.values {
            control.values = vec![format!("{:#}", self.at(path))];
        }
        control
    }

    pub fn json(&self, path: &str) -> Control {
        let pretty = Some(self.at(path)).filter(|value| !value.is_null()).map(|value| format!("{value:#}"));
        Control { values: pretty.into_iter().collect(), ..self.control("prose", path, ":json") }
    }

    /// One of `words`, split by spaces, each under the message `{family}.{word}`.
    pub fn choice(&self, path: &str, family: &str, words: &str) -> Control {
        Control { options: self.options(family, words), ..self.control("select", path, "") }
    }

    /// Any number of them.
    pub fn choices(&self, path: &str, family: &str, words: &str) -> Control {
        Control { options: self.options(family, words), ..self.control("boxes", path, ":list") }
    }

    /// One of a user's things, or else what the message `none` says.
    pub fn pick(&self, path: &str, none: &str, things: &[(String, String)]) -> Control {
        let options = [(String::new(), self.v.say(none))].into_iter().chain(things.iter().cloned()).collect();
        Control { options, ..self.control("select", path, "") }
    }

    /// Its options come later, since asking the providers for them can take seconds.
    pub fn model(&self, path: &str) -> Control {
        self.control("model", path, "")
    }

    fn control(&self, shape: &'static str, path: &str, kind: &str) -> Control {
        Control {
            v: self.v,
            shape,
            name: format!("{}{path}{kind}", self.prefix),
            key: path.into(),
            is_kept: false,
            values: self.all(path),
            options: Options::new(),
            suggestions: None,
            is_required: false,
        }
    }

    fn options(&self, family: &str, words: &str) -> Options {
        words.split(' ').map(|word| (word.into(), self.v.name(family, word))).collect()
    }

    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(&self.values, |value, step| &value[step])
    }

    fn all(&self, path: &str) -> Vec<String> {
        match self.at(path) {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().map(|item| self.v.word(item)).collect(),
            value => vec![self.v.word(value)],
        }
    }
}

impl Control {
    pub fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub fn numeric(self) -> Self {
        Self { name: self.name + ":number", ..self }
    }

    /// Blank, it is left out.
    pub fn optional(self) -> Self {
        Self { name: self.name + "?", ..self }
    }

    /// What it shows when the form has no value for it. Spaces split the values of several boxes.
    pub fn or(mut self, value: impl ToString) -> Self {
        if self.values.is_empty() {
            self.values.extend(value.to_string().split(' ').map(String::from));
        }
        self
    }

    /// Offers the options of the `<datalist>` with this id.
    pub fn suggesting(self, list: &'static str) -> Self {
        Self { suggestions: Some(list), ..self }
    }

    fn hint(&self) -> Option<&'static str> {
        self.v.find(format!("hint.{}", self.key))
    }

    fn example(&self) -> Option<&'static str> {
        self.v.find(if self.is_kept { "form.secret-kept".into() } else { format!("example.{}", self.key) })
    }

    fn value(&self) -> String {
        self.values.join("\n")
    }

    /// A value that is not among the options, which saving the form must not lose.
    fn unlisted(&self) -> Option<&String> {
        self.values.iter().find(|value| !value.is_empty() && self.options.iter().all(|(option, _)| option != *value))
    }

    fn has(&self, value: &str) -> bool {
        self.values.iter().any(|own| own == value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_come_back_from_their_control_as_they_were() {
        let shown = |keywords: &[&str]| {
            Form::new(&Locale::of(&Default::default()), json!({"list": keywords})).lines("list").values.join("\n")
        };
        assert_eq!(shown(&["agent", "#sale"]), "agent\n#sale");
        for keywords in [&["agent", "* help", "# 1"][..], &["- 5", "```"], &["[\"a\"]"], &[]] {
            assert_eq!(baton_line::keyword_lines(&shown(keywords)), keywords);
        }
    }
}
