//! Who is looking. Templates know them as `v`, and get their words and times from them.

use std::ops::Deref;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use baton_api::Api;
use baton_api::frame::{Refusal, Reply};
use baton_automation::run::summary::{self, Summary};
use baton_backend::Backend;
use baton_error::Result;
use baton_user::User;
use baton_user::token::Credential;
use baton_work::Member;
use url::Url;

use super::{Locale, NOTICE_COOKIE, cookie};

pub struct Viewer {
    pub user: User,
    pub backend: Backend,
    pub locale: Locale,
    pub public_url: Option<Url>,
    /// Where the browser found the console.
    origin: String,
    pub path: String,
    /// What became of the request that led here.
    pub notice: Option<String>,
    pub menu: Menu,
}

/// What the menu shows of a user's things.
pub struct Menu {
    pub unread: i64,
    pub runs: Summary,
    pub has_work: bool,
}

pub struct Admin(pub Viewer);

impl Viewer {
    pub async fn member(&self) -> Result<Member> {
        baton_work::access::admit(&self.backend.db, self.user.id).await
    }

    /// A path of this server as a whole URL, for use outside the browser.
    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.public_url.as_ref().map_or(&*self.origin, |url| url.as_str().trim_end_matches('/')))
    }

    /// The `aria-current` of a link to this page.
    pub fn current(&self, path: impl AsRef<str>) -> &'static str {
        if self.path == path.as_ref() { "page" } else { "false" }
    }

    /// The same, for a link that also stands for the pages under it.
    pub fn within(&self, path: impl AsRef<str>) -> &'static str {
        if self.path.starts_with(&format!("{}/", path.as_ref())) { "page" } else { self.current(path) }
    }

    /// The name of the menu's entry for this page.
    pub fn section(&self) -> String {
        let first = self.path.split('/').nth(1).filter(|first| !first.is_empty());
        self.say(format!("menu.{}", first.unwrap_or("overview")))
    }
}

impl Deref for Viewer {
    type Target = Locale;

    fn deref(&self) -> &Locale {
        &self.locale
    }
}

impl FromRequestParts<Api> for Viewer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, api: &Api) -> Reply<Self> {
        let credential = parts.extensions.get::<Credential>().expect("the route requires a session");
        let (user, backend, locale) = (credential.user.clone(), api.backend.clone(), Locale::of(&parts.headers));
        let (unread, runs, work) = tokio::try_join!(
            baton_inbox::unread_count(&backend, user.id),
            summary::get(&backend, user.id),
            baton_work::access::get(&backend.db, user.id),
        )?;
        let notice = cookie(&parts.headers, NOTICE_COOKIE).and_then(|key| locale.find(format!("notice.{key}")));
        let page = parts.headers.get("hx-current-url").and_then(|url| Url::parse(url.to_str().ok()?).ok());
        Ok(Self {
            user,
            backend,
            locale,
            public_url: api.public_url.clone(),
            origin: page.map(|url| url.origin().ascii_serialization()).unwrap_or_default(),
            path: parts.uri.path().into(),
            notice: notice.map(Into::into),
            menu: Menu { unread, runs, has_work: work.allowed },
        })
    }
}

impl FromRequestParts<Api> for Admin {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, api: &Api) -> Reply<Self> {
        baton_api::frame::Admin::from_request_parts(parts, api).await?;
        Viewer::from_request_parts(parts, api).await.map(Self)
    }
}
