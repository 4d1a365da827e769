//! Ordered delivery to a destination, with parking and dead letters.
