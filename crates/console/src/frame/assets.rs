//! The files that pages load. They are inside the binary, and a browser keeps each until its content changes.

use std::sync::LazyLock;

use axum::http::header;
use axum::routing::get;
use base64::prelude::*;
use sha2::{Digest, Sha256};

use super::Routes;

pub struct Asset {
    name: &'static str,
    media_type: &'static str,
    content: &'static str,
    /// As Subresource Integrity and the content security policy spell it.
    pub digest: String,
    pub url: String,
}

macro_rules! asset {
    ($name:literal, $media_type:literal) => {
        LazyLock::new(|| Asset::new($name, $media_type, include_str!(concat!("../../assets/", $name))))
    };
}

pub static HTMX: LazyLock<Asset> = asset!("vendor/htmx-2.0.11.min.js", "text/javascript; charset=utf-8");
pub static SCRIPT: LazyLock<Asset> = asset!("console.js", "text/javascript; charset=utf-8");
pub static STYLE: LazyLock<Asset> = asset!("console.css", "text/css; charset=utf-8");
pub static ICONS: LazyLock<Asset> = asset!("icons.svg", "image/svg+xml");
pub static LOGO: LazyLock<Asset> = asset!("logo.svg", "image/svg+xml");

pub fn routes() -> Routes {
    [&HTMX, &SCRIPT, &STYLE, &ICONS, &LOGO].into_iter().fold(Routes::new(), |routes, asset| {
        let headers =
            [(header::CONTENT_TYPE, asset.media_type), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
        routes.route(&format!("/assets/{}", asset.name), get((headers, asset.content)))
    })
}

impl Asset {
    fn new(name: &'static str, media_type: &'static str, content: &'static str) -> Self {
        let hash = Sha256::digest(content);
        let url = format!("/assets/{name}?v={}", BASE64_URL_SAFE.encode(&hash[..6]));
        Self { name, media_type, content, digest: format!("sha256-{}", BASE64_STANDARD.encode(hash)), url }
    }
}
