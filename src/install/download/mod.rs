//! Fetching from the registries, with retries, and the cache of archives.
//!
//! An archive is cached under its hash, and hashed again each time that it is used. Nothing
//! installed is a link to it, so damage to one can't spread to the other.

mod error;
mod messages;
pub mod patches;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rattler_digest::compute_file_digest;
use reqwest::header::{ACCEPT, ACCEPT_ENCODING, CONTENT_TYPE};
use reqwest::{Client, RequestBuilder, Response, StatusCode};
use reqwest_middleware::{ClientBuilder, ClientWithMiddleware};
use sha2::{Sha256, Sha512};
use tokio::sync::Semaphore;
use tracing::debug;
use url::Url;

pub use self::error::DownloadError;
pub use self::messages::{not_cached, untrusted};
use super::event::{Event, Reporter};
use super::file_locks;
use super::registry::Registry;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::digest::Digest;
use crate::model::lock::{Hash, Package};
use crate::model::secret::Secret;
use crate::net::client::{self, ClientOptions, without_query};
use crate::net::error::TransferError;
use crate::net::proxy::Proxies;
use crate::net::retry::{Retries, retry_after};
use crate::state::dirs::Dirs;
use crate::system::fs;

/// Requests in flight at once, and files being hashed. It keeps reach under macOS's 256 open files.
const CONCURRENCY: usize = 24;
const PAGE_LIMIT: usize = 256 << 20;
pub const ARCHIVE_LIMIT: u64 = 4 << 30;
/// The most that a registry can make reach wait between two attempts.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct Downloader<'a> {
    pub offline: bool,
    pub read_timeout: Duration,
    proxy: Option<Secret>,
    archives: PathBuf,
    page_client: OnceCell<Result<Client>>,
    archive_client: OnceCell<Result<Client>>,
    requests: Semaphore,
    readers: Semaphore,
    /// The archives that this process has locked, so that it never says that it waits for itself.
    claimed: RefCell<HashSet<Hash>>,
    has_waited: Cell<bool>,
    report: Reporter<'a>,
}

/// A document, and where it was found after redirects.
pub struct IndexPage {
    pub url: Url,
    /// A file in a folder has none.
    pub content_type: Option<String>,
    pub body: Vec<u8>,
}

pub fn archives(dirs: &Dirs) -> PathBuf {
    dirs.cache.join("archives")
}

impl<'a> Downloader<'a> {
    pub fn new(
        dirs: &Dirs,
        offline: bool,
        proxy: Option<Secret>,
        read_timeout: Duration,
        report: Reporter<'a>,
    ) -> Self {
        Self {
            offline,
            read_timeout,
            proxy,
            archives: archives(dirs),
            page_client: OnceCell::new(),
            archive_client: OnceCell::new(),
            requests: Semaphore::new(CONCURRENCY),
            readers: Semaphore::new(CONCURRENCY),
            claimed: RefCell::default(),
            has_waited: Cell::new(false),
            report,
        }
    }

    /// A client for a library that fetches an index itself.
    pub fn index_client(&self, registry: &Registry) -> Result<ClientWithMiddleware> {
        let registry = registry.clone();
        let log_in = move |request: reqwest_middleware::RequestBuilder| {
            let Some(Ok(built)) = request.try_clone().map(|copy| copy.build()) else {
                return request;
            };
            debug!("{} {}", built.method(), without_query(built.url()));
            match registry.login_for(built.url()) {
                Some((user, password)) => {
                    request.basic_auth(user.expose(), Some(password.expose()))
                }
                None => request,
            }
        };
        Ok(ClientBuilder::new(self.client(false)?).with_init(log_in).build())
    }

    pub fn proxies(&self) -> Result<Proxies> {
        Proxies::new(self.proxy.as_ref())
    }

    /// Fetches a document of a registry's index.
    pub async fn page(
        &self,
        registry: &Registry,
        url: &Url,
        accept: &str,
        what: &str,
    ) -> Result<IndexPage> {
        self.require_network(&format!("the index of {what}"))?;
        let request = || Ok(self.client(false)?.get(url.clone()).header(ACCEPT, accept));
        self.in_memory(registry, url, what, request).await
    }

    /// The bytes of an archive whose hash is still to be found.
    pub async fn unlocked_archive(
        &self,
        registry: &Registry,
        url: &Url,
        what: &str,
    ) -> Result<Vec<u8>> {
        self.require_network(what)?;
        Ok(self.in_memory(registry, url, what, || self.archive_request(url)).await?.body)
    }

