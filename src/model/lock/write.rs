//! The lock's text. It is written by hand because no YAML writer puts one map on each line.

use std::fmt::{self, Display, Formatter};

use super::contents::{Lock, LockedTool};
use super::package::{Hash, Package, is_word};
use crate::model::pack::{GitPin, PackPin};

impl Display for Lock {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "# Written by `reach lock`. Commit it, and leave the editing to reach.")?;
        writeln!(out, "version: {}", self.format())?;
        writeln!(
            out,
            "platforms: {}",
            list(self.platforms.iter().map(|platform| platform.name()))
        )?;
        if !self.packs.is_empty() {
            writeln!(out, "\npacks:")?;
        }
        for (name, PackPin { sha256, git }) in &self.packs {
            writeln!(out, "  {}:\n    sha256: \"{sha256}\"", word(name))?;
            if let Some(GitPin { commit, source }) = git {
                writeln!(out, "    git: {{commit: \"{commit}\", source: \"{source}\"}}")?;
            }
        }
        writeln!(out, "\nprofiles:{}", braces_if(self.profiles.is_empty()))?;
        for (profile, channels) in &self.profiles {
            writeln!(out, "  {profile}:{}", braces_if(channels.is_empty()))?;
            for (channel, locked) in channels {
                write!(out, "    {}: {{backend: {}", word(channel), word(&locked.backend))?;
                if !locked.fallbacks.is_empty() {
                    write!(out, ", fallbacks: {}", list(locked.fallbacks.iter().map(|it| &**it)))?;
                }
                writeln!(out, "{}}}", if locked.chosen { ", chosen: true" } else { "" })?;
            }
        }
        writeln!(out, "\ntools:{}", braces_if(self.tools.is_empty()))?;
        for (name, tool) in &self.tools {
            writeln!(out, "  {}:", word(name))?;
            write_tool(out, tool)?;
            writeln!(out)?;
        }
        writeln!(out, "end: true")
    }
}

fn write_tool(out: &mut Formatter<'_>, tool: &LockedTool) -> fmt::Result {
    writeln!(out, "    from: {}", tool.from.key())?;
    writeln!(out, "    package: {}", word(&tool.package))?;
    if !tool.extras.is_empty() {
        writeln!(out, "    extras: {}", list(tool.extras.iter().map(String::as_str)))?;
    }
    for (key, value) in [("range", &tool.range), ("python", &tool.python)] {
        if let Some(value) = value {
            writeln!(out, "    {key}: {}", quoted(value))?;
        }
    }
    if !tool.everywhere.is_empty() {
        writeln!(out, "    everywhere:")?;
        write_packages(out, "      ", &tool.everywhere)?;
    }
    if !tool.platforms.is_empty() {
        writeln!(out, "    platforms:")?;
    }
    for (platform, packages) in &tool.platforms {
        writeln!(out, "      {platform}:")?;
        write_packages(out, "        ", packages)?;
    }
    Ok(())
}

fn write_packages(out: &mut Formatter<'_>, indent: &str, packages: &[Package]) -> fmt::Result {
    for package in packages {
        write!(
            out,
            "{indent}- {{name: {}, version: {}",
            word(&package.name),
            quoted(&package.version)
        )?;
        for (key, value) in [("file", &package.file), ("alias", &package.alias)] {
            if let Some(value) = value {
                write!(out, ", {key}: {}", word(value))?;
            }
        }
        for (key, set) in [("noarch", package.noarch), ("builder", package.builder)] {
            if set {
                write!(out, ", {key}: true")?;
            }
        }
        if !package.under.is_empty() {
            write!(out, ", under: {}", list(package.under.iter().map(String::as_str)))?;
        }
        let key = match package.hash {
            Hash::Sha256(_) => "sha256",
            Hash::Sha512(_) => "integrity",
        };
        writeln!(out, ", {key}: {}}}", quoted(&package.hash.to_string()))?;
    }
    Ok(())
}

fn braces_if(empty: bool) -> &'static str {
    if empty { " {}" } else { "" }
}

fn list<'a>(items: impl Iterator<Item = &'a str>) -> String {
    format!("[{}]", items.map(word).collect::<Vec<_>>().join(", "))
}

/// A name, in quotes only where some YAML reader would take it for anything but a string.
fn word(text: &str) -> String {
    let reserved = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let plain = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && is_word(text)
        && !reserved.iter().any(|word| text.eq_ignore_ascii_case(word));
    if plain { text.to_owned() } else { quoted(text) }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
