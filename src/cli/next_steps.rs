//! What is left for a person after an apply.

use indexmap::{IndexMap, IndexSet};

use super::context::Context;
use super::diagnostics::prose;
use crate::doctor::{steps_for_channel, unset_secrets};
use crate::model::catalog::channel::Need;
use crate::model::generation::Generation;
use crate::model::profile::Profile;
use crate::model::secret_name;
use crate::read;
use crate::state::secrets::Secrets;

/// Lines for the end of an apply: each step that doctor would name, then, if the channels `changed`,
/// tips that fit the profile and channels. It starts no process.
pub fn lines(context: &Context, generation: &Generation, changed: bool) -> Vec<String> {
    let secrets = match Secrets::of(generation) {
        Ok(secrets) => secrets,
        Err(failure) => {
            return failure
                .diagnostics
                .iter()
                .map(|it| format!("{}; {}", it.message, it.help))
                .collect();
        }
    };
    let mut lines = Vec::new();
    let mut section = |heading: &str, body: Vec<String>| {
        if !body.is_empty() {
            lines.push(heading.to_owned());
            lines.extend(body.iter().map(|line| format!("  {}", prose::line(line))));
        }
    };
    section("Left for you to do:", steps(context, generation, &secrets));
    if changed {
        section("Tips:", tips(context, generation, &secrets));
    }
    lines
}

/// A step that several channels wait for is listed once.
fn steps(context: &Context, generation: &Generation, secrets: &Secrets) -> Vec<String> {
    let mut waiting = IndexMap::<_, Vec<&str>>::new();
    for name in generation.channels.keys() {
        for step in steps_for_channel(name, generation, secrets, &|rest| context.command(rest)) {
            waiting.entry((step.message, step.next)).or_default().push(name);
        }
    }
    for name in generation.tools.keys() {
        for step in unset_secrets(name, generation, secrets, &|rest| context.command(rest)) {
            waiting.entry((step.message, step.next)).or_default().push(name);
        }
    }
    let lines = |((message, next), channels): ((String, String), Vec<&str>)| {
        [format!("{}: {message}", channels.join(", ")), format!("  {next}")]
    };
    waiting.into_iter().flat_map(lines).collect()
}

fn tips(context: &Context, generation: &Generation, secrets: &Secrets) -> Vec<String> {
    let set = |name: &str| context.command(&format!("secret set {name}"));
    let is_unset = |name: &str| secrets.source(name).is_none();
    let takes_cookies = |name| generation.secrets.get(name).is_some_and(|it| it.cookies.is_some());
    let mut uses: Vec<_> = (generation.channels.iter())
        .flat_map(|(channel, it)| {
            let secrets = it.backends.values().flat_map(|backend| &backend.secrets);
            secrets.map(move |(name, &need)| (channel, name, need))
        })
        .collect();
    uses.sort_by_key(|&(.., need)| need == Need::Optional);

    let mut tips = Vec::new();
    let jar = uses.iter().find(|(_, name, _)| takes_cookies(*name) && is_unset(name));
    tips.extend(jar.map(|(channel, name, _)| match generation.profile {
        Profile::Server => format!(
            "A server has no browser to take cookies from. Run `reach login {channel}` on your \
             desktop, which shows how to send them here over ssh, or paste them into `{}`.",
            set(name)
        ),
        Profile::Local => format!(
            "For cookies, run `{}`. Or open the site's network tab in your browser, choose \"Copy \
             as cURL\" on a request, and paste that into `{}`.",
            context.command(&format!("login {channel}")),
            set(name)
        ),
    }));

    for (name, selected) in &generation.channels {
        if !steps_for_channel(name, generation, secrets, &str::to_owned).is_empty()
            && let Some(offer) = read::relay_offer(generation, name, selected, None)
        {
            tips.push(format!("{name}: {}.", context.invocation().retarget_text(&offer)));
        }
    }

    // The sites that want a login are also those that tell servers from people.
    let guarded = uses.iter().filter(|(_, name, _)| takes_cookies(*name));
    let guarded: IndexSet<&str> = guarded.map(|&(channel, ..)| &**channel).collect();
    if generation.profile == Profile::Server && !guarded.is_empty() && is_unset(secret_name::PROXY)
    {
        tips.push(format!(
            "Some sites refuse data-centre addresses. If that happens with {}, set a proxy: `{}`.",
            Vec::from_iter(guarded).join(", "),
            set(secret_name::PROXY)
        ));
    }

    let optional = generation.secrets.iter().filter(|(name, spec)| {
        let needed = uses.iter().any(|(_, used, need)| used == name && *need == Need::Required);
        let is_of_channel = uses.iter().any(|(_, used, _)| used == name);
        is_of_channel && !needed && spec.own_login.is_none() && is_unset(name)
    });
    let optional: Vec<&str> = optional.map(|(name, _)| &**name).collect();
    if !optional.is_empty() {
        tips.push(format!("Optional secrets lift limits or show more: {}.", optional.join(", ")));
    }
    tips
}
