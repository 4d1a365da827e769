//! The nine tools: what the model is told of them, and what each does.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use baton_database::in_time;
use baton_error::{Error, Result};
use baton_sandbox::{Ending, EntryKind, Finished, OUTPUT_LIMIT, Sandbox, Workspace};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::worker::Host;
use crate::{preview, storage, task};

pub const COMMAND_TIMEOUT: Duration = Duration::from_secs(120);
pub const LONGEST_COMMAND: Duration = Duration::from_secs(600);
/// In characters. Linux takes 128 KiB in one argument.
pub const COMMAND_LIMIT: usize = 30_000;

/// A parameter's name, type and description. A name that ends in `?` is optional.
type Parameter = (&'static str, &'static str, &'static str);

const PATH: Parameter = ("path", "string", "Relative to the workspace");
const FOLDER: Parameter = ("path?", "string", "Relative to the workspace; its root by default");

const TOOLS: [(&str, &str, &[Parameter]); 9] = [
    ("list_files", "List a folder.", &[FOLDER]),
    ("read_file", "Read a text file.", &[PATH]),
    ("write_file", "Create or replace a text file, and its folders.", &[PATH, ("content", "string", "All of it")]),
    ("delete_file", "Delete a file or a folder.", &[PATH, ("recursive?", "boolean", "Also what a folder holds")]),
    ("move_file", "Move a file or a folder.", &[("from", "string", "Its path"), ("to", "string", "A free path")]),
    ("search_files", "Find lines that hold a text.", &[("query", "string", "Plain text, in any case"), FOLDER]),
    (
        "run_command",
        "Run a bash command in the workspace. Whatever it starts is killed when it ends, and /tmp is emptied.",
        &[("command", "string", "It gets no input"), ("timeout_ms?", "integer", "120000 by default, 600000 at most")],
    ),
    (
        "start_preview",
        "Start a web server on port 4173 for the user to look at. It is served under a path, so use relative links.",
        &[("command?", "string", "By default the dev script of package.json, or else a file server")],
    ),
    ("stop_preview", "Stop the preview's server.", &[]),
];

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Tool {
    ListFiles { path: Option<String> },
    ReadFile { path: String },
    WriteFile { path: String, content: String },
    DeleteFile { path: String, recursive: Option<bool> },
    MoveFile { from: String, to: String },
    SearchFiles { query: String, path: Option<String> },
    RunCommand { command: String, timeout_ms: Option<f64> },
    StartPreview { command: Option<String> },
    StopPreview {},
}

pub static DEFINITIONS: LazyLock<[baton_model::Tool; 9]> = LazyLock::new(|| {
    TOOLS.map(|(name, description, parameters)| {
        let properties = parameters
            .iter()
            .map(|(name, kind, about)| (name.trim_end_matches('?'), json!({"type": kind, "description": about})));
        let required = parameters.iter().map(|(name, ..)| *name).filter(|name| !name.ends_with('?'));
        let (properties, required) = (Value::from_iter(properties), Value::from_iter(required));
        let parameters = json!({"type": "object", "properties": properties, "required": required});
        baton_model::Tool { name, description: description.into(), parameters }
    })
});

pub struct Tools<'a> {
    pub host: &'a Arc<Host>,
    pub sandbox: &'a Sandbox,
    pub task: &'a task::Stored,
    pub workspace: &'a Workspace,
}

