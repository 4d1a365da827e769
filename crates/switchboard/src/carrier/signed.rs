//! A body with its signature: LINE's own, for the forward URL. In a parcel the signature comes first.

use baton_line::Signature;
use bytes::Bytes;

pub struct Signed {
    pub signature: Signature,
    pub body: Bytes,
}

impl Signed {
    /// Has the body signed as it is sent, with the account's secret as it is then.
    pub const WHEN_SENT: Signature = Signature([0; 32]);

    pub fn when_sent(body: Bytes) -> Self {
        Self { signature: Self::WHEN_SENT, body }
    }

    pub fn pack(&self) -> Bytes {
        [&self.signature.0[..], &self.body].concat().into()
    }

    pub fn unpack(payload: &Bytes) -> Self {
        let signature = payload.first_chunk().copied().unwrap_or_default();
        Self { signature: Signature(signature), body: payload.slice(signature.len()..) }
    }
}
