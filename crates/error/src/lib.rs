//! Why a request was refused. Features return this; the API and the console each show it in their own way.

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Every variant but [`Error::Internal`] is written for the person who made the request.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// `problem` continues a sentence that starts with the field's name.
    #[error("{field} {problem}")]
    Invalid { field: String, problem: String },
    #[error("{0}")]
    Unauthorized(String),
    #[error("{0}")]
    Forbidden(String),
    /// Also the answer for someone else's thing, so that ids give nothing away.
    #[error("{0} not found")]
    NotFound(&'static str),
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("{0}")]
    TooMany(String),
    #[error("{0}")]
    Unavailable(String),
    #[error(transparent)]
    Internal(#[from] anyhow::Error),
}

impl Error {
    pub fn invalid(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid { field: field.into(), problem: problem.into() }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let is_away = match &error {
            sqlx::Error::PoolTimedOut | sqlx::Error::Io(_) => true,
            // These codes say that the server is stopping or starting, or has no connection to spare.
            sqlx::Error::Database(error) => {
                matches!(error.code().as_deref(), Some("57P01" | "57P02" | "57P03" | "53300"))
            }
            _ => false,
        };
        if is_away {
            Self::Unavailable("The database cannot be reached. Try again shortly".into())
        } else {
            Self::Internal(error.into())
        }
    }
}
