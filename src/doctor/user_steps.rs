//! What a backend still needs from a person. `apply` ends with the same list, so this starts nothing.

use indexmap::IndexSet;

use super::problem::{Problem, ProblemKind, sentence};
use crate::launch;
use crate::model::catalog::channel::{Backend, ManualStep, Need};
use crate::model::catalog::secret::OwnLogin;
use crate::model::desired::how_to_set;
use crate::model::generation::{Generation, Installed};
use crate::model::names::ToolName;
use crate::model::profile::Profile;
use crate::model::secret::{self, Shape};
use crate::model::secret_name;
use crate::model::shell::Shell;
use crate::state::secrets::{SecretOrigin, Secrets};
use crate::state::settings;
use crate::system::{env, fs};

/// What keeps a channel from working: the first backend's steps, unless another needs none. A secret
/// or a proxy that is set wrongly is named whichever backend has it.
pub fn steps_for_channel(
    channel: &str,
    generation: &Generation,
    secrets: &Secrets,
    command: &dyn Fn(&str) -> String,
) -> Vec<Problem> {
    let selected = &generation.channels[channel];
    let of_backend = |backend| pending_user_steps(channel, backend, generation, secrets, command);
    let each: Vec<_> = selected.backends.values().map(of_backend).collect();
    let is_served = each.iter().any(Vec::is_empty);
    let mut steps = Vec::new();
    for (index, problems) in each.into_iter().enumerate() {
        for problem in problems {
            let matters = problem.kind == ProblemKind::Broken || (index == 0 && !is_served);
            if matters && !steps.contains(&problem) {
                steps.push(problem);
            }
        }
    }
    steps
}

/// `command` makes `reach REST` into a command line for this manifest.
pub fn pending_user_steps(
    channel: &str,
    backend: &Backend,
    generation: &Generation,
    secrets: &Secrets,
    command: &dyn Fn(&str) -> String,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    let set = |name: &str| command(&format!("secret set {name}"));
    let mend = |name: &str| how_to_mend(name, secrets, command);
    let is_confined = generation.has_sandbox();
    for (name, &need) in &backend.secrets {
        let Some(spec) = generation.secrets.get(name) else { continue };
        // Only a tool has a login of its own, and can't do without one or the secret.
        let own_login = spec.own_login.as_ref().filter(|_| !backend.tools.is_empty());
        let or = match (secrets.check(name, spec.into()), own_login) {
            (Err(failure), _) => {
                problems.push(Problem::from_failure(&failure, ProblemKind::Broken, mend(name)));
                continue;
            }
            (Ok(false), _) if need == Need::Required => {
                login_remark(channel, name, generation, command)
            }
            // A confined tool could not keep the login that it makes.
            (Ok(false), Some(own)) if !is_logged_in(own) && is_confined => String::new(),
            (Ok(false), Some(own)) if !is_logged_in(own) => {
                format!(" Or log in with `{}`.", command(&format!("run {}", own.command)))
            }
            (Ok(_), _) => continue,
        };
        let message = format!("Needs `{name}`. {}{or}", sentence(&spec.summary));
        problems.push(Problem::new(ProblemKind::Step, message, set(name)));
    }

    if let (true, Err(failure)) =
        (backend.tools.is_empty(), secrets.check(secret_name::PROXY, Shape::Proxy))
    {
        problems.push(Problem::from_failure(
            &failure,
            ProblemKind::Broken,
            mend(secret_name::PROXY),
        ));
    }
    for (tool, installed) in
        backend.tools.iter().filter_map(|it| generation.tools.get_key_value(it))
    {
        problems.extend(proxy_problem(tool, installed, secrets, command));
    }

    problems.extend(unset_settings(channel, backend, generation, command));
    problems.extend(backend.manual.iter().map(|step| {
        let message = format!("{} Not verified: whether that is done.", sentence(&step.summary));
        Problem::new(ProblemKind::Unconfirmed, message, manual_command(step, command))
    }));
    problems
}

/// Storing a value does not help while a bad variable or command overrides it.
fn how_to_mend(name: &str, secrets: &Secrets, command: &dyn Fn(&str) -> String) -> String {
    match secrets.source(name) {
        Some(SecretOrigin::Variable) => Shell::built_for().unset(&secret_name::variable(name)),
        Some(SecretOrigin::Command) => command("doctor"),
        _ => command(&format!("secret set {name}")),
    }
}

pub fn proxy_problem(
    tool: &ToolName,
    installed: &Installed,
    secrets: &Secrets,
    command: &dyn Fn(&str) -> String,
) -> Option<Problem> {
    let used = secrets.proxy_name(tool);
    let (failure, name) = match secrets.check(&used, Shape::Proxy) {
        Err(failure) => (failure, used),
        // Only running the command would tell its kind.
        Ok(_) if secrets.source(&used) == Some(SecretOrigin::Command) => return None,
        Ok(_) => {
            (launch::stored_proxy(secrets, tool, installed).err()?, secret_name::proxy_of(tool))
        }
    };
    let next = how_to_mend(&name, secrets, command);
    Some(Problem::from_failure(&failure, ProblemKind::Broken, next))
}

/// A sentence that names `reach login`, with a space before it, if `secret` holds cookies.
pub fn login_remark(
    channel: &str,
    secret: &str,
    generation: &Generation,
    command: &dyn Fn(&str) -> String,
) -> String {
    if generation.secrets.get(secret).is_none_or(|spec| spec.cookies.is_none()) {
        return String::new();
    }
    let place = if generation.profile == Profile::Server { " on a desktop" } else { "" };
    format!(" `{}`{place} gets the cookies from a browser.", command(&format!("login {channel}")))
}

/// The settings of the manifest and of the machine that the backend can't do without.
fn unset_settings(
    channel: &str,
    backend: &Backend,
    generation: &Generation,
    command: &dyn Fn(&str) -> String,
) -> Vec<Problem> {
    let selected = &generation.channels[channel];
    let unset = backend.operations.values().flat_map(|it| selected.unset_settings(it));
    let mut problems = Vec::new();
    for name in IndexSet::<_>::from_iter(unset) {
        let message = format!("Needs the setting `{name}`: {}.", how_to_set(channel, name));
        problems.push(Problem::new(ProblemKind::Step, message, command("apply")));
    }
    if backend.needs_contact && !matches!(settings::contact(&generation.config_dir), Ok(Some(_))) {
        let message = format!("Needs to say who is calling: {}.", settings::SET_CONTACT);
        let next = Shell::built_for().set("REACH_CONTACT", "Your Name you@example.com");
        problems.push(Problem::new(ProblemKind::Step, message, next));
    }
    problems
}

pub fn manual_command(step: &ManualStep, command: &dyn Fn(&str) -> String) -> String {
    step.command.strip_prefix("reach ").map_or_else(|| step.command.clone(), command)
}

fn is_logged_in(own: &OwnLogin) -> bool {
    let file = own.files.iter().find_map(|place| {
        let (variable, path) = place.split_once('/')?;
        Some(env::path(variable)?.join(path))
    });
    let text = file.and_then(|file| fs::read_up_to(&file, secret::SIZE_LIMIT).ok());
    own.variables.iter().any(|variable| env::var_os(variable).is_some())
        || text.is_some_and(|text| String::from_utf8_lossy(&text).contains(&own.contains))
}