impl Tools<'_> {
    /// Whatever goes wrong is an answer for the model, which can often put it right.
    pub async fn call(&self, name: &str, arguments: &str) -> Result<String, String> {
        self.perform(parse(name, arguments)?).await.map_err(|error| match error {
            Error::Internal(cause) => {
                tracing::error!("a tool failed: {cause:#}");
                "Baton itself failed. The worker's log has the cause".into()
            }
            refusal => refusal.to_string(),
        })
    }

    async fn perform(&self, tool: Tool) -> Result<String> {
        let (backend, workspace) = (&self.host.backend, self.workspace);
        Ok(match tool {
            Tool::ListFiles { path } => {
                let entries = workspace.list(&path.unwrap_or_default()).await?;
                let lines = entries.iter().map(|entry| match entry.kind {
                    EntryKind::Directory => format!("{}/\n", entry.name),
                    EntryKind::File => format!("{} ({} bytes)\n", entry.name, entry.size),
                    EntryKind::Other => format!("{} (a link or a special file)\n", entry.name),
                });
                bounded(lines.collect(), "The folder is empty")
            }
            Tool::ReadFile { path } => bounded(workspace.read(&path).await?, "The file is empty"),
            Tool::WriteFile { path, content } => {
                let (length, limits) = (content.len(), storage::limits(backend, self.task).await?);
                workspace.write(&path, content, limits.workspace_bytes).await?;
                format!("Wrote {length} bytes")
            }
            Tool::DeleteFile { path, recursive } => {
                workspace.delete(&path, recursive.unwrap_or_default()).await?;
                "Deleted".into()
            }
            Tool::MoveFile { from, to } => {
                workspace.rename(&from, &to).await?;
                "Moved".into()
            }
            Tool::SearchFiles { query, path } => {
                let query = baton_text::required("query", &query, 1000)?;
                let found = workspace.search(&path.unwrap_or_default(), query).await?;
                let note = if found.is_partial { "\n[there may be more: narrow the search]" } else { "" };
                bounded(found.lines.join("\n") + note, "Nothing matches")
            }
            Tool::RunCommand { command, timeout_ms } => self.run_command(&command, timeout(timeout_ms)).await?,
            Tool::StartPreview { command } => {
                let command = baton_text::optional("command", command.as_deref(), COMMAND_LIMIT)?.map(Into::into);
                in_time(preview::stop_any(backend, self.task.id)).await?;
                let id = in_time(preview::claim(&backend.db, self.task.id)).await?;
                preview::launch(self.host, self.task.clone(), id, command).await.map_err(Error::Conflict)?;
                // Its URL is a credential, so the model's provider does not get it.
                "The preview is running, and the user has its link".into()
            }
            Tool::StopPreview {} => {
                in_time(preview::stop_any(backend, self.task.id)).await?;
                "The preview is stopped".into()
            }
        })
    }

    async fn run_command(&self, command: &str, timeout: Duration) -> Result<String> {
        let command = baton_text::required("command", command, COMMAND_LIMIT)?;
        let limits = storage::limits(&self.host.backend, self.task).await?;
        let started = std::time::Instant::now();
        let Finished { ending, output } = self.sandbox.run(self.workspace, &limits, command, timeout).await?;
        metrics::histogram!("baton_work_command_seconds").record(started.elapsed());
        let report =
            format!("{output}{}[{ending}]", if output.is_empty() || output.ends_with('\n') { "" } else { "\n" });
        if matches!(ending, Ending::Exited(_)) { Ok(report) } else { Err(Error::Conflict(report)) }
    }
}

fn parse(name: &str, arguments: &str) -> Result<Tool, String> {
    let arguments = if arguments.trim().is_empty() { "{}" } else { arguments };
    let arguments: Value =
        serde_json::from_str(arguments).map_err(|error| format!("The arguments are not JSON: {error}"))?;
    let call = serde_json::from_value(json!({name: arguments}));
    call.map_err(|error| format!("Bad call: {}", baton_text::cut(&error.to_string(), 1000).replace("variant", "tool")))
}

fn timeout(milliseconds: Option<f64>) -> Duration {
    let seconds = milliseconds.filter(|&asked| asked > 0.0).map(|asked| asked / 1000.0);
    seconds.map_or(COMMAND_TIMEOUT, |seconds| Duration::from_secs_f64(seconds.min(LONGEST_COMMAND.as_secs_f64())))
}

fn bounded(text: String, if_empty: &str) -> String {
    match text.floor_char_boundary(OUTPUT_LIMIT) {
        0 => if_empty.into(),
        end if end == text.len() => text,
        end => format!("{}\n[{} more bytes; a command can show them]", &text[..end], text.len() - end),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tool_takes_what_its_schema_requires() {
        for baton_model::Tool { name, parameters, .. } in &*DEFINITIONS {
            let required = parameters["required"].as_array().unwrap().iter();
            let arguments = Value::from_iter(required.map(|field| (field.as_str().unwrap(), "text")));
            assert!(parse(name, &arguments.to_string()).is_ok(), "{name}");
        }
        assert_eq!(parse("stop_preview", " "), Ok(Tool::StopPreview {}));
    }

    #[test]
    fn a_timeout_is_held_to_its_range() {
        let seconds = |asked| timeout(asked).as_secs_f64();
        assert_eq!([None, Some(-1.0), Some(1500.0), Some(1e300)].map(seconds), [120.0, 120.0, 1.5, 600.0]);
    }
}