    /// Some servers label a `.tgz` as gzip-encoded, and its hash is of the bytes as they lie.
    fn archive_request(&self, url: &Url) -> Result<RequestBuilder> {
        Ok(self.client(true)?.get(url.clone()).header(ACCEPT_ENCODING, "identity"))
    }

    async fn in_memory(
        &self,
        registry: &Registry,
        url: &Url,
        what: &str,
        request: impl Fn() -> Result<RequestBuilder>,
    ) -> Result<IndexPage> {
        let _slot = self.requests.acquire().await;
        let attempt = async || {
            if let Some(path) = local(url) {
                let file = if path.is_dir() { path.join("index.html") } else { path };
                let body = std::fs::read(file).map_err(local_error)?;
                return Ok(IndexPage { url: url.clone(), content_type: None, body });
            }
            let mut response = send(request()?, registry, url).await?;
            let mut body = Vec::new();
            while let Some(chunk) = response.chunk().await? {
                body.extend_from_slice(&chunk);
                if body.len() > PAGE_LIMIT {
                    return Err(refusal(StatusCode::PAYLOAD_TOO_LARGE));
                }
            }
            let content_type = response.headers().get(CONTENT_TYPE);
            let content_type = content_type.and_then(|value| value.to_str().ok()).map(Into::into);
            Ok(IndexPage { url: response.url().clone(), content_type, body })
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
            debug!("{package} is in the cache");
            return Ok(path);
        }
        let what = package.to_string();
        self.require_network(&what)?;
        let url = locate().await?;
        (self.report)(Event::DownloadQueued);
        let _slot = self.requests.acquire().await;
        let _lock =
            file_locks::exclusive(&path.with_extension("lock"), || self.wait(package)).await?;
        self.claimed.borrow_mut().insert(package.hash);
        if !self.is_cached(package).await {
            let partial = Partial(path.with_extension("part"));
            let attempt = async || self.save(registry, &url, package, &partial.0).await;
            self.retry(registry, &what, attempt).await?;
            fs::rename(&partial.0, &path).io_context("write", &path)?;
        }
        (self.report)(Event::DownloadDone);
        Ok(path)
    }

    pub async fn is_cached(&self, package: &Package) -> bool {
        let (path, expected) = (self.path(package), package.hash);
        if !path.is_file() {
            return false;
        }
        let _slot = self.readers.acquire().await;
        let matches = move || hash_file(&path, expected).ok() == Some(expected);
        tokio::task::spawn_blocking(matches).await.unwrap_or(false)
    }

