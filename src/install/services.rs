//! The downloads, threads and folders that package sources work with. It knows nothing of tools.

use std::path::PathBuf;

use super::download::Downloader;
use super::event::Reporter;
use super::workers::Workers;
use crate::model::catalog::tool::Ecosystem;
use crate::model::diagnostic::{IoContext, Result};
use crate::state::dirs::Dirs;
use crate::state::secrets::Secrets;
use crate::state::settings::Settings;
use crate::state::store::Store;
use crate::system::fs;
use crate::system::private_dir::PrivateDir;

pub struct Services<'a> {
    pub downloader: Downloader<'a>,
    pub workers: Workers,
    /// The user's cache folder.
    pub cache: PathBuf,
    /// Work in progress, on the store's file system.
    pub scratch: PrivateDir,
}

impl<'a> Services<'a> {
    pub fn new(
        dirs: &Dirs,
        settings: &Settings,
        secrets: &Secrets,
        offline: bool,
        report: Reporter<'a>,
    ) -> Result<Self> {
        let scratch = Store::new(dirs).scratch();
        // A password manager is not asked for what nothing will use.
        let proxy = if offline { None } else { secrets.proxy()? };
        Ok(Self {
            downloader: Downloader::new(dirs, offline, proxy, settings.read_timeout, report),
            workers: Workers::new(),
            cache: dirs.cache.clone(),
            scratch: PrivateDir::create_in(&scratch).io_context("create", &scratch)?,
        })
    }

    /// Where a resolver keeps what it has fetched of its index.
    pub fn index_cache(&self, ecosystem: Ecosystem) -> PathBuf {
        self.cache.join("indexes").join(ecosystem.key())
    }

    /// A folder that goes when the run ends. One name is one folder.
    pub fn scratch_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.scratch.path().join(name);
        std::fs::create_dir_all(&folder).io_context("create", &folder)?;
        Ok(folder)
    }

    /// Removes a scratch folder while other work goes on: on some disks that takes seconds.
    pub fn discard(&self, folder: PathBuf) {
        self.workers.spawn_background(move || {
            // What is left goes with the rest of the scratch folder.
            let _ = fs::remove_all(&folder);
            Ok(())
        });
    }
}
