//! The channel's index, fetched once for all tools.

use std::cell::OnceCell;

use rattler_conda_types::{Channel, RepoDataRecord, Subdir};
use rattler_repodata_gateway::fetch::CacheAction;
use rattler_repodata_gateway::{ChannelConfig, ChannelRelationsMode, Gateway, SourceConfig};
use reqwest::StatusCode;
use reqwest_middleware::{ClientBuilder, RequestBuilder};

use super::{spec, subdir};
use crate::install::download::{self, Fault};
use crate::install::session::Session;
use crate::model::catalog::tool::Ecosystem;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result, causes};
use crate::model::platform::Platform;

#[derive(Default)]
pub struct Index {
    gateway: OnceCell<Gateway>,
    /// Queries take turns, so that a failing index is tried, and reported, once.
    turn: tokio::sync::Mutex<()>,
}

impl Index {
    /// Every record of the packages `names`, and of all that they may depend on.
    pub async fn records(
        &self,
        session: &Session<'_>,
        platform: Platform,
        names: &[&str],
    ) -> Result<Vec<RepoDataRecord>> {
        let _turn = self.turn.lock().await;
        let registry = session.registry(Ecosystem::Conda);
        let gateway = self.gateway(session)?;
        let specs = names.iter().map(|name| spec(name)).collect::<Result<Vec<_>, _>>();
        let specs = specs.map_err(|why| {
            Diagnostic::new(&codes::RESOLVE_FAILED, why, "correct the package's name")
        })?;
        let attempt = async || {
            let query = gateway.query(
                [Channel::from_url(registry.base.clone())],
                [subdir(platform), Subdir::NoArch],
                specs.clone(),
            );
            // A channel may recommend others, and reach installs from one.
            let query = query.recursive(true).channel_relations(ChannelRelationsMode::Disabled);
            query.await.map_err(|error| fault(session, causes(&error)))
        };
        let output = session.downloader.retry(registry, "the index", attempt).await?;
        Ok(output.repodata.iter().flat_map(|data| data.iter()).cloned().collect())
    }

    fn gateway(&self, session: &Session<'_>) -> Result<&Gateway> {
        let mut client = ClientBuilder::new(session.downloader.client()?.clone());
        if let Some((user, password)) = session.registry(Ecosystem::Conda).login.clone() {
            client = client.with_init(move |request: RequestBuilder| {
                request.basic_auth(user.expose(), Some(password.expose()))
            });
        }
        let cache_action = if session.downloader.offline {
            CacheAction::ForceCacheOnly
        } else {
            CacheAction::CacheOrFetch
        };
        let default = SourceConfig { cache_action, ..SourceConfig::default() };
        Ok(self.gateway.get_or_init(|| {
            Gateway::builder()
                .with_client(client.build())
                .with_cache_dir(session.options.dirs.cache.join("indexes").join("conda"))
                .with_channel_config(ChannelConfig { default, ..ChannelConfig::default() })
                .finish()
        }))
    }
}

/// The gateway's errors keep their cause only as text.
fn fault(session: &Session<'_>, why: String) -> Fault {
    let status = why
        .split_once("HTTP status")
        .and_then(|(_, rest)| rest.split_once('(')?.1.get(..3)?.parse::<StatusCode>().ok());
    if session.downloader.offline {
        Failure::from(download::not_cached("the index of conda-forge")).into()
    } else if let Some(full) = Diagnostic::disk_full_in(&why, &session.options.dirs.cache) {
        Failure::from(full).into()
    } else if why.contains("could not find subdir") {
        Fault::Status(StatusCode::NOT_FOUND, None)
    } else {
        status.map_or(Fault::Transport(why), |status| Fault::Status(status, None))
    }
}
