//! What a command printed, in bounded memory: the beginning and the end, where the errors are.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt};

use crate::OUTPUT_LIMIT;

/// Past this a command is read slowly, so that one which prints without end costs little CPU too.
const FLOOD_BYTES: usize = 16 << 20;

pub async fn collect(mut source: impl AsyncRead + Unpin) -> String {
    let mut output = Output::new(OUTPUT_LIMIT);
    let mut buffer = vec![0; 64 << 10];
    while let Ok(length @ 1..) = source.read(&mut buffer).await {
        output.push(&buffer[..length]);
        if output.dropped > FLOOD_BYTES {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    }
    output.into_text()
}

struct Output {
    half: usize,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    dropped: usize,
}

impl Output {
    fn new(limit: usize) -> Self {
        Self { half: limit / 2, head: Vec::new(), tail: VecDeque::new(), dropped: 0 }
    }

    fn push(&mut self, bytes: &[u8]) {
        let (head, tail) = bytes.split_at(bytes.len().min(self.half - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        let excess = self.tail.len().saturating_sub(self.half);
        self.tail.drain(..excess);
        self.dropped += excess;
    }

    fn into_text(mut self) -> String {
        if self.dropped > 0 {
            self.head.extend(format!("\n[{} bytes left out]\n", self.dropped).bytes());
        }
        self.head.extend(self.tail);
        String::from_utf8_lossy(&self.head).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_is_what_goes() {
        let check = |chunks: &[&str], expected| {
            let mut output = Output::new(6);
            chunks.iter().for_each(|chunk| output.push(chunk.as_bytes()));
            assert_eq!(output.into_text(), expected);
        };
        check(&[], "");
        check(&["aก", "bc"], "aกbc");
        check(&["abcdefghij"], "abc\n[4 bytes left out]\nhij");
        check(&["ab", "cde", "fg", "hij"], "abc\n[4 bytes left out]\nhij");
    }
}
