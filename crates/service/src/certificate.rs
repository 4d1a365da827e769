//! A server's certificate that was turned down. Waiting does not mend that, so it stops the start, in plain words.

use std::fmt::{Debug, Display};

use anyhow::anyhow;

/// By the names of rustls's errors. Text is all that is left of one that went through the Redis client.
const FAULTS: [(&str, &str); 5] = [
    ("UnknownIssuer", "its certificate is from an unknown CA; SSL_CERT_DIR can name a private one"),
    ("NotValidForName", "its certificate is for another name than the one in the URL"),
    ("Expired", "its certificate has expired"),
    ("CaUsedAsEndEntity", "its certificate is a CA's own; give it one that the CA has signed"),
    ("InvalidCertificate", "its certificate is not valid"),
];

pub fn is_at_fault(error: &impl Debug) -> bool {
    fault(error).is_some()
}

/// The error in one line, after what is wrong with the certificate, if anything is.
pub fn explain(error: impl Debug + Display) -> anyhow::Error {
    match fault(&error) {
        Some(fault) => anyhow!("{fault} ({error})"),
        None => anyhow!("{error}"),
    }
}

fn fault(error: &impl Debug) -> Option<&'static str> {
    let error = format!("{error:?}");
    FAULTS.into_iter().find_map(|(name, fault)| error.contains(name).then_some(fault))
}
