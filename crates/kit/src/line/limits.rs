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

/// Where an action stands, which decides its label and the types that it may have.
#[derive(Clone, Copy, PartialEq)]
enum Spot {
    QuickReply,
    Template,
    ImageCarousel,
    FlexButton,
}

impl Faults {
    fn message(&mut self, message: &Value, path: &str) {
        let kind = message["type"].as_str().unwrap_or_default();
        let (texts, others): (&[(&str, usize)], &[&str]) = match kind {
            "text" | "textV2" => (&[("text", 5000)], &[]),
            "sticker" => (&[("packageId", 100), ("stickerId", 100)], &[]),
            "image" | "video" => (&[("originalContentUrl", 2000), ("previewImageUrl", 2000)], &[]),
            "audio" => (&[("originalContentUrl", 2000)], &["duration"]),
            "location" => (&[("title", 100), ("address", 100)], &["latitude", "longitude"]),
            "coupon" => (&[("couponId", 100)], &[]),
            "imagemap" => (&[("altText", 1500), ("baseUrl", 2000)], &["baseSize", "actions"]),
            "template" | "flex" => (&[("altText", 1500)], &[]),
            _ => return self.add(&format!("{path}.type"), "Unknown message type"),
        };
        texts.iter().for_each(|&(field, most)| self.text(message, path, field, Units(most)));
        self.require(message, path, others);
        match kind {
            "template" => self.template(&message["template"], &format!("{path}.template")),
            "flex" => self.flex(&message["contents"], &format!("{path}.contents"), &["bubble", "carousel"]),
            _ => {}
        }
        self.optional_text(&message["sender"], &format!("{path}.sender"), "name", Units(20));
        self.optional_text(&message["sender"], &format!("{path}.sender"), "iconUrl", Units(2000));
        if !message["quickReply"].is_null() {
            for (item, path) in self.list(&message["quickReply"]["items"], &format!("{path}.quickReply.items"), 13) {
                self.one_of(item, &path, "type", &["action"]);
                self.optional_text(item, &path, "imageUrl", Units(2000));
                self.action(&item["action"], &format!("{path}.action"), Spot::QuickReply);
            }
        }
    }

    fn template(&mut self, template: &Value, path: &str) {
        let columns_path = format!("{path}.columns");
        match template["type"].as_str().unwrap_or_default() {
            "buttons" => self.card(template, path, 160, 4),
            "confirm" if items(&template["actions"]).len() != 2 => {
                self.add(&format!("{path}.actions"), "Size must be 2")
            }
            "confirm" => self.card(template, path, 240, 2),
            "carousel" => {
                let shape = |it: &Value| {
                    (items(&it["actions"]).len(), it["title"].is_null(), it["thumbnailImageUrl"].is_null())
                };
                for (column, path) in self.list(&template["columns"], &columns_path, 10) {
                    self.card(column, &path, 120, 3);
                    if shape(column) != shape(&template["columns"][0]) {
                        self.add(&path, "The title, the image and the number of actions must be as in every column");
                    }
                }
            }
            "image_carousel" => {
                for (column, path) in self.list(&template["columns"], &columns_path, 10) {
                    self.text(column, &path, "imageUrl", Units(2000));
                    self.action(&column["action"], &format!("{path}.action"), Spot::ImageCarousel);
                }
            }
            _ => self.add(&format!("{path}.type"), "Unknown template type"),
        }
    }

    fn card(&mut self, card: &Value, path: &str, longest_text: usize, most_actions: usize) {
        let is_plain = card["title"].is_null() && card["thumbnailImageUrl"].is_null();
        self.text(card, path, "text", Graphemes(if is_plain { longest_text } else { 60 }));
        self.optional_text(card, path, "title", Graphemes(40));
        self.optional_text(card, path, "thumbnailImageUrl", Units(2000));
        for (action, path) in self.list(&card["actions"], &format!("{path}.actions"), most_actions) {
            self.action(action, &path, Spot::Template);
        }
    }

    /// The structure of a Flex message. Its styles are not checked.
    fn flex(&mut self, part: &Value, path: &str, kinds: &[&str]) {
        self.one_of(part, path, "type", kinds);
        let contents_path = format!("{path}.contents");
        match part["type"].as_str().unwrap_or_default() {
            "carousel" => {
                for (bubble, path) in self.list(&part["contents"], &contents_path, 12) {
                    self.flex(bubble, &path, &["bubble"]);
                }
            }
            "bubble" => {
                for block in ["header", "body", "footer"].into_iter().filter(|block| !part[block].is_null()) {
                    self.flex(&part[block], &format!("{path}.{block}"), &["box"]);
                }
            }
            "box" => {
                self.one_of(part, path, "layout", &["horizontal", "vertical", "baseline"]);
                self.require(part, path, &["contents"]);
                let kinds: &[&str] = match part["layout"].as_str() {
                    Some("baseline") => &["icon", "text", "filler"],
                    _ => &["box", "button", "image", "text", "separator", "filler"],
                };
                for (index, inner) in items(&part["contents"]).iter().enumerate() {
                    self.flex(inner, &format!("{contents_path}[{index}]"), kinds);
                }
            }
            "button" => self.action(&part["action"], &format!("{path}.action"), Spot::FlexButton),
            _ => {}
        }
    }

    fn action(&mut self, action: &Value, path: &str, spot: Spot) {
        match spot {
            Spot::QuickReply | Spot::Template => self.text(action, path, "label", Graphemes(20)),
            Spot::ImageCarousel => self.optional_text(action, path, "label", Graphemes(12)),
            Spot::FlexButton => self.text(action, path, "label", Graphemes(40)),
        }
        match action["type"].as_str().unwrap_or_default() {
            "postback" => {
                self.text(action, path, "data", Units(300));
                self.optional_text(action, path, "displayText", Graphemes(300));
                if !action["displayText"].is_null() && !action["text"].is_null() {
                    self.add(path, "displayText and text cannot be combined");
                }
            }
            "datetimepicker" => {
                self.text(action, path, "data", Units(300));
                self.one_of(action, path, "mode", &["date", "time", "datetime"]);
            }
            "message" => self.text(action, path, "text", Graphemes(300)),
            "uri" => {
                self.text(action, path, "uri", Units(1000));
                let scheme = action["uri"].as_str().and_then(|uri| uri.split_once(':')).unwrap_or_default().0;
                if !["http", "https", "line", "tel"].contains(&scheme) {
                    self.add(&format!("{path}.uri"), "Invalid URI scheme");
                }
            }
            "clipboard" => self.text(action, path, "clipboardText", Units(1000)),
            "camera" | "cameraRoll" | "location" if spot == Spot::QuickReply => {}
            _ => self.add(&format!("{path}.type"), "This type of action cannot be used here"),
        }
    }

    fn require(&mut self, object: &Value, path: &str, fields: &[&str]) {
        for field in fields.iter().filter(|field| object[field].is_null()) {
            self.add(&format!("{path}.{field}"), "must be specified");
        }
    }

    fn one_of(&mut self, object: &Value, path: &str, field: &str, values: &[&str]) {
        if !values.iter().any(|value| object[field] == *value) {
            self.add(&format!("{path}.{field}"), &format!("Must be one of the following values: {values:?}"));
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
        } else if field.ends_with("Url") && !text.starts_with("https://") {
            self.add(&format!("{path}.{field}"), "Must be a valid HTTPS URL");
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
