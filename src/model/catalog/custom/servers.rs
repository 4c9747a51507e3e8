//! What can be wrong with an entry of `servers` that its type lets through.

use super::launch;
use super::programs::Programs;
use super::secrets::ForeignSecrets;
use crate::model::catalog::Catalog;
use crate::model::catalog::launch::LaunchTemplate;
use crate::model::catalog::server::ServerSpec;
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::mistakes::Mistakes;
use crate::model::names::nearest;
use crate::model::scope::Scope;
use crate::model::wording::{quoted, series};

/// `catalog` has `programs` joined to it.
pub fn check(
    programs: &Programs,
    catalog: &Catalog,
    foreign: &ForeignSecrets<'_>,
    mistakes: &mut Mistakes<'_>,
) {
    for (name, server) in &programs.servers {
        let mistakes = &mut mistakes.at(name);
        check_name(name, mistakes);
        check_arguments(server, &mut mistakes.at("run"));
        match (programs.tool_of(server, catalog), server.run.first()) {
            (Some(tool), _) => launch::check_server(server, tool, catalog, foreign, mistakes),
            (None, Some(command)) => {
                let diagnostic = unknown_command(command, programs, catalog);
                mistakes.at("run").at(0).report("no tool provides this", diagnostic);
            }
            // The schema refuses an empty `run`.
            (None, None) => {}
        }
    }
}

fn check_name(name: &str, mistakes: &mut Mistakes<'_>) {
    if [Scope::Project, Scope::Global].map(Scope::server_name).contains(&name) {
        let message = format!("the server name `{name}` is taken by reach's own server");
        let help = "choose another name; `mcp: true` registers reach's own";
        mistakes
            .report("already in use", Diagnostic::new(&codes::CUSTOM_NAME_TAKEN, message, help));
    } else if name.contains('.') {
        let message = format!("some agent hosts refuse the `.` in the server name `{name}`");
        let help = format!("call it `{}`", name.replace('.', "-"));
        mistakes.report("this server", Diagnostic::new(&codes::SERVER_INVALID, message, help));
    }
}

fn check_arguments(server: &ServerSpec, mistakes: &mut Mistakes<'_>) {
    for (index, word) in server.run.iter().enumerate() {
        let (message, help) = if LaunchTemplate::parse(word).holds_secret() {
            (
                "a secret in an argument can be read by every user of the machine",
                "hand it over in the server's `env`",
            )
        } else if word.contains('\0') {
            ("this holds a NUL character", "remove it")
        } else {
            continue;
        };
        mistakes.at(index).report("here", Diagnostic::new(&codes::SERVER_INVALID, message, help));
    }
}

fn unknown_command(typed: &str, programs: &Programs, catalog: &Catalog) -> Diagnostic {
    let tools = || programs.tool_names().map(|name| (name, &catalog.tools[name].commands));
    let commands = || tools().flat_map(|(_, commands)| commands).map(|command| &**command);
    let of_tool = tools().find(|(name, _)| ***name == *typed);
    let first_word = typed.split_whitespace().next();
    let help = if let Some((_, commands)) = of_tool {
        format!("that is a tool's name; write its command, {}", series(commands, "or"))
    } else if commands().any(|command| Some(command) == first_word) {
        "write the command and each argument as an item of its own".to_owned()
    } else if let Some(close) = nearest(typed, commands()) {
        format!("did you mean `{close}`?")
    } else {
        "add the server's package under `tools`, so that it is locked, and name its command here:\n  \
         tools:\n    NAME: { from: npm, package: PACKAGE, commands: [COMMAND] }"
            .to_owned()
    };
    let message = format!("none of `tools` has the command {}", quoted(typed));
    Diagnostic::new(&codes::SERVER_INVALID, message, help)
}
