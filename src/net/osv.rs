//! Asking OSV which advisories apply to some packages. It gives a whole answer or none.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, RequestBuilder};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use url::Url;

use super::client::{self, ClientOptions};
use super::error::TransferError;
use super::retry::{self, Retries};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::secret::Secret;
use crate::model::supply::advisory::{Advisory, PackageVersion, osv_ecosystem};
use crate::model::wording::quoted;
use crate::state::settings::OsvSettings;

const API: &str = "https://api.osv.dev/";
/// OSV refuses a batch of more queries.
const BATCH_LIMIT: usize = 1000;
/// OSV's own, over HTTP/1.1.
const REPLY_LIMIT: usize = 32 << 20;
/// A page holds up to 1,000 records of one package, so only a service that is stuck needs more.
const PAGE_LIMIT: usize = 20;
const CONCURRENCY: usize = 8;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct OsvAnswer<'a> {
    /// The records that apply, for each package that OSV could be asked about.
    pub matches: BTreeMap<PackageVersion<'a>, BTreeSet<String>>,
    /// Each of those records, by its id.
    pub advisories: BTreeMap<String, Advisory>,
}

pub struct Osv {
    client: Client,
    /// With a slash at its end. reqwest turns a login in it into a header.
    base: Url,
    is_mirror: bool,
    read_timeout: Duration,
}

#[derive(Deserialize)]
struct BatchReply {
    results: Vec<QueryReply>,
}

/// For a clean package it is `{}`.
#[derive(Deserialize)]
struct QueryReply {
    #[serde(default)]
    vulns: Vec<AdvisoryStub>,
    #[serde(default, alias = "nextPageToken")]
    next_page_token: String,
}

#[derive(Deserialize)]
struct AdvisoryStub {
    id: String,
}

impl Osv {
    pub fn new(settings: OsvSettings, proxy: Option<&Secret>) -> Result<Self> {
        let OsvSettings { mirror, read_timeout } = settings;
        // A redirect would take the packages' names to a host that nobody chose.
        let options = ClientOptions {
            proxy,
            read_timeout: Some(read_timeout),
            manual_redirects: true,
            ..Default::default()
        };
        let is_mirror = mirror.is_some();
        let base = mirror.unwrap_or_else(|| Url::parse(API).expect("OSV's address is a URL"));
        Ok(Self { client: client::build(&options)?, base, is_mirror, read_timeout })
    }

