//! Telling a person why an agent file was left alone.

use std::path::Path;

use serde_json::Value;
use similar::TextDiff;

use super::document::EditError;
use super::part::{FilePart, Held};
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;

/// The most lines of a difference to show, and the most characters of each.
const LINES: usize = 40;
const WIDTH: usize = 200;

/// `part` holds something that reach did not write. `was_owned` tells an edit from a stranger.
pub fn conflict(
    shown: &str,
    part: &FilePart,
    was_owned: bool,
    held: &Held,
    wanted: Option<&Held>,
) -> Diagnostic {
    let (thing, keep) = match part {
        FilePart::Skill(_) => {
            (shown.to_owned(), "move what you want to keep to a file of your own")
        }
        FilePart::Entry(slot) => (
            format!("the entry `{}` in {shown}", slot.name),
            "to keep it, give it another name there",
        ),
    };
    let cause =
        if was_owned { "was edited after reach wrote it" } else { "is not what reach writes" };
    let verb = if wanted.is_some() { "replace" } else { "remove" };
    let help = format!("with `--force`, apply, rollback and uninstall {verb} it; {keep}");
    Diagnostic::new(&codes::WIRING_CONFLICT, format!("{thing} {cause}"), help)
        .in_file(Path::new(shown))
        .detail(difference(held, wanted))
}

pub fn unparsable(shown: &str, EditError(reason): &EditError) -> Diagnostic {
    let help = "mend the file, which reach has left as it is, then run the command again";
    Diagnostic::new(&codes::WIRING_UNPARSABLE, format!("can't edit {shown}: {reason}"), help)
        .in_file(Path::new(shown))
}

/// The rest of a host's file is someone else's, so reach can't settle a merge there.
pub fn unmerged(shown: &str) -> Diagnostic {
    let message = format!("can't edit {shown}: it has a merge's conflict markers");
    let help =
        "settle the conflict, taking either side of reach's entry, then run the command again";
    Diagnostic::new(&codes::WIRING_UNPARSABLE, message, help).in_file(Path::new(shown))
}

pub fn read_only(shown: &str, real: &Path) -> Diagnostic {
    let message = format!("{shown} is read-only, so reach can't register an MCP server there");
    let help = format!(
        "make {} and its folder writable; or drop `mcp: true` or the agent, and add by your own \
         means what `reach describe AGENT --mcp` prints",
        real.display()
    );
    Diagnostic::new(&codes::WIRING_BLOCKED, message, help).in_file(Path::new(shown))
}

fn difference(held: &Held, wanted: Option<&Held>) -> String {
    let known = match wanted {
        Some(Held::Entry(value)) => value,
        _ => &Value::Null,
    };
    let text = |held: &Held| match held {
        Held::Text(text) => text.clone(),
        Held::Entry(value) => format!("{:#}\n", masked(value, known, "")),
    };
    let (old, new) = (text(held), wanted.map(text).unwrap_or_default());
    let diff = TextDiff::from_lines(&old, &new);
    let diff = diff.unified_diff().context_radius(2).header("on disk", "from reach").to_string();
    let printable = |line: &str| {
        line.chars().take(WIDTH).map(|c| if c.is_control() { ' ' } else { c }).collect::<String>()
    };
    let mut lines: Vec<_> = diff.lines().take(LINES).map(printable).collect();
    if let Some(more @ 1..) = diff.lines().count().checked_sub(LINES) {
        lines.push(format!("… and {more} more lines"));
    }
    lines.join("\n")
}

/// `value`, which lies under `key`, with each string hidden that could be someone's token: all but
/// the command, the names of options, and what `known` has in the same place.
fn masked(value: &Value, known: &Value, key: &str) -> Value {
    match value {
        Value::Object(members) => {
            let member =
                |(key, value): (&String, _)| (key.clone(), masked(value, &known[key], key));
            members.iter().map(member).collect()
        }
        Value::Array(items) => items.iter().map(|item| masked(item, known, "")).collect(),
        Value::String(text) => {
            let is_known =
                known == value || known.as_array().is_some_and(|all| all.contains(value));
            let is_option =
                text.starts_with("--") && text.chars().all(|c| c.is_ascii_lowercase() || c == '-');
            let is_program = key == "command" && !text.contains(' ');
            if is_known || is_option || is_program { value.clone() } else { "(hidden)".into() }
        }
        _ => value.clone(),
    }
}
