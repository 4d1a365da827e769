//! What happened on LINE, for the automations that it fires.

use anyhow::Result;
use baton_account::Account;
use baton_delivery::Parcel;
use baton_handoff::Effect;
use baton_line::Event;

use crate::shift::Shift;

pub fn of(_: &Account, _: &str, _: &Effect) -> Option<()> {
    None
}

pub fn of_event(_: &Account, _: &Event, _: i64) -> Option<()> {
    None
}

impl Shift {
    pub fn fire(&self, _: &Account, _: &Parcel) -> impl Future<Output = Result<()>> {
        std::future::ready(Ok(()))
    }
}
