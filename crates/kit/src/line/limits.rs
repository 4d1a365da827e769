//! LINE's limits on message objects. One fault fails the whole call.

use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

use super::state::Refusal;
use crate::simulator::items;

pub(super) fn check(messages: &Value) -> Result<(), Refusal> {
    let mut faults = Faults::default();
    for (message, path) in faults.list(messages, "messages", 5) {
        faults.message(message, &path);
    }
    match faults.0.len() {
        0 => Ok(()),
        count => Err((400, json!({"message": format!("The request body has {count} error(s)"), "details": faults.0}))),
    }
}

#[derive(Default)]
struct Faults(Vec<Value>);

/// LINE counts some fields in UTF-16 code units, and others as the eye does.
#[derive(Clone, Copy)]
enum Limit {
    Units(usize),
    Graphemes(usize),
}
use Limit::{Graphemes, Units};

impl Faults {
    fn message(&mut self, message: &Value, path: &str) {
        let required: &[(&str, Limit)] = match message["type"].as_str().unwrap_or_default() {
            "text" | "textV2" => &[("text", Units(5000))],
            "sticker" => &[("packageId", Units(100)), ("stickerId", Units(100))],
            "image" | "video" => &[("originalContentUrl", Units(2000)), ("previewImageUrl", Units(2000))],
            "audio" => &[("originalContentUrl", Units(2000))],
            "location" => &[("title", Units(100)), ("address", Units(100))],
            "template" | "flex" | "imagemap" => &[("altText", Units(1500))],
            _ => return self.add(&format!("{path}.type"), "Unknown message type"),
        };
        for &(field, limit) in required {
            self.text(message, path, field, limit);
            if field.ends_with("Url") && message[field].as_str().is_some_and(|url| !url.starts_with("https://")) {
                self.add(&format!("{path}.{field}"), "Must be a valid HTTPS URL");
            }
        }
        if message["type"] == "template" {
            self.template(&message["template"], &format!("{path}.template"));
        }
        if message["type"] == "flex" && !message["contents"].is_object() {
            self.add(&format!("{path}.contents"), "must be specified");
        }
        if !message["quickReply"].is_null() {
            for (item, path) in self.list(&message["quickReply"]["items"], &format!("{path}.quickReply.items"), 13) {
                if item["type"] != "action" {
                    self.add(&format!("{path}.type"), "must be action");
                }
                self.action(&item["action"], &format!("{path}.action"));
            }
        }
    }

    fn template(&mut self, template: &Value, path: &str) {
        let is_plain = template["title"].is_null() && template["thumbnailImageUrl"].is_null();
        let (text, actions) = match template["type"].as_str().unwrap_or_default() {
            "buttons" => (if is_plain { 160 } else { 60 }, 4),
            "confirm" => (240, 2),
            "carousel" | "image_carousel" => {
                self.list(&template["columns"], &format!("{path}.columns"), 10);
                return;
            }
            _ => return self.add(&format!("{path}.type"), "Unknown template type"),
        };
        self.text(template, path, "text", Graphemes(text));
        self.optional_text(template, path, "title", Graphemes(40));
        for (action, path) in self.list(&template["actions"], &format!("{path}.actions"), actions) {
            self.action(action, &path);
        }
    }

    fn action(&mut self, action: &Value, path: &str) {
        self.text(action, path, "label", Graphemes(20));
        match action["type"].as_str().unwrap_or_default() {
            "postback" | "datetimepicker" => {
                self.text(action, path, "data", Units(300));
                self.optional_text(action, path, "displayText", Graphemes(300));
                if !action["displayText"].is_null() && !action["text"].is_null() {
                    self.add(path, "displayText and text cannot be combined");
                }
            }
            "message" => self.text(action, path, "text", Graphemes(300)),
            "uri" => self.text(action, path, "uri", Units(1000)),
            "camera" | "cameraRoll" | "location" | "clipboard" => {}
            _ => self.add(&format!("{path}.type"), "Unknown action type"),
        }
    }

    /// The items of an array, each with its path.
    fn list<'a>(&mut self, array: &'a Value, path: &str, most: usize) -> Vec<(&'a Value, String)> {
        if !(1..=most).contains(&items(array).len()) {
            self.add(path, &format!("Size must be between 1 and {most}"));
        }
        items(array).iter().enumerate().map(|(index, item)| (item, format!("{path}[{index}]"))).collect()
    }

    fn text(&mut self, object: &Value, path: &str, field: &str, limit: Limit) {
        let text = object[field].as_str().unwrap_or_default();
        let (length, most) = match limit {
            Units(most) => (text.encode_utf16().count(), most),
            Graphemes(most) => (text.graphemes(true).count(), most),
        };
        if !(1..=most).contains(&length) {
            self.add(&format!("{path}.{field}"), &format!("Length must be between 1 and {most}"));
        }
    }

    fn optional_text(&mut self, object: &Value, path: &str, field: &str, limit: Limit) {
        if !object[field].is_null() {
            self.text(object, path, field, limit);
        }
    }

    fn add(&mut self, property: &str, message: &str) {
        self.0.push(json!({"message": message, "property": property}));
    }
}
