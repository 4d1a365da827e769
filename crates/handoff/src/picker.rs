//! The department picker. Buttons show a page of the choices, and the text numbers them all, since desktop LINE has no buttons.

use baton_account::Settings;
use baton_line::{CHOICE_PREFIX, Event, Kind, Phrase};
use baton_messaging::message::{QUICK_REPLIES, TEXT_UNITS, button, shorten, units};
use serde_json::{Value, json};
use uuid::Uuid;

/// A page of a long list leaves room for the general choice and for the button to the next page.
const PER_PAGE: usize = QUICK_REPLIES - 2;

pub struct Menu<'a> {
    header: &'a str,
    /// Each with its team. The general choice is last, and has none.
    choices: Vec<(&'a str, Option<i64>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Team(Option<i64>),
    Page(usize),
}

impl<'a> Menu<'a> {
    pub fn of(settings: &'a Settings) -> Option<Self> {
        let picker = settings.picker.as_ref()?;
        let departments = settings.departments.iter().map(|department| (&*department.name, Some(department.team_id)));
        Some(Self { header: &picker.header, choices: departments.chain([(&*picker.general, None)]).collect() })
    }

    pub fn message(&self, offer: Uuid, page: usize) -> Value {
        let (departments, general) = self.choices.split_at(self.choices.len() - 1);
        let pages: Vec<_> =
            departments.chunks(if self.choices.len() <= QUICK_REPLIES { QUICK_REPLIES } else { PER_PAGE }).collect();
        let page = page % pages.len();
        let mut items: Vec<_> = pages[page]
            .iter()
            .chain(general)
            .map(|&(name, team)| button(name, &data(offer, Choice::Team(team))))
            .collect();
        if pages.len() > 1 {
            let next = (page + 1) % pages.len();
            items.push(button(&format!("▶ {}/{}", next + 1, pages.len()), &data(offer, Choice::Page(next))));
        }
        json!({"type": "text", "text": self.text(), "quickReply": {"items": items}})
    }

    /// A tap on one of this offer's buttons, or a typed name or number.
    pub fn read(&self, offer: Uuid, event: &Event) -> Option<Choice> {
        let teams = self.choices.iter().map(|&(_, team)| Choice::Team(team));
        if let Kind::Postback { data: tapped } = &event.kind {
            let pages = (0..self.choices.len().div_ceil(PER_PAGE)).map(Choice::Page);
            return teams.chain(pages).find(|&choice| data(offer, choice) == *tapped);
        }
        let typed = Phrase::new(event.words()?);
        let by_name = self.choices.iter().position(|(name, _)| Phrase::new(name) == typed);
        teams.into_iter().nth(by_name.or_else(|| typed.as_str().parse::<usize>().ok()?.checked_sub(1))?)
    }

    fn text(&self) -> String {
        let room = (TEXT_UNITS - units(self.header)) / self.choices.len() - 1;
        let lines =
            self.choices.iter().zip(1..).map(|((name, _), number)| shorten(&format!("{number}. {name}"), room, units));
        [self.header.to_owned()].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}

fn data(offer: Uuid, choice: Choice) -> String {
    let choice = match choice {
        Choice::Team(Some(team_id)) => format!("team={team_id}"),
        Choice::Team(None) => "general".into(),
        Choice::Page(page) => format!("page={page}"),
    };
    format!("{CHOICE_PREFIX}{}:{choice}", offer.simple())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn any_list_fits_lines_limits_and_every_choice_has_a_button() {
        let (header, name) = ("😀".repeat(500), "ฝ่ายบริการลูกค้า😀".repeat(40));
        for count in [1, 12, 13, 22, 23, 500] {
            let choices = (0..count).map(|team| (&*name, Some(team))).chain([("General", None)]).collect();
            let (menu, mut taps) = (Menu { header: &header, choices }, HashSet::new());
            for page in 0..(count as usize).div_ceil(PER_PAGE) {
                let message = menu.message(Uuid::nil(), page);
                let (text, items) =
                    (message["text"].as_str().unwrap(), message["quickReply"]["items"].as_array().unwrap());
                assert!(units(text) <= TEXT_UNITS && items.len() <= QUICK_REPLIES, "{count}");
                assert!(text.lines().last().unwrap().starts_with(&format!("{}.", count + 1)));
                taps.extend(
                    items.iter().map(|item| item["action"]["data"].to_string()).filter(|data| !data.contains("page")),
                );
            }
            assert_eq!(taps.len() as i64, count + 1);
        }
    }
}
