//! `reach login`.

mod channel;
mod program;
mod session;

use serde_json::{Map, json};

use self::channel::LoginSecret;
use super::context::Context;
use super::output;
use super::secret::names;
use super::status::Status;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::secret::Shape;
use crate::state::dirs::Dirs;
use crate::state::secrets::{Secrets, file};
use crate::system::runtime;

const EXAMPLES: &str = "\
Examples:
  reach login twitter --browser chromium

`browser` in reach's config.yaml names the browser once and for all.
To fill a server, log in on a desktop: the command ends by showing how to copy the cookies over.";

/// Log in to a site in a browser, and store its cookies
///
/// The browser gets a new, empty profile, which is deleted afterwards. Your own is never opened.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A channel that takes cookies
    channel: String,

    /// Chrome, Chromium, Edge or Brave: a command or a path [env: REACH_BROWSER]
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let config = Dirs::find()?.config;
    let wanted = channel::secrets(&args.channel, context)?;
    // A damaged file is reported before a person logs in.
    let specs = wanted.iter().map(|it| (it.name.clone(), it.spec.clone())).collect();
    let before = Secrets::load(&config, &specs)?;
    let program = program::find(args.browser, &config, &args.channel, &wanted[0].name)?;

    let mut stored = Map::new();
    for secret in &wanted {
        let LoginSecret { name, cookies, .. } = secret;
        let value =
            runtime::block_on(session::log_in(&program, secret)).map_err(Diagnostic::stopped)??;
        let (key, kept) = (before.key(name), names::kept_cookies(&value, Shape::Cookies(cookies)));
        let replaced = file::update(&config, |stored| stored.insert(key.clone(), value).is_some())?;
        if !context.json {
            output::result(names::stored_line(name, replaced, &kept))?;
        }
        stored.insert(name.to_string(), json!({"replaced": replaced, "cookies": kept}));
        names::note_override(&before, name);
        output::note(format_args!(
            "To fill a server with them:\n  jq -r {} {} | ssh SERVER reach secret set {name}",
            output::shell_word(&format!(".secrets[{}]", json!(key))),
            output::shell_word(&file::path(&config).to_string_lossy()),
        ));
    }
    if context.json {
        output::json(&json!({"channel": args.channel, "secrets": stored}))?;
    }
    Ok(Status::Done)
}
