//! Each user's notifications.
