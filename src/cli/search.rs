//! `reach search`.

use clap::builder::RangedU64ValueParser;
use serde_json::{Map, json};

use super::call_options;
use super::context::Context;
use super::diagnostics::{self, prose};
use super::output::{self, BOLD, DIM, paint};
use super::status::Status;
use crate::model::diagnostic::{Diagnostic, Failure, Result};
use crate::read::search::{self, DEFAULT_LIMIT, Hit, LARGEST_LIMIT, SearchRequest, Since};
use crate::state::secrets::Secrets;
use crate::system::terminal::Stream;
use crate::system::{env, runtime};

const EXAMPLES: &str = "\
Examples:
  reach search 'borrow checker'
  reach search 'deep research agents' --in arxiv,hackernews --since 30d";

/// Ask several channels at once, and merge the answers
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The words to look for
    #[arg(required = true, value_name = "QUERY")]
    query: Vec<String>,

    /// Ask these channels, not each one that needs neither cookies nor a browser
    #[arg(long = "in", value_name = "A,B", value_delimiter = ',')]
    channels: Vec<String>,

    /// Leave out what is older: 12h, 30d, 2w, 6mo, 1y or a date. Results with no date come last
    #[arg(long, value_name = "AGE")]
    since: Option<String>,

    /// The most results
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=LARGEST_LIMIT as u64))]
    limit: usize,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let request = SearchRequest {
        query: args.query.join(" "),
        channels: args.channels,
        since: args.since.map(|text| Since::parse(&text, env::now())).transpose()?,
        limit: args.limit,
    };
    let generation = context.applied()?.generation;
    let (secrets, invocation) = (Secrets::of(&generation)?, &context.invocation());
    let options = call_options::for_command(invocation);
    let answer = runtime::block_on(search::search(&generation, &request, &secrets, &options))
        .map_err(Diagnostic::stopped)??;

    let status = if answer.all_failed() { Status::PartlyFailed } else { Status::Done };
    let failed = answer.failed.into_iter().map(|(name, it)| (name, invocation.retarget(it)));
    if context.json {
        let first = |failure: Failure| diagnostics::entries(&failure)[0].take();
        let failed: Map<_, _> = failed.map(|(name, failure)| (name, first(failure))).collect();
        output::json(&json!({"results": answer.hits, "failed": failed}))?;
        return Ok(status);
    }
    if !answer.hits.is_empty() {
        output::result(Vec::from_iter(answer.hits.iter().map(text)).join("\n\n"))?;
    } else if matches!(status, Status::Done) {
        output::note("Nothing was found.");
    }
    for (channel, failure) in failed {
        output::note(format!("\n{channel} gave no results:"));
        diagnostics::show(&failure, false);
    }
    Ok(status)
}

fn text(hit: &Hit) -> String {
    let date = hit.date.as_deref().map(|date| date.get(.."YYYY-MM-DD".len()).unwrap_or(date));
    let origin = Vec::from_iter([Some(&*hit.channel), date].into_iter().flatten()).join(", ");
    let mut lines = vec![
        paint(Stream::Stdout, BOLD, prose::line(&hit.title)),
        format!(
            "  {} {}",
            hit.url,
            paint(Stream::Stdout, DIM, prose::line(&format!("({origin})")))
        ),
    ];
    lines.extend(hit.text.as_ref().map(|text| format!("  {}", prose::line(text))));
    lines.join("\n")
}
