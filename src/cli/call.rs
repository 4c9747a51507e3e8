//! `reach call`: read from a channel, or list what can be read.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt::Write;

use clap::{Arg, ArgAction, ArgMatches, Command};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::call_options;
use super::context::Context;
use super::output::{self, BOLD, paint};
use super::status::Status;
use crate::model::catalog::operation::{Operation, RESERVED_OPTIONS};
use crate::model::codes;
use crate::model::desired::Selected;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::generation::Generation;
use crate::model::names::ParameterName;
use crate::model::wording::in_turn;
use crate::read::links::with_links_resolved;
use crate::read::{self, Routes, Served};
use crate::state::secrets::Secrets;
use crate::system::runtime;
use crate::system::terminal::Stream;

const EXAMPLES: &str = "\
Examples:
  reach call                        The applied channels
  reach call youtube                A channel's operations and their parameters
  reach call web read https://example.com
  reach call hackernews search 'borrow checker' --limit 5
  reach call github search -- '-language:c allocator'";

/// Starts the id of each option that [`declare_options`] adds.
const OPTION: &str = "operation:";

const BACKEND: &str = "backend";

/// Read from a channel, or list its operations
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The channel to read from
    channel: Option<String>,

    /// What to read
    operation: Option<String>,

    /// Its required parameters in order, and the others as --NAME VALUE. A value that starts with
    /// `-` goes after `--`
    #[arg(value_name = "ARG")]
    values: Vec<String>,

    /// Use this applied backend alone, with no fallback
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    backend: Option<String>,

    #[command(flatten)]
    options: OperationOptions,
}

/// The operation's own `--NAME VALUE` options.
#[derive(Debug)]
struct OperationOptions(Vec<(String, String)>);

