//! Why an attempt failed, and whether to make another.

use std::time::Duration;

const CANCELLED: &str = "cancelled";
/// The longest backoff, in multiples of the first.
const MAX_BACKOFF: u32 = 60;
/// A server that asks for more is tried after this long all the same.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Debug)]
pub struct Failure {
    /// Short and stable, such as `no-model`. It becomes a failed run's `error`.
    pub code: String,
    /// What happened, in words that the job's owner can act on.
    pub detail: String,
    retry: Retry,
}

#[derive(Clone, Copy, Debug)]
enum Retry {
    Never,
    Backoff { at_least: Duration },
    Postponed(Duration),
}

/// What becomes of a job after a failure.
#[derive(Debug, PartialEq)]
pub(crate) enum Next {
    Retry(Duration),
    /// A retry that does not count as an attempt.
    Postpone(Duration),
    End,
}

impl Failure {
    /// Cannot heal, so the job is a dead letter at once.
    pub fn permanent(code: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { code: code.into(), detail: detail.into(), retry: Retry::Never }
    }

    /// May heal, so the job is retried with backoff while it has attempts left.
    pub fn temporary(code: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::permanent(code, detail).retry_after(Duration::ZERO)
    }

    /// Retries no sooner than a server's `Retry-After`.
    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry: Retry::Backoff { at_least: wait.min(MAX_RETRY_AFTER) }, ..self }
    }

    /// Nothing is wrong, but the job has to wait. It gives up its slot, and the attempt does not count.
    pub fn postponed(wait: Duration) -> Self {
        Self { retry: Retry::Postponed(wait), ..Self::permanent("postponed", "It is waiting for its turn") }
    }

    pub fn cancelled() -> Self {
        Self::permanent(CANCELLED, "It was cancelled")
    }

    pub fn is_cancelled(&self) -> bool {
        self.code == CANCELLED
    }

    /// `jitter` is from 0 to 1, and takes up to half off the backoff.
    pub(crate) fn next(&self, attempt: u32, max_attempts: u32, first_delay: Duration, jitter: f64) -> Next {
        match self.retry {
            Retry::Postponed(wait) => Next::Postpone(wait),
            Retry::Backoff { at_least } if attempt < max_attempts => {
                let backoff = first_delay * 2_u32.saturating_pow(attempt - 1).min(MAX_BACKOFF);
                Next::Retry(backoff.mul_f64(1.0 - jitter / 2.0).max(at_least))
            }
            Retry::Backoff { .. } | Retry::Never => Next::End,
        }
    }
}

/// The cause goes to the log and not to the owner.
impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        tracing::error!("a job failed: {error:#}");
        Self::temporary("internal", "Baton itself failed. The worker's log has the cause")
    }
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        anyhow::Error::from(error).into()
    }
}

impl From<baton_error::Error> for Failure {
    fn from(error: baton_error::Error) -> Self {
        use baton_error::Error::{Internal, TooMany, Unavailable};
        match error {
            Internal(error) => error.into(),
            Unavailable(detail) | TooMany(detail) => Self::temporary("unavailable", detail),
            refusal => Self::permanent("refused", refusal.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn backoff_doubles_to_a_cap_and_ends() {
        let next = |attempt, jitter| Failure::temporary("down", "").next(attempt, 100, SECOND, jitter);
        assert_eq!([1, 2, 6, 7, 99].map(|n| next(n, 0.0)), [1, 2, 32, 60, 60].map(|n| Next::Retry(n * SECOND)));
        assert_eq!(next(7, 1.0), Next::Retry(30 * SECOND));
        assert_eq!(next(100, 0.0), Next::End);
    }

    #[test]
    fn retry_after_is_honoured_within_reason() {
        let next = |wait| Failure::temporary("busy", "").retry_after(wait).next(1, 3, SECOND, 0.5);
        assert_eq!(next(90 * SECOND), Next::Retry(90 * SECOND));
        assert_eq!(next(Duration::MAX), Next::Retry(MAX_RETRY_AFTER));
    }

    #[test]
    fn a_permanent_failure_ends_at_once_and_a_postponement_never() {
        assert_eq!(Failure::permanent("no-model", "").next(1, 3, SECOND, 0.0), Next::End);
        assert_eq!(Failure::postponed(SECOND).next(3, 3, SECOND, 0.0), Next::Postpone(SECOND));
    }
}
