//! A custom channel, a tool or a server, written out for a person to agree to.
//!
//! A few lines say what it installs, runs and contacts. Then comes the whole entry, printed from
//! the plain value that trust is given to, so that no key can be left out.

use indexmap::IndexSet;
use serde_json::Value;

use crate::model::catalog::Catalog;
use crate::model::catalog::channel::Channel;
use crate::model::catalog::operation::{Action, ActionTemplate, Http, HttpMethod, Operation};
use crate::model::catalog::server::ServerSpec;
use crate::model::catalog::tool::Tool;
use crate::model::names::ChannelName;

/// Longer lines go on in the next, since a diagnostic drops the end of a very long one.
const LINE_WIDTH: usize = 140;

/// A heading and indented lines. Nothing in them can move a terminal's cursor or reverse its text.
pub fn review(name: &ChannelName, written: &Value, catalog: &Catalog) -> Vec<String> {
    let channel = &catalog.channels[name];
    write_out(format!("{name}: {}", channel.summary), &facts(channel, catalog), written)
}

/// The same for one of the manifest's `tools`.
pub fn review_tool(name: &str, written: &Value, catalog: &Catalog) -> Vec<String> {
    let tool = &catalog.tools[name];
    let facts: TrustFacts = installs(tool).chain(secrets(tool, catalog)).collect();
    write_out(format!("the tool {name}"), &facts, written)
}

/// The same for a server that runs `tool`.
pub fn review_server(
    name: &str,
    written: &Value,
    server: &ServerSpec,
    tool: &Tool,
    catalog: &Catalog,
) -> Vec<String> {
    let mut facts = TrustFacts::from([("runs", command_line(&server.run))]);
    facts.extend(tool.access.facts());
    facts.extend(secrets(tool, catalog));
    facts.extend(server.secrets().map(reads));
    write_out(format!("the MCP server {name}"), &facts, written)
}

