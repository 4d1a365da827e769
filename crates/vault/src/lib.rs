//! Encryption at rest, with XChaCha20-Poly1305.
//!
//! A sealed value is `version (1 byte) | key id (4) | nonce (24) | ciphertext`. It is bound to its [`Place`], so one
//! that is copied to another column or row does not open.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use baton_config::EncryptionSettings;
use chacha20poly1305::aead::{Aead, Generate, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

const VERSION: u8 = 1;
/// Where a sealed value names its key.
pub const KEY_ID: Range<usize> = 1..5;

#[derive(Clone)]
pub struct Vault {
    /// Newest first. The first seals, and any opens.
    keys: Arc<[Key]>,
}

struct Key {
    id: [u8; 4],
    cipher: XChaCha20Poly1305,
}

/// Where a sealed value is stored: its `table.column`, and the text of its row's key.
pub struct Place(String);

impl Place {
    pub fn new(column: &str, row: impl Display) -> Self {
        Self(format!("{column}/{row}"))
    }
}

impl Vault {
    pub fn new(settings: &EncryptionSettings) -> Self {
        let keys = settings.encryption_key.as_slice().iter().map(|key| {
            let digest = Sha256::new_with_prefix("baton key id").chain_update(key).finalize();
            Key { id: [digest[0], digest[1], digest[2], digest[3]], cipher: XChaCha20Poly1305::new(key.into()) }
        });
        Self { keys: keys.collect() }
    }

    /// In hex, newest first. An id tells nothing of its key, so it may be stored and shown.
    pub fn key_ids(&self) -> Vec<String> {
        self.keys.iter().map(|key| hex::encode(key.id)).collect()
    }

    pub fn seal(&self, place: &Place, plain: impl AsRef<[u8]>) -> Vec<u8> {
        let (key, nonce) = (&self.keys[0], XNonce::generate());
        let payload = Payload { msg: plain.as_ref(), aad: place.0.as_bytes() };
        let ciphertext = key.cipher.encrypt(&nonce, payload).expect("only a value over 256 GiB is refused");
        [&[VERSION][..], &key.id, &nonce, &ciphertext].concat()
    }

    pub fn open(&self, place: &Place, sealed: &[u8]) -> Result<Vec<u8>> {
        let damaged = || anyhow!("{} is damaged, or was sealed for another place", place.0);
        let [VERSION, rest @ ..] = sealed else { return Err(damaged()) };
        let (id, rest) = rest.split_first_chunk::<4>().ok_or_else(damaged)?;
        let (nonce, ciphertext) = rest.split_first_chunk::<24>().ok_or_else(damaged)?;
        let Some(key) = self.keys.iter().find(|key| key.id == *id) else {
            bail!("{} was encrypted with key {}, which is not in ENCRYPTION_KEY", place.0, hex::encode(id));
        };
        key.cipher.decrypt(nonce.into(), Payload { msg: ciphertext, aad: place.0.as_bytes() }).map_err(|_| damaged())
    }

    pub fn open_text(&self, place: &Place, sealed: &[u8]) -> Result<String> {
        String::from_utf8(self.open(place, sealed)?).with_context(|| format!("{} is not text", place.0))
    }

    pub fn seal_json(&self, place: &Place, value: &impl Serialize) -> Vec<u8> {
        self.seal(place, serde_json::to_vec(value).expect("stored types have only string keys"))
    }

    pub fn open_json<T: DeserializeOwned>(&self, place: &Place, sealed: &[u8]) -> Result<T> {
        // serde's message can quote the text, so it stays out of the error.
        serde_json::from_slice(&self.open(place, sealed)?).map_err(|_| anyhow!("{} has an unknown shape", place.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vault(digits: &[&str]) -> Vault {
        let keys: Vec<_> = digits.iter().map(|digit| digit.repeat(64)).collect();
        Vault::new(&EncryptionSettings { encryption_key: keys.join(",").parse().unwrap() })
    }

    #[test]
    fn a_rotated_key_still_opens_and_a_missing_one_is_an_error() {
        let place = Place::new("notes.text", 1);
        let sealed = vault(&["a"]).seal(&place, "สวัสดี");
        assert_eq!(vault(&["b", "a"]).open_text(&place, &sealed).unwrap(), "สวัสดี");
        assert_eq!(vault(&["a"]).key_ids(), [hex::encode(&sealed[KEY_ID])]);
        let error = vault(&["b"]).open(&place, &sealed).unwrap_err();
        assert!(error.to_string().contains("not in ENCRYPTION_KEY"), "{error}");
    }

    #[test]
    fn a_moved_or_cut_value_does_not_open() {
        let (vault, place) = (vault(&["a"]), Place::new("notes.text", 1));
        let sealed = vault.seal(&place, "text");
        assert!(vault.open(&Place::new("notes.text", 2), &sealed).is_err());
        assert!((0..sealed.len()).all(|length| vault.open(&place, &sealed[..length]).is_err()));
    }
}
