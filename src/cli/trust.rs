//! Showing packs, custom channels, tools, servers, and hosts that would receive secrets, to a person,
//! and asking once.

use std::io::{self, Write};

use super::output;
use super::packs::review_pack;
use crate::model::catalog::custom::{OwnName, review, review_server, review_tool};
use crate::model::catalog::name_kind::NameKind;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::manifest::{Manifest, SecretHost};
use crate::model::wording::series;
use crate::state::dirs::Dirs;
use crate::state::pack_trust::PackTrust;
use crate::state::project::Project;
use crate::state::trust::Trust;
use crate::system::terminal;

const CODE_RISK: &str = "Custom channels run code as you";
const PACK_RISK: &str = "Packs run code as you";
const PROGRAM_RISK: &str = "Tools and servers run code as you";
const HOST_RISK: &str = "Whoever runs a host can use the secrets that it is sent";

/// Goes on only if the manifest's custom entries and hosts are trusted, `granted` by `--trust`, or agreed to now.
/// With `remember` off, as in a dry run, the answer is not stored.
pub fn require(
    project: &Project,
    manifest: &Manifest,
    granted: bool,
    remember: bool,
) -> Result<()> {
    if manifest.custom.is_empty()
        && manifest.packs.is_empty()
        && manifest.programs.is_empty()
        && manifest.secret_hosts().is_empty()
    {
        return Ok(());
    }
    let dirs = Dirs::find()?;
    let (trust, pack_trust) = (Trust::of(project, &dirs), PackTrust::new(&dirs));
    let packs = pack_trust.lacking(manifest)?;
    let (channels, hosts) = (trust.lacking(manifest)?, trust.lacking_hosts(manifest)?);
    let programs = review_programs(&trust, manifest)?;
    let count = packs.len() + channels.len() + programs.len() + hosts.len();
    if count == 0 {
        return Ok(());
    }
    let written = &manifest.custom_as_written;
    let lines = channels.iter().flat_map(|&it| review(it, &written[&**it], &manifest.catalog));
    let sends = hosts.iter().map(|SecretHost { channel, address, secrets }| {
        format!("{channel}: sends your {} to {address}", series(secrets, "and"))
    });
    let of_packs = packs.iter().flat_map(|(name, pack)| review_pack(name, pack, manifest));
    let shown =
        of_packs.chain(lines).chain(programs.concat()).chain(sends).collect::<Vec<_>>().join("\n");
    let them = if count == 1 { "it" } else { "them" };
    let (what, key, risk) = match (channels.len(), hosts.len()) {
        _ if packs.len() == 1 => ("a pack that is".into(), "packs", PACK_RISK),
        _ if !packs.is_empty() => (format!("{} packs that are", packs.len()), "packs", PACK_RISK),
        (0, _) if programs.len() == 1 => ("a tool or server that is".into(), "tools", PROGRAM_RISK),
        (0, _) if !programs.is_empty() => {
            (format!("{} tools or servers that are", programs.len()), "tools", PROGRAM_RISK)
        }
        (0, 1) => ("a host in `settings` that is".into(), "settings", HOST_RISK),
        (0, count) => (format!("{count} hosts in `settings` that are"), "settings", HOST_RISK),
        (1, _) => ("a custom channel that is".into(), "custom", CODE_RISK),
        (count, _) => (format!("{count} custom channels that are"), "custom", CODE_RISK),
    };
    let news = format!("{} has {what} new or changed", project.shown.display());
    let refuse = |message: &str, help: String| {
        Diagnostic::new(&codes::TRUST_REQUIRED, message, help).in_file(&project.shown)
    };

    if !granted && !terminal::can_prompt() {
        let risk = risk.to_lowercase();
        let help = format!("{risk}; if you trust {them}, run this command again with `--trust`");
        return Err(refuse(&news, help).detail(shown).into());
    }
    output::note(format_args!("{news}:\n\n{shown}\n"));
    if !granted && !agrees(&format!("{risk}. Trust {them}? [y/N]")) {
        let help = format!("remove {them} from `{key}`, or run this command again and agree");
        return Err(refuse("trust was not given, so nothing was done", help).into());
    }
    if remember {
        pack_trust.grant(manifest)?;
        trust.grant(manifest)?;
    }
    Ok(())
}

/// The lines to show for each entry of `tools` and `servers` that is not trusted.
fn review_programs(trust: &Trust<'_>, manifest: &Manifest) -> Result<Vec<Vec<String>>> {
    let Manifest { programs, programs_as_written: written, catalog, .. } = manifest;
    let mut reviews = Vec::new();
    for name in trust.lacking_programs(manifest, "tools")? {
        reviews.push(review_tool(name, &written["tools"][name], catalog));
    }
    for name in trust.lacking_programs(manifest, "servers")? {
        let server = &programs.servers[name];
        let tool = programs.tool_of(server, catalog).expect("a server's command is checked");
        reviews.push(review_server(name, &written["servers"][name], server, tool, catalog));
    }
    Ok(reviews)
}

/// Says which of the manifest's own names hide one of the catalog's.
pub fn note_shadowed(manifest: &Manifest) {
    // What `replaces` asks for needs no note.
    let is_replaced = |own: &&OwnName| {
        own.kind == NameKind::Channel
            && manifest.packs.values().any(|pack| pack.replaces.contains_key(&*own.name))
    };
    for OwnName { kind, name, .. } in manifest.shadowed.iter().filter(|own| !is_replaced(own)) {
        output::note(format_args!(
            "note: the {kind} `{name}` is this manifest's own; the catalog's of that name is not used here"
        ));
    }
}

/// It takes a whole line, so that no stray key can agree.
fn agrees(question: &str) -> bool {
    let _ = write!(io::stderr(), "{question} ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok()
        && ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}
