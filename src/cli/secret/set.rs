//! `reach secret set`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use serde_json::json;

use super::names;
use crate::cli::context::Context;
use crate::cli::diagnostics::prose;
use crate::cli::output;
use crate::model::catalog::Catalog;
use crate::model::catalog::tool::Tool;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::secret::{self, Secret, Shape};
use crate::model::secret_name;
use crate::state::dirs::Dirs;
use crate::state::secrets::{Secrets, file};
use crate::system::hidden_prompt;

/// Store a secret, from a hidden prompt or standard input
///
/// Cookies may be a `Cookie` header, a browser's "Copy as cURL", an extension's JSON export, or a
/// Netscape file. Only those that the site's login needs are kept.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Its name: github-token, twitter-cookies, proxy, TOOL-proxy, …
    name: String,

    /// Taken only to be refused here, since the parser's refusal would repeat it.
    #[arg(hide = true, allow_hyphen_values = true)]
    value: Vec<OsString>,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let catalog = names::catalog(context);
    let name = args.name.split('=').next().unwrap_or_default();
    let shape = Shape::of(name, &catalog).ok_or_else(|| names::unknown(name, &catalog))?;
    if !args.value.is_empty() || name != args.name {
        let command = context.command(&format!("secret set {name}"));
        return Err(Diagnostic::new(
            &codes::SECRET_IN_ARGUMENTS,
            "a value is never taken from arguments, which `ps` and the shell's history show",
            format!("run `{command}` and paste it at the prompt, or pipe it in"),
        )
        .into());
    }
    let config = Dirs::find()?.config;
    // A damaged file is reported before a person goes to fetch the value.
    let before = Secrets::load(&config, &catalog.secrets)?;

    let value = shape.accept(&format!("the value for `{name}`"), &read(name, shape, &catalog)?)?;
    let kept = names::kept_cookies(&value, shape);
    let proxy_limits = proxy_limits(name, &value, &catalog);
    let replaced =
        file::update(&config, |stored| stored.insert(before.key(name), value).is_some())?;

    if context.json {
        let kind = names::kind(shape);
        output::json(&json!({"name": name, "kind": kind, "replaced": replaced, "cookies": kept}))?;
    } else {
        output::result(names::stored_line(name, replaced, &kept))?;
    }
    proxy_limits.iter().for_each(output::note);
    names::note_override(&before, name);
    Ok(())
}

fn read(name: &str, shape: Shape<'_>, catalog: &Catalog) -> Result<Vec<u8>> {
    let stdin = Path::new("standard input");
    if !io::stdin().is_terminal() {
        let mut bytes = Vec::new();
        io::stdin()
            .take(secret::SIZE_LIMIT + 1)
            .read_to_end(&mut bytes)
            .io_context("read", stdin)?;
        return Ok(bytes);
    }
    if let Some(spec) = catalog.secrets.get(name) {
        output::note(prose::line(&spec.summary));
    }
    match shape {
        Shape::Key => {}
        Shape::Cookies(_) => output::note(
            "Paste a `Cookie` header, \"Copy as cURL\", or an export; or see `reach login`.",
        ),
        Shape::Proxy => output::note("An address such as http://USER:PASSWORD@HOST:PORT"),
    }
    let interrupted =
        || Diagnostic::new(&codes::INTERRUPTED, "nothing was stored", "run the command again");
    Ok(hidden_prompt::ask(&format!("{name} (hidden): "))
        .io_context("read", stdin)?
        .ok_or_else(interrupted)?)
}

/// Where the proxy `name` won't be used in full.
fn proxy_limits(name: &str, value: &Secret, catalog: &Catalog) -> Vec<String> {
    let served = |tool: &str| name == secret_name::PROXY || name == secret_name::proxy_of(tool);
    let tools = || catalog.tools.iter().filter(|(tool, _)| served(tool));
    let gap = |(tool, known): (_, &Tool)| {
        Some(format!("note: with {tool}, {}", prose::line(known.launch.proxy.gap.as_ref()?)))
    };
    let mut notes: Vec<_> = tools().filter_map(gap).collect();
    let unable = tools().filter(|(_, tool)| tool.launch.proxy.http_only && value.is_socks());
    let unable: Vec<&str> = unable.map(|(tool, _)| &**tool).collect();
    if !unable.is_empty() {
        notes.push(format!(
            "note: {} can't use SOCKS, and won't start without an HTTP proxy in `TOOL-proxy`",
            unable.join(", ")
        ));
    }
    notes
}
