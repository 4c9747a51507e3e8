//! The command line: one short file per command, and the only code that prints.

mod add;
mod agent_notes;
mod apply;
mod audit;
mod bundle;
mod call;
mod call_options;
mod channels;
mod check;
mod completions;
mod context;
mod describe;
mod detect;
mod diagnostics;
mod doctor;
mod editing;
mod env;
mod gc;
mod init;
mod launcher;
mod list;
mod lock;
mod logging;
mod login;
mod mcp;
mod next_steps;
mod output;
mod packs;
mod plan;
mod platforms;
mod progress;
mod read;
mod remove;
mod rollback;
mod run;
mod sbom;
mod schema;
mod schema_copy;
mod search;
mod secret;
mod status;
mod steps;
mod trust;
mod uninstall;
mod worker;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgAction, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::context::Context;
use self::status::Status;
use crate::model::codes::{self, FailureKind};
use crate::model::diagnostic::{Diagnostic, Result};
use crate::read::Routes;
use crate::state::applied::Applied;
use crate::state::project::Project;
use crate::system;
use crate::system::terminal::Stream;

const EXAMPLES: &str = "\
Examples:
  reach init --profile server --channels web,github,youtube --agents claude-code
  reach apply
  reach read https://example.com
  reach search 'borrow checker'
  reach doctor

Exit status: 0 done, 1 the work failed, 2 the input was refused, 3 a check found something.";

/// What other installers call a command, and what reach does.
const OTHER_NAMES: [(&str, &str); 4] = [
    ("install", "apply"),
    ("sync", "apply"),
    ("update", "lock --upgrade"),
    ("upgrade", "lock --upgrade"),
];

/// Locked, working tools with which AI agents read the web, from one reach.yaml
#[derive(Debug, Parser)]
#[command(name = "reach", bin_name = "reach", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

#[derive(Debug, Subcommand)]
enum Command {
    Init(init::Args),
    Add(add::Args),
    Remove(remove::Args),
    Channels(channels::Args),
    Check(check::Args),
    Schema(schema::Args),
    Detect(detect::Args),
    Lock(lock::Args),
    Plan(plan::Args),
    Apply(apply::Args),
    Run(run::Args),
    Read(read::Args),
    Search(search::Args),
    Call(call::Args),
    Env(env::Args),
    Secret(secret::Args),
    Login(login::Args),
    Doctor(doctor::Args),
    List(list::Args),
    Sbom(sbom::Args),
    Audit(audit::Args),
    Bundle(bundle::Args),
    Describe(describe::Args),
    Mcp(mcp::Args),
    Rollback(rollback::Args),
    Uninstall(uninstall::Args),
    Gc(gc::Args),
    Completions(completions::Args),
}

pub fn main() -> ExitCode {
    let arguments = system::env::arguments();
    if let Some(task) = system::worker::task(&arguments) {
        return worker::run(task);
    }
    if let Some(error) = system::sandbox::enter(&arguments) {
        output::note(format_args!("reach could not start the tool in the sandbox: {error}"));
        return ExitCode::from(126);
    }
    let (outcome, json) = match launcher::run(&arguments) {
        Some(outcome) => (outcome, false),
        None => match parse(&arguments) {
            Ok(Cli { command, context }) => {
                let outcome =
                    logging::start(context.verbose).and_then(|()| dispatch(command, &context));
                (outcome.map_err(|failure| context.invocation().retarget(failure)), context.json)
            }
            Err(error) => return usage(error, &arguments),
        },
    };
    system::private_dir::remove_remaining();
    ExitCode::from(match outcome {
        Ok(Status::Done) => 0,
        Ok(Status::PartlyFailed) => 1,
        Ok(Status::Found) => 3,
        Ok(Status::Tool(status)) => status,
        Err(failure) => {
            diagnostics::show(&failure, json);
            match failure.kind() {
                FailureKind::Failed => 1,
                FailureKind::Refused => 2,
            }
        }
    })
}

fn parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    // Left to itself, clap would consult the environment for a reason to use colour.
    let coloured = Stream::Stdout.has_colour() && Stream::Stderr.has_colour();
    let colour = if coloured { ColorChoice::Always } else { ColorChoice::Never };
    let reach = || Cli::command().color(colour);
    let others =
        arguments.iter().filter(|word| !word.as_encoded_bytes().starts_with(b"--verbose="));
    let others = Vec::from_iter(others.filter(|word| *word != "--verbose").cloned());
    if others.len() < arguments.len()
        && let Some(cli) = parse_with_verbose_parameter(reach(), arguments)
    {
        return Ok(cli);
    }
    let mut matches = call::declare_options(reach(), &others).try_get_matches_from(arguments)?;
    Cli::from_arg_matches_mut(&mut matches)
}

