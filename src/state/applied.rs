//! The generation in force, as `run`, `call`, `env`, `mcp` and the launchers use it.

use std::path::{Path, PathBuf};

use super::dirs::Dirs;
use super::generations::{self, Generations};
use super::project::Project;
use super::{lockfile, pack_folder, worktree};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::digest::Digest;
use crate::model::generation::{Generation, Inputs};
use crate::model::profile::{Choice, Origin, Profile};
use crate::system::fs::{self, Mode};
use crate::system::pointer;

/// An empty file in the folder of a generation that `rollback` put in force.
const ROLLED_BACK: &str = "rolled-back";

#[derive(Debug)]
pub struct Applied {
    pub generation: Generation,
    /// The main checkout's manifest, where a Git worktree uses a generation of that.
    pub shared_from: Option<PathBuf>,
}

impl Applied {
    /// Refuses a project with nothing applied, and a `choice` other than the profile that was.
    ///
    /// A Git worktree with no generation of its own gets one that its main checkout made from the
    /// same manifest and lock.
    pub fn open(project: &Project, choice: Option<&Choice>) -> Result<Self> {
        let applied = match Self::own(project)? {
            Some(applied) => applied,
            None => Self::shared(project, choice)?,
        };
        require_profile(project, applied.generation.profile, choice)?;
        Ok(applied)
    }

    /// The generation that was applied for this very manifest.
    pub fn own(project: &Project) -> Result<Option<Self>> {
        let current = Generations::of(project, &Dirs::find()?).current();
        // Between following the link and opening the file, an apply and `gc` can replace both.
        let read = || generations::read(&current).transpose();
        let generation = read().or_else(read).transpose()?;
        Ok(generation.map(|generation| Self { generation, shared_from: None }))
    }

    fn shared(project: &Project, choice: Option<&Choice>) -> Result<Self> {
        let dirs = Dirs::find()?;
        let (mut matching, mut differing) = (Vec::new(), None);
        for main in worktree::main_checkouts(project) {
            let generations = Generations::of(&main, &dirs);
            match made_from(project, &generations)? {
                Some(generation) => {
                    matching.push(Self { generation, shared_from: Some(main.manifest) });
                }
                None if !generations.kept().is_empty() => differing = Some(main),
                None => {}
            }
        }
        // The worktrees of a bare repository can each have a profile of their own.
        if let Some(asked) = choice.map(Choice::profile).transpose()? {
            matching.sort_by_key(|applied| applied.generation.profile != asked);
        } else if matching
            .windows(2)
            .any(|two| two[0].generation.profile != two[1].generation.profile)
        {
            let message = "this repository's other worktrees have both profiles applied";
            let help = format!("run `{}` (or `server`)", project.command("apply --profile local"));
            return Err(Diagnostic::new(&codes::PROFILE_AMBIGUOUS, message, help).into());
        }
        matching.into_iter().next().ok_or_else(|| match differing {
            Some(main) => differs_from(project, &main),
            None => not_applied(project),
        })
    }

    /// Whether the manifest, the lock or a pack's folder has changed since this was applied.
    pub fn is_outdated(&self, project: &Project) -> bool {
        !has_inputs(project, &self.generation.inputs)
    }
}

/// The first of the kept `generations` that has the manifest and the lock of `project`.
fn made_from(project: &Project, generations: &Generations) -> Result<Option<Generation>> {
    for number in generations.kept() {
        let folder = generations.path(number);
        let Some(mut generation) = generations::read_if_whole(&folder)? else { continue };
        if has_inputs(project, &generation.inputs) {
            tracing::debug!("using the generation in {}", folder.display());
            // `current` there may lead to another generation, today or later.
            generation.bin = folder.join("bin");
            return Ok(Some(generation));
        }
    }
    Ok(None)
}

fn has_inputs(project: &Project, inputs: &Inputs) -> bool {
    project.read().is_ok_and(|bytes| is_same_text(&bytes, inputs.manifest))
        && lockfile::bytes(project).ok().flatten().is_some_and(|it| is_same_text(&it, inputs.lock))
        && pack_folder::are_unchanged(&project.root, &inputs.packs)
}

