//! `reach read`: the content of any link.

use std::num::NonZeroUsize;

use futures::StreamExt;
use futures::stream::FuturesOrdered;
use serde_json::{Value, json};

use super::call_options;
use super::context::Context;
use super::diagnostics;
use super::output::{self, BOLD, paint};
use super::status::Status;
use crate::convert::budget::{self, Limit, View};
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::read::CallOptions;
use crate::read::links::{LinkContent, LinkReader, Turns};
use crate::state::secrets::Secrets;
use crate::system::runtime;
use crate::system::terminal::Stream;

const EXAMPLES: &str = "\
Examples:
  reach read https://example.com
  reach read https://youtu.be/jNQXAC9IVRw https://arxiv.org/pdf/1706.03762
  reach read https://example.com/manual --find 'rate limit'
  reach read https://example.com/manual --outline
  reach read https://example.com/manual --from 12000 --max-chars 8000";

/// Read any link: a page, a document, a video, a post
///
/// The applied channel that claims a link reads it, and `web` reads the rest.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An address, or a share button's text with one in it
    #[arg(required = true, value_name = "LINK")]
    pasted: Vec<String>,

    /// Print at most this many characters of each link
    #[arg(long, value_name = "N")]
    max_chars: Option<NonZeroUsize>,

    /// Start at this position, as a cut result, --find or --outline gave it
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: usize,

    /// Print only the passages with these words, each under its heading
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    find: Option<String>,

    /// Print only the headings, each with its position
    #[arg(long)]
    outline: bool,

    /// Print only the links
    #[arg(long)]
    links: bool,

    /// Use this applied backend alone, with no fallback
    #[arg(long, value_name = "NAME")]
    backend: Option<String>,
}

/// What there is to print of one link.
struct Shown {
    content: LinkContent,
    /// What the budget leaves of it, if that is not all.
    part: Option<String>,
    next: Option<usize>,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let generation = context.applied()?.generation;
    let (secrets, invocation) = (Secrets::of(&generation)?, &context.invocation());
    let options = CallOptions { page_links: args.links, ..call_options::for_command(invocation) };
    let reader = LinkReader {
        generation: &generation,
        secrets: &secrets,
        options: &options,
        backend: args.backend.as_deref(),
        turns: &Turns::default(),
    };
    runtime::block_on(read_all(&reader, &args, context)).map_err(Diagnostic::stopped)?
}

/// Reads the links side by side, and prints each as soon as those before it are printed.
async fn read_all(reader: &LinkReader<'_>, args: &Args, context: &Context) -> Result<Status> {
    let mut outcomes: FuturesOrdered<_> = args
        .pasted
        .iter()
        .map(|link| async move { (link, read(reader, link, args).await) })
        .collect();
    let (mut entries, mut status) = (Vec::new(), Status::Done);
    while let Some((link, outcome)) = outcomes.next().await {
        let mut outcome = outcome.map_err(|failure| reader.options.invocation.retarget(failure));
        if outcome.is_err() {
            status = Status::PartlyFailed;
        }
        if context.json {
            entries.push(entry(link, outcome));
            continue;
        }
        if args.pasted.len() > 1 {
            let heading = format!("==> {} <==", link.replace(char::is_control, " "));
            output::result(paint(Stream::Stdout, BOLD, heading))?;
            for diagnostic in outcome.as_mut().err().into_iter().flat_map(|it| &mut it.diagnostics)
            {
                output::content(&format!("[Not read: {}]\n\n", diagnostic.message))?;
                diagnostic.message += &format!(" ({})", link.replace(char::is_control, " "));
            }
        }
        match outcome {
            Ok(shown) => print(&shown, args.pasted.len() > 1)?,
            Err(failure) => diagnostics::show(&failure, false),
        }
    }
    if context.json {
        output::json(&json!({"results": entries}))?;
    }
    Ok(status)
}

/// Reads one link, and keeps what the budget allows of it.
async fn read(reader: &LinkReader<'_>, link: &str, args: &Args) -> Result<Shown> {
    let mut content = reader.read(link).await?;
    let view = View { find: args.find.clone(), outline: args.outline, links: args.links };
    let viewed = content.viewed(&view).await?;
    let whole = content.text();
    let text = viewed.as_deref().unwrap_or(&whole);
    let limit = Limit::Characters(args.max_chars.map_or(usize::MAX, NonZeroUsize::get));
    let Some(cut) = budget::cut(text, args.from, limit) else {
        let length = text.chars().count();
        let message = format!("`--from {}` is past the end, at {length}", args.from);
        let help = "give a position that the same link and options gave, or leave `--from` out";
        return Err(Diagnostic::new(&codes::CALL_ARGUMENT, message, help).into());
    };
    let (next, left) = (cut.next, cut.left);
    let part = (viewed.is_some() || cut.text.len() < text.len()).then(|| cut.text.to_owned());
    if let Some(next) = next {
        let note = format!("Cut here, with {left} characters left. Go on with `--from {next}`.");
        content.notes.push(note);
    }
    if part.as_ref().is_some_and(|part| view.gave_positions(part)) {
        let note =
            "[N] is a position in the whole text: `--from N --max-chars M` alone reads there.";
        content.notes.push(note.into());
    }
    Ok(Shown { content, part, next })
}

fn print(Shown { content, part, .. }: &Shown, is_one_of_several: bool) -> Result<()> {
    let text = part.as_deref().map_or_else(|| content.text(), Into::into);
    match is_one_of_several {
        true => output::content(&format!("{}\n\n", text.trim_end()))?,
        false => output::content(&text)?,
    }
    for note in &content.notes {
        output::note(format_args!("note: {}", note.replace(char::is_control, " ")));
    }
    Ok(())
}

fn entry(link: &str, outcome: Result<Shown>) -> Value {
    match outcome {
        Ok(Shown { content, part, next }) => json!({
            "url": link,
            "channel": content.channel,
            "backend": content.backend,
            "operation": content.operation,
            "result": part.map_or_else(|| content.value(), Value::from),
            "next": next,
            "notes": content.notes,
        }),
        Err(failure) => json!({"url": link, "diagnostics": diagnostics::entries(&failure)}),
    }
}
