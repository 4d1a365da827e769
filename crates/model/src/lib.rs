//! Model providers, and the client that talks to them.
