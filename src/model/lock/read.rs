//! From bytes that anyone may have written to a [`Lock`].

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::Deserialize;

use super::contents::{Backends, Lock, LockedTool, NEWEST_FORMAT, RELOCK, SIZE_LIMIT};
use super::package::is_word;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result, SourceFile};
use crate::model::names::{PackName, ToolName};
use crate::model::pack::PackPin;
use crate::model::platform::Platform;
use crate::model::text;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LockDocument {
    version: u32,
    platforms: BTreeSet<Platform>,
    #[serde(default)]
    packs: BTreeMap<PackName, PackPin>,
    profiles: Backends,
    tools: BTreeMap<ToolName, LockedTool>,
    /// The last key: any beginning of a YAML file is apt to be valid YAML.
    end: bool,
}

impl Lock {
    /// Reads the bytes of the file that a person knows as `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let unreadable = |why: &str| {
            Diagnostic::new(&codes::LOCK_INVALID, format!("{name} {why}"), RELOCK)
                .in_source(&SourceFile::new(name, ""))
        };
        if bytes.len() as u64 > SIZE_LIMIT {
            return Err(
                unreadable(&format!("is over the limit of {} MiB", SIZE_LIMIT >> 20)).into()
            );
        }
        let text = text::decode(bytes).ok_or_else(|| unreadable("is not UTF-8 text"))?;
        let reader = LockReader { name, text: &text };
        reader.check_lines()?;
        let document: LockDocument =
            serde_yaml::from_str(reader.text).map_err(|error| reader.explain(&error))?;
        if !(1..=NEWEST_FORMAT).contains(&document.version) || !document.end {
            return Err(unreadable("is not in a format that reach has ever written").into());
        }
        for (name, tool) in &document.tools {
            reader.check_tool(name, tool)?;
        }
        Ok(Self {
            platforms: document.platforms,
            packs: document.packs,
            profiles: document.profiles,
            tools: document.tools,
        })
    }
}

struct LockReader<'a> {
    name: &'a str,
    text: &'a str,
}

impl LockReader<'_> {
    /// Refuses what has a plainer name than a syntax error, and what would make parsing slow.
    fn check_lines(&self) -> Result<()> {
        let name = self.name;
        let is_marker = |line: &str| {
            ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker))
        };
        if let Some(line) = self.find(is_marker) {
            let help = format!(
                "take one side with `git checkout --ours {name}`, or delete the file; then run `reach lock`"
            );
            let diagnostic = Diagnostic::new(
                &codes::LOCK_CONFLICT,
                format!("{name} has a merge conflict in it"),
                help,
            );
            return Err(self.place(diagnostic, line, "a conflict marker"));
        }
        let format_of = |line: &str| line.strip_prefix("version:")?.trim().parse::<u64>().ok();
        if let Some(line) =
            self.find(|line| format_of(line).is_some_and(|format| format > NEWEST_FORMAT.into()))
        {
            let message = format!("{name} was written by a newer reach");
            let diagnostic = Diagnostic::new(
                &codes::LOCK_NEWER,
                message,
                "upgrade reach; the lock was left as it is",
            );
            return Err(self.place(
                diagnostic,
                line,
                &format!("this reach reads up to format {NEWEST_FORMAT}"),
            ));
        }
        if self.find(|line| line.trim_end() == "end: true").is_none() {
            let last = self.lines().last().map_or(0..0, |(span, _)| span);
            return Err(self.invalid("is cut off", last, "a lock ends with `end: true`"));
        }
        let mut depth = 0_isize;
        let unlike_a_lock = |line: &str| {
            depth += line.matches(['[', '{']).count() as isize
                - line.matches([']', '}']).count() as isize;
            line.len() > 4096 || line.contains('&') || !(0..=16).contains(&depth)
        };
        match self.find(unlike_a_lock) {
            Some(line) => Err(self.invalid("has a line that reach would not write", line, "here")),
            None => Ok(()),
        }
    }

    fn check_tool(&self, name: &ToolName, tool: &LockedTool) -> Result<()> {
        let refuse = |needle: &str, why: &str| {
            let line = self.find(|line| line.contains(needle)).unwrap_or_default();
            self.invalid(&format!("has an entry for {name} that reach won't install"), line, why)
        };
        let heading = format!("{name}:");
        let package = tool.package.strip_prefix('@').unwrap_or(&tool.package).splitn(2, '/');
        let mut words = package.chain(tool.extras.iter().chain(&tool.python).map(String::as_str));
        if !words.all(is_word) {
            return Err(refuse(&heading, "its package, extras and Python must be plain names"));
        }
        for package in tool.all_packages() {
            package.check(tool.from).map_err(|why| refuse(&package.hash.to_string(), why))?;
        }
        for platform in Platform::ALL {
            let mut places = BTreeSet::new();
            if let Some(twice) = tool
                .packages(platform)
                .find(|package| !places.insert((package.builder, package.place())))
            {
                return Err(refuse(&twice.hash.to_string(), "this package is listed twice"));
            }
        }
        let rootless = tool.platforms.keys().any(|&platform| tool.version(platform).is_none());
        if rootless || tool.versions().next().is_none() {
            return Err(refuse(
                &heading,
                &format!("the package `{}` itself is not among its packages", tool.package),
            ));
        }
        Ok(())
    }

    fn explain(&self, error: &serde_yaml::Error) -> Failure {
        let at = error.location().map_or(0, |location| location.index());
        let line =
            self.lines().map(|(span, _)| span).find(|span| span.end >= at).unwrap_or_default();
        let why = error.to_string();
        self.invalid("is not a lock that reach can trust", line, &format!("{why:.200}"))
    }

    fn invalid(&self, what: &str, span: Range<usize>, label: &str) -> Failure {
        self.place(
            Diagnostic::new(&codes::LOCK_INVALID, format!("{} {what}", self.name), RELOCK),
            span,
            label,
        )
    }

    fn place(&self, diagnostic: Diagnostic, span: Range<usize>, label: &str) -> Failure {
        diagnostic.in_source(&SourceFile::new(self.name, self.text)).label(span, label).into()
    }

    fn find(&self, mut test: impl FnMut(&str) -> bool) -> Option<Range<usize>> {
        self.lines().find(|(_, line)| test(line)).map(|(span, _)| span)
    }

    /// Each line, with the span of its text.
    fn lines(&self) -> impl Iterator<Item = (Range<usize>, &str)> {
        self.text.split_inclusive('\n').scan(0, |offset, line| {
            let start = *offset + (line.len() - line.trim_start().len());
            *offset += line.len();
            Some((start..start + line.trim().len(), line))
        })
    }
}
