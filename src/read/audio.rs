//! Getting the audio to transcribe: from a file, an address, or a page that plays it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use reqwest::header::{CONTENT_TYPE, HeaderMap};
use url::Url;

use super::advice;
use super::bindings::Bindings;
use super::classify;
use super::error::CallError;
use super::isolation;
use super::network::Network;
use super::response;
use super::route::Route;
use super::tool::{self, ToolRunner};
use crate::convert::refusal::ReadRefusal;
use crate::model::catalog::channel::Backend;
use crate::model::catalog::operation::{
    ActionTemplate, Anchor, Cause, PageDownloader, Pattern, ReplyFormat, Transcription,
};
use crate::model::diagnostic::IoContext;
use crate::net::fetch::{FetchError, Fetcher, HttpResponse};
use crate::system::fs::{canonicalize, link_file};
use crate::system::process::Finished;

/// Its name in the call's folder.
pub const AUDIO_FILE: &str = "download";

const AUDIO_LIMIT: u64 = 1 << 30;

/// Takes out of `arguments` the one that names a file on this machine, in place of the audio's
/// address. It is for the command line: whoever runs that can read the file anyway.
pub fn take_local_file(
    route: &Route<'_>,
    arguments: &mut IndexMap<String, String>,
) -> Result<Option<PathBuf>, String> {
    let Some(name) = route.operation.file_parameter() else { return Ok(None) };
    let Some(given) = arguments.get(name) else { return Ok(None) };
    let path = match Url::parse(given).ok().filter(|url| url.scheme() == "file") {
        Some(url) => {
            url.to_file_path().map_err(|()| format!("`{given}` is not on this machine"))?
        }
        None => PathBuf::from(given),
    };
    // `example.com/a.mp3` is an address without its scheme.
    let is_path =
        given.starts_with(['/', '.']) || given.starts_with("file:") || !given.contains('/');
    match canonicalize(&path) {
        Ok(file) if file.is_file() => {
            arguments.shift_remove(name);
            Ok(Some(file))
        }
        Ok(_) => Err(format!("`{given}` is not a file")),
        Err(error) if is_path => {
            Err(format!("`{given}` is neither an address nor a file that can be read: {error}"))
        }
        Err(_) => Ok(None),
    }
}

pub struct AudioSource<'a, 'n> {
    pub transcription: &'a Transcription,
    pub local_file: Option<&'a Path>,
    pub bindings: &'a Bindings,
    pub network: &'a Network<'n>,
    pub tools: &'a ToolRunner<'a>,
}

impl AudioSource<'_, '_> {
    /// Makes [`AUDIO_FILE`] in `folder`.
    pub async fn put_in(&self, folder: &Path) -> Result<(), CallError> {
        let path = folder.join(AUDIO_FILE);
        if let Some(file) = self.local_file {
            // A confined tool can't follow a link out of its folder.
            let placed = match self.tools.generation.has_sandbox() {
                true => fs::copy(file, &path).map(drop),
                false => link_file(file, &path),
            };
            return Ok(placed.io_context("create", &path)?);
        }
        let (mut url, fetcher) = self.network.open(&self.transcription.url, self.bindings)?;
        if let Some(pattern) = &self.transcription.link {
            (self.network.progress)("Looking for the audio");
            url = self.linked_audio(&fetcher, url, pattern).await?;
        }
        let response = fetcher.get(url, HeaderMap::new()).await?;
        let is_page = response.header(CONTENT_TYPE).is_some_and(|it| it.starts_with("text/html"));
        let downloader = self.transcription.downloader.as_ref();
        match (response::success(response).await, downloader.filter(|it| self.is_applied(it))) {
            (Ok(response), _) if !is_page => self.save(response, &path).await,
            (Ok(_), Some(downloader)) => self.download_with(downloader, folder).await,
            // Video sites refuse a plain request, which the tool knows how to avoid.
            (Err(error), Some(downloader)) if is_page && error.cause() != Cause::NotFound => {
                self.download_with(downloader, folder).await
            }
            (Err(error), _) => Err(not_our_login(error)),
            (Ok(_), None) => Err(CallError::Advised {
                cause: Cause::Unreadable,
                reason: "the address is a page's, not an audio file's".into(),
                help: downloader
                    .map_or("give the file's address".into(), |it| it.otherwise.clone()),
            }),
        }
    }

    async fn save(&self, mut response: HttpResponse, path: &Path) -> Result<(), CallError> {
        let progress = self.network.progress;
        match response.content_length() {
            Some(length) if length > AUDIO_LIMIT => return Err(too_large()),
            Some(length) => progress(&format!("Downloading {:.1} MB", length as f64 / 1e6)),
            None => progress("Downloading"),
        }
        let mut file = fs::File::create(path).io_context("create", path)?;
        loop {
            match response.chunk(AUDIO_LIMIT).await {
                Ok(Some(chunk)) => file.write_all(chunk.as_ref()).io_context("write", path)?,
                Ok(None) => return Ok(()),
                Err(FetchError::TooLarge) => return Err(too_large()),
                Err(error) => return Err(error.into()),
            }
        }
    }

