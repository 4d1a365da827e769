//! Checks message objects against LINE's limits, since one bad object makes LINE refuse the whole call.
//!
//! These checks need no connection. LINE has many more rules, which only [`crate::Line::validate`] knows.

use baton_error::{Error, Result};
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use crate::message::{DISPLAY_TEXT_GRAPHEMES, LABEL_GRAPHEMES, MESSAGES_PER_CALL, QUICK_REPLIES, TEXT_UNITS, units};

/// A value, and the path that names it in an error.
struct At<'a>(&'a Value, String);

pub fn check_messages(messages: &[Value]) -> Result<()> {
    let messages = Value::from(messages);
    At(&messages, "messages".into()).items(MESSAGES_PER_CALL)?.iter().try_for_each(message)
}

fn message(message: &At) -> Result<()> {
    let https = |names: &[&str]| names.iter().try_for_each(|name| message.get(name).https_url());
    match message.kind() {
        "text" | "textV2" => message.get("text").text(TEXT_UNITS, units)?,
        "sticker" => ["packageId", "stickerId"].iter().try_for_each(|name| message.get(name).text(100, units))?,
        "image" | "video" => https(&["originalContentUrl", "previewImageUrl"])?,
        "audio" => https(&["originalContentUrl"]).and(message.get("duration").number())?,
        "location" => {
            ["title", "address"].iter().try_for_each(|name| message.get(name).text(100, units))?;
            ["latitude", "longitude"].iter().try_for_each(|name| message.get(name).number())?;
        }
        "coupon" => message.get("couponId").text(100, units)?,
        "imagemap" => https(&["baseUrl"]).and(message.get("altText").text(1500, units))?,
        "template" => message.get("altText").text(1500, units).and(template(&message.get("template")))?,
        "flex" => message.get("altText").text(1500, units).and(flex(&message.get("contents")))?,
        _ => {
            return message
                .get("type")
                .refuse("must be a type of LINE message, such as text, image, sticker, template or flex");
        }
    }
    message.get("quickReply").if_present(|quick| {
        quick.get("items").items(QUICK_REPLIES)?.iter().try_for_each(|item| action(&item.get("action")))
    })
}

fn template(template: &At) -> Result<()> {
    let card = |card: &At, text_limit, most_actions| {
        let has_header = !(card.0["title"].is_null() && card.0["thumbnailImageUrl"].is_null());
        card.get("title").if_present(|title| title.text(40, graphemes))?;
        card.get("thumbnailImageUrl").if_present(At::https_url)?;
        card.get("text").text(if has_header { 60 } else { text_limit }, graphemes)?;
        card.get("actions").items(most_actions)?.iter().try_for_each(action)
    };
    match template.kind() {
        "buttons" => card(template, 160, 4),
        "confirm" if template.0["actions"][1].is_null() => template.get("actions").refuse("must have two actions"),
        "confirm" => card(template, 240, 2),
        "carousel" => template.get("columns").items(10)?.iter().try_for_each(|column| card(column, 120, 3)),
        "image_carousel" => template.get("columns").items(10)?.iter().try_for_each(|column| {
            column.get("imageUrl").https_url()?;
            column.get("action").get("label").if_present(|label| label.text(12, graphemes))
        }),
        _ => template.get("type").refuse("must be buttons, confirm, carousel or image_carousel"),
    }
}

fn flex(contents: &At) -> Result<()> {
    let limit = match contents.kind() {
        "bubble" => 30_000,
        "carousel" => contents.get("contents").items(12).map(|_| 50_000)?,
        _ => return contents.get("type").refuse("must be bubble or carousel"),
    };
    if contents.0.to_string().len() > limit {
        contents.refuse(&format!("must be at most {limit} bytes of JSON"))
    } else {
        Ok(())
    }
}

fn action(action: &At) -> Result<()> {
    action.get("label").text(LABEL_GRAPHEMES, graphemes)?;
    action.get("displayText").if_present(|text| text.text(DISPLAY_TEXT_GRAPHEMES, graphemes))?;
    match action.kind() {
        "postback" | "datetimepicker" | "richmenuswitch" => action.get("data").text(300, units),
        "message" => action.get("text").text(DISPLAY_TEXT_GRAPHEMES, graphemes),
        "uri" => action.get("uri").text(1000, units),
        "clipboard" => action.get("clipboardText").text(1000, units),
        "camera" | "cameraRoll" | "location" => Ok(()),
        _ => action.get("type").refuse("must be a type of LINE action, such as postback, message or uri"),
    }
}

fn graphemes(text: &str) -> usize {
    text.graphemes(true).count()
}

impl<'a> At<'a> {
    fn get(&self, name: &str) -> Self {
        Self(&self.0[name], format!("{}.{name}", self.1))
    }

    fn kind(&self) -> &str {
        self.0["type"].as_str().unwrap_or_default()
    }

    fn if_present(&self, check: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        if self.0.is_null() { Ok(()) } else { check(self) }
    }

    fn items(&self, most: usize) -> Result<Vec<Self>> {
        match self.0.as_array().filter(|items| (1..=most).contains(&items.len())) {
            Some(items) => {
                Ok(items.iter().enumerate().map(|(index, item)| Self(item, format!("{}[{index}]", self.1))).collect())
            }
            None => self.refuse(&format!("must be an array of 1 to {most} items")),
        }
    }

    fn text(&self, limit: usize, length: fn(&str) -> usize) -> Result<()> {
        let fits = self.0.as_str().is_some_and(|text| !text.trim().is_empty() && length(text) <= limit);
        if fits { Ok(()) } else { self.refuse(&format!("must be a text of 1 to {limit} characters")) }
    }

    fn number(&self) -> Result<()> {
        if self.0.is_number() { Ok(()) } else { self.refuse("must be a number") }
    }

    fn https_url(&self) -> Result<()> {
        let is_https = self.0.as_str().is_some_and(|url| url.starts_with("https://") && url.len() <= 2000);
        if is_https { Ok(()) } else { self.refuse("must be an https:// URL of at most 2000 characters") }
    }

    fn refuse<T>(&self, problem: &str) -> Result<T> {
        Err(Error::invalid(&self.1, problem))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_limit_names_its_field() {
        let text = |text: String| json!({"type": "text", "text": text});
        let tap = |label: String| json!({"type": "postback", "label": label, "data": "d"});
        let quick = |count, label| json!({"type": "text", "text": "a", "quickReply": {"items": vec![json!({"action": tap(label)}); count]}});
        let buttons = |text: String| json!({"type": "template", "altText": "a", "template": {"type": "buttons", "title": "t", "text": text, "actions": [tap("a".into())]}});
        for (good, bad, field) in [
            (text("😀".repeat(2500)), text("😀".repeat(2501)), "messages[0].text"),
            (quick(13, "a".into()), quick(14, "a".into()), "messages[0].quickReply.items"),
            (quick(1, "ที่".repeat(20)), quick(1, "ที่".repeat(21)), "messages[0].quickReply.items[0].action.label"),
            (buttons("a".repeat(60)), buttons("a".repeat(61)), "messages[0].template.text"),
            (text("a".into()), json!("hello"), "messages[0].type"),
        ] {
            assert!(check_messages(&[good]).is_ok(), "{field}");
            assert!(check_messages(&[bad]).unwrap_err().to_string().starts_with(&format!("{field} must")), "{field}");
        }
    }
}
