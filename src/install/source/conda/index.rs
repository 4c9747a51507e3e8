//! The channel, whose index and archives are fetched once for all tools.

use std::cell::{Cell, OnceCell};
use std::io::ErrorKind;
use std::path::PathBuf;

use rattler_conda_types::{Channel, MatchSpec, ParseStrictness, RepoDataRecord, Subdir};
use rattler_repodata_gateway::fetch::{CacheAction, FetchRepoDataError};
use rattler_repodata_gateway::{
    ChannelConfig, ChannelRelationsMode, Gateway, GatewayError, SourceConfig,
};
use reqwest::StatusCode;

use crate::install::download::{self, DownloadError};
use crate::install::registry::Registry;
use crate::install::services::Services;
use crate::install::source::errors::{DISK_FULL, io_cause};
use crate::model::catalog::tool::Ecosystem;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, IoContext, Result};
use crate::model::lock::Package;
use crate::model::platform::Platform;
use crate::net::error::{TransferError, chain};

/// Shards in flight, and being read from the cache. Each holds an open file.
const CONCURRENT_SHARDS: usize = 32;

/// The forms of the index, cheapest first. Only the last is on every mirror.
const INDEX_FORMS: [IndexForm; 3] = [IndexForm::Sharded, IndexForm::Compressed, IndexForm::Plain];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum IndexForm {
    Sharded,
    Compressed,
    Plain,
}

pub struct Conda<'a> {
    pub registry: Registry,
    pub services: &'a Services<'a>,
    cache: PathBuf,
    cache_action: CacheAction,
    /// One for each [`IndexForm`].
    gateways: [OnceCell<Gateway>; INDEX_FORMS.len()],
    /// The form that answered last.
    form: Cell<IndexForm>,
    /// Queries take turns, so that a failing index is tried, and reported, once.
    turn: tokio::sync::Mutex<()>,
}

impl<'a> Conda<'a> {
    pub fn new(registry: Registry, services: &'a Services<'a>, refresh: bool) -> Self {
        let cache_action = match (services.downloader.offline, refresh) {
            (true, _) => CacheAction::ForceCacheOnly,
            (false, true) => CacheAction::NoCache,
            (false, false) => CacheAction::CacheOrFetch,
        };
        let cache = services.index_cache(Ecosystem::Conda);
        let (gateways, turn) = Default::default();
        let form = Cell::new(IndexForm::Sharded);
        Self { registry, services, cache, cache_action, gateways, form, turn }
    }

    /// The checked archive of `package` for `platform`.
    pub async fn fetch(&self, package: &Package, platform: Platform) -> Result<PathBuf> {
        let subdir = if package.noarch { "noarch" } else { platform.name() };
        let locate = async || Ok(self.registry.url(&format!("{subdir}/{}", package.file_name())));
        self.services.downloader.archive(&self.registry, package, locate).await
    }

    /// Every record of the package `name`, and of all that it may depend on.
    pub async fn records(&self, platform: Platform, name: &str) -> Result<Vec<RepoDataRecord>> {
        let _turn = self.turn.lock().await;
        let spec = spec(name).map_err(|why| {
            Diagnostic::new(&codes::RESOLVE_FAILED, why, "correct the package's name")
        })?;
        let was_cut = Cell::new(false);
        let attempt = async || self.query_any_form(platform, &spec, &was_cut).await;
        self.services.downloader.retry(&self.registry, "the index", attempt).await
    }

    /// rattler tries a plainer form only after a 404, and mirrors refuse a file that they lack in
    /// many ways: 400, 403, 500, a login page. The error is that of the last form that was tried.
    ///
    /// A plainer form costs far more, so the first connection that breaks is only tried again.
    async fn query_any_form(
        &self,
        platform: Platform,
        spec: &MatchSpec,
        was_cut: &Cell<bool>,
    ) -> Result<Vec<RepoDataRecord>, DownloadError> {
        let mut form = self.form.get();
        loop {
            let error = match self.query(self.gateway(form)?, platform, spec).await {
                Ok(records) => {
                    self.form.set(form);
                    return Ok(records);
                }
                Err(error) => error,
            };
            let is_cut = is_cut(&error);
            let error = self.classify(&error);
            if is_cut && !was_cut.replace(true) {
                return Err(error);
            }
            match INDEX_FORMS.get(form as usize + 1) {
                Some(&plainer) if self.may_lack_the_form(&error) => {
                    tracing::debug!(?form, ?plainer, "trying another form of the index");
                    form = plainer;
                }
                _ => return Err(error),
            }
        }
    }

