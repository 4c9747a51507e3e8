//! What `reach init` asks a person at a terminal.
//!
//! Answers are typed, not picked from a menu, so that no profile is ever one Enter away.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use crate::cli::output::{self, BOLD};
use crate::model::catalog::Catalog;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::profile::{NotAProfile, Profile};
use crate::model::starter::{Starter, read_profiles};
use crate::model::wording::quoted;
use crate::system::terminal::Stream;

/// `None` if the person ends the input instead of answering.
pub fn profiles() -> Result<Option<BTreeSet<Profile>>> {
    output::note(
        "What kind of machine is this manifest for?\n  \
         local   a desktop with a browser\n  \
         server  a headless machine\n\
         For both, type local,server. If you are unsure, `reach detect` shows the evidence.",
    );
    while let Some(answer) = ask("Profile")? {
        match read_profiles(&answer) {
            Ok(profiles) => return Ok(Some(profiles)),
            Err(NotAProfile::Empty) => output::note("There is no default: type local or server."),
            Err(problem) => show_mistake(&problem.explain(&quoted(&answer), "type")),
        }
    }
    Ok(None)
}

/// Asks for the channels and the agents, unless the command line gave them.
pub fn names(mut starter: Starter) -> Result<Starter> {
    // A mistake on the command line is not one that an answer can mend.
    starter.text()?;
    let catalog = Catalog::builtin();
    if starter.channels.is_empty() {
        output::note("\nWhat may agents read?");
        for (name, channel) in &catalog.channels {
            if starter.profiles.iter().any(|&it| channel.default_backend(it).is_some()) {
                output::note(format_args!("  {name:<14} {}", channel.summary));
            }
        }
        starter = ask_names("Channels", |channels| Starter { channels, ..starter.clone() })?;
    }
    if starter.agents.is_empty() {
        output::note("\nWhich agents should be taught to use them?");
        for (name, host) in &catalog.hosts {
            let with_it = Starter { agents: vec![name.to_string()], ..starter.clone() };
            if with_it.text().is_ok() {
                output::note(format_args!("  {name:<14} {}", host.summary));
            }
        }
        starter = ask_names("Agents", |agents| Starter { agents, ..starter.clone() })?;
    }
    Ok(starter)
}

fn ask_names(what: &str, with: impl Fn(Vec<String>) -> Starter) -> Result<Starter> {
    loop {
        let answer =
            ask(&format!("{what} (names with commas between, or none)"))?.unwrap_or_default();
        let names = answer.split([',', ' ']).filter(|name| !matches!(*name, "" | "none"));
        let starter = with(names.map(str::to_owned).collect());
        match starter.text() {
            Ok(_) => return Ok(starter),
            Err(failure) => failure.diagnostics.iter().for_each(show_mistake),
        }
    }
}

fn ask(prompt: &str) -> Result<Option<String>> {
    let prompt = output::paint(Stream::Stderr, BOLD, format_args!("{prompt}:"));
    write!(io::stderr(), "{prompt} ").io_context("write to", Path::new("the terminal"))?;
    let line =
        io::stdin().lines().next().transpose().io_context("read", Path::new("the terminal"))?;
    if line.is_none() {
        output::note("");
    }
    Ok(line.map(|line| line.trim().to_owned()))
}

fn show_mistake(diagnostic: &Diagnostic) {
    output::note(format_args!("{}: {}", diagnostic.message, diagnostic.help));
}
