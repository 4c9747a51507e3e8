//! `format: any`: fetching what a link leads to as a browser would, and having it read.

use std::ffi::OsString;
use std::path;

use reqwest::header::{CONTENT_TYPE, REFRESH};
use serde_json::Value;
use tracing::debug;
use url::Url;

use super::error::CallError;
use super::request::FilledRequest;
use super::tool::{ToolRunner, empty_folder, last_lines};
use super::{isolation, response};
use crate::convert::content::kind::{self, ContentKind};
use crate::convert::content::{Content, PageStage, ReadContent, with_front_matter_keys};
use crate::convert::reply::check_words;
use crate::convert::{Body, Output, block_page};
use crate::model::catalog::operation::{Cause, Renderer, Reply};
use crate::model::diagnostic::IoContext;
use crate::net::client::without_query;
use crate::net::fetch::{HttpResponse, host};
use crate::system::env;

const REFRESH_LIMIT: usize = 5;

/// Papers with many figures pass the limit of other replies.
const DOCUMENT_LIMIT: u64 = 64 << 20;

pub struct ContentReader<'a> {
    pub tools: &'a ToolRunner<'a>,
    pub reply: &'a Reply,
    pub page_links: bool,
}

impl ContentReader<'_> {
    pub async fn read(&self, request: &FilledRequest<'_>) -> Result<Output, CallError> {
        let pages = match (&self.reply.render, self.reply.extract.is_empty()) {
            (Some(_), _) => PageStage::ForBrowser,
            (None, false) => PageStage::ForExtractor,
            (None, true) => PageStage::Read,
        };
        let mut answer = request.send(Vec::new()).await?;
        let asked = answer.asked.clone();
        for _ in 0..=REFRESH_LIMIT {
            let response = response::success(answer).await?;
            let (url, refresh) = (response.url().clone(), response.header(REFRESH).map(Into::into));
            let body = download(response).await?;
            let mut content = self.convert(&asked, url.clone(), refresh, pages, &body).await?;
            if let (Content::ForBrowser, Some(renderer)) = (&content, &self.reply.render) {
                let (url, body) = self.render(renderer, &url).await?;
                content = self.convert(&asked, url, None, PageStage::FromBrowser, &body).await?;
            }
            let next = match content {
                Content::Text(text) => {
                    check_words(self.reply, &text)?;
                    return Ok(Output::Text(text));
                }
                Content::Feed(feed) => return Ok(Output::Json(feed)),
                Content::ForExtractor { html, notes } => {
                    let keys = [("source", url.as_str())];
                    let text = with_front_matter_keys(self.extract(&html).await?, &keys, &notes);
                    return Ok(Output::Text(text));
                }
                Content::Moved(target) => target,
                Content::ForBrowser => {
                    unreachable!("only a page that a browser is to load gives it")
                }
            };
            debug!("following a refresh to {}", without_query(&next));
            answer = request.follow(next).await?;
        }
        let reason =
            format!("{} sent its visitor on more than {REFRESH_LIMIT} times", host(&asked));
        Err(CallError::new(Cause::Failed, reason, ""))
    }

    async fn convert(
        &self,
        asked: &Url,
        url: Url,
        refresh: Option<String>,
        pages: PageStage,
        body: &Body,
    ) -> Result<Content, CallError> {
        let sent_to_login = block_page::is_redirect_to_login(asked, &url);
        let conversion =
            ReadContent { url, sent_to_login, refresh, pages, with_links: self.page_links };
        isolation::convert(&conversion, body, self.tools.deadline).await
    }

    /// The address at which the browser ended, and the page as its scripts left it.
    async fn render(&self, renderer: &Renderer, url: &Url) -> Result<(Url, Body), CallError> {
        let mut words = Vec::from_iter(renderer.run.iter().map(OsString::from));
        let certificates = env::path("SSL_CERT_FILE").and_then(|file| path::absolute(file).ok());
        if let (Some(option), Some(file)) = (&renderer.certificates, certificates) {
            words.extend([option.into(), file.into()]);
        }
        words.push(url.as_str().into());
        let printed = self.run(words, None).await?;
        let printed = serde_json::from_slice::<Value>(&printed).unwrap_or(Value::Null);
        let url = printed[&renderer.url].as_str().and_then(|url| Url::parse(url).ok());
        let (Some(url), Some(html)) = (url, printed[&renderer.html].as_str()) else {
            return Err(CallError::new(Cause::Failed, "the browser gave no page", ""));
        };
        let content_type = Some("text/html; charset=utf-8".into());
        Ok((url, Body { bytes: html.into(), content_type, url: None }))
    }

    async fn extract(&self, html: &str) -> Result<String, CallError> {
        let words = self.reply.extract.iter().map(OsString::from).collect();
        Ok(String::from_utf8_lossy(&self.run(words, Some(html)).await?).into_owned())
    }

    /// What a command prints. `html` is written to a file, whose name is its last argument.
    async fn run(
        &self,
        mut words: Vec<OsString>,
        html: Option<&str>,
    ) -> Result<Vec<u8>, CallError> {
        let (command, folder) = (words.remove(0).display().to_string(), empty_folder()?);
        if let Some(html) = html {
            const FILE: &str = "page.html";
            folder.write(FILE, html).io_context("write", &folder.path().join(FILE))?;
            words.push(FILE.into());
        }
        let finished = self.tools.run(&command, words, folder.path()).await?;
        let reason = match finished.succeeded() {
            true if !finished.stdout.trim_ascii().is_empty() => return Ok(finished.stdout),
            true => format!("{command} printed nothing"),
            false => format!("{command} {}", finished.how()),
        };
        Err(CallError::new(Cause::Failed, reason, last_lines(&finished)))
    }
}

/// The whole body, unless its start shows that it holds no text.
async fn download(mut response: HttpResponse) -> Result<Body, CallError> {
    let content_type = response.header(CONTENT_TYPE).map(Into::into);
    let mut start = Body { bytes: Vec::new(), content_type, url: Some(response.url().clone()) };
    while start.bytes.len() < kind::START
        && let Some(chunk) = response.chunk(u64::MAX).await?
    {
        start.bytes.extend(chunk.as_ref());
    }
    let limit = match kind::of(&start)? {
        ContentKind::Pdf | ContentKind::Document => DOCUMENT_LIMIT,
        ContentKind::Text => response::REPLY_LIMIT,
    };
    response::read_rest(response, start.bytes, limit).await
}