/// The arguments as a call of an operation that has a parameter `verbose`, if they are one. A team
/// may have taken that name before reach did, and keeps it.
fn parse_with_verbose_parameter(reach: clap::Command, arguments: &[OsString]) -> Option<Cli> {
    let short_only = Arg::new("verbose").short('v').action(ArgAction::SetTrue).global(true);
    let reach = reach.mut_subcommand("call", |call| call.arg(short_only));
    let matches = call::declare_options(reach, arguments).try_get_matches_from(arguments).ok()?;
    let word = |id| matches.subcommand_matches("call")?.get_one::<String>(id);
    let (channel, operation) = (word("channel")?, word("operation")?);
    let cli = Cli::from_arg_matches(&matches).ok()?;
    let applied = Applied::open(&Project::find_to_use(&cli.context.target()).ok()?, None).ok()?;
    let routes = Routes::find(&applied.generation, channel, operation, None).ok()?;
    routes.first().operation.parameters.contains_key("verbose").then_some(cli)
}

/// Prints help, the version, or what is wrong with the arguments.
fn usage(mut error: clap::Error, arguments: &[OsString]) -> ExitCode {
    // By spelling alone, clap would answer `install` with `uninstall`.
    if let Some(ContextValue::String(typed)) = error.get(ContextKind::InvalidSubcommand)
        && arguments.get(1).is_some_and(|first| first == typed.as_str())
        && let Some(&(_, meant)) = OTHER_NAMES.iter().find(|(name, _)| name == typed)
    {
        error.insert(ContextKind::SuggestedSubcommand, ContextValue::String(meant.into()));
    }
    let is_mistake = error.use_stderr();
    if is_mistake && arguments.iter().any(|argument| argument == "--json") {
        diagnostics::show(&usage_diagnostic(error).into(), true);
    } else {
        // There is nowhere to report a stream that can't be written.
        let _ = error.print();
    }
    ExitCode::from(if is_mistake { 2 } else { 0 })
}

/// clap's reason alone, without the tips and the usage that it prints after it.
fn usage_diagnostic(mut error: clap::Error) -> Diagnostic {
    use ContextKind::{Suggested, SuggestedArg, SuggestedSubcommand, SuggestedValue, Usage};
    for part in [Suggested, SuggestedArg, SuggestedSubcommand, SuggestedValue, Usage] {
        error.remove(part);
    }
    let text = error.with_cmd(&clap::Command::new("reach").disable_help_flag(true)).to_string();
    Diagnostic::new(
        &codes::USAGE,
        text.trim_start_matches("error: ").trim_end(),
        "see `reach --help`",
    )
}

fn dispatch(command: Command, context: &Context) -> Result<Status> {
    match command {
        Command::Init(args) => init::run(args, context),
        Command::Add(args) => add::run(args, context),
        Command::Remove(args) => remove::run(args, context),
        Command::Channels(args) => channels::run(args, context),
        Command::Check(args) => check::run(args, context),
        Command::Schema(args) => schema::run(args, context),
        Command::Detect(args) => detect::run(args, context),
        Command::Lock(args) => lock::run(args, context),
        Command::Plan(args) => plan::run(args, context),
        Command::Apply(args) => apply::run(args, context),
        Command::Run(args) => run::run(args, context),
        Command::Read(args) => read::run(args, context),
        Command::Search(args) => search::run(args, context),
        Command::Call(args) => call::run(args, context),
        Command::Env(args) => env::run(args, context),
        Command::Secret(args) => secret::run(args, context),
        Command::Login(args) => login::run(args, context),
        Command::Doctor(args) => doctor::run(args, context),
        Command::List(args) => list::run(args, context),
        Command::Sbom(args) => sbom::run(args, context),
        Command::Audit(args) => audit::run(args, context),
        Command::Bundle(args) => bundle::run(args, context),
        Command::Describe(args) => describe::run(args, context),
        Command::Mcp(args) => mcp::run(args, context),
        Command::Rollback(args) => rollback::run(args, context),
        Command::Uninstall(args) => uninstall::run(args, context),
        Command::Gc(args) => gc::run(args, context),
        Command::Completions(args) => completions::run(args, Cli::command(), context),
    }
}