/// Each a verb, and what it is done to.
type TrustFacts = IndexSet<(&'static str, String)>;

fn installs(tool: &Tool) -> impl Iterator<Item = (&'static str, String)> {
    let builds = tool.build.iter().map(|package| ("builds", format!("{package} from source")));
    [("installs", format!("{} from {}", tool.package, tool.from))]
        .into_iter()
        .chain(builds)
        .chain(tool.access.facts())
}

/// The secrets that `tool` is given, and those of the tools that it may start, which share theirs.
fn secrets(tool: &Tool, catalog: &Catalog) -> Vec<(&'static str, String)> {
    let mut names = tool.launch.secrets();
    for command in &tool.access.commands {
        names.extend(secrets_of_command(command, catalog));
    }
    names.iter().map(|name| reads(name)).collect()
}

fn secrets_of_command(command: &str, catalog: &Catalog) -> Vec<String> {
    let tools = catalog.tools.values().filter(|it| it.commands.iter().any(|it| **it == *command));
    tools.flat_map(|tool| tool.launch.secrets()).collect()
}

fn reads(secret: &str) -> (&'static str, String) {
    ("reads", format!("your secret {secret}"))
}

fn write_out(heading: String, facts: &TrustFacts, written: &Value) -> Vec<String> {
    let mut lines = vec![heading];
    lines.extend(facts.iter().map(|(verb, what)| format!("  {verb:<9}{what}")));
    lines.push("  in full:".into());
    let yaml = serde_yaml::to_string(written).expect("the entry is plain data");
    lines.extend(yaml.split_terminator('\n').map(|line| format!("    {line}")));
    lines.iter().flat_map(|line| visible_lines(line)).collect()
}

fn facts(channel: &Channel, catalog: &Catalog) -> TrustFacts {
    let mut facts: TrustFacts = channel.tools.values().flat_map(installs).collect();
    let hosts = channel.links.iter().flat_map(|site| &site.hosts);
    facts.extend(hosts.map(|host| ("claims", format!("links to {}", host.text()))));
    for backend in channel.backends.values() {
        for tool in backend.tools.iter().filter(|tool| !channel.tools.contains_key(*tool)) {
            let given = catalog.tools[tool].launch.secrets();
            let with: String = given.iter().map(|name| format!(", with your {name}")).collect();
            facts.insert(("uses", format!("{tool}{with}")));
        }
        facts.extend(backend.secrets.keys().map(|name| reads(name)));
        for operation in backend.operations.values() {
            facts.extend(actions(&operation.action, catalog));
            facts.extend(page_tools(operation));
        }
        if let Some(check) = &backend.check {
            let arguments = check.arguments.iter().map(|(name, it)| format!(" {name}={it:?}"));
            let call = format!("{}{}", check.operation, String::from_iter(arguments));
            facts.insert(("checks", format!("{call}, and may reach private addresses to do so")));
        }
    }
    facts.extend(channel.tools.values().flat_map(|tool| secrets(tool, catalog)));
    facts
}

/// What an operation runs and contacts.
fn actions(action: &Action, catalog: &Catalog) -> Vec<(&'static str, String)> {
    let runs = |command: Option<&str>, arguments: &[ActionTemplate]| {
        let words = command.into_iter().chain(arguments.iter().map(ActionTemplate::text));
        ("runs", Vec::from_iter(words.map(word)).join(" "))
    };
    let requests = |http: &Http| {
        let verb = if http.method == HttpMethod::Post { "posts to" } else { "requests" };
        Vec::from_iter(http.url.templates().iter().map(|url| (verb, word(url.text()))))
    };
    match action {
        Action::Run { command, arguments } => vec![runs(Some(command), arguments)],
        Action::Http(http) => requests(http),
        Action::Steps(steps) => (steps.iter())
            .filter(|step| step.http.is_some() || !step.run.is_empty())
            .flat_map(|step| {
                step.http.as_ref().map_or_else(|| vec![runs(None, &step.run)], requests)
            })
            .collect(),
        Action::Transcribe(it) => {
            let tool = it.downloader.iter().flat_map(|it| [&it.find, &it.download]);
            let requests = [("requests", word(it.url.text())), ("requests", word(&it.endpoint))];
            let mut facts = Vec::from(requests);
            for run in tool {
                facts.push(runs(None, run));
                // A downloader may be any applied command, so the backend's `tools` don't name it.
                if let Some(command) = run.first() {
                    let given = secrets_of_command(command.text(), catalog);
                    facts.extend(given.iter().map(|name| reads(name)));
                }
            }
            facts
        }
        Action::Unclear => Vec::new(),
    }
}

/// What an operation's replies run to load or to read a page.
fn page_tools(operation: &Operation) -> Vec<(&'static str, String)> {
    let mut replies = vec![&operation.reply];
    if let Action::Steps(steps) = &operation.action {
        replies.extend(steps.iter().filter_map(|step| step.reply.as_ref()));
    }
    let renderers = replies.iter().filter_map(|reply| reply.render.as_ref().map(|it| &it.run));
    let extractors = replies.iter().map(|reply| &reply.extract).filter(|run| !run.is_empty());
    renderers.chain(extractors).map(|run| ("runs", command_line(run))).collect()
}

fn command_line(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|it| word(it))).join(" ")
}

/// Quoted where its ends would not be clear.
fn word(text: &str) -> String {
    let is_plain = !text.is_empty() && !text.contains(char::is_whitespace);
    if is_plain { text.into() } else { Value::from(text).to_string() }
}

/// `line`, with each invisible character spelt out, and broken where it is too long.
pub fn visible_lines(line: &str) -> Vec<String> {
    let show = |character: &char| match character {
        '"' | '\'' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    let characters = Vec::from_iter(line.chars());
    let parts = characters.chunks(LINE_WIDTH).map(|part| part.iter().map(show).collect::<String>());
    parts
        .enumerate()
        .map(|(at, part)| if at == 0 { part } else { format!("    …{part}") })
        .collect()
}