impl clap::FromArgMatches for OperationOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let option = |id: &clap::Id| {
            let name = id.as_str().strip_prefix(OPTION)?;
            Some((name.to_owned(), matches.get_one::<String>(id.as_str())?.clone()))
        };
        Ok(Self(matches.ids().filter_map(option).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}

impl clap::Args for OperationOptions {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

/// Has `call` accept each `--NAME` in `arguments` that is not reach's own.
///
/// Which options an operation takes is known only once a generation is read, and that depends on
/// the global options. So clap takes them all, and the operation refuses those that it lacks.
pub fn declare_options(reach: Command, arguments: &[OsString]) -> Command {
    let words = arguments.iter().filter_map(|argument| argument.to_str());
    let words = words.skip_while(|word| *word != "call").take_while(|word| *word != "--");
    let names = words.filter_map(|word| word.strip_prefix("--")?.split('=').next()?.parse().ok());
    let names: BTreeSet<ParameterName> = names
        .filter(|name: &ParameterName| !RESERVED_OPTIONS.contains(&&**name) && &**name != BACKEND)
        .collect();
    if names.is_empty() {
        return reach;
    }
    let options = names.into_iter().map(|name| {
        // clap keeps names for the life of the program.
        let id: &'static str = format!("{OPTION}{name}").leak();
        let option = Arg::new(id).long(&id[OPTION.len()..]).value_name("VALUE");
        option.action(ArgAction::Set).allow_negative_numbers(true).hide(true)
    });
    reach.mut_subcommand("call", |call| call.args(options))
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let generation = context.applied()?.generation;
    let (Some(channel), Some(name)) = (&args.channel, &args.operation) else {
        let option = args.options.0.first().map(|(name, _)| name.as_str());
        if let Some(name) = option.or(args.backend.as_ref().map(|_| BACKEND)) {
            let message = format!("`--{name}` belongs to an operation, and none is named");
            let help = format!("usage: {}", context.command("call CHANNEL OPERATION [ARG…]"));
            return Err(Diagnostic::new(&codes::CALL_ARGUMENT, message, help).into());
        }
        match &args.channel {
            Some(channel) => list_operations(&generation, channel, context)?,
            None => list_channels(&generation, context)?,
        }
        return Ok(Status::Done);
    };
    let mut options = args.options.0;
    let mut routes = Routes::find(&generation, channel, name, None)?;
    match args.backend {
        // A team may have taken this name before reach did, and keeps it.
        Some(value) if routes.first().operation.parameters.contains_key(BACKEND) => {
            options.push((BACKEND.into(), value));
        }
        Some(only) => routes = Routes::find(&generation, channel, name, Some(&only))?,
        None => {}
    }
    let first = *routes.first();
    let (route, invocation) = (&first, &context.invocation());
    let refuse =
        |message: String| Diagnostic::new(&codes::CALL_ARGUMENT, message, route.usage(invocation));
    let mut arguments = name_arguments(route.operation, options, &args.values).map_err(refuse)?;
    let local_file = read::take_local_file(route, &mut arguments).map_err(refuse)?;
    let routes = routes.with_local_file(local_file.as_deref());
    let secrets = Secrets::of(&generation)?;
    let options = call_options::for_command(invocation);
    let call = async {
        let arguments = with_links_resolved(route, &arguments, &secrets, &options).await?;
        Result::<_>::Ok(read::call(&routes, &arguments, &secrets, &options).await?)
    };
    let served = runtime::block_on(call).map_err(Diagnostic::stopped)??;
    if let Some(note) = served.note().filter(|_| !context.json) {
        (options.progress)(&note);
    }

    let Served { backend, output: result, .. } = served;
    if context.json {
        output::json(
            &json!({"channel": channel, "backend": backend, "operation": name, "result": result}),
        )?;
    } else {
        output::content(&result.into_text())?;
    }
    Ok(Status::Done)
}

/// Gives each bare value to the next required parameter that no option named.
fn name_arguments(
    operation: &Operation,
    options: Vec<(String, String)>,
    values: &[String],
) -> Result<IndexMap<String, String>, String> {
    let mut arguments: IndexMap<_, _> = options.into_iter().collect();
    let required = operation.parameters.iter().filter(|(_, parameter)| parameter.is_required());
    let open: Vec<_> = required
        .map(|(name, _)| name.to_string())
        .filter(|name| !arguments.contains_key(name))
        .collect();
    if let Some(extra) = values.get(open.len()) {
        return Err(format!("`{extra}` is one argument too many; quote a value that has spaces"));
    }
    arguments.extend(open.into_iter().zip(values.iter().cloned()));
    Ok(arguments)
}

fn list_channels(generation: &Generation, context: &Context) -> Result<()> {
    let channels = generation.channels.iter();
    if context.json {
        let channels = channels.map(|(name, selected)| (name.to_string(), describe(selected)));
        return output::json(&json!({"channels": Value::Object(channels.collect())}));
    }
    let Some(width) = generation.channels.keys().map(|name| name.len()).max() else {
        output::note(format_args!("No channel is applied; `{}` adds one", context.command("add")));
        return Ok(());
    };
    let mut text = String::new();
    for (name, selected) in channels {
        let operations: Vec<_> = selected.operations().into_keys().map(|name| &**name).collect();
        let name = paint(Stream::Stdout, BOLD, format_args!("{name:width$}"));
        let _ = writeln!(text, "{name}  {}", operations.join(", "));
    }
    output::result(text)
}

fn list_operations(generation: &Generation, channel: &str, context: &Context) -> Result<()> {
    let selected = read::find_channel(generation, channel)?;
    if context.json {
        return output::json(&json!({"channels": {channel: describe(selected)}}));
    }
    let backends = in_turn(selected.backends.keys().map(|name| &**name));
    let mut text = format!("{channel}, through {backends}: {}\n", selected.summary);
    for (name, operation) in selected.operations() {
        let line =
            context.command(format!("call {channel} {name} {}", operation.usage()).trim_end());
        let _ = writeln!(text, "\n{}\n  {}", paint(Stream::Stdout, BOLD, line), operation.summary);
        for (name, parameter) in &operation.parameters {
            let name =
                if parameter.is_required() { name.to_uppercase() } else { format!("--{name}") };
            let remark = match (&parameter.default, &parameter.example) {
                (Some(default), _) => format!(" (default: {default})"),
                (None, Some(example)) => format!(" (such as {})", output::shell_word(example)),
                (None, None) => String::new(),
            };
            let _ = writeln!(text, "  {name}: {}{remark}", parameter.summary);
        }
    }
    output::result(text)
}

fn describe(selected: &Selected) -> Value {
    let operations = selected.operations().into_iter().map(|(name, operation)| {
        let parameters = operation.parameters.iter().map(|(name, parameter)| {
            let described = json!({
                "summary": parameter.summary,
                "type": parameter.kind,
                "required": parameter.is_required(),
                "default": parameter.default,
                "example": parameter.example,
                "choices": parameter.choices,
                "max": parameter.max,
            });
            (name.to_string(), described)
        });
        let described = json!({
            "summary": operation.summary,
            "usage": operation.usage(),
            "parameters": Value::Object(parameters.collect()),
        });
        (name.to_string(), described)
    });
    json!({
        "summary": selected.summary,
        "backend": selected.first().0,
        "fallbacks": selected.fallbacks(),
        "operations": Value::Object(operations.collect()),
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_global_option_is_reserved_but_the_one_that_yields_to_a_parameter() {
        let reach = crate::cli::Cli::command();
        let names = reach.get_arguments().flat_map(Arg::get_long_and_visible_aliases).flatten();
        let names: BTreeSet<_> = names.chain(["help"]).filter(|name| *name != "verbose").collect();
        assert_eq!(names, RESERVED_OPTIONS.into());
    }
}
