//! Work tasks: a model with tools, in a workspace that lasts.
