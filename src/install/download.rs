//! Fetching from the registries: retries, stalls, hashes, and the cache of archives.
//!
//! An archive is cached under its hash, and hashed again each time that it is used. Nothing
//! installed is a link to it, so damage to one can't spread to the other.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::header::{ACCEPT, ACCEPT_ENCODING, RETRY_AFTER};
use reqwest::{Client, Response, StatusCode};
use sha2::{Digest as _, Sha256, Sha512};
use tokio::sync::Semaphore;
use url::Url;

use super::event::{Event, Report};
use super::locks;
use super::registry::Registry;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result, causes};
use crate::model::digest::Digest;
use crate::model::lock::{Hash, Package};
use crate::model::secret::Secret;
use crate::run::network;
use crate::state::dirs::Dirs;
use crate::system::http;

/// Requests in flight at once.
const CONCURRENCY: usize = 24;
const PAGE_LIMIT: usize = 256 << 20;
const ARCHIVE_LIMIT: u64 = 4 << 30;

/// Each failed attempt spends some of this, more for a fault that is slow or unlikely to pass.
const PATIENCE: u32 = 6;

pub struct Downloader<'a> {
    pub offline: bool,
    pub proxy: Option<Secret>,
    pub timeout: Duration,
    archives: PathBuf,
    client: OnceCell<Result<Client>>,
    slots: Semaphore,
    report: Report<'a>,
}

/// A document, and where it was found after redirects.
pub struct Page {
    pub url: Url,
    pub body: Vec<u8>,
}

/// Why one attempt failed.
pub enum Fault {
    Status(StatusCode, Option<Duration>),
    /// An error and its causes.
    Transport(String),
    Final(Failure),
}

pub fn archives(dirs: &Dirs) -> PathBuf {
    dirs.cache.join("archives")
}

impl<'a> Downloader<'a> {
    pub fn new(
        dirs: &Dirs,
        offline: bool,
        proxy: Option<Secret>,
        timeout: Duration,
        report: Report<'a>,
    ) -> Self {
        let (archives, slots) = (archives(dirs), Semaphore::new(CONCURRENCY));
        Self { offline, proxy, timeout, archives, client: OnceCell::new(), slots, report }
    }

    pub fn client(&self) -> Result<&Client> {
        let proxy = self.proxy.as_ref().map(Secret::expose);
        let options = http::Options { proxy, patience: Some(self.timeout), ..Default::default() };
        self.client.get_or_init(|| network::client(&options)).as_ref().map_err(Failure::clone)
    }

    /// Where `package`'s archive is, or will be.
    pub fn path(&self, package: &Package) -> PathBuf {
        self.archives.join(package.hash.hex())
    }

    /// Fetches a document of a registry's index.
    pub async fn page(
        &self,
        registry: &Registry,
        url: &Url,
        accept: &str,
        what: &str,
    ) -> Result<Page> {
        let _slot = self.slots.acquire().await;
        let attempt = async || {
            if let Some(path) = local(url) {
                let file = if path.is_dir() { path.join("index.html") } else { path };
                return Ok(Page {
                    url: url.clone(),
                    body: std::fs::read(file).map_err(local_fault)?,
                });
            }
            let mut response = self.send(registry, url, (ACCEPT, accept)).await?;
            let mut body = Vec::new();
            while let Some(chunk) = response.chunk().await? {
                body.extend_from_slice(&chunk);
                if body.len() > PAGE_LIMIT {
                    return Err(Fault::Status(StatusCode::PAYLOAD_TOO_LARGE, None));
                }
            }
            Ok(Page { url: response.url().clone(), body })
        };
        self.retry(registry, what, attempt).await
    }

