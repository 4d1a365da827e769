//! URLs that hold a password, which people paste as it is.
//!
//! To a URL parser, a `/`, `?` or `#` in the password ends the host, and the rest may then be dialled or logged. So
//! here the credentials run to the last `@`. A `%` before two hex digits is still an escape.

use url::Url;

use crate::parse::url_with_scheme;

pub(crate) fn server_url(text: &str, schemes: &[&str]) -> Result<Url, String> {
    let Some((scheme, rest)) = text.split_once("://") else { return url_with_scheme("", schemes) };
    let Some(at) = before_options(rest).rfind('@') else { return url_with_scheme(text, schemes) };
    let (user, password) = rest[..at].split_once(':').unwrap_or((&rest[..at], ""));

    let mut url = url_with_scheme(&format!("{scheme}://{}", &rest[at + 1..]), schemes)?;
    url.set_username(user).and_then(|()| url.set_password(Some(password))).map_err(|()| "it names no host")?;
    Ok(url)
}

/// A list is split only where a URL starts, since a password may have commas too.
pub(crate) fn server_urls(text: &str, schemes: &[&str]) -> Result<Vec<Url>, String> {
    let is_separator = |c: char| c == ',' || c.is_whitespace();
    let mut items: Vec<String> = Vec::new();
    for part in text.split_inclusive(is_separator) {
        match items.last_mut() {
            Some(item) if !part.contains("://") => item.push_str(part),
            _ => items.push(part.into()),
        }
    }
    let url = |item: &String| match server_url(item.trim_end_matches(is_separator), schemes)? {
        url if url.host_str().is_some_and(|host| !host.contains(',')) => Ok(url),
        _ => Err("each server needs a whole URL".into()),
    };
    items.iter().map(url).collect()
}

/// Options such as `?user=me@server` may have an `@` of their own.
fn before_options(text: &str) -> &str {
    let is_name = |name: &str| name.len() > 3 && name.chars().all(|c| matches!(c, 'a'..='z' | '_' | '-'));
    let starts_options = |&at: &usize| text[at + 1..].split_once('=').is_some_and(|(name, _)| is_name(name));
    text.match_indices('?').map(|(at, _)| at).find(starts_options).map_or(text, |at| &text[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_reads_the_same_pasted_or_escaped() {
        for (pasted, escaped) in [
            ("db://:a/b+c=@host", "db://:a%2Fb+c%3D@host"),
            ("db://me:12#34@host:1/name", "db://me:12%2334@host:1/name"),
            ("db://me:a@b/c:d?e@host/name?sslmode=require", "db://me:a%40b%2Fc%3Ad%3Fe@host/name?sslmode=require"),
            ("db://me:a b@[::1]:1", "db://me:a%20b@[::1]:1"),
            ("db://to/ken@host", "db://to%2Fken@host"),
            ("db://host:1/name?user=me@server", "db://host:1/name?user=me@server"),
            ("db://me:100%@host?user=me@server", "db://me:100%@host?user=me@server"),
        ] {
            for text in [pasted, escaped] {
                assert_eq!(server_url(text, &["db"]).map(String::from).as_deref(), Ok(escaped), "{text}");
            }
        }
    }

    #[test]
    fn a_list_is_split_between_urls_and_not_in_a_password() {
        let urls = |text| server_urls(text, &["db"]).map(|urls| Vec::from_iter(urls.into_iter().map(String::from)));
        assert_eq!(
            urls("db://me:a,b@one, db://two\ndb://three,").unwrap(),
            ["db://me:a,b@one", "db://two", "db://three"]
        );
        for text in
            ["db://one,two", "db://one:1,two:1", "one,db://two", "db://one,other://two", "db://me:a@", "db:one", ","]
        {
            assert!(urls(text).is_err(), "{text}");
        }
    }
}
