//! `reach secret list`.

use std::collections::BTreeSet;

use serde_json::{Map, json};

use super::names;
use crate::cli::context::Context;
use crate::cli::output;
use crate::model::diagnostic::Result;
use crate::model::secret::Shape;
use crate::model::secret_name;
use crate::model::wording::quoted;
use crate::state::dirs::Dirs;
use crate::state::secrets::{SecretOrigin, Secrets, file};

pub fn run(context: &Context) -> Result<()> {
    let config = Dirs::find()?.config;
    let catalog = names::catalog(context);
    let secrets = Secrets::load(&config, &catalog.secrets)?;
    let stored = Vec::from_iter(secrets.stored_names());
    let known = names::all(&catalog);
    let listed: BTreeSet<&str> = stored.iter().chain(&known).map(String::as_str).collect();

    let row = |name| {
        let kind = Shape::of(name, &catalog).map_or("custom", names::kind);
        let source = match secrets.source(name)? {
            SecretOrigin::Stored => "stored".to_owned(),
            SecretOrigin::Command => "secret-commands".to_owned(),
            SecretOrigin::Variable => secret_name::variable(name),
        };
        Some((name, kind, source))
    };
    let rows: Vec<_> = listed.iter().copied().filter_map(row).collect();

    if context.json {
        let entry = |(name, kind, source): (&str, _, _)| {
            (name.to_owned(), json!({"kind": kind, "source": source}))
        };
        let entries: Map<_, _> = rows.into_iter().map(entry).collect();
        output::json(&json!({"secrets": entries, "file": file::path(&config)}))?;
    } else if rows.is_empty() {
        output::note("No secrets are set. `reach channels` shows which each channel takes.");
    } else {
        let width = rows.iter().map(|(name, ..)| name.len()).max().unwrap_or_default();
        for (name, kind, source) in rows {
            output::result(format_args!("{name:width$}  {kind:7}  {source}"))?;
        }
    }
    let is_used =
        |variable: &&str| listed.iter().any(|name| secret_name::variable(name) == *variable);
    for variable in secrets.variables().filter(|variable| !is_used(variable)) {
        output::note(format_args!("note: {variable} names no secret that is known here"));
    }
    for entry in secrets.spare_commands(&Vec::from_iter(listed)) {
        let entry = quoted(entry);
        output::note(format_args!(
            "note: {entry} in `secret-commands` is no secret that is known here"
        ));
    }
    Ok(())
}
