//! `x-line-signature`: Base64 of the HMAC-SHA256 of the raw body, under the channel secret.

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

#[derive(Clone)]
pub struct ChannelSecret(Hmac<Sha256>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature(pub [u8; 32]);

impl ChannelSecret {
    pub fn new(secret: &str) -> Self {
        Self(Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length"))
    }

    pub fn sign(&self, body: &[u8]) -> Signature {
        Signature(self.0.clone().chain_update(body).finalize().into_bytes().into())
    }

    /// Compares in constant time.
    pub fn verifies(&self, body: &[u8], signature: &Signature) -> bool {
        self.0.clone().chain_update(body).verify_slice(&signature.0).is_ok()
    }
}

impl Signature {
    pub const HEADER: &str = "x-line-signature";

    pub fn parse(header: &[u8]) -> Option<Self> {
        let mut digest = [0; 32];
        (BASE64_STANDARD.decode_slice(header, &mut digest) == Ok(digest.len())).then_some(Self(digest))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&BASE64_STANDARD.encode(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: &[u8] = br#"{"destination":"U0123456789abcdef0123456789abcdef","events":[]}"#;
    /// From `openssl dgst -sha256 -hmac test-channel-secret -binary | base64`.
    const SIGNED: &str = "0VGy+9JcwHBfkhjoWJOgwKUR6qeUVM8r/bXESs671jo=";

    #[test]
    fn signs_and_verifies_as_openssl_does() {
        let (secret, signature) =
            (ChannelSecret::new("test-channel-secret"), Signature::parse(SIGNED.as_bytes()).unwrap());
        assert_eq!(secret.sign(BODY).to_string(), SIGNED);
        assert!(secret.verifies(BODY, &signature));
        assert!(!secret.verifies(&BODY[1..], &signature));
        assert!(!ChannelSecret::new("another").verifies(BODY, &signature));
    }

    #[test]
    fn only_a_whole_digest_is_a_signature() {
        for header in ["", "AAAA", &SIGNED[..40], &SIGNED.replace('=', "AAAAA"), "not base64!"] {
            assert_eq!(Signature::parse(header.as_bytes()), None, "{header}");
        }
    }
}