    /// The archive of `package`, from the cache or else from the address that `locate` gives.
    pub async fn archive(
        &self,
        registry: &Registry,
        package: &Package,
        locate: impl AsyncFnOnce() -> Result<Url>,
    ) -> Result<PathBuf> {
        let path = self.path(package);
        if self.is_cached(package).await {
            return Ok(path);
        }
        let what = package.to_string();
        self.require_network(&what)?;
        let url = locate().await?;
        (self.report)(Event::DownloadQueued);
        let _slot = self.slots.acquire().await;
        let _lock = locks::exclusive(&path.with_extension("lock"), || ()).await?;
        if !self.is_cached(package).await {
            let partial = path.with_extension("part");
            let fetched = self
                .retry(registry, &what, async || self.save(registry, &url, package, &partial).await)
                .await;
            fetched.inspect_err(|_| drop(std::fs::remove_file(&partial)))?;
            std::fs::rename(&partial, &path).to("write", &path)?;
        }
        (self.report)(Event::DownloadDone);
        Ok(path)
    }

    pub async fn is_cached(&self, package: &Package) -> bool {
        let (path, expected) = (self.path(package), package.hash);
        path.exists()
            && tokio::task::spawn_blocking(move || {
                hash_file(&path, expected).ok() == Some(expected)
            })
            .await
            .unwrap_or(false)
    }

    /// Runs `attempt` until it succeeds, waiting longer after each fault that may pass.
    pub async fn retry<T>(
        &self,
        registry: &Registry,
        what: &str,
        attempt: impl AsyncFn() -> Result<T, Fault>,
    ) -> Result<T> {
        let (mut spent, mut pause) = (0, Duration::from_millis(200));
        loop {
            let (why, cost, asked) = match attempt().await {
                Ok(value) => return Ok(value),
                Err(Fault::Final(failure)) => return Err(failure),
                Err(Fault::Status(status, asked)) => {
                    let passing = status.is_server_error() || matches!(status.as_u16(), 408 | 429);
                    (format!("it answered {status}"), if passing { 1 } else { PATIENCE }, asked)
                }
                Err(Fault::Transport(why)) if is_certificate_fault(&why) => {
                    return Err(untrusted(registry).detail(why).into());
                }
                Err(Fault::Transport(why)) if why.contains("timed out") => {
                    (format!("the transfer stalled for {} s", self.timeout.as_secs()), 3, None)
                }
                Err(Fault::Transport(why)) => {
                    let unreachable =
                        why.contains("dns error") || why.contains("tcp connect error");
                    (why, if unreachable { 2 } else { 1 }, None)
                }
            };
            spent += cost;
            if spent >= PATIENCE {
                return Err(unavailable(registry, what, &why).into());
            }
            (self.report)(Event::Retrying { what, why: &registry.redact(&why) });
            tokio::time::sleep(asked.unwrap_or_default().clamp(pause, Duration::from_secs(30)))
                .await;
            pause *= 2;
        }
    }

    fn require_network(&self, what: &str) -> Result<()> {
        if self.offline { Err(not_cached(what).into()) } else { Ok(()) }
    }

    async fn save(
        &self,
        registry: &Registry,
        url: &Url,
        package: &Package,
        partial: &Path,
    ) -> Result<(), Fault> {
        let actual = if let Some(source) = local(url) {
            File::open(&source).map_err(local_fault)?;
            std::fs::copy(source, partial)
                .and_then(|_| hash_file(partial, package.hash))
                .to("write", partial)?
        } else {
            let mut response = self.send(registry, url, (ACCEPT_ENCODING, "identity")).await?;
            (self.report)(Event::DownloadSized(response.content_length().unwrap_or_default()));
            let mut file = io::BufWriter::with_capacity(
                256 << 10,
                File::create(partial).to("create", partial)?,
            );
            let (mut hasher, mut size) = (Hasher::like(package.hash), 0);
            while let Some(chunk) = response.chunk().await? {
                size += chunk.len() as u64;
                if size > ARCHIVE_LIMIT {
                    return Err(Fault::Status(StatusCode::PAYLOAD_TOO_LARGE, None));
                }
                hasher.update(&chunk);
                file.write_all(&chunk).to("write", partial)?;
                (self.report)(Event::DownloadProgress(chunk.len() as u64));
            }
            file.flush().to("write", partial)?;
            hasher.finish()
        };
        if actual == package.hash {
            return Ok(());
        }
        let message = format!(
            "{} from {} does not have the locked hash",
            package.file_name(),
            registry.name()
        );
        let help = "either the lock was edited or the registry serves another file: compare the lock with version control, and check the mirror";
        let detail = format!("locked     {}\ndownloaded {actual}", package.hash);
        Err(Fault::Final(
            Diagnostic::new(&codes::DOWNLOAD_HASH, message, help).detail(detail).into(),
        ))
    }

