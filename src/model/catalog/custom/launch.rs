//! What can be wrong with a tool's launch rules that their types let through.

use super::secrets::ForeignSecrets;
use crate::model::catalog::Catalog;
use crate::model::catalog::launch::{Launch, LaunchTemplate, LaunchValue, PrivateFile};
use crate::model::catalog::server::ServerSpec;
use crate::model::catalog::tool::{Ecosystem, Tool};
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::mistakes::Mistakes;
use crate::model::secret_name;
use crate::model::template::Piece;

const PLACEHOLDERS: &str = "write `{NAME:secret}`, `{SECRET:cookie:NAME}`, `{SECRET:cookies}`, \
    `{PATH:file}`, `{private}`, `{proxy}`, `{certificates}`, `{launchers}` or `{now}`; `{{` and `}}` \
    are the braces themselves";

/// For a channel's tool.
pub fn check(
    tool: &Tool,
    catalog: &Catalog,
    foreign: &ForeignSecrets<'_>,
    mistakes: &mut Mistakes<'_>,
) {
    let checker = LaunchChecker { launch: &tool.launch, catalog, foreign, is_of_channel: true };
    check_tool(tool, &checker, mistakes);
}

/// For one of the manifest's `tools`.
pub fn check_program(
    tool: &Tool,
    catalog: &Catalog,
    foreign: &ForeignSecrets<'_>,
    mistakes: &mut Mistakes<'_>,
) {
    let checker = LaunchChecker { launch: &tool.launch, catalog, foreign, is_of_channel: false };
    check_tool(tool, &checker, mistakes);
}

/// For the `env` of a server that runs `tool`.
pub fn check_server(
    server: &ServerSpec,
    tool: &Tool,
    catalog: &Catalog,
    foreign: &ForeignSecrets<'_>,
    mistakes: &mut Mistakes<'_>,
) {
    let launch = &Launch { env: server.env.clone(), ..tool.launch.clone() };
    let checker = LaunchChecker { launch, catalog, foreign, is_of_channel: false };
    checker.variables(&mut mistakes.at("env"));
}

fn check_tool(tool: &Tool, checker: &LaunchChecker<'_>, mistakes: &mut Mistakes<'_>) {
    for (key, list) in [("extras", &tool.extras), ("build", &tool.build)] {
        if tool.from != Ecosystem::Pypi && !list.is_empty() {
            let message = format!("`{key}` means nothing for a tool from {}", tool.from);
            let diagnostic = Diagnostic::new(&codes::CUSTOM_INVALID, message, "remove it");
            mistakes.at(key).report("for PyPI only", diagnostic);
        }
    }
    let mut launch = mistakes.at("launch");
    checker.variables(&mut launch.at("env"));
    checker.arguments(&mut launch.at("arguments"));
    checker.files(&mut launch.at("files"));
}

fn report(mistakes: &mut Mistakes<'_>, message: impl Into<String>, help: impl Into<String>) {
    mistakes.report("here", Diagnostic::new(&codes::CUSTOM_LAUNCH, message.into(), help.into()));
}

struct LaunchChecker<'a> {
    launch: &'a Launch,
    catalog: &'a Catalog,
    foreign: &'a ForeignSecrets<'a>,
    /// Whether its secrets are declared, and listed by a backend. Others are defined by their use.
    is_of_channel: bool,
}

