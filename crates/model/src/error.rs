//! Why there is no answer, in words that the user or their admin can act on.

use std::time::Duration;

use baton_job::Failure;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("No model is chosen. Name one, set a default model, or ask an admin to set LLM_MODEL")]
    NoModel,
    #[error("No provider is chosen for the model. Name one, or ask an admin to set LLM_BASE_URL")]
    NoProvider,
    #[error("The provider {0} does not exist. Choose another, or ask an admin to add it")]
    ProviderMissing(String),
    #[error("The persona does not exist. Choose another model")]
    PersonaMissing,
    #[error("The message is longer than the model takes. Shorten it, or choose a model with a larger context")]
    ContextTooLong,
    #[error("The model cannot call tools. Choose one that can")]
    NoTools,
    /// It will be refused again until somebody changes something.
    #[error("{0}")]
    Refused(String),
    /// It may heal by itself.
    #[error("{cause}")]
    Unavailable { cause: String, retry_after: Duration },
    #[error(transparent)]
    Internal(#[from] baton_error::Error),
}

impl Error {
    /// Short and stable: a failed run's `error`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoModel => "no-model",
            Self::NoProvider | Self::ProviderMissing(_) => "provider-missing",
            Self::PersonaMissing => "persona-missing",
            Self::ContextTooLong => "context-too-long",
            Self::NoTools => "model-has-no-tools",
            Self::Refused(_) => "provider-refused",
            Self::Unavailable { .. } => "provider-unavailable",
            Self::Internal(_) => "internal",
        }
    }

    pub(crate) fn unavailable(cause: impl Into<String>) -> Self {
        Self::Unavailable { cause: cause.into(), retry_after: Duration::ZERO }
    }
}

impl From<baton_outbound::Error> for Error {
    fn from(error: baton_outbound::Error) -> Self {
        use baton_outbound::Error::{NotAllowed, Scheme, TooLarge};
        match error {
            Scheme | NotAllowed(_) | TooLarge(_) => Self::Refused(format!("The provider cannot be used: {error}")),
            _ => Self::unavailable(format!("The provider is not answering: {error}")),
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Internal(error.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = error.code();
        match error {
            Error::Internal(error) => error.into(),
            Error::Unavailable { cause, retry_after } => Self::temporary(code, cause).retry_after(retry_after),
            error => Self::permanent(code, error.to_string()),
        }
    }
}

impl From<Error> for baton_error::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Internal(error) => error,
            Error::Unavailable { cause, .. } => Self::Unavailable(cause),
            error => Self::invalid("model", format!("cannot be used. {error}")),
        }
    }
}
