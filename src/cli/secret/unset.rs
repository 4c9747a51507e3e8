//! `reach secret unset`.

use serde_json::json;

use super::names;
use crate::cli::context::Context;
use crate::cli::output;
use crate::model::diagnostic::Result;
use crate::model::secret::Shape;
use crate::state::dirs::Dirs;
use crate::state::secrets::{Secrets, file};
use crate::system::private_dir;

/// Remove a stored secret
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Its name, as `reach secret list` shows it
    name: String,
}

pub fn run(Args { name }: &Args, context: &Context) -> Result<()> {
    let config = Dirs::find()?.config;
    let catalog = names::catalog(context);
    let before = Secrets::load(&config, &catalog.secrets)?;
    // A stored secret can always go, even when the custom channel that named it has gone first.
    let removed = before.stored_names().any(|stored| stored == *name)
        && file::update(&config, |stored| stored.remove(&before.key(name)).is_some())?;
    if !removed {
        Shape::of(name, &catalog).ok_or_else(|| names::unknown(name, &catalog))?;
    }
    // A killed run may have left a copy in a credential file.
    private_dir::sweep_thoroughly();
    match removed {
        _ if context.json => output::json(&json!({"name": name, "removed": removed}))?,
        true => output::result(format_args!("Removed {name}"))?,
        false => output::result(format_args!("{name} was not stored"))?,
    }
    names::note_override(&before, name);
    Ok(())
}
