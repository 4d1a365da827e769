//! Turning samples into figures.

use std::time::Duration;

#[derive(Clone, Default)]
pub struct Latencies(Vec<Duration>);

impl Latencies {
    pub fn record(&mut self, latency: Duration) {
        self.0.push(latency);
    }

    /// By nearest rank, in milliseconds.
    pub fn percentile_ms(&self, percent: f64) -> f64 {
        let rank = ((self.0.len() as f64 * percent / 100.0).ceil() as usize).max(1);
        if self.0.is_empty() { f64::NAN } else { self.0.clone().select_nth_unstable(rank - 1).1.as_secs_f64() * 1e3 }
    }
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(f64::total_cmp);
    (samples[(samples.len() - 1) / 2] + samples[samples.len() / 2]) / 2.0
}

/// The most that a process has had resident. Not a number without Linux's `/proc`.
pub fn peak_memory_mb(pid: u32) -> f64 {
    memory_mb(pid, "VmHWM")
}

/// One of the sizes in a process's `/proc/PID/status`.
pub fn memory_mb(pid: u32, name: &str) -> f64 {
    let kibibytes = field(&format!("/proc/{pid}/status"), name).and_then(|it| it.strip_suffix(" kB")?.parse().ok());
    kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}

/// User and system time so far. Zero without Linux's `/proc`.
pub fn cpu_time(pid: u32) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let ticks = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
    Duration::from_millis(10) * ticks.map(|ticks| ticks.parse::<u32>().unwrap()).sum()
}

/// Such as "2 cores of AMD EPYC".
pub fn machine() -> String {
    let processor = field("/proc/cpuinfo", "model name").unwrap_or_else(|| std::env::consts::ARCH.into());
    format!("{} cores of {processor}", std::thread::available_parallelism().unwrap())
}

fn field(file: &str, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    Some(text.lines().find(|line| line.starts_with(name))?.split_once(':')?.1.trim().into())
}