    /// Runs `attempt` until it succeeds, waiting longer after each fault that may pass.
    pub async fn retry<T>(
        &self,
        registry: &Registry,
        what: &str,
        attempt: impl AsyncFn() -> Result<T, DownloadError>,
    ) -> Result<T> {
        let mut retries = Retries::default();
        loop {
            let error = match attempt().await {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            let why = messages::reason(&error, self.read_timeout);
            let Some(mut pause) = retries.pause_after(error.cost()) else {
                return Err(messages::gave_up(
                    registry,
                    error,
                    self.unavailable(registry, what, &why),
                ));
            };
            if let DownloadError::Transfer(TransferError::Status(_, Some(asked))) = error {
                pause = asked.clamp(pause, LONGEST_PAUSE);
            }
            let why = registry.redactor.redact(&why);
            (self.report)(Event::Retrying { what, why: &why });
            debug!("trying {what} again in {} ms", pause.as_millis());
            tokio::time::sleep(pause).await;
        }
    }

    pub fn unavailable(&self, registry: &Registry, what: &str, why: &str) -> Diagnostic {
        let proxy = self.proxies().ok().and_then(|all| all.setting_for(&registry.base));
        messages::unavailable(registry, proxy, what, why)
    }

    fn client(&self, raw_bodies: bool) -> Result<Client> {
        let (proxy, read_timeout) = (self.proxy.as_ref(), Some(self.read_timeout));
        let options = ClientOptions { proxy, read_timeout, raw_bodies, ..Default::default() };
        let slot = if raw_bodies { &self.archive_client } else { &self.page_client };
        slot.get_or_init(|| client::build(&options)).clone()
    }

    /// Where the cache keeps the archive of `package`.
    pub fn path(&self, package: &Package) -> PathBuf {
        self.archives.join(package.hash.hex())
    }

    fn require_network(&self, what: &str) -> Result<()> {
        if self.offline { Err(not_cached(what).into()) } else { Ok(()) }
    }

    /// Says so once: two tools can have a hundred archives in common.
    fn wait(&self, package: &Package) {
        if !self.claimed.borrow().contains(&package.hash) && !self.has_waited.replace(true) {
            (self.report)(Event::Waiting(&format!("another reach that is downloading {package}")));
        }
    }

    async fn save(
        &self,
        registry: &Registry,
        url: &Url,
        package: &Package,
        partial: &Path,
    ) -> Result<(), DownloadError> {
        let (actual, is_whole) = if let Some(source) = local(url) {
            File::open(&source).map_err(local_error)?;
            std::fs::copy(source, partial).io_context("write", partial)?;
            (hash_file(partial, package.hash).io_context("write", partial)?, true)
        } else {
            let body = send(self.archive_request(url)?, registry, url).await?;
            let has_length = body.content_length().is_some();
            let actual = match package.hash {
                Hash::Sha256(_) => {
                    Hash::Sha256(Digest(self.receive::<Sha256>(body, partial).await?.into()))
                }
                Hash::Sha512(_) => {
                    Hash::Sha512(self.receive::<Sha512>(body, partial).await?.into())
                }
            };
            (actual, has_length)
        };
        if actual == package.hash {
            return Ok(());
        }
        let failure = messages::wrong_hash(registry, package, actual).into();
        Err(if is_whole { DownloadError::Final(failure) } else { DownloadError::Doubtful(failure) })
    }

    /// Writes `body` to `path`, and hashes it on the way.
    async fn receive<D: sha2::Digest>(
        &self,
        mut body: Response,
        path: &Path,
    ) -> Result<sha2::digest::Output<D>, DownloadError> {
        (self.report)(Event::DownloadSized(body.content_length().unwrap_or_default()));
        let file = File::create(path).io_context("create", path)?;
        let mut file = io::BufWriter::with_capacity(256 << 10, file);
        let (mut hasher, mut size) = (D::new(), 0);
        while let Some(chunk) = body.chunk().await? {
            size += chunk.len() as u64;
            if size > ARCHIVE_LIMIT {
                return Err(refusal(StatusCode::PAYLOAD_TOO_LARGE));
            }
            hasher.update(&chunk);
            file.write_all(&chunk).io_context("write", path)?;
            (self.report)(Event::DownloadProgress(chunk.len() as u64));
        }
        file.flush().io_context("write", path)?;
        Ok(hasher.finalize())
    }
}

/// A download in progress. It goes when another one fails too, since the cause may be a full disk.
pub struct Partial(pub PathBuf);

impl Drop for Partial {
    fn drop(&mut self) {
        // After a success it has been renamed.
        let _ = std::fs::remove_file(&self.0);
    }
}

async fn send(
    request: RequestBuilder,
    registry: &Registry,
    url: &Url,
) -> Result<Response, DownloadError> {
    let request = match registry.login_for(url) {
        Some((user, password)) => request.basic_auth(user.expose(), Some(password.expose())),
        None => request,
    };
    let (client, request) = request.build_split();
    let response = client::send(&client, request?, &without_query(url)).await?;
    if !response.status().is_success() {
        return Err(TransferError::Status(response.status(), retry_after(&response)).into());
    }
    Ok(response)
}

/// The file's hash, of the same kind as `like`.
pub fn hash_file(path: &Path, like: Hash) -> io::Result<Hash> {
    Ok(match like {
        Hash::Sha256(_) => Hash::Sha256(Digest(compute_file_digest::<Sha256>(path)?.into())),
        Hash::Sha512(_) => Hash::Sha512(compute_file_digest::<Sha512>(path)?.into()),
    })
}

/// The path of a `file:` URL.
fn local(url: &Url) -> Option<PathBuf> {
    (url.scheme() == "file").then(|| url.to_file_path().ok())?
}

fn local_error(error: io::Error) -> DownloadError {
    let denied = error.kind() == io::ErrorKind::PermissionDenied;
    refusal(if denied { StatusCode::FORBIDDEN } else { StatusCode::NOT_FOUND })
}

/// A fault on this side, as the status that a server would give for it.
fn refusal(status: StatusCode) -> DownloadError {
    TransferError::Status(status, None).into()
}
