//! The shapes of an answer: `{"success":true,"data":…}` or `{"success":false,"error":"…"}`.

use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use baton_error::Error;
use futures::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;

/// What a handler returns. For another status than 200, make it `(StatusCode, Data<T>)`.
pub type Reply<T> = Result<T, Refusal>;

#[derive(Serialize, ToSchema)]
pub struct Data<T> {
    success: bool,
    data: T,
}

/// A success with no data.
#[derive(Serialize, ToSchema)]
pub struct Done {
    success: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'static str>,
}

// A copy goes into the response's extensions, from which the console shows it in its own way.
#[derive(Clone, Serialize, ToSchema)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    success: bool,
    /// The cause, for a person to read.
    pub error: String,
    /// The field that `error` starts with.
    #[serde(skip)]
    pub field: Option<String>,
    /// Repeats `error` when authentication fails. On Work's routes it is a code.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    /// The path, when no route has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

impl<T> From<T> for Data<T> {
    fn from(data: T) -> Self {
        Self { success: true, data }
    }
}

impl<T: Serialize + Send + 'static> Data<Vec<T>> {
    /// For a list that may not fit in memory. An error after its first item cuts the answer off, which no client
    /// can take for a whole one.
    pub async fn streamed(items: impl Stream<Item = Result<T, Error>> + Send + 'static) -> Reply<Response> {
        let mut items = Box::pin(items.fuse());
        let first = items.try_next().await?;
        let items = stream::iter(first.map(Ok)).chain(items).enumerate().map(|(at, item)| {
            let item = item.inspect_err(|error| tracing::error!("a list broke off: {error:#}"))?;
            anyhow::Ok(format!("{}{}", if at == 0 { "" } else { "," }, serde_json::to_string(&item)?))
        });
        let text = |text: &str| stream::iter([Ok(text.to_owned())]);
        let body = text(r#"{"success":true,"data":["#).chain(items).chain(text("]}"));
        Ok(([(header::CONTENT_TYPE, "application/json")], Body::from_stream(body)).into_response())
    }
}

impl Done {
    pub const SILENTLY: Self = Self { success: true, message: None };

    pub fn saying(message: &'static str) -> Self {
        Self { success: true, message: Some(message) }
    }
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl Into<String>) -> Self {
        let error = error.into();
        let is_about_the_caller = matches!(status.as_u16(), 401 | 403 | 429);
        let message = is_about_the_caller.then(|| error.clone());
        Self { status, success: false, error, field: None, message, code: None, path: None }
    }

    pub fn with_code(self, code: &'static str) -> Self {
        Self { code: Some(code), ..self }
    }

    pub fn with_message(self, message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..self }
    }

    pub(super) fn at(self, path: &str) -> Self {
        Self { path: Some(path.into()), ..self }
    }
}

impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        let error = error.into();
        let status = match &error {
            Error::Invalid { .. } => StatusCode::BAD_REQUEST,
            Error::Unauthorized(_) => StatusCode::UNAUTHORIZED,
            Error::Forbidden(_) => StatusCode::FORBIDDEN,
            Error::NotFound(_) => StatusCode::NOT_FOUND,
            Error::Conflict(_) => StatusCode::CONFLICT,
            Error::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Error::TooMany(_) => StatusCode::TOO_MANY_REQUESTS,
            Error::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
            Error::Internal(cause) => {
                tracing::error!("a request failed: {cause:#}");
                let text = "Something went wrong. The server's log has the cause, under this answer's X-Request-Id";
                return Self::new(StatusCode::INTERNAL_SERVER_ERROR, text);
            }
        };
        let field = if let Error::Invalid { field, .. } = &error { Some(field.clone()) } else { None };
        Self { field, ..Self::new(status, error.to_string()) }
    }
}

impl<T: Serialize> IntoResponse for Data<T> {
    fn into_response(self) -> Response {
        axum::Json(self).into_response()
    }
}

impl IntoResponse for Done {
    fn into_response(self) -> Response {
        axum::Json(self).into_response()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, axum::Extension(self.clone()), axum::Json(self)).into_response();
        if response.status() == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