    /// Packages of an ecosystem that OSV lacks are not sent, and are not in the answer.
    pub async fn ask<'a>(
        &self,
        packages: impl Iterator<Item = PackageVersion<'a>>,
    ) -> Result<OsvAnswer<'a>> {
        let known = Vec::from_iter(packages.filter(|it| osv_ecosystem(it.from).is_some()));
        let mut matches = BTreeMap::new();
        for batch in known.chunks(BATCH_LIMIT) {
            matches.extend(self.all_pages(batch).await?);
        }
        let ids = BTreeSet::from_iter(matches.values().flatten().cloned());
        let fetching = stream::iter(ids).map(|id| self.advisory(id)).buffer_unordered(CONCURRENCY);
        Ok(OsvAnswer { advisories: fetching.try_collect().await?, matches })
    }

    async fn all_pages<'a>(
        &self,
        batch: &[PackageVersion<'a>],
    ) -> Result<BTreeMap<PackageVersion<'a>, BTreeSet<String>>> {
        let mut matches = BTreeMap::<_, BTreeSet<_>>::new();
        let mut pending = Vec::from_iter(batch.iter().map(|&package| (package, String::new())));
        for _ in 0..PAGE_LIMIT {
            let replies = self.page(&pending).await?;
            for ((package, _), reply) in std::mem::take(&mut pending).into_iter().zip(replies) {
                matches.entry(package).or_default().extend(reply.vulns.into_iter().map(|it| it.id));
                // A query that OSV had no time to start has a token and nothing else.
                if !reply.next_page_token.is_empty() {
                    pending.push((package, reply.next_page_token));
                }
            }
            if pending.is_empty() {
                return Ok(matches);
            }
        }
        Err(self.unanswered("the packages", &format!("it was not done after {PAGE_LIMIT} pages")))
    }

    /// One reply for each of `queries`, which have a page's token or an empty one.
    async fn page(&self, queries: &[(PackageVersion<'_>, String)]) -> Result<Vec<QueryReply>> {
        let written = queries.iter().map(|(package, token)| {
            let named = json!({"ecosystem": osv_ecosystem(package.from), "name": package.name});
            let mut query = json!({"package": named, "version": package.version});
            if !token.is_empty() {
                query["page_token"] = token.as_str().into();
            }
            query
        });
        let body = json!({"queries": Vec::from_iter(written)}).to_string();
        let post =
            |url| self.client.post(url).header(CONTENT_TYPE, "application/json").body(body.clone());
        let BatchReply { results } = self.request("v1/querybatch", "the packages", post).await?;
        if results.len() != queries.len() {
            let why = format!("it gave {} results for {} queries", results.len(), queries.len());
            return Err(self.unanswered("the packages", &why));
        }
        Ok(results)
    }

    async fn advisory(&self, id: String) -> Result<(String, Advisory)> {
        let what = format!("the record {}", quoted(&id));
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_:.".contains(c);
        if !id.starts_with(char::is_alphanumeric) || !id.chars().all(is_plain) {
            return Err(self.unanswered(&what, "that is not a record's id"));
        }
        let get = |url| self.client.get(url);
        let advisory: Advisory = self.request(&format!("v1/vulns/{id}"), &what, get).await?;
        if !advisory.names().any(|name| name == id) {
            return Err(self.unanswered(&what, "it gave another record"));
        }
        Ok((id, advisory))
    }

    async fn request<T: DeserializeOwned>(
        &self,
        path: &str,
        what: &str,
        build: impl Fn(Url) -> RequestBuilder,
    ) -> Result<T> {
        let url = self.base.join(path).expect("a plain path joins to an http URL");
        let shown = format!("{}{path}", if self.is_mirror { "$REACH_OSV_MIRROR/" } else { API });
        let mut retries = Retries::default();
        let body = loop {
            let error = match self.attempt(build(url.clone()), &shown).await {
                Ok(body) => break body,
                Err(error) => error,
            };
            let Some(mut pause) = retries.pause_after(retry::cost_when_installing(&error)) else {
                return Err(self.gave_up(what, error));
            };
            if let TransferError::Status(_, Some(asked)) = error {
                pause = asked.clamp(pause, LONGEST_PAUSE);
            }
            tokio::time::sleep(pause).await;
        };
        if body.len() > REPLY_LIMIT {
            return Err(self.unanswered(what, "its reply is over 32 MiB"));
        }
        serde_json::from_slice(&body)
            .map_err(|_| self.unanswered(what, "its reply is not in the form of OSV's API"))
    }

    /// The reply's body, up to just past its limit.
    async fn attempt(
        &self,
        request: RequestBuilder,
        shown: &str,
    ) -> Result<Vec<u8>, TransferError> {
        let mut response = client::send(&self.client, request.build()?, shown).await?;
        if !response.status().is_success() {
            return Err(TransferError::Status(response.status(), retry::retry_after(&response)));
        }
        let mut body = Vec::new();
        while body.len() <= REPLY_LIMIT
            && let Some(chunk) = response.chunk().await?
        {
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    }

    fn gave_up(&self, what: &str, error: TransferError) -> Failure {
        let why = match error {
            TransferError::Stalled(_) => {
                format!(
                    "it sent nothing for {} s (`REACH_HTTP_TIMEOUT`)",
                    self.read_timeout.as_secs()
                )
            }
            TransferError::Untrusted(_) => {
                "its certificate is not trusted (`SSL_CERT_FILE` names the authorities)".to_owned()
            }
            other => other.to_string(),
        };
        self.unanswered(what, &why)
    }

    fn unanswered(&self, what: &str, why: &str) -> Failure {
        let (name, check) = match self.is_mirror {
            true => ("the mirror of OSV", "`REACH_OSV_MIRROR` (or `osv-mirror` in config.yaml)"),
            false => ("OSV", "the connection (`REACH_OSV_MIRROR` sets a mirror)"),
        };
        let message = format!("could not look up {what} in {name}: {why}");
        let help = format!(
            "no package counts as checked; check {check} and any proxy, then run the command again"
        );
        Diagnostic::new(&codes::AUDIT_UNANSWERED, message, help).into()
    }
}
