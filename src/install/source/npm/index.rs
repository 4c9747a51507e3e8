//! Fetching tarballs and release dates from the registry.

use std::collections::HashMap;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use sha1::Sha1;
use sha2::{Digest, Sha512};
use url::Url;

use crate::install::download::IndexPage;
use crate::install::registry::Registry;
use crate::install::services::Services;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::lock::{Hash, Package};

pub struct Npm<'a> {
    pub registry: Registry,
    pub services: &'a Services<'a>,
}

impl Npm<'_> {
    /// The checked tarball of `package`.
    pub async fn fetch(&self, package: &Package) -> Result<PathBuf> {
        let downloader = &self.services.downloader;
        let get = async |url| downloader.archive(&self.registry, package, async || Ok(url)).await;
        self.tarball(package, get).await
    }

    /// The SHA-512 of the tarball of `package`, whose own `hash` is not used, if it has this SHA-1.
    pub async fn sha512(&self, package: &Package, sha1: &[u8]) -> Result<Hash> {
        let (downloader, what) = (&self.services.downloader, package.to_string());
        let get = async |url| downloader.unlocked_archive(&self.registry, &url, &what).await;
        let bytes = self.tarball(package, get).await?;
        if Sha1::digest(&bytes).as_slice() != sha1 {
            let (file, from) = (package.file_name(), self.registry.name());
            let message =
                format!("{file} from {from} does not have the SHA-1 that its index gives");
            let help = "run the command again, and if it fails in the same way, check the mirror";
            return Err(Diagnostic::new(&codes::DOWNLOAD_HASH, message, help).into());
        }
        Ok(Hash::Sha512(Sha512::digest(&bytes).into()))
    }

    /// Tarballs lie at a conventional address. For a registry where one does not, its index is asked.
    async fn tarball<T>(
        &self,
        package: &Package,
        get: impl AsyncFn(Url) -> Result<T>,
    ) -> Result<T> {
        let conventional =
            self.registry.url(&format!("{}/-/{}", package.name, package.file_name()));
        let failure = match get(conventional.clone()).await {
            Err(failure) if failure.has(&codes::DOWNLOAD_FAILED) => failure,
            other => return other,
        };
        tracing::debug!("asking the index for the address of {package}");
        let listed = self.packument(&package.name).await.ok().and_then(|page| {
            let index: Value = serde_json::from_slice(&page.body).ok()?;
            page.url.join(index["versions"][&package.version]["dist"]["tarball"].as_str()?).ok()
        });
        match listed.filter(|url| *url != conventional && url.scheme() != "file") {
            Some(url) => get(url).await,
            None => Err(failure),
        }
    }

    /// When `package` was published, if the registry says.
    pub async fn published(&self, package: &Package) -> Result<Option<Timestamp>> {
        #[derive(Deserialize)]
        struct Packument {
            time: HashMap<String, Value>,
        }
        let page = self.packument(&package.name).await?;
        let packument = serde_json::from_slice::<Packument>(&page.body).ok();
        Ok(packument.and_then(|it| it.time.get(&package.version)?.as_str()?.parse().ok()))
    }

    /// All that the registry says about the package `name`.
    async fn packument(&self, name: &str) -> Result<IndexPage> {
        let url = self.registry.url(&name.replace('/', "%2f"));
        self.services.downloader.page(&self.registry, &url, "application/json", name).await
    }
}
