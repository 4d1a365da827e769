//! How long stored things are kept. What a user wrote is kept for ever unless the operator says otherwise.

use std::time::Duration;

use clap::Args;

use crate::parse::{Checked, age};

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

fn retention(text: &str) -> Result<Retention, String> {
    if text.replace(' ', "").eq_ignore_ascii_case("forever") {
        return Ok(Retention::Forever);
    }
    age(text).map(Retention::For).map_err(|advice| format!("{advice}, or write forever"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_retention_is_an_age_or_forever() {
        assert_eq!(retention("For ever"), Ok(Retention::Forever));
        assert_eq!(retention("1d"), Ok(Retention::For(Duration::from_secs(86_400))));
        assert!(retention("6m").is_err() && retention("never").is_err());
    }
}