impl LaunchChecker<'_> {
    fn variables(&self, mistakes: &mut Mistakes<'_>) {
        for (name, value) in &self.launch.env {
            let at = &mut mistakes.at(name);
            let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !plain || name.chars().next().is_none_or(|first| first.is_ascii_digit()) {
                let help = "use letters, digits and `_`, with no digit first";
                report(at, format!("`{name}` is not a variable's name"), help);
            } else if name.starts_with(secret_name::VARIABLE_PREFIX) {
                let message = format!("no tool is given `{}*`", secret_name::VARIABLE_PREFIX);
                report(at, message, "use the variable that the tool itself reads");
            }
            self.template(value, self.launch.files.len(), at);
        }
    }

    fn arguments(&self, mistakes: &mut Mistakes<'_>) {
        for (index, group) in self.launch.arguments.iter().enumerate() {
            let at = &mut mistakes.at(index);
            for template in group.templates() {
                self.template(template, self.launch.files.len(), at);
            }
            if group.add.iter().any(|argument| argument.holds_secret() || argument.holds_proxy()) {
                let message = "a secret in an argument can be read by every user of the machine";
                report(at, message, "hand it over in `env` or in one of `files`");
            }
        }
    }

    fn files(&self, mistakes: &mut Mistakes<'_>) {
        for (index, (path, file)) in self.launch.files.iter().enumerate() {
            let at = &mut mistakes.at(path);
            self.path(path, at);
            for template in file.templates() {
                self.template(&template, index, at);
            }
            if let PrivateFile::Netscape(secret) = file {
                self.secret(&LaunchValue::Cookies(secret.clone()), at);
            }
        }
    }

    fn path(&self, path: &str, at: &mut Mistakes<'_>) {
        let inside = |part: &str| !["", ".", ".."].contains(&part) && !part.contains('\0');
        let is_below =
            |other: &String| other.strip_prefix(path).is_some_and(|r| r.starts_with('/'));
        if !path.split('/').all(inside) || path.starts_with('~') {
            let help = "write a relative path with no `..`, such as `.config/tool/login.json`; \
                        `private-home: true` makes that folder the tool's home";
            report(at, format!("`{path}` is not a path inside the run's private folder"), help);
        } else if self.launch.files.keys().any(is_below) {
            report(at, format!("`{path}` is both a file and a folder"), "rename one of them");
        }
    }

    /// `files_before` is how many of `files` are written before this is filled in.
    fn template(&self, template: &LaunchTemplate, files_before: usize, at: &mut Mistakes<'_>) {
        for piece in template.pieces() {
            if let Piece::Invalid(bad) = piece {
                return report(at, format!("`{bad}` is not a placeholder"), PLACEHOLDERS);
            }
        }
        if template.text().contains('\0') {
            return report(at, "this holds a NUL character", "remove it");
        }
        for placeholder in template.placeholders() {
            if let LaunchValue::File(path) = placeholder
                && self.launch.files.get_index_of(path).is_none_or(|i| i >= files_before)
            {
                let help = "list it under `files`, before any file that names it";
                report(at, format!("no file `{path}` is written before this"), help);
            }
            self.secret(placeholder, at);
        }
    }

    fn secret(&self, placeholder: &LaunchValue, at: &mut Mistakes<'_>) {
        let Some(name) = placeholder.secret() else { return };
        if self.foreign.refuse(name, at) {
            return;
        }
        let Some(spec) = self.catalog.secrets.get(name) else {
            let help = if self.is_of_channel {
                "define it under the channel's `secrets`"
            } else {
                "name it with lower-case letters, digits and `-`"
            };
            return report(at, format!("no secret is called `{name}`"), help);
        };
        let mut backends = self.catalog.channels.values().flat_map(|it| it.backends.values());
        if self.is_of_channel && !backends.any(|backend| backend.secrets.contains_key(name)) {
            let help = format!("add `{name}: required` (or `optional`) to the backend's `secrets`");
            report(at, format!("no backend lists `{name}`, so no tool would get it"), help);
        }
        match (placeholder, &spec.cookies) {
            (LaunchValue::Cookie { .. } | LaunchValue::Cookies(_), None) => {
                let help = format!("write `{{{name}:secret}}`, or give the secret `cookies`");
                report(at, format!("`{name}` is a key, not cookies"), help);
            }
            (LaunchValue::Cookie { name: cookie, .. }, Some(spec)) if !spec.keeps(cookie) => {
                let help = "add it to the secret's `required` or `optional`";
                report(at, format!("`{name}` does not keep the cookie `{cookie}`"), help);
            }
            _ => {}
        }
    }
}
