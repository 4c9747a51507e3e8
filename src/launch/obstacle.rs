//! What reach's proxy or the sandbox did to a tool, where that is why its run failed.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::network::PrivateHosts;
use crate::model::catalog::access::HostRule;
use crate::model::generation::{Generation, Installed};
use crate::model::names::ToolName;
use crate::net::tool_proxy::{ProxyFault, REFUSAL_MARK};
use crate::system::process::Finished;

#[derive(Debug)]
pub enum Obstacle {
    PrivateAddress { host: String },
    Unreachable { host: String, detail: String },
    Denied(Denial),
}

/// Something that the sandbox kept from a tool.
#[derive(Debug)]
pub struct Denial {
    /// It names the host or the path, which are the tool's words and may hold a secret.
    pub reason: String,
    pub help: String,
}

/// What the proxy has reported of one run.
#[derive(Default)]
pub struct ProxyLog {
    private: Option<HostRule>,
    undeclared: Option<HostRule>,
    /// Of the last connection, since a tool may get over an earlier one.
    unreachable: Option<Obstacle>,
}

impl ProxyLog {
    pub fn add(&mut self, fault: Option<ProxyFault>) {
        match fault {
            Some(ProxyFault::Private(host)) => drop(self.private.get_or_insert(host)),
            Some(ProxyFault::Undeclared(host)) => drop(self.undeclared.get_or_insert(host)),
            Some(ProxyFault::Unreachable { host, detail }) => {
                self.unreachable = Some(Obstacle::Unreachable { host, detail });
            }
            None => self.unreachable = None,
        }
    }

    /// A tool that gave its result did without what it was refused, and meets no obstacle, unless a
    /// link may have led it to a private address.
    pub fn obstacle(
        self,
        tool: &ToolName,
        finished: &Finished,
        private: PrivateHosts,
    ) -> Option<Obstacle> {
        let has_no_result = || {
            let printed = String::from_utf8_lossy(&finished.stdout);
            !finished.succeeded() || printed.trim().is_empty() || printed.contains(REFUSAL_MARK)
        };
        let denied = |host| Obstacle::Denied(Denial::of_host(tool, &host));
        let obstacle = match (self.private, private) {
            (Some(host), PrivateHosts::Allowed) => denied(host),
            (Some(host), _) => Obstacle::PrivateAddress { host: host.text().into() },
            (None, _) => self.undeclared.map(denied).or(self.unreachable)?,
        };
        let is_fatal =
            matches!(obstacle, Obstacle::PrivateAddress { .. }) && private == PrivateHosts::Refused;
        (is_fatal || has_no_result()).then_some(obstacle)
    }
}

impl Denial {
    pub fn of_host(tool: &ToolName, host: &HostRule) -> Self {
        let reason = format!("the sandbox kept {tool} from the host {}", host.text());
        Self { reason, help: how_to_allow("`access.hosts`", tool) }
    }

    /// The kernel tells reach nothing of a refused path, so this reads the words of a tool that failed.
    pub fn of_path(
        generation: &Generation,
        (tool, installed): (&ToolName, &Installed),
        finished: &Finished,
    ) -> Option<Self> {
        if !installed.tool.access.enforced || finished.succeeded() {
            return None;
        }
        let words = finished.last_lines();
        let path = denied_path(&words).filter(|path| !path.starts_with(&installed.prefix))?;
        let help = if path.starts_with(&generation.config_dir) {
            "nothing allows that: `launch` hands a tool its own secrets".into()
        } else if path.starts_with(&generation.bin) {
            how_to_allow("`access.commands`, by its name,", tool)
        } else {
            how_to_allow("`access.read` or `access.write`", tool)
        };
        Some(Self { reason: format!("the sandbox kept {tool} from {}", path.display()), help })
    }
}

fn how_to_allow(key: &str, tool: &ToolName) -> String {
    format!(
        "if {tool} should have it, add it to {key} where the tool is defined, and run `reach apply`; \
         a tool of the catalog gets more only with `sandbox: false`"
    )
}

/// The last path in the last line that speaks of a refused permission and has one.
fn denied_path(words: &str) -> Option<&Path> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"['"‘](/[^'"’]+)['"’]|(?:^|\s)(/[^\s:,'"]+)"#).expect("it is valid")
    });
    let mut lines =
        words.lines().filter(|it| it.to_lowercase().contains("permission denied")).rev();
    lines.find_map(|line| Some(Path::new(PATH.captures_iter(line).last()?.extract::<1>().1[0])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_path_is_found_in_the_words_of_each_runtime() {
        for (words, expected) in [
            ("PermissionError: [Errno 13] Permission denied: '/a b/c'", Some("/a b/c")),
            ("Error: EACCES: permission denied, open '/a'\n  at x (/t/y.js:1)", Some("/a")),
            ("open /a/b: permission denied", Some("/a/b")),
            ("/t/tool: 3: cannot create /a: Permission denied", Some("/a")),
            ("https://a.example/b: permission denied", None),
            ("cat: /a: No such file or directory", None),
        ] {
            assert_eq!(denied_path(words), expected.map(Path::new), "{words}");
        }
    }
}
