//! Providers: the one in the `LLM_*` settings, whose id is `default`, and those that admins add.
//!
//! Users name one as `plugin:<id>`. Plain `ollama` is short for the one whose id is `ollama`.

use anyhow::Context;
use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_outbound::{Method, RequestBuilder};
use baton_vault::Place;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize, Serializer};
use sqlx::PgConnection;
use url::Url;
use utoipa::ToSchema;

pub(crate) const DEFAULT: &str = "default";
pub(crate) const OLLAMA: &str = "ollama";
const MOST: i64 = 50;
const NAME_LIMIT: usize = 200;
const URL_LIMIT: usize = 2000;
const KEY_LIMIT: usize = 4096;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Provider {
    pub id: String,
    pub name: String,
    #[serde(serialize_with = "without_credentials")]
    #[schema(value_type = String)]
    base_url: Url,
    #[serde(rename = "hasApiKey", serialize_with = "presence")]
    #[schema(value_type = bool)]
    api_key: Option<SecretString>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProviderContent {
    /// The id if left out.
    pub name: Option<String>,
    /// Usually ends in `/v1`.
    pub base_url: String,
    /// Left out, the stored key is kept. Empty removes it.
    #[schema(value_type = Option<String>)]
    pub api_key: Option<SecretString>,
}

#[derive(sqlx::FromRow)]
struct Row {
    id: String,
    name: String,
    base_url: String,
    api_key: Option<Vec<u8>>,
}

pub async fn list(backend: &Backend) -> Result<Vec<Provider>> {
    let rows = sqlx::query_as("SELECT * FROM providers ORDER BY id").fetch_all(&backend.db).await?;
    from_settings(backend).map(Ok).into_iter().chain(rows.into_iter().map(|row| open(backend, row))).collect()
}

/// Adds the provider, or replaces the one with this id.
pub async fn save(backend: &Backend, id: &str, content: ProviderContent) -> Result<Provider> {
    check_id(id)?;
    let name = baton_text::optional("name", content.name.as_deref(), NAME_LIMIT)?.unwrap_or(id);
    let base_url = base_url(&content.base_url)?;
    let unreachable = |error| Error::invalid("baseUrl", format!("cannot be used: {error}"));
    backend.outbound.check(&base_url).await.map_err(unreachable)?;

    let mut tx = backend.db.begin().await?;
    sqlx::query("LOCK providers IN EXCLUSIVE MODE").execute(&mut *tx).await?;
    let api_key = match (&content.api_key, stored(backend, &mut tx, id).await?) {
        (Some(key), _) => api_key(key)?,
        // Otherwise the key could be read, by pointing the provider at a server of one's own.
        (None, Some(old)) if old.api_key.is_some() && old.base_url.origin() != base_url.origin() => {
            return Err(Error::invalid("apiKey", "must be given again when the provider moves to another host"));
        }
        (None, old) => old.and_then(|old| old.api_key),
    };
    let save = sqlx::query(
        "INSERT INTO providers SELECT $1, $2, $3, $4 WHERE (SELECT count(*) FROM providers WHERE id <> $1) < $5
         ON CONFLICT (id) DO UPDATE SET name = $2, base_url = $3, api_key = $4",
    );
    let sealed = api_key.as_ref().map(|key| backend.vault.seal(&place(id), key.expose_secret()));
    let save = save.bind(id).bind(name).bind(base_url.as_str()).bind(sealed).bind(MOST);
    if save.execute(&mut *tx).await?.rows_affected() == 0 {
        return Err(Error::Conflict(format!("There can be {MOST} providers. Delete one first")));
    }
    tx.commit().await?;
    Ok(Provider { id: id.into(), name: name.into(), base_url, api_key })
}

pub async fn delete(backend: &Backend, id: &str) -> Result<()> {
    let delete = sqlx::query("DELETE FROM providers WHERE id = $1 RETURNING id").bind(id);
    delete.fetch_optional(&backend.db).await?.map(drop).ok_or(Error::NotFound("Provider"))
}

/// With no name, or as `plugin:default`, it is the one in the settings, or else the only one that there is.
pub(crate) async fn find(
    backend: &Backend,
    db: &mut PgConnection,
    name: Option<&str>,
) -> Result<Provider, crate::Error> {
    if let Some(provider) = preset(backend, name) {
        return Ok(provider);
    }
    let Some(name) = other_than_default(name) else {
        let only = sqlx::query_as("SELECT * FROM providers WHERE (SELECT count(*) FROM providers) = 1");
        return Ok(open(backend, only.fetch_optional(db).await?.ok_or(crate::Error::NoProvider)?)?);
    };
    let missing = || crate::Error::ProviderMissing(name.into());
    let id = if name == OLLAMA { name } else { name.strip_prefix("plugin:").ok_or_else(missing)? };
    stored(backend, db, id).await?.ok_or_else(missing)
}

/// The one in the settings, if `name` means it. Finding it takes no connection.
pub(crate) fn preset(backend: &Backend, name: Option<&str>) -> Option<Provider> {
    from_settings(backend).filter(|_| other_than_default(name).is_none())
}

fn other_than_default(name: Option<&str>) -> Option<&str> {
    name.filter(|name| name.strip_prefix("plugin:") != Some(DEFAULT))
}

impl Provider {
    /// Only the operator's own URL may be a private one.
    pub(crate) fn request(
        &self,
        backend: &Backend,
        method: Method,
        path: &str,
    ) -> Result<RequestBuilder, crate::Error> {
        let door = if self.id == DEFAULT { &backend.trusted } else { &backend.outbound };
        let request = door.request(method, baton_outbound::join(&self.base_url, path.split('/')))?;
        Ok(match self.key() {
            Some(key) => request.bearer_auth(key),
            None => request,
        })
    }

    pub(crate) fn key(&self) -> Option<&str> {
        self.api_key.as_ref().map(ExposeSecret::expose_secret)
    }
}

fn from_settings(backend: &Backend) -> Option<Provider> {
    let settings = &backend.settings.model;
    let (base_url, api_key) = (as_base(settings.llm_base_url.clone()?), settings.llm_api_key.clone());
    Some(Provider { id: DEFAULT.into(), name: "Default".into(), base_url, api_key })
}

async fn stored(backend: &Backend, db: &mut PgConnection, id: &str) -> Result<Option<Provider>> {
    let row = sqlx::query_as("SELECT * FROM providers WHERE id = $1").bind(id).fetch_optional(db).await?;
    row.map(|row| open(backend, row)).transpose()
}

fn open(backend: &Backend, Row { id, name, base_url, api_key }: Row) -> Result<Provider> {
    let api_key = api_key.map(|sealed| backend.vault.open_text(&place(&id), &sealed)).transpose()?.map(Into::into);
    Ok(Provider { id, name, base_url: base_url.parse().context("providers.base_url is no URL")?, api_key })
}

fn check_id(id: &str) -> Result<()> {
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    match id {
        DEFAULT => Err(Error::invalid("id", "cannot be default, which is the provider in the LLM_* settings")),
        _ if is_plain && (1..=NAME_LIMIT).contains(&id.len()) => Ok(()),
        _ => {
            Err(Error::invalid("id", format!("must be 1 to {NAME_LIMIT} letters, digits, dots, dashes or underscores")))
        }
    }
}

fn base_url(text: &str) -> Result<Url> {
    match Url::parse(baton_text::required("baseUrl", text, URL_LIMIT)?) {
        Ok(url) if !url.username().is_empty() || url.password().is_some() || url.query().is_some() => {
            Err(Error::invalid("baseUrl", "must have no user, password or query. A key goes in apiKey"))
        }
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(as_base(url)),
        _ => Err(Error::invalid("baseUrl", "must be a URL like https://api.example.com/v1")),
    }
}

/// People paste the bare host, or the whole endpoint.
fn as_base(mut url: Url) -> Url {
    let path = url.path().trim_end_matches('/').to_owned();
    url.set_path(if path.is_empty() { "/v1" } else { path.trim_end_matches("/chat/completions") });
    url
}

fn api_key(key: &SecretString) -> Result<Option<SecretString>> {
    match baton_text::optional("apiKey", Some(key.expose_secret()), KEY_LIMIT)?
        .map(|key| key.trim_start_matches("Bearer "))
    {
        Some(key) if !key.bytes().all(|byte| byte.is_ascii_graphic()) => {
            Err(Error::invalid("apiKey", "must be ASCII, with no spaces"))
        }
        key => Ok(key.map(Into::into)),
    }
}

fn presence<S: Serializer>(key: &Option<SecretString>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(key.is_some())
}

fn without_credentials<S: Serializer>(url: &Url, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{}{}", url.origin().ascii_serialization(), url.path()))
}

fn place(id: &str) -> Place {
    Place::new("providers.api_key", id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_url_is_read_as_people_paste_it() {
        for path in ["", "/", "/v1", "/v1/ ", "/v1/chat/completions"] {
            assert_eq!(base_url(&format!(" https://a.example{path}")).unwrap().as_str(), "https://a.example/v1");
        }
        for bad in ["a.example:80", "ftp://a.example", "https://me:key@a.example", "https://a.example?key=1"] {
            assert!(base_url(bad).is_err(), "{bad}");
        }
    }
}
