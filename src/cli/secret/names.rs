//! The secrets that can be named here, and what the `secret` commands say about a name.

use std::borrow::Cow;

use crate::cli::context::Context;
use crate::cli::{output, packs};
use crate::model::catalog::Catalog;
use crate::model::diagnostic::{Diagnostic, Failure};
use crate::model::names::nearest;
use crate::model::secret::{Secret, Shape};
use crate::model::secret_name;
use crate::model::{codes, cookies};
use crate::state::applied::Applied;
use crate::state::project::Project;
use crate::state::secrets::{SecretOrigin, Secrets};

/// The catalog, with this project's custom secrets and tools if there is a project.
///
/// Secrets belong to the user, so the catalog's own need no manifest, nor one that is whole.
pub fn catalog(context: &Context) -> Cow<'static, Catalog> {
    let mut catalog = Cow::Borrowed(Catalog::builtin());
    let Ok(project) = Project::find_to_use(&context.target()) else { return catalog };
    if let Ok(manifest) = project.load() {
        if manifest.unfetched_packs.is_empty() {
            return manifest.catalog;
        }
        packs::note_unfetched(&project, &manifest);
        catalog = manifest.catalog;
    }
    if let Ok(Applied { generation, .. }) = Applied::open(&project, None) {
        let tools = generation.tools.into_iter().map(|(name, installed)| (name, installed.tool));
        catalog.to_mut().tools.extend(tools);
        catalog.to_mut().secrets.extend(generation.secrets);
    }
    catalog
}

/// Every name that can be set.
pub fn all(catalog: &Catalog) -> Vec<String> {
    let proxies = catalog.tools.keys().map(|tool| secret_name::proxy_of(tool));
    let keys = catalog.secrets.keys().map(ToString::to_string);
    keys.chain([secret_name::PROXY.to_owned()]).chain(proxies).collect()
}

pub fn kind(shape: Shape<'_>) -> &'static str {
    match shape {
        Shape::Key => "key",
        Shape::Cookies(_) => "cookies",
        Shape::Proxy => "proxy",
    }
}

/// What was typed is repeated only if it is close to a name. Otherwise it may be the value.
pub fn unknown(typed: &str, catalog: &Catalog) -> Failure {
    let names = all(catalog);
    let of_command = catalog.tools.iter().find_map(|(name, tool)| {
        let meant = tool.commands.iter().any(|command| typed == secret_name::proxy_of(command));
        meant.then(|| secret_name::proxy_of(name))
    });
    let of_service = names.iter().map(String::as_str).filter(|name| is_same_service(typed, name));
    let close = nearest(typed, of_service).map(str::to_owned);
    let is_plain = typed.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c));
    let (message, help) = match of_command.or(close).filter(|_| is_plain) {
        Some(meant) => {
            (format!("no secret is called `{typed}`"), format!("did you mean `{meant}`?"))
        }
        None => {
            let keys: Vec<&str> = catalog.secrets.keys().map(|name| &**name).collect();
            let help = format!(
                "give only the name: {}, proxy, or TOOL-proxy; a custom channel's secrets are \
                 known in its project",
                keys.join(", ")
            );
            ("no secret has that name".into(), help)
        }
    };
    Diagnostic::new(&codes::SECRET_UNKNOWN, message, help).into()
}

/// Whether two names start with the same service. Among short ones, a letter makes another: `jira`
/// is no slip for `jina`, and its token must not be sent there.
fn is_same_service(typed: &str, name: &str) -> bool {
    let service = |name: &str| name.split(['-', '_']).take(1).collect::<String>().to_lowercase();
    let (typed, known) = (service(typed), service(name));
    typed == known || (known.len() >= 6 && strsim::damerau_levenshtein(&typed, &known) == 1)
}

/// Only names that the catalog lists: in text that was misread, any other could be a value.
pub fn kept_cookies(value: &Secret, shape: Shape<'_>) -> Vec<String> {
    let Shape::Cookies(spec) = shape else { return Vec::new() };
    let names = cookies::parse(value.expose()).into_iter().flatten().map(|cookie| cookie.name);
    names.filter(|name| spec.names().any(|listed| listed == name)).collect()
}

pub fn stored_line(name: &str, replaced: bool, cookies: &[String]) -> String {
    let verb = if replaced { "Replaced" } else { "Stored" };
    let list =
        if cookies.is_empty() { String::new() } else { format!(" ({})", cookies.join(", ")) };
    format!("{verb} {name}{list}")
}

/// Says so when what was just done to `name` has no effect.
pub fn note_override(secrets: &Secrets, name: &str) {
    let other = match secrets.source(name) {
        Some(SecretOrigin::Variable) => format!("{} is set", secret_name::variable(name)),
        Some(SecretOrigin::Command) => "its command in `secret-commands` is set".to_owned(),
        Some(SecretOrigin::Stored) | None => return,
    };
    output::note(format_args!("note: {other}, and is used in its place"));
}