    async fn send(
        &self,
        registry: &Registry,
        url: &Url,
        header: (reqwest::header::HeaderName, &str),
    ) -> Result<Response, Fault> {
        self.require_network("the registry's index")?;
        let mut request = self.client()?.get(url.clone()).header(header.0, header.1);
        // An index may point anywhere, and the login is for the mirror alone.
        if let Some((user, password)) =
            registry.login.as_ref().filter(|_| url.origin() == registry.base.origin())
        {
            request = request.basic_auth(user.expose(), Some(password.expose()));
        }
        let response = request.send().await?;
        if response.status().is_success() {
            return Ok(response);
        }
        let seconds =
            response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        Err(Fault::Status(response.status(), seconds.map(Duration::from_secs)))
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        Self::Transport(causes(&error.without_url()))
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Final(failure)
    }
}

/// The path of a `file:` URL.
fn local(url: &Url) -> Option<PathBuf> {
    (url.scheme() == "file").then(|| url.to_file_path().ok())?
}

fn local_fault(error: io::Error) -> Fault {
    let denied = error.kind() == io::ErrorKind::PermissionDenied;
    Fault::Status(if denied { StatusCode::FORBIDDEN } else { StatusCode::NOT_FOUND }, None)
}

/// Whether rustls, uv or Node is saying that it does not trust a certificate.
pub fn is_certificate_fault(text: &str) -> bool {
    [
        "invalid peer certificate",
        "SELF_SIGNED_CERT",
        "UNABLE_TO_GET_ISSUER_CERT",
        "UNABLE_TO_VERIFY_LEAF",
    ]
    .iter()
    .any(|sign| text.contains(sign))
}

pub fn untrusted(registry: &Registry) -> Diagnostic {
    let help = "set `SSL_CERT_FILE` to a PEM file that holds your company's certificate authority";
    Diagnostic::new(
        &codes::DOWNLOAD_CERTIFICATE,
        format!("the certificate of {} is not trusted", registry.name()),
        help,
    )
}

pub fn not_cached(what: &str) -> Diagnostic {
    let help = "run the command once without `--offline`";
    Diagnostic::new(
        &codes::DOWNLOAD_OFFLINE,
        format!("the cache lacks {what}, and `--offline` forbids fetching"),
        help,
    )
}

fn unavailable(registry: &Registry, what: &str, why: &str) -> Diagnostic {
    let setting = registry.setting();
    let help = match registry.mirror {
        Some(_) => format!(
            "check the address and login in `{setting}` (or in config.yaml), then run the command again"
        ),
        None => format!(
            "check the connection, then run the command again; `reach secret set proxy` sets a proxy, and `{setting}` a mirror"
        ),
    };
    Diagnostic::new(
        &codes::DOWNLOAD_FAILED,
        format!("could not fetch {what} from {}: {why}", registry.name()),
        help,
    )
}

enum Hasher {
    Sha256(Sha256),
    Sha512(Sha512),
}

impl Hasher {
    fn like(hash: Hash) -> Self {
        match hash {
            Hash::Sha256(_) => Self::Sha256(Sha256::new()),
            Hash::Sha512(_) => Self::Sha512(Sha512::new()),
        }
    }

    fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Sha256(hasher) => hasher.update(bytes),
            Self::Sha512(hasher) => hasher.update(bytes),
        }
    }

    fn finish(self) -> Hash {
        match self {
            Self::Sha256(hasher) => Hash::Sha256(Digest(hasher.finalize().into())),
            Self::Sha512(hasher) => Hash::Sha512(hasher.finalize().into()),
        }
    }
}

fn hash_file(path: &Path, like: Hash) -> io::Result<Hash> {
    let (mut file, mut hasher, mut buffer) =
        (File::open(path)?, Hasher::like(like), vec![0; 128 << 10]);
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(hasher.finish())
}
