//! Following a page of the manual, so that its commands are known to work as printed.

use std::path::{Path, PathBuf};

use tokio::process::Command;

use crate::Api;

/// Each answer's status goes to standard error, since the commands read the bodies.
const WATCH: &str = r#"curl() { command curl --noproxy '*' -w '%{stderr}%{http_code}\n' "$@"; }"#;

/// Where a page, or any other of the repository's files, is.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

impl Api {
    /// Runs the page's `sh` blocks one after the other, with this caller in `$BATON` and `$TOKEN`, and gives what they
    /// printed. The test fails unless every command and every request succeeds.
    pub async fn follow(&self, page: &str, variables: &[(&str, &str)]) -> String {
        let script = String::from_iter(page.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()));
        let mut shell = Command::new("bash");
        shell.args(["-euo", "pipefail", "-c", &format!("{WATCH}\n{script}")]).envs(variables.iter().copied());
        let output = shell.env("BATON", &self.url).env("TOKEN", self.token.as_ref().unwrap()).output().await.unwrap();

        let [printed, statuses] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let are_good = !statuses.is_empty() && statuses.lines().all(|status| status.starts_with("20"));
        assert!(output.status.success() && are_good, "{printed}\n{statuses}");
        printed
    }
}
