//! `reach init`: writes a first manifest, and the schema beside it for editors.

mod questions;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::context::Context;
use super::status::Status;
use super::{output, schema_copy};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::invocation::Invocation;
use crate::model::manifest::schema;
use crate::model::platform::Platform;
use crate::model::profile::CHOICES;
use crate::model::scope::Scope;
use crate::model::starter::{Starter, read_profiles};
use crate::model::wording::quoted;
use crate::state::dirs::Dirs;
use crate::state::project::MANIFEST_NAMES;
use crate::system::fs::{self, FileLock, Mode};
use crate::system::terminal;

const EXAMPLES: &str = "\
Without --profile, reach asks on a terminal and refuses elsewhere.

Examples:
  reach init --profile server --channels web,github,youtube --agents claude-code
  reach init --profile local,server --channels web,reddit --agents codex --mcp
  reach init --global --profile local";

/// Write a reach.yaml, and the schema with which editors complete it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What agents may read; `reach channels` lists the choices
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    channels: Vec<String>,

    /// The agent hosts to wire, such as claude-code or codex
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    agents: Vec<String>,

    /// Also register `reach mcp` with those hosts
    #[arg(long)]
    mcp: bool,

    /// The platforms that the lock must cover, such as linux-64 or osx-arm64
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    platforms: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let manifest = match context.target() {
        Invocation::Nearest => PathBuf::from(MANIFEST_NAMES[0]),
        Invocation::Global => Dirs::find()?.config.join(MANIFEST_NAMES[0]),
        Invocation::File(file) => file,
    };
    let copy = manifest.with_file_name(schema::FILE_NAME);
    require_room(&manifest, &copy)?;
    let starter = starter(args, &manifest, context)?;
    let text = starter.text()?;

    let folder = manifest.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    match context.target() {
        // Secrets will lie in this one too.
        Invocation::Global => fs::create_private_dir(folder),
        Invocation::Nearest | Invocation::File(_) => std::fs::create_dir_all(folder),
    }
    .io_context("create", folder)?;
    let _lock = FileLock::on_folder(folder).io_context("lock", folder)?;
    require_room(&manifest, &copy)?;
    // The manifest comes last, so that an init that fails can be run again.
    fs::write_atomic(&copy, schema::text().as_bytes(), Mode::Keep).io_context("write", &copy)?;
    fs::write_atomic(&manifest, text.as_bytes(), Mode::Keep).io_context("write", &manifest)?;

    let (manifest, copy) = (manifest.to_string_lossy(), copy.to_string_lossy());
    if context.json {
        output::json(
            &json!({"file": manifest, "schema": copy, "profile": starter.only_profile(), "profiles": starter.profiles}),
        )?;
    } else {
        let (profiles, apply) = match starter.only_profile() {
            Some(profile) => (format!("the profile {profile}"), "apply"),
            None => ("both profiles".to_owned(), "apply --profile NAME"),
        };
        output::result(format_args!("Wrote {manifest} for {profiles}, and {copy} for editors"))?;
        let add = format!(
            "choose from `reach channels` with `{}`, then ",
            context.command("add CHANNEL")
        );
        let first = if starter.channels.is_empty() { &add } else { "" };
        output::note(format_args!("Next: {first}`{}`", context.command(apply)));
    }
    Ok(Status::Done)
}

fn starter(args: Args, manifest: &Path, context: &Context) -> Result<Starter> {
    let [channels, agents, mut platforms]: [Vec<_>; 3] =
        [args.channels, args.agents, args.platforms].map(|names| {
            names
                .iter()
                .map(|name| name.trim().to_owned())
                .filter(|name| !name.is_empty())
                .collect()
        });
    if platforms.is_empty() {
        // A manifest that names none means the Unix platforms on which it is applied.
        let host = Platform::built_for().ok().filter(|host| !host.is_unix());
        platforms.extend(host.map(|host| host.name().to_owned()));
    }
    let file = manifest.to_string_lossy().into_owned();
    let scope =
        if matches!(context.target(), Invocation::Global) { Scope::Global } else { Scope::Project };
    let with =
        |profiles| Starter { file, scope, profiles, channels, agents, mcp: args.mcp, platforms };
    match context.flag() {
        Some(choice) => {
            let subject = quoted(&format!("--profile {}", choice.text));
            Ok(with(read_profiles(&choice.text).map_err(|it| it.explain(&subject, "give"))?))
        }
        None if terminal::can_prompt() => {
            questions::names(with(questions::profiles()?.ok_or_else(no_profile)?))
        }
        None => Err(no_profile()),
    }
}

fn no_profile() -> Failure {
    let help =
        format!("give `--profile` with {CHOICES}; `reach detect` shows the evidence for this one");
    Diagnostic::new(&codes::PROFILE_MISSING, "`init` was not told which profile to write", help)
        .into()
}

/// Refuses if writing would replace a manifest, make a second one, or replace a file that is not reach's.
fn require_room(manifest: &Path, copy: &Path) -> Result<()> {
    let refuse = |file: &Path, what: &str, help: &str| {
        let message = format!("{} {what}", file.display());
        Err(Diagnostic::new(&codes::MANIFEST_EXISTS, message, help).in_file(file).into())
    };
    let twins = MANIFEST_NAMES.map(|name| manifest.with_file_name(name));
    let rivals = if twins.iter().any(|twin| twin.file_name() == manifest.file_name()) {
        &twins[..]
    } else {
        &[manifest.to_owned()]
    };
    if let Some(file) = rivals.iter().find(|file| file.symlink_metadata().is_ok()) {
        let help = "change it with `reach add` or an editor, or delete it to start again";
        return refuse(file, "exists already", help);
    }
    if manifest.file_name() == copy.file_name() {
        return refuse(
            manifest,
            "is the name of the schema",
            "give the manifest a name that ends in `.yaml`",
        );
    }
    if copy.symlink_metadata().is_ok() && !is_a_schema_of_reach(copy) {
        return refuse(
            copy,
            "exists, and is not reach's schema",
            "move it away, then run `reach init` again",
        );
    }
    Ok(())
}

/// Whether some version of reach wrote the file.
fn is_a_schema_of_reach(file: &Path) -> bool {
    schema_copy::read(file).is_ok_and(|copy| copy["title"] == schema::manifest()["title"])
}
