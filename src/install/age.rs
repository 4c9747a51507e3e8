//! `min-release-age`: holding each resolver to the limit, and explaining what it rules out.
//!
//! The resolvers take the cut-off themselves. Their answers are checked all the same, because npm
//! waves through a release that has no date.

use jiff::Timestamp;

use super::resolve::Request;
use super::session::Session;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::lock::Package;

/// A package, and when it was published if the registry says.
pub type Dated = (Package, Option<Timestamp>);

/// Resolves with the cut-off. If that fails, resolves without it to learn whether it is to blame.
pub async fn within_limit(
    session: &Session<'_>,
    request: Request<'_>,
    resolve: impl AsyncFn(Option<Timestamp>) -> Result<Vec<Dated>>,
) -> Result<Vec<Package>> {
    match resolve(session.cutoff).await {
        Ok(dated) => {
            check(session, request, &dated)?;
            Ok(dated.into_iter().map(|(package, _)| package).collect())
        }
        Err(failure) => {
            if session.cutoff.is_some()
                && failure.has(&codes::RESOLVE_FAILED)
                && let Ok(unlimited) = resolve(None).await
            {
                check(session, request, &unlimited)?;
            }
            Err(failure)
        }
    }
}

fn check(session: &Session<'_>, request: Request<'_>, dated: &[Dated]) -> Result<()> {
    let Some(cutoff) = session.cutoff else { return Ok(()) };
    let manifest = &session.options.sources.manifest;
    let (name, tool) = (request.name, &request.wanted.tool);
    if let Some((package, _)) = dated.iter().find(|(_, date)| date.is_none()) {
        let registry = session.registry(tool.from).name();
        let message = format!(
            "{registry} gives no release date for {package}, so `min-release-age` can't hold for {name}"
        );
        let help = "lock through a mirror that passes dates on, or remove `min-release-age`";
        let diagnostic = Diagnostic::new(&codes::RESOLVE_NO_DATES, message, help);
        return Err(manifest.point(diagnostic, "/min-release-age", "this needs dates").into());
    }
    let young = dated
        .iter()
        .filter_map(|(package, date)| Some((package, date.filter(|&date| date > cutoff)?)));
    let Some((package, date)) =
        young.min_by_key(|(package, _)| !package.name.eq_ignore_ascii_case(&tool.package))
    else {
        return Ok(());
    };
    let minute = |time: Timestamp| time.strftime("%Y-%m-%d %H:%M UTC").to_string();
    let message = format!(
        "`min-release-age` rules out {}: {package} was published on {}, and the limit is {}",
        request.subject(),
        minute(date),
        minute(cutoff),
    );
    let help =
        format!("pin an older release of {name} in `versions`, lower `min-release-age`, or wait");
    let diagnostic = Diagnostic::new(&codes::RESOLVE_TOO_YOUNG, message, help);
    Err(match request.wanted.pin {
        Some(_) => request.point_at_pin(session, diagnostic),
        None => manifest.point(diagnostic, "/min-release-age", "no release is this old"),
    }
    .into())
}
