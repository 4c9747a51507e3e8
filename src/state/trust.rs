//! Which custom channels, tools and servers the user has agreed to install, and which hosts may receive secrets.
//!
//! Agreement is to one entry's whole content, in one project. It is kept in the user's state,
//! where nothing that a repository holds can put it. A Git worktree also has its main checkout's.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::dirs::Dirs;
use super::project::Project;
use super::{format, format_1, worktree};
use crate::model::diagnostic::{IoContext, Result};
use crate::model::digest::Digest;
use crate::model::manifest::{Manifest, SecretHost};
use crate::model::names::ChannelName;
use crate::system::fs::{Access, FileLock, Mode};

const FORMAT: u32 = 1;
const PROGRAM_KEYS: [&str; 2] = ["tools", "servers"];

#[derive(Serialize, Deserialize)]
struct TrustFile {
    version: u32,
    /// For a person who wants to take trust back, and has to find the file.
    manifest: String,
    /// Earlier contents stay, so that going back and forth between branches asks nothing.
    entries: BTreeSet<Digest>,
}

pub struct Trust<'a> {
    project: &'a Project,
    folder: PathBuf,
}

impl<'a> Trust<'a> {
    pub fn of(project: &'a Project, dirs: &Dirs) -> Self {
        Self { project, folder: dirs.state.join("trust") }
    }

    /// The custom entries that are new, or have changed since they were agreed to.
    pub fn lacking<'m>(&self, manifest: &'m Manifest) -> Result<Vec<&'m ChannelName>> {
        let trusted = self.read()?;
        Ok(manifest
            .custom
            .keys()
            .filter(|name| !trusted.contains(&digest(manifest, name)))
            .collect())
    }

    /// The same for the entries of `key`, which is one of [`PROGRAM_KEYS`].
    pub fn lacking_programs<'m>(&self, manifest: &'m Manifest, key: &str) -> Result<Vec<&'m str>> {
        let trusted = self.read()?;
        let lacking = program_digests(manifest, key).filter(|(_, it)| !trusted.contains(it));
        Ok(lacking.map(|(name, _)| name).collect())
    }

    /// The hosts from `settings` that would receive a secret, and have not been agreed to.
    pub fn lacking_hosts(&self, manifest: &Manifest) -> Result<Vec<SecretHost>> {
        let trusted = self.read()?;
        let hosts = manifest.secret_hosts().into_iter();
        Ok(hosts.filter(|host| !trusted.contains(&host_digest(host))).collect())
    }

    pub fn grant(&self, manifest: &Manifest) -> Result<()> {
        std::fs::create_dir_all(&self.folder).io_context("create", &self.folder)?;
        let lock = self.folder.join(".lock");
        let _held = FileLock::acquire(&lock, Access::Exclusive, || ()).io_context("lock", &lock)?;
        let mut entries = self.read_for(self.project)?;
        entries.extend(manifest.custom.keys().map(|name| digest(manifest, name)));
        for key in PROGRAM_KEYS {
            entries.extend(program_digests(manifest, key).map(|(_, digest)| digest));
        }
        entries.extend(manifest.secret_hosts().iter().map(host_digest));
        let manifest = self.project.manifest.to_string_lossy().into_owned();
        let record = TrustFile { version: FORMAT, manifest, entries };
        // It holds only digests, and an image that root built may be run by another user.
        format::write(&self.file(self.project), &record, Mode::Keep)
    }

    fn read(&self) -> Result<BTreeSet<Digest>> {
        let mut entries = self.read_for(self.project)?;
        for main in worktree::main_checkouts(self.project) {
            entries.extend(self.read_for(&main)?);
        }
        Ok(entries)
    }

    fn read_for(&self, project: &Project) -> Result<BTreeSet<Digest>> {
        let remedy = "delete it, and reach will ask again";
        let record = format::read::<TrustFile>(&self.file(project), FORMAT, remedy)?;
        Ok(record.map(|record| record.entries).unwrap_or_default())
    }

    fn file(&self, project: &Project) -> PathBuf {
        self.folder.join(format!("{}.json", project.id()))
    }
}

fn program_digests<'m>(
    manifest: &'m Manifest,
    key: &str,
) -> impl Iterator<Item = (&'m str, Digest)> {
    let entries = manifest.programs_as_written[key].as_object().into_iter().flatten();
    entries.map(move |(name, written)| {
        let json = serde_json::to_vec(&(key, name, written));
        (name.as_str(), Digest::of(json.expect("the entry is plain data")))
    })
}

fn host_digest(SecretHost { channel, address, secrets }: &SecretHost) -> Digest {
    let json = serde_json::to_vec(&("host", channel, address, secrets));
    Digest::of(json.expect("these are plain data"))
}

/// Of what the team wrote, apart from comments and layout. Today's catalog types have no part in
/// it, so it stays the same from one reach to the next.
fn digest(manifest: &Manifest, name: &ChannelName) -> Digest {
    let written = &manifest.custom_as_written[&**name];
    let json = match format_1::normal_channel(written) {
        // As the first release recorded it.
        Some(normal) => serde_json::to_vec(&(name, normal)),
        None => serde_json::to_vec(&(name, written)),
    };
    Digest::of(json.expect("the entry is plain data"))
}
