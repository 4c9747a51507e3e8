//! The options that every command takes: which manifest, which profile, which form of output.

use std::path::PathBuf;

use super::output;
use crate::model::diagnostic::Result;
use crate::model::invocation::Invocation;
use crate::model::profile::{Choice, Origin};
use crate::state::applied::{self, Applied};
use crate::state::project::{self, Project};
use crate::system::env;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Context {
    /// Use this manifest, not the nearest reach.yaml
    #[arg(short, long, global = true, value_name = "FILE", conflicts_with = "global")]
    file: Option<PathBuf>,

    /// Use your own manifest, in reach's config folder
    #[arg(long, global = true)]
    global: bool,

    /// Choose one of the manifest's profiles: local or server [env: REACH_PROFILE]
    #[arg(long, visible_alias = "env", global = true, value_name = "NAME")]
    profile: Vec<String>,

    /// Print one JSON document on stdout
    #[arg(long, global = true)]
    pub json: bool,

    /// Log each request, child process and decision to stderr [env: REACH_LOG=debug]
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

impl Context {
    pub fn target(&self) -> Invocation {
        match &self.file {
            Some(file) => Invocation::File(file.clone()),
            None if self.global => Invocation::Global,
            None => Invocation::Nearest,
        }
    }

    /// How a next step names the manifest, whichever command it suggests.
    pub fn invocation(&self) -> Invocation {
        project::search_upwards(&self.target())
    }

    pub fn project(&self) -> Result<Project> {
        Project::find(&self.target())
    }

    /// What `--profile` says. Two different values become a list, which is refused as ambiguous.
    pub fn flag(&self) -> Option<Choice> {
        let mut names = self.profile.clone();
        names.dedup();
        (!names.is_empty()).then(|| Choice { text: names.join(", "), origin: Origin::Flag })
    }

    /// What `--profile` says, else `REACH_PROFILE`.
    pub fn choice(&self) -> Option<Choice> {
        let variable =
            || env::var("REACH_PROFILE").map(|text| Choice { text, origin: Origin::Variable });
        self.flag().or_else(variable)
    }

    /// The generation in force, with one line on stderr if the manifest or lock has moved on.
    pub fn applied(&self) -> Result<Applied> {
        let project = Project::find_to_use(&self.target())?;
        let applied = Applied::open(&project, self.choice().as_ref())?;
        if applied.is_outdated(&project) {
            let (manifest, apply) = (project.shown.display(), self.command("apply"));
            output::note(if applied::is_rolled_back(&project)? {
                format!(
                    "note: this is a rollback to an earlier {manifest}; `{apply}` goes forward again"
                )
            } else {
                format!("note: {manifest} or its lock has changed since the last `{apply}`")
            });
        }
        Ok(applied)
    }

    /// A command line for a person to paste, on the same manifest as this one.
    pub fn command(&self, rest: &str) -> String {
        self.invocation().command(rest)
    }
}
