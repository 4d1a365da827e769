//! Every answer that the gateway gives.

use bytes::Bytes;
use http_body_util::Full;
use hyper::header::{ALLOW, HeaderValue};
use hyper::{Response, StatusCode};

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Stored,
    StoredUnverified,
    NothingToStore,
    NotLine,
    BadSignature,
    NoSuchPath,
    NotPost,
    TooLarge,
    Throttled,
    NotStored,
}

impl Answer {
    pub const ALL: [Self; 10] = {
        use Answer::*;
        [
            Stored,
            StoredUnverified,
            NothingToStore,
            NotLine,
            BadSignature,
            NoSuchPath,
            NotPost,
            TooLarge,
            Throttled,
            NotStored,
        ]
    };

    /// For metrics and the log.
    pub fn label(self) -> &'static str {
        self.parts().1
    }

    /// The status, the label, and the body.
    fn parts(self) -> (StatusCode, &'static str, &'static str) {
        match self {
            Self::Stored => (StatusCode::OK, "stored", ""),
            Self::StoredUnverified => (StatusCode::OK, "stored_unverified", ""),
            Self::NothingToStore => (StatusCode::OK, "nothing_to_store", ""),
            Self::NotLine => {
                (StatusCode::BAD_REQUEST, "not_line", "The body is not a JSON object with a list of events\n")
            }
            Self::BadSignature => (StatusCode::UNAUTHORIZED, "bad_signature", "The signature is missing or wrong\n"),
            Self::NoSuchPath => {
                (StatusCode::NOT_FOUND, "no_such_path", "Use /line/{webhookId} or /chatwoot/{webhookId}\n")
            }
            Self::NotPost => (StatusCode::METHOD_NOT_ALLOWED, "not_post", "Use POST\n"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too_large", "The limit is 2 MiB and 20,000 events\n"),
            Self::Throttled => {
                (StatusCode::TOO_MANY_REQUESTS, "throttled", "Too many requests that cannot be verified\n")
            }
            Self::NotStored => (StatusCode::SERVICE_UNAVAILABLE, "not_stored", "Not stored; send it again\n"),
        }
    }

    pub fn into_response(self) -> Response<Full<Bytes>> {
        let (status, _, text) = self.parts();
        let mut response = Response::new(Full::from(text));
        *response.status_mut() = status;
        if self == Self::NotPost {
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
        }
        response
    }
}
