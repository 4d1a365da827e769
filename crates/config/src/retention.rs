//! How long stored things are kept. What a user wrote is kept for ever unless the operator says otherwise.

use std::time::Duration;

use clap::Args;

use crate::parse::{Checked, duration};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Args, Clone)]
#[command(next_help_heading = "Retention")]
pub struct RetentionSettings {
    /// How long a chat that is not pinned is kept after its last change: 1d or more, or forever
    #[arg(long, env, default_value = "forever", value_parser = Checked(retention))]
    pub chat_retention: Retention,

    /// How long a dead letter is kept
    #[arg(long, env, default_value = "forever", value_parser = Checked(retention))]
    pub dead_letter_retention: Retention,

    /// How long the record of a handoff, which holds no message, is kept after its end
    #[arg(long, env, default_value = "400d", value_parser = Checked(retention))]
    pub handoff_retention: Retention,

    /// How long a LINE user, group or room that is silent stays in an account's list of chats
    #[arg(long, env, default_value = "400d", value_parser = Checked(retention))]
    pub known_chat_retention: Retention,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Retention {
    For(Duration),
    Forever,
}

/// The least is a day, since `6m` is six minutes to the parser and half a year to a person.
fn retention(text: &str) -> Result<Retention, String> {
    if text.replace(' ', "").eq_ignore_ascii_case("forever") {
        return Ok(Retention::Forever);
    }
    let age = duration(text).ok().filter(|age| (DAY..=DAY * 36_525).contains(age));
    age.map(Retention::For).ok_or_else(|| "write it like 90d, from 1d to 100y, or write forever".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_be_a_slip_is_refused() {
        for (text, days) in [("1d", 1), ("90 Days", 90), ("100y", 36_525)] {
            assert_eq!(retention(text), Ok(Retention::For(DAY * days)), "{text}");
        }
        assert_eq!(retention("For ever"), Ok(Retention::Forever));
        for text in ["6m", "6M", "23h", "0", "0d", "90", "-1d", "101y", "never"] {
            assert!(retention(text).is_err(), "{text}");
        }
    }
}
