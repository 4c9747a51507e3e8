//! From the agent files as they are to the edits that make them what a [`Wiring`] says.

use std::path::PathBuf;

use serde::Serialize;

use super::conflict;
use super::document::{EditError, InsertedScaffold};
use super::entry::MachinePaths;
use super::files::Wiring;
use super::part::{Disk, FilePart, Held, PartContent};
use super::record::{Owned, WiringRecord};
use crate::model::change::ChangeKind;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::merge;
use crate::model::skill::{self, Owner};

/// The agent files as they are on disk, and what reach remembers of them.
#[derive(Debug, Clone)]
pub struct ObservedWiring {
    pub owner: Owner,
    pub record: WiringRecord,
    pub paths: MachinePaths,
    /// Each part of a file once, however many links lead to it.
    pub files: Vec<FoundFile>,
}

/// A file that the wiring names, that reach wrote before, or that lies among a skill's references.
#[derive(Debug, Clone)]
pub struct FoundFile {
    /// Its real path, as the record has it.
    pub path: PathBuf,
    /// The file as a person would name it.
    pub shown: String,
    pub part: FilePart,
    pub disk: Disk,
    pub read_only: bool,
    /// Its place among [`Wiring::files`].
    pub wanted: Option<usize>,
    pub owned: Option<Owned>,
    /// The folders on the way to it that become reach's along with it.
    pub folders: Vec<PathBuf>,
}

