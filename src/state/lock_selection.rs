//! Reading the committed lock for a command that takes it as it is.

use std::collections::BTreeSet;

use super::project::Project;
use super::project_files::ProjectFiles;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::lock::Stale;
use crate::model::platform::Platform;
use crate::model::profile::Choice;
use crate::model::supply::selection::{LockSelection, SelectedTool, scope};

/// The tools of the chosen profile or else of all, on `platforms` or else on all that are locked.
/// A lock that does not match the manifest is refused, since it would tell of other tools.
pub fn select(
    project: &Project,
    files: &ProjectFiles,
    choice: Option<&Choice>,
    platforms: &[Platform],
) -> Result<LockSelection> {
    let chosen = choice.map(|choice| files.manifest.choose(Some(choice))).transpose()?;
    let (shown, relock) = (project.shown_lock(), project.command("lock"));
    // Unless the manifest lists it, the machine that only reads the lock need not be in it.
    let counts = |reason: &&Stale| {
        files.manifest.platforms.is_some() || **reason != Stale::PlatformMissing(files.host)
    };
    let reasons = Vec::from_iter(files.stale.iter().filter(counts).map(Stale::to_string));
    let Some(lock) = files.lock().filter(|_| reasons.is_empty()) else {
        let fault =
            if files.lockfile.is_some() { "does not match the manifest" } else { "is missing" };
        let message = format!("{} {fault}", shown.display());
        let help =
            format!("run `{relock}` where the registries can be reached, and commit the lock");
        let stale = Diagnostic::new(&codes::LOCK_STALE, message, help);
        return Err(stale.in_file(&shown).detail(reasons.join("\n")).into());
    };

    if let Some(missing) = platforms.iter().find(|platform| !lock.platforms.contains(platform)) {
        let covered = scope(&lock.platforms, None);
        let message = format!("{} covers {covered}, and not {missing}", shown.display());
        let help = format!(
            "write `platforms: [{covered}, {missing}]` in the manifest, then run `{relock}`"
        );
        return Err(Diagnostic::new(&codes::PLATFORM_UNLOCKED, message, help)
            .in_file(&shown)
            .into());
    }
    let platforms = match platforms {
        [] => lock.platforms.clone(),
        listed => BTreeSet::from_iter(listed.iter().copied()),
    };

    let wanted = match chosen {
        Some(chosen) => files.desired(chosen).tools,
        None => files.requirements.tools.clone(),
    };
    let tools = wanted.into_iter().map(|(name, wanted)| {
        let locked = lock.tools.get(&name).expect("a lock that matches holds every tool").clone();
        (name, SelectedTool { wanted, locked })
    });
    Ok(LockSelection {
        profile: chosen.map(|it| it.profile),
        platforms,
        tools: tools.collect(),
        packs: lock.packs.clone(),
    })
}
