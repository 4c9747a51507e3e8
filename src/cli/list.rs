//! `reach list`.

use std::collections::BTreeMap;

use indicatif::HumanBytes;
use serde_json::{Value, json};

use super::context::Context;
use super::diagnostics::prose;
use super::output::{self, BOLD, paint};
use super::status::Status;
use super::steps;
use crate::install::listing::{self, ToolFacts};
use crate::model::diagnostic::Result;
use crate::model::generation::Generation;
use crate::model::names::ToolName;
use crate::model::wording::in_turn;
use crate::state::dirs::Dirs;
use crate::state::generations::{self, Generations};
use crate::state::project::Project;
use crate::system::terminal::Stream::Stdout;

/// Show what is applied: channels, tools with their sizes and licences, and generations
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  reach list\n  reach list --json")]
pub struct Args {}

type Facts<'a> = BTreeMap<&'a ToolName, Option<ToolFacts>>;

pub fn run(_: Args, context: &Context) -> Result<Status> {
    let (generation, dirs) = (context.applied()?.generation, Dirs::find()?);
    let mut facts = Facts::new();
    for (name, installed) in &generation.tools {
        facts.insert(name, listing::facts(&dirs, installed)?);
    }
    let history = Generations::of(&Project::find_to_use(&context.target())?, &dirs);
    let mut kept = Vec::new();
    for number in history.kept() {
        kept.extend(generations::read_if_whole(&history.path(number))?.map(|it| (number, it)));
    }
    if context.json {
        output::json(&document(&generation, &facts, &kept))?;
        return Ok(Status::Done);
    }
    output::result(text(&generation, &facts, &kept))?;
    if facts.values().any(Option::is_none) {
        let apply = context.command("apply");
        output::note(format_args!("note: `{apply}` repairs the tools that are damaged or missing"));
    }
    Ok(Status::Done)
}

fn document(generation: &Generation, facts: &Facts<'_>, kept: &[(u32, Generation)]) -> Value {
    let tools = generation.tools.iter().map(|(name, installed)| {
        let facts = facts[name].as_ref();
        let entry = json!({
            "version": installed.version,
            "from": installed.tool.from,
            "bytes": facts.map(|it| it.bytes),
            "license": facts.and_then(|it| it.license.as_ref()),
        });
        (name.to_string(), entry)
    });
    let generations = kept.iter().enumerate().map(|(place, (number, it))| {
        let tools = it.tools.iter().map(|(name, tool)| (name.to_string(), tool.version.clone()));
        json!({
            "number": number,
            "current": place == 0,
            "profile": it.profile,
            "channels": Vec::from_iter(it.channels.keys()),
            "tools": Value::from_iter(tools),
        })
    });
    json!({
        "profile": generation.profile,
        "channels": steps::channels(&generation.channels),
        "tools": Value::from_iter(tools),
        "generations": Value::from_iter(generations),
    })
}

fn text(generation: &Generation, facts: &Facts<'_>, kept: &[(u32, Generation)]) -> String {
    let channels = generation.channels.iter().map(|(name, selected)| {
        [name.to_string(), in_turn(selected.backends.keys().map(|backend| &**backend))]
    });
    let tools = generation.tools.iter().map(|(name, installed)| {
        let (size, license) = match &facts[name] {
            Some(it) => (HumanBytes(it.bytes).to_string(), it.license.as_deref()),
            None => ("damaged".to_owned(), None),
        };
        let (version, from) = (installed.version.clone(), installed.tool.from.to_string());
        [name.to_string(), version, from, size, prose::line(license.unwrap_or("unknown"))]
    });
    let generations = kept.iter().enumerate().map(|(place, (number, it))| {
        let number = if place == 0 { format!("{number} (current)") } else { number.to_string() };
        [number, it.profile.to_string(), it.channels.len().to_string(), it.tools.len().to_string()]
    });
    [
        format!("Profile {}\n", paint(Stdout, BOLD, generation.profile)),
        table(["Channel", "Backends"], channels),
        table(["Tool", "Version", "From", "Size", "Licence"], tools),
        table(["Generation", "Profile", "Channels", "Tools"], generations),
    ]
    .concat()
}

/// An empty line and the table, or nothing if it has no rows.
fn table<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows = Vec::from_iter([headings.map(str::to_owned)].into_iter().chain(rows));
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).fold(0, usize::max));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    let body: String = rows[1..].iter().map(|row| line(row) + "\n").collect();
    if body.is_empty() {
        body
    } else {
        format!("\n{}\n{body}", paint(Stdout, BOLD, line(&rows[0])))
    }
}
