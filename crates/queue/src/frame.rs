//! The layout of a JetStream message: one byte that names the layout, then postcard values.

use anyhow::{Result, bail};

use crate::Entry;

pub(crate) const ENTRIES: u8 = 1;
const PARTS: u8 = 2;

#[derive(Debug, PartialEq)]
pub enum Frame {
    /// Requests that arrive together share a message, and so one acknowledgement.
    Entries(Vec<Entry>),
    /// A frame over NATS's size limit is stored in parts. These are their sequence numbers.
    Parts(Vec<u64>),
}

impl Frame {
    pub fn decode(message: &[u8]) -> Result<Self> {
        match message {
            [ENTRIES, packed @ ..] => {
                let (mut entries, mut rest) = (Vec::new(), packed);
                while !rest.is_empty() {
                    let (entry, after) = postcard::take_from_bytes(rest)?;
                    entries.push(entry);
                    rest = after;
                }
                Ok(Self::Entries(entries))
            }
            [PARTS, sequences @ ..] => Ok(Self::Parts(postcard::from_bytes(sequences)?)),
            _ => bail!("its layout is unknown to this release"),
        }
    }
}

pub(crate) fn encode_parts(sequences: &[u64]) -> Result<Vec<u8>> {
    Ok(postcard::to_extend(sequences, vec![PARTS])?)
}
