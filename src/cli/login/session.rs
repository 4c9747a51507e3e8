//! One visit to a site: open its login page, wait for the person, and take the declared cookies.

use std::io;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::mpsc::{self, UnboundedReceiver, error::TryRecvError};
use tokio::time::{sleep, timeout};

use super::channel::LoginSecret;
use crate::cli::diagnostics::prose;
use crate::cli::output;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::model::secret::{Secret, Shape};
use crate::model::wording::series;
use crate::model::{codes, cookies, secret_name};
use crate::system::browser::Browser;
use crate::system::command::CommandSpec;
use crate::system::env;

const POLL_INTERVAL: Duration = Duration::from_millis(250);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);
const LOGIN_TIMEOUT: Duration = Duration::from_secs(15 * 60);

/// A site sets the rest of its cookies on the page that follows the login.
const SETTLING_TIME: Duration = Duration::from_secs(1);

struct LoginSession<'a> {
    browser: Browser,
    secret: &'a LoginSecret,
}

/// The value to store. The browser and its profile are gone when this ends, or is dropped.
pub async fn log_in(program: &Path, secret: &LoginSecret) -> Result<Secret> {
    let LoginSecret { name, cookies, .. } = secret;
    let page = cookies.login_page().ok_or_else(|| {
        let message = format!("the login page of `{name}` is not an http or https address");
        Diagnostic::new(&codes::CUSTOM_INVALID, message, "mend it, then run `reach apply`")
    })?;
    let is_secret = |name: &str| name.starts_with(secret_name::VARIABLE_PREFIX);
    let mut command = CommandSpec::new(program);
    command.envs(env::vars().filter(|(name, _)| !name.to_str().is_some_and(is_secret)));
    let browser = Browser::open(command, &page).map_err(|error| {
        let message = format!("could not start {}: {error}", program.display());
        Diagnostic::new(
            &codes::LOGIN_FAILED,
            message,
            "check that program, and that `TMPDIR` can be written",
        )
    })?;

    let mut session = LoginSession { browser, secret };
    session.greet().await?;
    let then = if cookies.needs_confirmation() { ", then press Enter here" } else { "" };
    output::note(format_args!(
        "Log in at {page} in the window that has opened{then}.\nCookies of {} will be stored as `{name}`.",
        series(&cookies.domains, "and")
    ));
    let Ok(jar) = timeout(LOGIN_TIMEOUT, session.wait()).await else {
        let reason = format!("no login came within {} minutes", LOGIN_TIMEOUT.as_secs() / 60);
        return Err(session.unfinished(&reason));
    };
    let subject = format!("what the browser has for `{name}`");
    Shape::Cookies(cookies).accept(&subject, jar?.expose().as_bytes())
}

impl LoginSession<'_> {
    /// Makes sure of the browser before any cookie is asked for.
    async fn greet(&mut self) -> Result<()> {
        let reason = match self.ask("Browser.getVersion").await {
            Ok(_) if self.browser.uses_new_profile() => return Ok(()),
            Ok(_) => "does not use the new profile, as happens with a Snap or a Flatpak".to_owned(),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                "ended without an answer".to_owned()
            }
            Err(error) => format!("can't be driven: {error}"),
        };
        let help = format!(
            "it needs a desktop, and Chrome, Chromium, Edge or Brave. For a server, log in on a \
             desktop, which shows how to copy the cookies over, or paste them into \
             `reach secret set {}`",
            self.secret.name
        );
        let said = Vec::from_iter(self.browser.last_lines().lines().map(prose::line)).join("\n");
        let message = format!("the browser {reason}");
        Err(Diagnostic::new(&codes::LOGIN_FAILED, message, help).detail(said).into())
    }

    /// All of the browser's cookies, once the person is logged in.
    async fn wait(&mut self) -> Result<Secret> {
        let spec = &self.secret.cookies;
        let mut presses = spec.needs_confirmation().then(enter_presses);
        loop {
            sleep(POLL_INTERVAL).await;
            // The key comes first, so that the cookies are never older than it.
            let pressed = presses.as_mut().map(UnboundedReceiver::try_recv);
            let jar = self.cookies().await?;
            let awaited = cookies::awaited(jar.expose(), spec);
            match pressed {
                Some(Err(TryRecvError::Empty)) => {}
                Some(Err(TryRecvError::Disconnected)) => {
                    return Err(self.unfinished("standard input ended before Enter was pressed"));
                }
                Some(Ok(())) if awaited.is_empty() => return Ok(jar),
                Some(Ok(())) => output::note(format_args!(
                    "The site has not set {} yet. Finish the login, then press Enter again.",
                    series(awaited, "and")
                )),
                None if awaited.is_empty() => {
                    sleep(SETTLING_TIME).await;
                    // The person may have closed the window by now.
                    let later = self.cookies().await.unwrap_or(jar);
                    if cookies::awaited(later.expose(), spec).is_empty() {
                        return Ok(later);
                    }
                }
                None => {}
            }
        }
    }

    /// As JSON, in the form that extensions export too.
    async fn cookies(&mut self) -> Result<Secret> {
        match self.ask("Storage.getCookies").await {
            Ok(jar) => Ok(Secret::new(jar.to_string())),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                Err(self.unfinished("the browser was closed before the login was complete"))
            }
            Err(error) => Err(self.unfinished(&format!("the browser gave no cookies: {error}"))),
        }
    }

    async fn ask(&mut self, method: &str) -> io::Result<Value> {
        timeout(ANSWER_TIMEOUT, self.browser.ask(method)).await?
    }

    fn unfinished(&self, reason: &str) -> Failure {
        let help = format!(
            "run the command again, and leave the window open until reach closes it. If the site \
             refuses this browser, paste the cookies into `reach secret set {}`",
            self.secret.name
        );
        Diagnostic::new(&codes::LOGIN_FAILED, format!("{reason}, so nothing was stored"), help)
            .into()
    }
}

/// A message for each line of standard input.
fn enter_presses() -> UnboundedReceiver<()> {
    let (sender, presses) = mpsc::unbounded_channel();
    std::thread::spawn(move || io::stdin().lines().map_while(|_| sender.send(()).ok()).count());
    presses
}
