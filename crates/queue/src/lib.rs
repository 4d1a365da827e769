//! NATS JetStream: the connection that every binary shares, and the stream that carries LINE events to the workers.

mod connection;

pub use connection::Nats;