    /// conda-forge itself has every form, and its plain index is hundreds of megabytes.
    fn may_lack_the_form(&self, error: &DownloadError) -> bool {
        use TransferError::{Broken, Status};
        let is_refusal = match error {
            DownloadError::Transfer(Status(status, _)) => *status != StatusCode::TOO_MANY_REQUESTS,
            DownloadError::Transfer(Broken(_)) => true,
            _ => false,
        };
        self.registry.mirror.is_some() && (is_refusal || self.services.downloader.offline)
    }

    async fn query(
        &self,
        gateway: &Gateway,
        platform: Platform,
        spec: &MatchSpec,
    ) -> Result<Vec<RepoDataRecord>, Box<GatewayError>> {
        let query = gateway.query(
            [Channel::from_url(self.registry.base.clone())],
            [subdir(platform), Subdir::NoArch],
            [spec.clone()],
        );
        // A channel may recommend others, and reach installs from one.
        let query = query.recursive(true).channel_relations(ChannelRelationsMode::Disabled);
        let output = query.await.map_err(Box::new)?;
        Ok(output.repodata.iter().flat_map(|data| data.iter()).cloned().collect())
    }

    fn gateway(&self, form: IndexForm) -> Result<&Gateway> {
        let slot = &self.gateways[form as usize];
        if let Some(gateway) = slot.get() {
            return Ok(gateway);
        }
        let client = self.services.downloader.index_client(&self.registry)?;
        std::fs::create_dir_all(&self.cache).io_context("create", &self.cache)?;
        let default = SourceConfig {
            cache_action: self.cache_action,
            sharded_enabled: form == IndexForm::Sharded,
            zstd_enabled: form != IndexForm::Plain,
            bz2_enabled: form != IndexForm::Plain,
            ..SourceConfig::default()
        };
        Ok(slot.get_or_init(|| {
            Gateway::builder()
                .with_client(client)
                .with_cache_dir(&self.cache)
                .with_max_concurrent_requests(CONCURRENT_SHARDS)
                .with_max_concurrent_io(CONCURRENT_SHARDS)
                .with_channel_config(ChannelConfig { default, ..ChannelConfig::default() })
                .finish()
        }))
    }

    fn classify(&self, error: &GatewayError) -> DownloadError {
        let cause = cause_of(error);
        let transfer = match error {
            GatewayError::SubdirNotFoundError(_) => {
                TransferError::Status(StatusCode::NOT_FOUND, None)
            }
            _ => TransferError::of(cause),
        };
        let denied = [ErrorKind::PermissionDenied, ErrorKind::ReadOnlyFilesystem];
        let on_disk = io_cause(cause, &DISK_FULL).or(io_cause(cause, &denied));
        let diagnostic = match on_disk {
            // A firewall's refusal is "permission denied" too.
            Some(error) if !matches!(transfer, TransferError::Unreachable(_)) => {
                Diagnostic::io("write to", &self.cache, error)
            }
            _ if self.services.downloader.offline => {
                download::not_cached("the index of conda-forge")
            }
            _ => return transfer.into(),
        };
        Failure::from(diagnostic).into()
    }
}

/// Some variants are transparent, so `source` skips the error that they hold.
fn cause_of(error: &GatewayError) -> &(dyn std::error::Error + 'static) {
    use FetchRepoDataError::{FailedToPersistTemporaryFile, HttpError, IoError};
    match error {
        GatewayError::ReqwestError(cause)
        | GatewayError::FetchRepoDataError(HttpError(reqwest_middleware::Error::Reqwest(cause))) => {
            cause
        }
        GatewayError::FetchRepoDataError(IoError(cause)) => cause,
        GatewayError::FetchRepoDataError(FailedToPersistTemporaryFile(cause, _)) => cause,
        other => other,
    }
}

/// Whether the connection failed. A refusal, or an answer that is no index, came whole.
fn is_cut(error: &GatewayError) -> bool {
    let mut transfers = chain(cause_of(error)).filter_map(|it| it.downcast_ref::<reqwest::Error>());
    transfers.any(|transfer| !transfer.is_status())
}

pub fn subdir(platform: Platform) -> Subdir {
    match platform {
        Platform::Linux64 => Subdir::Linux64,
        Platform::LinuxAarch64 => Subdir::LinuxAarch64,
        Platform::Osx64 => Subdir::Osx64,
        Platform::OsxArm64 => Subdir::OsxArm64,
        Platform::Win64 => Subdir::Win64,
    }
}

pub fn spec(text: &str) -> Result<MatchSpec, String> {
    MatchSpec::from_str(text, ParseStrictness::Lenient)
        .map_err(|error| format!("`{text}`: {error}"))
}
