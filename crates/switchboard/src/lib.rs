//! The worker's LINE path: from the queue to each conversation.
