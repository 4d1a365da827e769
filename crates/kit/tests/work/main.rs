//! Work, through the API, with a scripted model and a real sandbox.

#![allow(clippy::unwrap_used)]

// Only Linux has the sandbox. That Work says so elsewhere is tested everywhere.
#[cfg(target_os = "linux")]
mod agent;
#[cfg(target_os = "linux")]
mod automations;
#[cfg(target_os = "linux")]
mod desk;
#[cfg(target_os = "linux")]
mod links;
#[cfg(target_os = "linux")]
mod loops;
#[cfg(target_os = "linux")]
mod manual;
#[cfg(target_os = "linux")]
mod previews;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod tasks;
mod unavailable;
