//! What Baton answers by itself.
