//! The models that the providers say they have.

use std::time::Duration;

use baton_backend::Backend;
use baton_outbound::Method;
use futures::future::join_all;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::provider::{self, OLLAMA, Provider};
use crate::{Error, client};

const TIMEOUT: Duration = Duration::from_secs(5);
const SIZE_LIMIT: usize = 4 << 20;

/// Its fields go into a session or the default model as they are.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OfferedModel {
    pub model: String,
    pub provider_type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider_id: Option<String>,
    /// As an automation names it.
    pub provider: String,
    pub provider_name: String,
}

/// A provider that does not answer is left out; [`models_of`] tells why. `LLM_MODEL` is always there.
pub async fn list(backend: &Backend) -> baton_error::Result<Vec<OfferedModel>> {
    let providers = provider::list(backend).await?;
    let offers = providers.iter().map(async |provider| {
        let mut names = ask(backend, provider).await.unwrap_or_else(|error| {
            tracing::warn!(provider = provider.id, "cannot list a provider's models: {error}");
            Vec::new()
        });
        let preset = backend.settings.model.llm_model.as_ref().filter(|_| provider.id == provider::DEFAULT);
        names.extend(preset.filter(|preset| !names.contains(preset)).cloned());
        names.into_iter().map(|name| offered(provider, name)).collect::<Vec<_>>()
    });
    Ok(join_all(offers).await.into_iter().flatten().collect())
}

/// Asks one provider, which is how an admin checks its URL and key.
pub async fn models_of(backend: &Backend, id: &str) -> baton_error::Result<Result<Vec<OfferedModel>, Error>> {
    let provider = provider::list(backend).await?.into_iter().find(|provider| provider.id == id);
    let provider = provider.ok_or(baton_error::Error::NotFound("Provider"))?;
    Ok(ask(backend, &provider).await.map(|names| names.into_iter().map(|name| offered(&provider, name)).collect()))
}

async fn ask(backend: &Backend, provider: &Provider) -> Result<Vec<String>, Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Listing {
        Wrapped {
            // Null from an Ollama that has no models, but never missing.
            #[serde(deserialize_with = "Option::deserialize")]
            data: Option<Vec<Entry>>,
        },
        Bare(Vec<Entry>),
    }
    #[derive(Deserialize)]
    struct Entry {
        id: String,
    }

    let request = provider.request(backend, Method::GET, "models")?.timeout(TIMEOUT);
    let response = client::send(request, provider).await.map_err(|refusal| refusal.error)?;
    let entries = match serde_json::from_slice(&baton_outbound::read_body(response, SIZE_LIMIT).await?) {
        Ok(Listing::Wrapped { data }) => data.unwrap_or_default(),
        Ok(Listing::Bare(entries)) => entries,
        Err(_) => return Err(client::not_openai()),
    };
    Ok(entries.into_iter().map(|entry| entry.id).collect())
}

fn offered(Provider { id, name, .. }: &Provider, model: String) -> OfferedModel {
    let (provider_type, provider_id, provider) = match id.as_str() {
        OLLAMA => (OLLAMA, None, OLLAMA.into()),
        _ => ("plugin", Some(id.clone()), format!("plugin:{id}")),
    };
    OfferedModel { model, provider_type, provider_id, provider, provider_name: name.clone() }
}
