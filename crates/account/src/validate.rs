//! What the API refuses to save.

use baton_backend::Backend;
use baton_cache::Fields;
use baton_error::{Error, Result};
use baton_line::{Keywords, keyword_list};

use crate::Settings;
use crate::field::{Kind, names};

/// `before` is what is stored. A URL that has not changed is not looked up again.
pub async fn check_urls(backend: &Backend, fields: &Fields, before: &Fields) -> Result<()> {
    for name in names(|field| field.kind == Kind::Link && fields.get(field.name) != before.get(field.name)) {
        if let Some(url) = fields.get(name).and_then(|url| url.parse().ok()) {
            backend
                .outbound
                .check(&url)
                .await
                .map_err(|error| Error::invalid(name, format!("is not allowed: {error}")))?;
        }
    }
    Ok(())
}

pub fn check_rules(fields: &Fields) -> Result<()> {
    let (settings, problems) = Settings::read(fields);
    if let Some(first) = problems.into_iter().next() {
        return Err(Error::invalid(first.field, first.problem));
    }
    let text = |name| fields.get(name).map_or("", |text: &String| text.trim());
    let require = |names: &[&'static str], problem: &str| match names.iter().find(|name| text(**name).is_empty()) {
        Some(missing) => Err(Error::invalid(*missing, problem)),
        None => Ok(()),
    };

    require(&["name", "channelSecret"], "is required")?;
    if text("mboxEnabled") == "1" {
        let chatwoot =
            ["mboxBaseUrl", "mboxApiToken", "mboxAccountId", "mboxInboxId", "mboxLineWebhookUrl", "channelAccessToken"];
        require(&chatwoot, "is required while mboxEnabled is on")?;
    }
    if settings.ai.is_some() {
        require(&["channelAccessToken"], "is required while aiReplyEnabled is on")?;
    }
    if text("mboxDepartmentPickerEnabled") == "1" && settings.departments.is_empty() {
        return Err(Error::invalid("mboxDepartments", "needs a department while mboxDepartmentPickerEnabled is on"));
    }

    let exits = Keywords::from_list(text("mboxExitKeywords"));
    match keyword_list(text("mboxAgentKeywords")).iter().find(|keyword| exits.matches(keyword)) {
        Some(keyword) => {
            Err(Error::invalid("mboxExitKeywords", format!("also matches {keyword:?}, which is in mboxAgentKeywords")))
        }
        None => Ok(()),
    }
}
