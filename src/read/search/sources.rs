//! Which channels a search asks, and with what arguments.

use indexmap::{IndexMap, IndexSet};

use super::since::Since;
use crate::model::catalog::operation::{Parameter, ParameterKind};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::generation::Generation;
use crate::model::search::{OPERATION, gives_hits, is_searchable, query_name};
use crate::read::backend_secrets::BackendSecrets;
use crate::read::route::{Route, Routes};
use crate::state::secrets::Secrets;

const LIMIT: &str = "limit";
const SINCE: &str = "since";

/// How many items to ask for where old ones will be dropped afterwards.
const WIDE_LIMIT: usize = 50;

pub struct SearchSource<'a> {
    pub routes: Routes<'a>,
}

pub fn check_query(query: &str) -> Result<()> {
    if query.trim().is_empty() {
        let help = "give the words to look for";
        return Err(Diagnostic::new(&codes::CALL_ARGUMENT, "the query is empty", help).into());
    }
    Ok(())
}

/// The `named` channels. With none, each one as far as it uses neither cookies nor a browser: those
/// act as the person, so they are asked only by name.
pub fn choose<'a>(
    generation: &'a Generation,
    named: &'a [String],
    secrets: &Secrets,
) -> Result<Vec<SearchSource<'a>>> {
    let mut sources = Vec::new();
    let named: IndexSet<_> =
        named.iter().map(|name| name.trim()).filter(|it| !it.is_empty()).collect();
    for &channel in &named {
        let routes = Routes::find(generation, channel, OPERATION, None)?;
        let routes = routes.only(|route| gives_hits(route.operation));
        sources.push(SearchSource { routes: routes.ok_or_else(|| unfit(channel))? });
    }
    if named.is_empty() {
        let is_anonymous = |route: &Route<'_>| {
            !route.backend.desktop
                && route.backend.manual.is_none()
                && !BackendSecrets::new(route, secrets).uses_cookies()
        };
        for (channel, _) in generation.channels.iter().filter(|(_, it)| is_searchable(it)) {
            let routes = Routes::find(generation, channel, OPERATION, None)?;
            let routes = routes.only(|route| gives_hits(route.operation) && is_anonymous(route));
            sources.extend(routes.map(|routes| SearchSource { routes }));
        }
    }
    if sources.is_empty() {
        let message = "no applied channel can be searched without cookies or a browser";
        let help = "run `reach add websearch`, then `reach apply`; or name the channels to ask";
        return Err(Diagnostic::new(&codes::CALL_UNKNOWN, message, help).into());
    }
    Ok(sources)
}

fn unfit(channel: &str) -> Diagnostic {
    let message = format!("`{channel} search` does not give `title` and `url` for a query alone");
    let help = format!(
        "ask it by itself: `reach call {channel} search QUERY`; a custom channel joins once its \
         `reply.fields` name both"
    );
    Diagnostic::new(&codes::CALL_UNKNOWN, message, help)
}

impl SearchSource<'_> {
    pub fn channel(&self) -> &str {
        self.routes.first().channel
    }

    pub fn arguments(
        &self,
        query: &str,
        since: Option<Since>,
        limit: usize,
    ) -> IndexMap<String, String> {
        let operation = self.routes.first().operation;
        let name = query_name(operation).expect("a source has one required parameter");
        let mut arguments = IndexMap::from([(name.to_owned(), query.to_owned())]);
        let start = since.and_then(|since| since_argument(operation.parameters.get(SINCE)?, since));
        let wanted = if since.is_some() && start.is_none() { limit.max(WIDE_LIMIT) } else { limit };
        arguments.extend(start.map(|start| (SINCE.to_owned(), start)));
        if let Some(parameter) = operation.parameters.get(LIMIT) {
            let count = parameter.max.unwrap_or(u64::MAX).min(wanted as u64).to_string();
            arguments.extend(parameter.accept(&count).ok().map(|_| (LIMIT.to_owned(), count)));
        }
        arguments
    }
}

/// `None` if the parameter of that name means something else.
fn since_argument(parameter: &Parameter, since: Since) -> Option<String> {
    let value = match parameter.kind {
        ParameterKind::Integer => since.seconds().to_string(),
        _ => since.date(),
    };
    parameter.accept(&value).is_ok().then_some(value)
}
