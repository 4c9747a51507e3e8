//! `reach audit`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::context::Context;
use super::diagnostics::prose;
use super::output::{self, BAD, BOLD, DIM, paint};
use super::progress::Progress;
use super::status::Status;
use super::steps::count;
use crate::install::event::Event;
use crate::install::packs::PackFetcher;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::names::ToolName;
use crate::model::supply::advisory::PackageVersion;
use crate::model::supply::findings::{self, Bringers, UpgradeRoute, Vulnerability};
use crate::model::supply::selection::{LockSelection, scope};
use crate::net::osv::Osv;
use crate::state::dirs::Dirs;
use crate::state::lock_selection;
use crate::state::project_files::ProjectFiles;
use crate::state::secrets::Secrets;
use crate::state::settings::OsvSettings;
use crate::system::runtime;
use crate::system::terminal::Stream::Stdout;

/// The most characters of a summary that the text shows.
const SUMMARY_LIMIT: usize = 160;

/// Look up the lock's packages in OSV, for known vulnerabilities and malware
///
/// It sends the name and version of each PyPI and npm package. OSV has no records of conda packages,
/// which are listed as not checked. The exit status is 3 if something is found.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  reach audit\n  reach audit --profile server --json")]
pub struct Args {}

/// A flaw, with where it is and what to do.
struct AuditFinding<'a> {
    package: PackageVersion<'a>,
    tools: &'a Bringers<'a>,
    flaw: Vulnerability<'a>,
    next: Vec<String>,
}

type Unchecked<'a> = [(&'a PackageVersion<'a>, &'a Bringers<'a>)];

pub fn run(_: Args, context: &Context) -> Result<Status> {
    let project = context.project()?;
    let progress = Progress::default();
    let report = |event: Event<'_>| progress.show(event);
    let files = ProjectFiles::read_with(&project, &PackFetcher::new(&project, &report))?;
    drop(progress);
    let selection = lock_selection::select(&project, &files, context.choice().as_ref(), &[])?;
    let dirs = Dirs::find()?;
    let proxy = Secrets::load(&dirs.config, &Default::default())?.proxy()?;
    let osv = Osv::new(OsvSettings::load(&dirs)?, proxy.as_ref())?;

    let packages = findings::packages(&selection);
    let answer =
        runtime::block_on(osv.ask(packages.keys().copied())).map_err(Diagnostic::stopped)??;
    let mut found = Vec::new();
    for (&package, ids) in &answer.matches {
        let (tools, records) = (&packages[&package], ids.iter().map(|id| &answer.advisories[id]));
        for flaw in findings::vulnerabilities(package, records) {
            let next = flaw.fixed.map(|fixed| next_steps(context, &selection, tools, fixed));
            found.push(AuditFinding { package, tools, flaw, next: next.unwrap_or_default() });
        }
    }
    let unchecked =
        Vec::from_iter(packages.iter().filter(|(it, _)| !answer.matches.contains_key(it)));

    let checked = answer.matches.len();
    if context.json {
        output::json(&document(&found, &unchecked, checked))?;
    } else {
        let groups = found.chunk_by(|one, next| one.package == next.package).map(package_text);
        let ending = ending(&selection, found.len(), checked);
        output::result(groups.collect::<String>() + &unchecked_text(&unchecked) + &ending)?;
    }
    Ok(if found.is_empty() { Status::Done } else { Status::Found })
}

/// For each tool, how it gets to the `fixed` version.
fn next_steps(
    context: &Context,
    selection: &LockSelection,
    tools: &Bringers<'_>,
    fixed: &str,
) -> Vec<String> {
    let step = |(&tool, &is_root): (&&ToolName, &bool)| {
        let upgrade = context.command(&format!("lock --upgrade {tool}"));
        match findings::upgrade_route(&selection.tools[tool], is_root, fixed) {
            UpgradeRoute::Upgrade => format!("run `{upgrade}`"),
            UpgradeRoute::MovePin => {
                format!("raise or remove the pin of {tool} in `versions`, then run `{upgrade}`")
            }
            UpgradeRoute::WidenRange(range) => {
                format!("widen the range `{range}` of {tool}, then run `{upgrade}`")
            }
            UpgradeRoute::AwaitReach(range) => {
                format!(
                    "this reach keeps {tool} within `{range}`: upgrade reach, then run `{upgrade}`"
                )
            }
        }
    };
    tools.iter().map(step).collect()
}

