//! The instance's default model provider.

use std::time::Duration;

use clap::Args;
use secrecy::SecretString;
use url::Url;

use crate::parse::{Checked, duration, http_url, secret, value};

#[derive(Args, Clone)]
#[command(next_help_heading = "Default model")]
pub struct ModelSettings {
    /// An OpenAI-compatible server; the URL ends in /v1
    #[arg(long, env, value_parser = Checked(http_url))]
    pub llm_base_url: Option<Url>,

    /// That server's API key, if it needs one
    #[arg(long, env, value_parser = Checked(secret))]
    pub llm_api_key: Option<SecretString>,

    /// The model for users who have chosen none
    #[arg(long, env, value_parser = Checked(value::<String>))]
    pub llm_model: Option<String>,

    /// How long any provider may stay silent, before its answer or within it
    #[arg(long, env, default_value = "3m", value_parser = Checked(duration))]
    pub llm_timeout: Duration,
}
