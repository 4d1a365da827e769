//! A bar chart, drawn on the server as SVG.

use askama::Template;
use askama::filters::HtmlSafe;
use baton_automation::run::summary::Summary;
use chrono::{Days, Utc};

use super::{Locale, Viewer};

#[derive(Template)]
#[template(path = "parts/chart.html")]
pub struct Chart {
    v: Locale,
    /// The key of the message that says what it shows.
    subject: &'static str,
    bars: Vec<Bar>,
}

pub struct Bar {
    pub label: String,
    pub count: i64,
    /// How many of `count` went wrong.
    pub failed: i64,
}

impl HtmlSafe for Chart {}

impl Chart {
    pub fn new(v: &Locale, subject: &'static str, bars: impl IntoIterator<Item = Bar>) -> Self {
        Self { v: *v, subject, bars: bars.into_iter().collect() }
    }

    /// Runs are counted by the server's days, not the viewer's.
    pub fn of_runs(v: &Viewer) -> Self {
        let (Summary { days, .. }, zone) = (&v.menu.runs, v.backend.settings.schedule.tz);
        let today = Utc::now().with_timezone(&zone).date_naive();
        let bars = days.iter().zip((0..days.len() as u64).rev()).map(|(day, age)| Bar {
            label: v.date(&(today - Days::new(age))),
            count: day.succeeded + day.failed,
            failed: day.failed,
        });
        Self::new(v, "chart.runs", bars)
    }

    pub fn total(&self) -> i64 {
        self.bars.iter().map(|bar| bar.count).sum()
    }

    pub fn failed(&self) -> i64 {
        self.bars.iter().map(|bar| bar.failed).sum()
    }

    fn peak(&self) -> i64 {
        self.bars.iter().map(|bar| bar.count).max().unwrap_or(0)
    }

    /// Out of 100. Whatever is above zero stays visible.
    fn height(&self, count: &i64) -> i64 {
        if *count == 0 { 0 } else { (count * 100 / self.peak()).max(2) }
    }
}
