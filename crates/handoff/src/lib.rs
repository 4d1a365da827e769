//! The life of a conversation with a human agent.
