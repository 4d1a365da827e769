//! Chat sessions and their generations.
