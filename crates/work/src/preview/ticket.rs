//! The signed path that is the right to see one preview.

use baton_backend::Backend;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use uuid::Uuid;

use super::PATH;

/// The path at which a preview is served. Whoever has it can see the preview, until the preview stops.
pub(crate) fn url(backend: &Backend, id: Uuid) -> String {
    let signature = signer(&backend.settings.encryption.encryption_key.as_slice()[0], id).finalize().into_bytes();
    format!("{PATH}{}{}/", id.simple(), hex::encode(signature))
}

/// The preview that the signed part of a URL names.
pub(super) fn verify(backend: &Backend, ticket: &str) -> Option<Uuid> {
    let bytes = hex::decode(ticket).ok()?;
    let (id, signature) = bytes.split_first_chunk().map(|(id, rest)| (Uuid::from_bytes(*id), rest))?;
    let keys = backend.settings.encryption.encryption_key.as_slice();
    keys.iter().any(|key| signer(key, id).verify_slice(signature).is_ok()).then_some(id)
}

fn signer(key: &[u8], id: Uuid) -> Hmac<Sha256> {
    Hmac::new_from_slice(key).expect("HMAC takes any key").chain_update("baton preview").chain_update(id)
}