    async fn linked_audio(
        &self,
        fetcher: &Fetcher<'_>,
        url: Url,
        pattern: &Pattern,
    ) -> Result<Url, CallError> {
        let body = response::body(fetcher.get(url, HeaderMap::new()).await?).await?;
        let markup = body.text(ReplyFormat::Text);
        self.refuse_preview(&markup)?;
        let groups = pattern.regex(Anchor::Text).map_err(bad_pattern)?.captures(&markup);
        let link = groups.and_then(|groups| groups.name("url").or(groups.get(0)));
        let link = link.map(|link| html_escape::decode_html_entities(link.as_str()));
        if let Some(url) = link.and_then(|link| link.parse().ok()) {
            return Ok(url);
        }
        let page = isolation::convert(&ReadRefusal, &body, self.network.deadline).await?;
        let cause = if page.is_challenge { Cause::Blocked } else { Cause::NotFound };
        Err(CallError::new(cause, "the page links to no audio", ""))
    }

    fn refuse_preview(&self, text: &str) -> Result<(), CallError> {
        let Some(pattern) = &self.transcription.preview else { return Ok(()) };
        if !pattern.regex(Anchor::Text).map_err(bad_pattern)?.is_match(text) {
            return Ok(());
        }
        Err(CallError::Advised {
            cause: Cause::Login,
            reason: "the audio is for those who paid for it, and others get at most a preview"
                .into(),
            help: "if you have it as a file, run `reach call transcribe transcript FILE`".into(),
        })
    }

    fn is_applied(&self, downloader: &PageDownloader) -> bool {
        let is_applied = |command: &ActionTemplate| {
            self.tools.generation.commands().any(|(applied, ..)| &**applied == command.text())
        };
        [&downloader.find, &downloader.download]
            .iter()
            .all(|run| run.first().is_some_and(is_applied))
    }

    async fn download_with(
        &self,
        downloader: &PageDownloader,
        folder: &Path,
    ) -> Result<(), CallError> {
        (self.network.progress)("Looking for the audio");
        let found = self.run(&downloader.find, folder).await?;
        let addresses = Vec::from_iter(found.lines().filter_map(|line| Url::parse(line).ok()));
        if addresses.is_empty() || addresses.iter().any(|it| !it.scheme().starts_with("http")) {
            let reason = "the page plays no recording that can be downloaded";
            return Err(CallError::new(Cause::Unreadable, reason, ""));
        }
        self.network.refuse_private(addresses).await?;
        (self.network.progress)("Downloading");
        let said = self.run(&downloader.download, folder).await?;
        match folder.join(AUDIO_FILE).metadata() {
            Ok(file) if file.len() > AUDIO_LIMIT => Err(too_large()),
            Ok(_) => Ok(()),
            Err(_) => {
                let last_line = said.lines().last().unwrap_or("");
                Err(CallError::new(Cause::Failed, "the audio was not downloaded", last_line))
            }
        }
    }

    /// What a command prints, if it succeeds.
    async fn run(&self, words: &[ActionTemplate], folder: &Path) -> Result<String, CallError> {
        let (command, arguments) =
            words.split_first().expect("an applied downloader has a command");
        let arguments = self.bindings.arguments(arguments)?;
        let finished = self.tools.run(command.text(), arguments, folder).await?;
        self.refuse_preview(&String::from_utf8_lossy(&finished.stderr))?;
        if finished.succeeded() {
            return Ok(String::from_utf8_lossy(&finished.stdout).into_owned());
        }
        Err(self.refusal(command.text(), &finished))
    }

    /// The service's key means nothing to the site, so the backend that brought the tool tells the
    /// cause and the next step.
    fn refusal(&self, command: &str, finished: &Finished) -> CallError {
        let said = tool::last_lines(finished);
        let reason = format!("{command} {}: {}", finished.how(), said.lines().last().unwrap_or(""));
        let generation = self.tools.generation;
        let tool = generation.commands().find(|(name, ..)| &***name == command).map(|it| it.1);
        let owner = generation.channels.iter().find_map(|(channel, selected)| {
            let has_tool = |it: &&Backend| it.tools.iter().any(|name| Some(name) == tool);
            Some((channel, selected.backends.values().find(has_tool)?))
        });
        let mut error = CallError::new(Cause::Failed, "", said.as_str());
        let causes = owner.map_or_else(IndexMap::new, |(_, it)| it.causes.clone());
        classify::refine(&mut error, &causes, self.bindings);
        let secret = owner.and_then(|(channel, it)| Some((channel, it.secrets.keys().next()?)));
        let help = match (error.cause(), secret) {
            (Cause::Login | Cause::Blocked, Some((channel, secret))) => format!(
                "store `{secret}` with `reach secret set {secret}`{} if it is for that site, or \
                 give the recording as a file",
                advice::or_log_in(secret, channel, generation)
            ),
            (Cause::RateLimited, _) => "wait before the next call".into(),
            _ => "check the address, and that its page plays a public recording".into(),
        };
        CallError::Advised { cause: error.cause(), reason, help }
    }
}

fn too_large() -> CallError {
    CallError::new(Cause::TooLarge, format!("the audio is over {} GiB", AUDIO_LIMIT >> 30), "")
}

fn bad_pattern(error: regex::Error) -> CallError {
    CallError::Definition(error.to_string())
}

/// The audio's host never sees the service's key, so its 401 is no reason to renew that.
fn not_our_login(error: CallError) -> CallError {
    match error {
        CallError::NoResult { cause: Cause::Login, reason, detail } => {
            CallError::new(Cause::NotFound, reason, detail)
        }
        other => other,
    }
}
