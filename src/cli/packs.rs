//! What the commands say about packs: what to trust, what moved, and what is not fetched.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{output, steps};
use crate::install::packs::PackFetcher;
use crate::model::catalog::custom::{review, visible_lines};
use crate::model::change::ChangeKind;
use crate::model::lock::Lock;
use crate::model::manifest::{Manifest, Pack};
use crate::model::names::PackName;
use crate::model::pack::{FileChange, PackPin};
use crate::model::wording::series;
use crate::state::project::Project;

/// A pack, written out for a person to agree to.
pub fn review_pack(name: &PackName, pack: &Pack, manifest: &Manifest) -> Vec<String> {
    let heading = format!("the pack {name}, from {} at {}", pack.source, pack.pin.short_revision());
    let mut lines = visible_lines(&heading);
    for (channel, secrets) in &pack.replaces {
        let gets = match secrets.len() {
            0 => "none of its secrets".to_owned(),
            _ => format!("your {}", series(secrets.iter().map(|it| &**it), "and")),
        };
        lines.push(format!("  replaces the catalog's {channel}, and gets {gets}"));
    }
    let channels = pack.channels.keys();
    lines.extend(channels.flat_map(|it| review(it, &pack.as_written[&**it], &manifest.catalog)));
    lines
}

pub fn note_unfetched(project: &Project, manifest: &Manifest) {
    for name in &manifest.unfetched_packs {
        output::note(format_args!(
            "note: the pack `{name}` is not on this machine, so reach does not know what it \
             defines; `{}` fetches it",
            project.command("lock")
        ));
    }
}

/// A pin that one lock has and the next has not, or has otherwise.
#[derive(Serialize)]
pub struct PackMove {
    pack: PackName,
    from: Option<String>,
    to: Option<String>,
    /// `None` unless both contents can be had.
    files: Option<Vec<FileChange>>,
    #[serde(skip)]
    heading: String,
}

impl PackMove {
    pub fn all(before: &Lock, manifest: &Manifest, fetcher: &PackFetcher<'_>) -> Vec<Self> {
        let names: BTreeSet<_> = before.packs.keys().chain(manifest.packs.keys()).collect();
        let moved = |name: &PackName| {
            let (old, pack) = (before.packs.get(name), manifest.packs.get(name));
            let new = pack.map(|pack| &pack.pin);
            let (action, remark) = match (old, new) {
                _ if old == new => return None,
                (None, _) => (ChangeKind::Add, None),
                (_, None) => (ChangeKind::Remove, None),
                (Some(old), Some(new)) => {
                    (ChangeKind::Change, (old.sha256 == new.sha256).then_some("the same content"))
                }
            };
            let [from, to] = [old, new].map(|pin| pin.map(PackPin::short_revision));
            let subject = format!("pack {name}{}", steps::change(from.as_deref(), to.as_deref()));
            let files = old.zip(pack).and_then(|(old, pack)| {
                Some(pack.content.changes_since(&fetcher.earlier(name, &pack.source, old)?))
            });
            let [from, to] = [old, new].map(|pin| pin.map(PackPin::revision));
            Some(Self {
                pack: name.clone(),
                from,
                to,
                files,
                heading: steps::line(action, &subject, remark),
            })
        };
        names.into_iter().filter_map(moved).collect()
    }

    pub fn lines(&self) -> String {
        let mut text = self.heading.clone();
        for FileChange { file, action, diff } in self.files.iter().flatten() {
            text += &format!("  {}", steps::line(*action, file, None));
            text.extend(
                diff.lines().flat_map(visible_lines).map(|line| format!("        {line}\n")),
            );
        }
        text
    }
}
