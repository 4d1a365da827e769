//! Reads values as people really write them, and never prints one back: it may hold a password.

use std::ffi::OsStr;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Command, Parser};
use secrecy::SecretString;
use url::Url;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Far more than any setting needs, and far less than overflows a clock.
const CENTURY: Duration = DAY.saturating_mul(36_525);

/// Reads a binary's settings, or exits with a message that names the bad one.
pub fn load<T: Parser>() -> T {
    T::from_arg_matches(&command::<T>().get_matches()).unwrap_or_else(|error| error.exit())
}

/// A binary's command line. A blank variable counts as unset, as compose files and `.env` templates leave them.
pub fn command<T: Parser>() -> Command {
    T::command().mut_args(|arg| {
        let value = arg.get_env().and_then(std::env::var_os);
        let is_blank = value.is_some_and(|value| bare(&value.to_string_lossy()).is_empty());
        if is_blank { arg.env(None) } else { arg.hide_env_values(true) }
    })
}

/// Adapts a function to clap: the value is made [`bare`] first, and an error names the variable.
#[derive(Clone)]
pub(crate) struct Checked<F>(pub F);

impl<F, T> TypedValueParser for Checked<F>
where
    F: Fn(&str) -> Result<T, String> + Clone + Send + Sync + 'static,
    T: Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        (self.0)(bare(&value.to_string_lossy())).map_err(|cause| {
            let name = arg.map(|arg| arg.get_id().as_str().to_uppercase()).unwrap_or_default();
            clap::Error::raw(ErrorKind::ValueValidation, format!("{name} is not valid: {cause}\n")).with_cmd(command)
        })
    }
}

/// Without the carriage return that a shell keeps from an env file, and the quotes that Docker and kubectl keep.
fn bare(text: &str) -> &str {
    let text = text.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    unquoted.map_or(text, str::trim)
}

pub(crate) fn value<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

pub(crate) fn secret(text: &str) -> Result<SecretString, String> {
    Ok(text.into())
}

pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(&text.to_lowercase()) {
        Ok(Duration::ZERO) => Err("it must be longer than zero".into()),
        Ok(duration) if duration > CENTURY => Err("it must be 100y at most".into()),
        Ok(duration) => Ok(duration),
        Err(error) => Err(format!("{error}; write it like 60s or 30m")),
    }
}

/// How long something is kept. The least is a day, since `6m` is six minutes here and half a year to a person.
pub(crate) fn age(text: &str) -> Result<Duration, String> {
    duration(text).ok().filter(|&age| age >= DAY).ok_or_else(|| "write it like 90d, from 1d to 100y".into())
}

pub(crate) fn size(text: &str) -> Result<ByteSize, String> {
    value(text).ok().filter(|size: &ByteSize| size.0 > 0).ok_or_else(|| "write it like 500MiB or 10GiB".into())
}

pub(crate) fn url_with_scheme(text: &str, schemes: &[&str]) -> Result<Url, String> {
    let url = value::<Url>(text).ok().filter(|url| schemes.contains(&url.scheme()));
    url.ok_or_else(|| format!("it must be a URL that starts with {}://", schemes.join(":// or ")))
}

pub(crate) fn http_url(text: &str) -> Result<Url, String> {
    if text.contains(char::is_whitespace) {
        return Err("it has a space; a comment needs a line of its own".into());
    }
    url_with_scheme(text, &["https", "http"])
}

/// The items of a list that is split by commas or white space.
pub(crate) fn list<T>(text: &str, item: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|part| !part.is_empty()).map(item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_loses_what_an_env_file_left_on_it() {
        for text in ["a'b", " a'b\r", "\"a'b\"", "'a'b'\r\n", "\" a'b \""] {
            assert_eq!(bare(text), "a'b", "{text}");
        }
        assert_eq!(["''", "'", "'a\""].map(bare), ["", "'", "'a\""]);
        assert!(http_url("https://example.com/v1 # ours").is_err());
    }

    #[test]
    fn durations_need_a_unit_and_a_length() {
        assert_eq!(duration("90s"), Ok(Duration::from_secs(90)));
        assert_eq!(duration("1H 30m"), Ok(Duration::from_secs(5400)));
        assert!(duration("60").unwrap_err().contains("like 60s"));
        assert!(duration("0s").is_err() && duration("500000000000y").is_err());
    }

    #[test]
    fn an_age_that_could_be_a_slip_is_refused() {
        for (text, days) in [("1d", 1), ("90 Days", 90), ("100y", 36_525)] {
            assert_eq!(age(text), Ok(DAY * days), "{text}");
        }
        for text in ["6m", "6M", "23h", "0", "0d", "90", "-1d", "101y"] {
            assert!(age(text).is_err(), "{text}");
        }
    }

    #[test]
    fn lists_take_commas_and_spaces() {
        assert_eq!(list(" 1, 2\n3,", value::<u8>), Ok(vec![1, 2, 3]));
    }
}