/// What must change for the disk to match a [`Wiring`].
#[derive(Debug, Clone, Default)]
pub struct Changes {
    /// What a person is told, one file each.
    pub steps: Vec<FileStep>,
    /// Files that someone else wrote or edited. Only `--force` replaces them.
    pub conflicts: Vec<Diagnostic>,
    /// Absent if neither a file nor the record is to change.
    pub work: Option<Work>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct FileStep {
    pub action: ChangeKind,
    /// The file as a person would name it.
    pub path: String,
    /// The skill's folder, if the file is in it.
    #[serde(skip)]
    pub folder: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Work {
    /// The record that is true before, between and after the edits.
    pub journal: WiringRecord,
    pub edits: Vec<Edit>,
    /// The files beside which a killed run may have left a temporary one.
    pub leftovers: Vec<PathBuf>,
}

/// One file to write or remove.
#[derive(Debug, Clone)]
pub struct Edit {
    pub shown: String,
    /// Its line in the journal.
    pub owned: Owned,
    /// `None` takes reach's part away.
    content: Option<PartContent>,
    /// Whether reach has other entries in the file, so that the scaffold was not made for this one alone.
    has_siblings: bool,
}

impl Wiring {
    /// Fails where not even `--force` helps: a file that can't be parsed, or is read-only.
    pub fn changes(&self, observed: &ObservedWiring) -> Result<Changes> {
        let files = self.files(&observed.paths);
        let mut changes = Changes::default();
        let journal =
            WiringRecord { folders: observed.record.folders.clone(), ..WiringRecord::default() };
        let killed = observed.record.files.iter().filter(|_| observed.record.unfinished);
        let leftovers = killed.map(|owned| owned.path.clone()).collect();
        let mut work = Work { journal, edits: Vec::new(), leftovers };
        let mut refusals = Vec::new();
        for found in &observed.files {
            let content = found.wanted.map(|index| &files[index].content);
            if let Err(failure) = changes.plan(&mut work, &observed.owner, found, content) {
                refusals.extend(failure.diagnostics);
            }
        }
        // Each entry of a file that can't be edited says the same.
        refusals.dedup_by(|one, other| one.message == other.message);
        work.share_scaffolds(&observed.files);
        work.journal.settle_version();
        Failure::unless_empty(refusals)?;
        let is_settled = work.edits.is_empty() && work.journal == observed.record;
        work.journal.unfinished = true;
        changes.work = (!is_settled).then_some(work);
        Ok(changes)
    }
}

impl Work {
    /// What was added to a file for the first of its entries goes with whichever leaves last. So an
    /// entry that is put beside one of reach's takes over its scaffold. Where none is there yet,
    /// all were tried on the same text, and have the same.
    fn share_scaffolds(&mut self, files: &[FoundFile]) {
        let is_there = |owned: &Owned| {
            let found = files.iter().find(|it| (&it.path, &it.part) == (&owned.path, &owned.part));
            found.is_some_and(|found| matches!(found.part.read(&found.disk), Ok(Some(_))))
        };
        for edit in
            self.edits.iter_mut().filter(|edit| matches!(edit.content, Some(PartContent::Entry(_))))
        {
            let planned = edit.owned.clone();
            let siblings = || {
                self.journal
                    .files
                    .iter()
                    .filter(|it| it.path == planned.path && it.part != planned.part)
            };
            edit.has_siblings = siblings().next().is_some();
            if let Some(sibling) =
                siblings().find(|it| is_there(it)).filter(|_| !is_there(&planned))
            {
                edit.owned.scaffold = sibling.scaffold.clone();
                if sibling.scaffold.padding.is_empty() {
                    edit.owned.scaffold.padding = planned.scaffold.padding.clone();
                }
                let line = self.journal.files.iter_mut().find(|line| **line == planned);
                *line.expect("each edit has a line in the journal") = edit.owned.clone();
            }
        }
    }
}

impl Changes {
    /// A file with several entries is one step.
    fn add_step(&mut self, step: FileStep) {
        let is_entry = step.folder.is_none();
        let same_file =
            is_entry.then(|| self.steps.iter_mut().find(|other| other.path == step.path));
        match same_file.flatten() {
            Some(other) if other.action != step.action => other.action = ChangeKind::Change,
            Some(_) => {}
            None => self.steps.push(step),
        }
    }

    /// Whether nothing at all is to be written. With no steps, the record may still have to change.
    pub fn is_empty(&self) -> bool {
        self.work.is_none()
    }

    /// Adds what it takes for `found` to hold `content`, or nothing of reach's.
    fn plan(
        &mut self,
        work: &mut Work,
        owner: &Owner,
        found: &FoundFile,
        content: Option<&PartContent>,
    ) -> Result<()> {
        let unparsable = |error| conflict::unparsable(&found.shown, &error);
        let held = found.part.read(&found.disk).map_err(|error| match &found.disk {
            Disk::File(bytes) if merge::has_conflict_markers(&String::from_utf8_lossy(bytes)) => {
                conflict::unmerged(&found.shown)
            }
            _ => unparsable(error),
        })?;
        let wanted = content.map(PartContent::held);
        let foreign = held.as_ref().filter(|held| !found.is_reachs(owner, held, wanted.as_ref()));
        if wanted.is_none() && (held.is_none() || (found.owned.is_none() && foreign.is_some())) {
            return Ok(());
        }
        let mut owned = Owned {
            path: found.path.clone(),
            part: found.part.clone(),
            digests: held.iter().chain(&wanted).map(Held::digest).collect(),
            scaffold: found.scaffold(content, foreign.is_some()),
        };
        if held != wanted {
            if found.read_only && wanted.is_some() {
                return Err(conflict::read_only(&found.shown, &found.path).into());
            }
            // Trying the edit now refuses a file that has no room for it before anything changes.
            let (_, scaffold) = rewrite(&owned, content, &found.disk).map_err(unparsable)?;
            owned.scaffold = scaffold;
            if let Some(held) = foreign {
                let was_owned = found.owned.is_some();
                self.conflicts.push(conflict::conflict(
                    &found.shown,
                    &found.part,
                    was_owned,
                    held,
                    wanted.as_ref(),
                ));
            }
            self.add_step(found.step(held.is_some(), wanted.is_some()));
            let (shown, content) = (found.shown.clone(), content.cloned());
            work.edits.push(Edit { shown, owned: owned.clone(), content, has_siblings: false });
        }
        work.journal.files.push(owned);
        work.journal.folders.extend(found.folders.iter().cloned());
        Ok(())
    }
}

impl FoundFile {
    /// Whether `held` is reach's work: as it is recorded, as it is or was wanted, or by its seal. A
    /// merge of two such files is too, but only at a path that reach writes.
    fn is_reachs(&self, owner: &Owner, held: &Held, wanted: Option<&Held>) -> bool {
        let digest = held.digest();
        let is_own_path = wanted.is_some() || self.owned.is_some();
        self.owned.as_ref().is_some_and(|owned| owned.digests.contains(&digest))
            || wanted.is_some_and(|wanted| wanted.digest() == digest)
            || wanted.is_some_and(|wanted| held.is_earlier_form_of(wanted))
            || matches!((&self.part, held), (FilePart::Skill(path), Held::Text(text))
                if skill::is_sealed(owner, path, text) || (is_own_path && skill::is_unmerged(text)))
    }

    fn scaffold(&self, content: Option<&PartContent>, is_foreign: bool) -> InsertedScaffold {
        match (&self.owned, content) {
            (Some(owned), _) => owned.scaffold.clone(),
            (None, Some(PartContent::Entry(entry))) if !is_foreign => {
                entry.slot.presumed_scaffold(&entry.blank)
            }
            _ => InsertedScaffold::default(),
        }
    }

    fn step(&self, is_there: bool, is_wanted: bool) -> FileStep {
        let action = match (is_there, is_wanted) {
            (_, false) => ChangeKind::Remove,
            (true, true) => ChangeKind::Change,
            (false, true) if self.owned.is_some() => ChangeKind::Repair,
            (false, true) => ChangeKind::Add,
        };
        let folder = match &self.part {
            FilePart::Skill(path) => self.shown.strip_suffix(path).map(String::from),
            FilePart::Entry(_) => None,
        };
        FileStep { action, path: self.shown.clone(), folder }
    }
}

/// What an [`Edit`] makes of a file.
#[derive(Debug)]
pub struct EditedFile {
    /// The new text, or `None` for no file.
    pub text: Option<String>,
    /// The file's line in the record afterwards.
    pub owned: Option<Owned>,
}

impl Edit {
    pub fn is_removal(&self) -> bool {
        self.content.is_none()
    }

    /// Carries the edit out on the file as it is now, which a host may have changed since the plan.
    /// A change to reach's own part was never agreed to, and is refused.
    pub fn apply(&self, disk: &Disk) -> Result<EditedFile> {
        let unparsable = |error| conflict::unparsable(&self.shown, &error);
        let (part, wanted) = (&self.owned.part, self.content.as_ref().map(PartContent::held));
        let held = part.read(disk).map_err(unparsable)?;
        if let Some(held) = held.filter(|held| !self.owned.digests.contains(&held.digest())) {
            return Err(conflict::conflict(&self.shown, part, true, &held, wanted.as_ref()).into());
        }
        let (text, scaffold) =
            rewrite(&self.owned, self.content.as_ref(), disk).map_err(unparsable)?;
        let scaffold = if self.has_siblings { self.owned.scaffold.clone() } else { scaffold };
        let settled = |wanted: Held| Owned {
            digests: [wanted.digest()].into(),
            scaffold,
            ..self.owned.clone()
        };
        Ok(EditedFile { text, owned: wanted.map(settled) })
    }
}

fn rewrite(
    owned: &Owned,
    content: Option<&PartContent>,
    disk: &Disk,
) -> Result<(Option<String>, InsertedScaffold), EditError> {
    let (text, scaffold) = match content {
        Some(content) => content.put(disk).map(|(text, scaffold)| (Some(text), scaffold))?,
        None => (owned.part.remove(disk, &owned.scaffold)?, None),
    };
    Ok((text, scaffold.unwrap_or_else(|| owned.scaffold.clone())))
}
