//! When automations run.

use std::num::NonZeroU32;
use std::time::Duration;

use baton_zone::Zone;
use clap::Args;

use crate::parse::{Checked, age, duration, value};

/// What `TZ` holds where it means the machine's own zone.
const SYSTEM_ZONE: &str = "/etc/localtime";

#[derive(Args, Clone)]
#[command(next_help_heading = "Automations")]
pub struct ScheduleSettings {
    /// The zone of an automation that names none, such as Asia/Bangkok; by default the machine's
    #[arg(long, env, default_value = SYSTEM_ZONE, hide_default_value = true, value_parser = Checked(server_zone))]
    pub tz: Zone,

    /// Time between ticks, aligned to the clock
    #[arg(long, env, default_value = "60s", value_parser = Checked(duration))]
    pub tick_interval: Duration,

    /// A run that has not started after this long fails as stalled
    #[arg(long, env, default_value = "30m", value_parser = Checked(duration))]
    pub run_stall_after: Duration,

    /// A run that has not ended this long after its start fails as timed-out
    #[arg(long, env, default_value = "2h", value_parser = Checked(duration))]
    pub run_timeout: Duration,

    /// How long a run stays in the history, 1d or more; its chat or task is kept regardless
    #[arg(long, env, default_value = "90d", value_parser = Checked(age))]
    pub run_retention: Duration,

    /// Runs that LINE events may fire in an hour, for each automation; further events are skipped and counted
    #[arg(long, env, default_value = "300", value_parser = Checked(|text: &str| value::<NonZeroU32>(text).map(u32::from)))]
    pub event_runs_per_hour: u32,
}

fn server_zone(text: &str) -> Result<Zone, String> {
    match text.trim_start_matches(':') {
        SYSTEM_ZONE => Ok(iana_time_zone::get_timezone().ok().and_then(|name| Zone::named(&name)).unwrap_or_default()),
        "UTC0" => Ok(Zone::default()),
        name => Zone::named(name.rsplit_once("zoneinfo/").map_or(name, |(_, name)| name))
            .ok_or_else(|| "it must be an IANA zone, such as Asia/Bangkok".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_is_read_as_people_and_systems_write_it() {
        for text in ["America/New_York", ":america/new york", "/usr/share/zoneinfo/America/New_York"] {
            assert_eq!(server_zone(text), Ok(Zone::named("America/New_York").unwrap()), "{text}");
        }
        assert!(server_zone("Mars/Olympus").is_err());
    }
}
