//! A body with LINE's own signature, as the forward URL gets it. In a parcel the signature comes first.

use baton_line::Signature;
use bytes::Bytes;

pub struct Signed {
    pub signature: Signature,
    pub body: Bytes,
}

impl Signed {
    pub fn pack(&self) -> Bytes {
        [&self.signature.0[..], &self.body].concat().into()
    }

    pub fn unpack(payload: &Bytes) -> Self {
        let signature = payload.first_chunk().copied().unwrap_or_default();
        Self { signature: Signature(signature), body: payload.slice(signature.len()..) }
    }
}
