//! `reach channels`: the catalog, for someone who is choosing from it.

mod entry;
mod table;

use std::borrow::Cow;

use serde_json::{Map, json};

use super::context::Context;
use super::status::Status;
use super::{output, packs};
use crate::model::catalog::Catalog;
use crate::model::catalog::channel::Channel;
use crate::model::diagnostic::Result;
use crate::model::invocation::Invocation;
use crate::model::manifest::lookup;
use crate::model::profile::Profile;
use crate::state::project::Project;

const EXAMPLES: &str = "\
Examples:
  reach channels
  reach channels --profile server    # only what a headless machine can have
  reach channels papers              # those that a word describes
  reach channels reddit";

/// List the channels, or show one with its backends and operations
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A channel to show in full, or a word to look for in the list
    #[arg(value_name = "NAME|WORD")]
    name: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let catalog = catalog(context)?;
    let profiles = match context.flag() {
        Some(choice) => vec![choice.profile()?],
        None => Profile::ALL.to_vec(),
    };
    let named = args.name.as_deref().and_then(|name| catalog.channels.get_key_value(name));
    let mut channels = Vec::from_iter(named);
    if named.is_none() {
        channels.extend(catalog.channels.iter().filter(|(name, channel)| {
            profiles.iter().any(|&one| channel.default_backend(one).is_some())
                && args.name.as_deref().is_none_or(|word| is_described_by(name, channel, word))
        }));
    }
    if let Some(name) = args.name.filter(|_| channels.is_empty()) {
        return Err(lookup::unknown_channel(&catalog, &name).into());
    }
    channels.sort_by_key(|&(name, _)| name);

    match (context.json, named) {
        (true, _) => {
            let entries = channels
                .iter()
                .map(|(name, channel)| (name.to_string(), entry::json(channel, &profiles)));
            output::json(&json!({"channels": entries.collect::<Map<_, _>>()}))?;
        }
        (false, Some((name, channel))) => {
            output::result(entry::text(&catalog, name, channel, &profiles))?;
        }
        (false, None) => output::result(table::text(&catalog, &channels, &profiles))?,
    }
    Ok(Status::Done)
}

/// Whether a word of its names, summary or group starts with `word`. Chinese has no spaces, so there
/// any part will do. A letter or two describe nothing.
fn is_described_by(name: &str, channel: &Channel, word: &str) -> bool {
    let word = word.trim().to_lowercase();
    let texts = [name, &channel.summary, channel.group.heading()].into_iter();
    let texts =
        texts.chain(channel.aliases.iter().chain(&channel.chinese_name).map(String::as_str));
    word.len() > 2
        && texts.map(str::to_lowercase).any(|text| {
            let starts_a_word =
                |at: usize| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
            text.match_indices(&word).any(|(at, _)| starts_a_word(at))
        })
}

/// With the packs and custom channels of the manifest at hand. The nearest one may well be absent
/// or broken, since this is where a diagnostic sends people; one that was named must be sound.
fn catalog(context: &Context) -> Result<Cow<'static, Catalog>> {
    let load = |project: Project| project.load().inspect(|it| packs::note_unfetched(&project, it));
    match (context.project().and_then(load), context.target()) {
        (Ok(manifest), _) => Ok(manifest.catalog),
        (Err(_), Invocation::Nearest) => Ok(Cow::Borrowed(Catalog::builtin())),
        (Err(failure), Invocation::File(_) | Invocation::Global) => Err(failure),
    }
}