fn document(found: &[AuditFinding<'_>], unchecked: &Unchecked<'_>, checked: usize) -> Value {
    let findings = found.iter().map(|AuditFinding { package, tools, flaw, next }| {
        json!({
            "id": flaw.id,
            "package": package.name,
            "version": package.version,
            "tools": Vec::from_iter(tools.keys()),
            "fixed": flaw.fixed,
            "from": package.from,
            "aliases": flaw.aliases,
            "summary": flaw.summary,
            "severity": flaw.severity,
            "malware": flaw.is_malware,
            "next": next,
        })
    });
    let unchecked = unchecked.iter().map(|(package, tools)| {
        json!({
            "package": package.name,
            "version": package.version,
            "tools": Vec::from_iter(tools.keys()),
            "from": package.from,
        })
    });
    json!({
        "findings": Value::from_iter(findings),
        "unchecked": Value::from_iter(unchecked),
        "checked": checked,
    })
}

/// All that was `found` in one package.
fn package_text(found: &[AuditFinding<'_>]) -> String {
    let AuditFinding { package, tools, .. } = &found[0];
    let title = paint(Stdout, BOLD, format!("{} {}", package.name, package.version));
    let tools = Vec::from_iter(tools.keys().map(ToString::to_string)).join(", ");
    let mut text = format!("{title} from {}, in {tools}\n", package.from);
    for AuditFinding { flaw, .. } in found {
        let mut facts = Vec::from_iter(flaw.is_malware.then(|| paint(Stdout, BAD, "malware")));
        facts.extend(flaw.severity.as_deref().map(prose::line));
        facts.push(match flaw.fixed {
            Some(fixed) => format!("fixed in {}", prose::line(fixed)),
            None => "no fix is known".to_owned(),
        });
        text += &format!("  {}: {}\n", prose::line(flaw.id), facts.join(", "));
        if let Some(summary) = flaw.summary {
            let mut characters = summary.chars();
            let start = prose::line(&String::from_iter(characters.by_ref().take(SUMMARY_LIMIT)));
            text += &format!("    {start}{}\n", characters.next().map_or("", |_| "…"));
        }
        if !flaw.aliases.is_empty() {
            let aliases = prose::line(&Vec::from_iter(flaw.aliases.iter().copied()).join(", "));
            text += &format!("    {}\n", paint(Stdout, DIM, format!("also {aliases}")));
        }
    }
    if found.iter().any(|it| it.flaw.is_malware) {
        text += "  next: stop using it, and replace the secrets of every machine that ran it\n";
    }
    for step in BTreeSet::from_iter(found.iter().flat_map(|it| &it.next)) {
        text += &format!("  next: {step}\n");
    }
    text + "\n"
}

/// A line for each tool: one of them may bring a hundred packages.
fn unchecked_text(unchecked: &Unchecked<'_>) -> String {
    let Some((first, _)) = unchecked.first() else { return String::new() };
    let mut counts = BTreeMap::<&ToolName, usize>::new();
    for &tool in unchecked.iter().flat_map(|(_, tools)| tools.keys()) {
        *counts.entry(tool).or_default() += 1;
    }
    let (packages, from) = (count(unchecked.len(), "package"), first.from);
    let mut text = format!(
        "Not checked, since OSV has no records of {from}: {packages}, which `--json` lists\n"
    );
    for (tool, number) in counts {
        text += &format!("  {tool}: {}\n", count(number, "package"));
    }
    text + "\n"
}

fn ending(selection: &LockSelection, found: usize, checked: usize) -> String {
    let scope = scope(&selection.platforms, selection.profile);
    let packages = format!("{} checked for {scope}", count(checked, "package"));
    match (checked, found) {
        (0, _) => "Nothing was checked: no package comes from PyPI or npm.".to_owned(),
        (_, 0) => format!("No findings in the {packages}."),
        _ => format!("{} in the {packages}.", count(found, "finding")),
    }
}
