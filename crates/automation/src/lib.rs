//! Triggers, automations, runs and the tick.