/// Whether `digest` is of these bytes, with the line ends of either kind that Git checks out.
fn is_same_text(bytes: &[u8], digest: Digest) -> bool {
    Digest::of(bytes) == digest
        || str::from_utf8(bytes).is_ok_and(|text| {
            let unix = text.replace("\r\n", "\n");
            Digest::of(&unix) == digest || Digest::of(unix.replace('\n', "\r\n")) == digest
        })
}

pub fn not_applied(project: &Project) -> Failure {
    let message = format!("nothing is applied for {} on this machine", project.shown.display());
    let help = format!("run `{}`", project.command("apply"));
    Diagnostic::new(&codes::NOT_APPLIED, message, help).into()
}

fn differs_from(project: &Project, main: &Project) -> Failure {
    let message = format!(
        "nothing is applied for this worktree, and its {}, lock or a pack differs from what was applied in {}",
        project.shown.display(),
        main.root.display()
    );
    let help = format!("run `{}`, which reuses the tools and the trust", project.command("apply"));
    Diagnostic::new(&codes::NOT_APPLIED, message, help).into()
}

/// Records that `rollback` is putting the generation in `folder` in force. No apply returns to one.
pub fn mark_rolled_back(folder: &Path) -> Result<()> {
    let path = folder.join(ROLLED_BACK);
    fs::write_atomic(&path, &[], Mode::Keep).io_context("write", &path)
}

/// Whether `rollback` put the project's generation in force.
pub fn is_rolled_back(project: &Project) -> Result<bool> {
    Ok(Generations::of(project, &Dirs::find()?).current().join(ROLLED_BACK).exists())
}

/// Refuses a `choice` that is not the profile in force, for commands that work with none in force too.
pub fn require_choice(project: &Project, choice: Option<&Choice>) -> Result<()> {
    let Some(chosen) = choice else { return Ok(()) };
    let asked = chosen.profile()?;
    let current = generations::read_if_whole(&Generations::of(project, &Dirs::find()?).current())?;
    require_profile(project, current.map_or(asked, |current| current.profile), choice)
}

/// Refuses a `choice` that is not the `applied` profile.
pub fn require_profile(project: &Project, applied: Profile, choice: Option<&Choice>) -> Result<()> {
    let Some(choice) = choice else { return Ok(()) };
    let asked = choice.profile()?;
    if asked == applied {
        return Ok(());
    }
    let by = if choice.origin == Origin::Variable { "`REACH_PROFILE`" } else { "`--profile`" };
    let message =
        format!("{by} asks for `{asked}`, and `{applied}` is the profile that was applied");
    let help = format!(
        "leave {by} out, or switch with `{}`",
        project.command(&format!("apply --profile {asked}"))
    );
    Err(Diagnostic::new(&codes::PROFILE_AMBIGUOUS, message, help).into())
}

/// The tools of the generation that the program at `exe` is a launcher of, if it is one.
pub fn of_launcher(exe: &Path) -> Result<Option<Generation>> {
    // `generations/N/bin/COMMAND`, or `current/bin/COMMAND` where the system leaves links unresolved.
    let Some(folder) = exe.parent().filter(|bin| bin.ends_with("bin")).and_then(Path::parent)
    else {
        return Ok(None);
    };
    if !folder.ends_with("current")
        && !folder.parent().is_some_and(|all| all.ends_with("generations"))
    {
        return Ok(None);
    }
    // Carrying on as reach would take the tool's arguments for its own.
    let lost = || {
        let message = format!("the generation of the launcher {} is gone", exe.display());
        let help = "run `reach apply` in its project, which makes it anew";
        Diagnostic::new(&codes::STATE_DAMAGED, message, help).into()
    };
    let folder = if folder.ends_with("current") { pointer::follow(folder) } else { folder.into() };
    generations::read_tools(&folder)?.map(Some).ok_or_else(lost)
}
