//! The layout of a JetStream message: one byte that names the layout, then postcard values.

use anyhow::{Result, bail};

use crate::{Entry, PARTITIONS, partition_of};

const ENTRIES: u8 = 1;
const PARTS: u8 = 2;

#[derive(Debug, PartialEq)]
pub enum Frame {
    /// Requests that arrive together share a message, and so one acknowledgement.
    Entries(Vec<Entry>),
    /// A frame over NATS's size limit is stored in parts. These are their sequence numbers.
    Parts(Vec<u64>),
}

/// An entry as it will be stored.
pub struct Packed {
    partition: u8,
    bytes: Vec<u8>,
}

/// The entries that will share one message.
pub(crate) struct Filling {
    pub partition: u8,
    pub bytes: Vec<u8>,
}

impl Entry {
    pub fn pack(&self) -> Packed {
        let size = postcard::experimental::serialized_size(self).unwrap_or_default();
        let bytes = postcard::to_io(self, Vec::with_capacity(size)).expect("an entry always serialises");
        Packed { partition: partition_of(&self.webhook_id), bytes }
    }

    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        Ok(postcard::from_bytes(bytes)?)
    }
}

impl Packed {
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl Filling {
    pub fn with(entry: &Packed) -> Self {
        Self { partition: entry.partition, bytes: [&[ENTRIES], &entry.bytes[..]].concat() }
    }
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

/// Puts entries in as few frames of `most` bytes as they fit, and says which frame each went to.
pub(crate) fn gather(entries: &[Packed], most: usize) -> (Vec<Filling>, Vec<usize>) {
    let mut frames: Vec<Filling> = Vec::new();
    let mut places = Vec::with_capacity(entries.len());
    let mut open_frames = [None::<usize>; PARTITIONS as usize];
    for entry in entries {
        let open = &mut open_frames[usize::from(entry.partition)];
        match *open {
            Some(at) if frames[at].bytes.len() + entry.bytes.len() <= most => frames[at].bytes.extend(&entry.bytes),
            _ => {
                *open = Some(frames.len());
                frames.push(Filling::with(entry));
            }
        }
        places.extend(*open);
    }
    (frames, places)
}

pub(crate) fn encode_parts(sequences: &[u64]) -> Result<Vec<u8>> {
    Ok(postcard::to_extend(sequences, vec![PARTS])?)
}
