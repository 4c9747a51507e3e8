//! `versions`: for a tool that can be installed, one exact version within its range.
//!
//! The text goes to three installers, so it must be nothing that any of them would take for a
//! range, a tag, an address, a file or an option.

use std::collections::BTreeSet;

use serde_json::Value;

use super::entries;
use crate::model::catalog::Catalog;
use crate::model::catalog::channel::Backend;
use crate::model::catalog::tool::Ecosystem;
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::manifest::lookup;
use crate::model::manifest::mistakes::FileMistakes;
use crate::model::manifest::schema_names::VERSION_RULE;
use crate::model::wording::{kind_of, quoted};

/// Wildcards, and the endings by which installers tell a file.
const NOT_IN_A_VERSION: [&str; 9] = ["", "x", "tar", "tgz", "gz", "bz2", "zip", "whl", "conda"];

fn is_exact(version: &str, from: Option<Ecosystem>) -> bool {
    let is_part = |part: &str| !NOT_IN_A_VERSION.contains(&part.to_ascii_lowercase().as_str());
    version.len() <= 64
        && version.starts_with(|first: char| first.is_ascii_digit())
        && version.chars().all(|c| c.is_ascii_alphanumeric() || ".!+_-".contains(c))
        && version.split(['.', '!', '+', '_', '-']).all(is_part)
        // To npm, `1.2` is a range.
        && (from != Some(Ecosystem::Npm) || semver::Version::parse(version).is_ok())
}

/// `usable` holds the backends that the manifest could use, where that is known.
pub fn check(mistakes: &mut FileMistakes<'_>, catalog: &Catalog, usable: Option<&[&Backend]>) {
    let root = &mistakes.document.value;
    let programs = Vec::from_iter(entries(root, "/tools".into()).map(|(_, name, _)| name));
    let usable = usable.map(|backends| tools_of(catalog, backends, &programs));
    let custom =
        entries(root, "/custom".into()).filter_map(|(.., entry)| entry["tools"].as_object());
    let custom: BTreeSet<_> = custom.flat_map(|tools| tools.keys().map(String::as_str)).collect();
    for (pointer, name, version) in entries(root, "/versions".into()) {
        let tool = catalog.tools.get(name);
        let from = tool.map(|tool| tool.from);
        if mistakes.is_full() {
            break;
        } else if from.is_none() && !custom.contains(name) && !programs.contains(&name) {
            mistakes.on_key(&pointer, "unknown tool", lookup::unknown_tool(catalog, name));
        } else if !version.as_str().is_some_and(|version| is_exact(version, from)) {
            let (label, diagnostic) =
                inexact(name, version, mistakes.document.written(&pointer), from);
            mistakes.on_value(&pointer, label, diagnostic);
        } else if usable.as_ref().is_some_and(|usable| !usable.contains(name)) {
            let diagnostic = Diagnostic::new(
                &codes::VERSION_UNUSED,
                format!("a version is set for `{name}`, which none of the channels uses"),
                "delete this version, or have a channel and backend that use the tool",
            );
            mistakes.on_key(&pointer, "this would have no effect", diagnostic);
        } else if let Some((tool, version)) = tool.zip(version.as_str())
            && let Some(range) = tool.range_excluding(version)
        {
            let diagnostic = Diagnostic::new(
                &codes::VERSION_OUT_OF_RANGE,
                format!("{name} {version} is outside `{range}`, the versions that will do"),
                "pin a version in that range, or delete this pin",
            );
            mistakes.on_value(&pointer, "outside the tool's range", diagnostic);
        }
    }
}

/// The tools of `backends` and the `programs`, and what those run on and are installed with.
fn tools_of<'a>(
    catalog: &'a Catalog,
    backends: &[&'a Backend],
    programs: &[&'a str],
) -> BTreeSet<&'a str> {
    let tools = || {
        let listed = backends.iter().flat_map(|backend| &backend.tools);
        listed.map(|name| &**name).chain(programs.iter().copied())
    };
    let toolchains =
        tools().filter_map(|name| catalog.ecosystems.get(&catalog.tools.get(name)?.from));
    let support =
        toolchains.flat_map(|toolchain| toolchain.installer.iter().chain([&toolchain.runtime]));
    tools().chain(support.map(|name| &**name)).collect()
}

fn inexact(
    tool: &str,
    version: &Value,
    written: &str,
    from: Option<Ecosystem>,
) -> (String, Diagnostic) {
    let refuse = |message, help| Diagnostic::new(&codes::VERSION_INEXACT, message, help);
    let newest = "or delete it to have the newest one locked";
    let tool_name = quoted(tool);
    let Some(text) = version.as_str() else {
        let help = match version {
            Value::Number(_) => {
                format!("put it in quotes: {}", quoted(&format!("{tool}: \"{written}\"")))
            }
            _ => format!("{VERSION_RULE}, {newest}"),
        };
        let label = match version {
            Value::Number(number) => format!("YAML reads this as the number {number}"),
            other => format!("this is {}", kind_of(other)),
        };
        return (label, refuse(format!("the version of {tool_name} must be a string"), help));
    };
    let bare = text.trim().trim_start_matches(['v', 'V', '=', ' ']);
    let help = if is_exact(bare, from) {
        format!("write only the version: `\"{bare}\"`")
    } else if is_exact(text, None) {
        format!("npm takes that for a range: write all three numbers, such as \"1.2.3\", {newest}")
    } else {
        format!("{VERSION_RULE}, {newest}")
    };
    (
        "not an exact version".into(),
        refuse(format!("{tool_name} must be set to one exact version"), help),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::manifest::schema_names::VERSION_PATTERN;

    #[test]
    fn only_what_names_one_release_is_exact() {
        let pattern = regex::Regex::new(VERSION_PATTERN).unwrap();
        for good in
            ["2", "2.10", "2026.12.12", "1.0rc1", "1.0.post1", "1!2.0", "1.0.0-beta.1+b7", "9e"]
        {
            assert!(is_exact(good, Some(Ecosystem::Pypi)) && pattern.is_match(good), "{good}");
        }
        for bad in [
            "",
            "latest",
            "v1.0",
            ">=1",
            "^1.0.0",
            "~1.0",
            "1.*",
            "1.x",
            "1.X.0",
            "1.",
            "1..2",
            "1 - 2",
            "1||2",
            "1,<2",
            "1.0 --pre",
            "--pre",
            "1.0\n-e .",
            "1.0;x",
            "1/2",
            "./1",
            "1.0.0-a.tgz",
            "1.whl",
            "1@https://example.com",
            "1:2",
            "１",
        ] {
            assert!(!is_exact(bad, None), "{bad}");
        }
        assert!(is_exact("1.2.3-beta.1", Some(Ecosystem::Npm)));
        assert!(!is_exact("1.2", Some(Ecosystem::Npm)));
    }
}
