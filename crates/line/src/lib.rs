//! LINE's events, signatures and keywords, and where each event goes.
