//! The cookies that a channel takes.

use indexmap::{IndexMap, IndexSet};

use crate::cli::context::Context;
use crate::cli::secret::names;
use crate::model::catalog::Catalog;
use crate::model::catalog::channel::Backend;
use crate::model::catalog::secret::{CookieSpec, SecretSpec};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::manifest::lookup::unknown_channel;
use crate::model::names::{BackendName, SecretName};
use crate::state::applied::Applied;
use crate::state::project::Project;

/// A secret that holds cookies.
pub struct LoginSecret {
    pub name: SecretName,
    pub spec: SecretSpec,
    pub cookies: CookieSpec,
}

/// At least one. A catalog channel needs no manifest, and all its backends count, since a desktop
/// may log in for a server. A team's channel counts as it was applied, and so trusted.
pub fn secrets(channel: &str, context: &Context) -> Result<Vec<LoginSecret>> {
    let project = Project::find_to_use(&context.target());
    if let Ok(Applied { generation, .. }) = project.and_then(|it| Applied::open(&it, None))
        && let Some(selected) = generation.channels.get(channel).filter(|it| it.custom)
    {
        return with_cookies(channel, &selected.backends, &generation.secrets);
    }
    let (builtin, here) = (Catalog::builtin(), names::catalog(context));
    match (here.channels.get(channel), builtin.channels.get(channel)) {
        (None, _) => Err(unknown_channel(&here, channel).into()),
        (Some(found), Some(own)) if found == own => {
            with_cookies(channel, &own.backends, &builtin.secrets)
        }
        (Some(_), _) => {
            let message =
                format!("the channel `{channel}` is this manifest's own, and is not applied");
            let help = "run `reach apply`, which asks for your trust first";
            Err(Diagnostic::new(&codes::NOT_APPLIED, message, help).into())
        }
    }
}

fn with_cookies(
    channel: &str,
    backends: &IndexMap<BackendName, Backend>,
    specs: &IndexMap<SecretName, SecretSpec>,
) -> Result<Vec<LoginSecret>> {
    let listed: IndexSet<_> = backends.values().flat_map(|it| it.secrets.keys()).collect();
    let login = |&name: &&SecretName| {
        let spec = specs.get(name)?;
        Some(LoginSecret { name: name.clone(), cookies: spec.cookies.clone()?, spec: spec.clone() })
    };
    let found = Vec::from_iter(listed.iter().filter_map(login));
    if !found.is_empty() {
        return Ok(found);
    }
    let manual = backends.values().find_map(|it| it.manual.as_ref());
    let help = match (manual, listed.first()) {
        (Some(step), _) => {
            format!("{}; run `{}`", step.summary.trim_end_matches('.'), step.command)
        }
        (None, Some(key)) => format!("it takes a key: run `reach secret set {key}`"),
        (None, None) => "it needs no login".to_owned(),
    };
    let message = format!("the channel `{channel}` takes no cookies");
    Err(Diagnostic::new(&codes::LOGIN_NO_COOKIES, message, help).into())
}
