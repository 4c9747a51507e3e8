//! Names that the catalog lacks, and the ones that were probably meant.

use crate::model::catalog::Catalog;
use crate::model::catalog::channel::Channel;
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::names::nearest;
use crate::model::platform::{Os, Platform};
use crate::model::wording::{quoted, series};

/// Pairs of something that people call a thing, and the thing's name.
type Nicknames<'a> = Vec<(&'a str, &'a str)>;

/// The name that `typed` stands for: a nickname counts before a slip, and a slip in a name before
/// one in a nickname.
fn meant<'a>(
    typed: &str,
    names: impl Iterator<Item = &'a str>,
    nicknames: &Nicknames<'a>,
) -> Option<&'a str> {
    let named = |called: &str| {
        let entry = nicknames.iter().find(|(nickname, _)| nickname.eq_ignore_ascii_case(called));
        entry.map(|&(_, name)| name)
    };
    // One wrong letter turns any short nickname into another.
    let long =
        nicknames.iter().map(|&(nickname, _)| nickname).filter(|nickname| nickname.len() > 3);
    named(typed.trim()).or_else(|| nearest(typed, names)).or_else(|| named(nearest(typed, long)?))
}

/// `otherwise` starts with a small ASCII letter or a backtick.
fn did_you_mean(meant: Option<&str>, otherwise: &str) -> String {
    let Some(meant) = meant else { return otherwise.to_owned() };
    let (first, rest) = otherwise.split_at(1);
    format!("did you mean `{meant}`? {}{rest}", first.to_uppercase())
}

pub fn meant_channel<'a>(catalog: &'a Catalog, typed: &str) -> Option<&'a str> {
    let channels = || catalog.channels.iter().map(|(name, channel)| (&**name, channel));
    let aliases = channels().flat_map(|(name, channel)| {
        channel.aliases.iter().chain(&channel.chinese_name).map(move |alias| (&**alias, name))
    });
    let mut nicknames: Nicknames<'_> = aliases.collect();
    // People also name a channel by the tool that reads it, where that leaves no doubt.
    for tool in catalog.tools.keys() {
        let mut users = channels().filter(|(_, channel)| channel.backends.contains_key(&**tool));
        match (users.next(), users.next()) {
            (Some((name, _)), None) => nicknames.push((tool, name)),
            (Some(_), Some(_)) if typed == &**tool => return None,
            _ => {}
        }
    }
    meant(typed, channels().map(|(name, _)| name), &nicknames)
}

pub fn unknown_channel(catalog: &Catalog, typed: &str) -> Diagnostic {
    let words: Vec<_> =
        typed.split([',', ' ', ';']).filter(|word| !matches!(*word, "" | "-")).take(30).collect();
    let help = if words.len() > 1 && words.iter().all(|&word| catalog.channels.contains_key(word)) {
        format!(
            "give each channel as an item of its own, in line with the others or as `[{}]`",
            words.join(", ")
        )
    } else if typed.contains(':') && !typed.contains([' ', '/']) {
        format!("a key's colon needs a space after it: {}", quoted(&typed.replacen(':', ": ", 1)))
    } else {
        did_you_mean(meant_channel(catalog, typed), "`reach channels` lists them all")
    };
    Diagnostic::new(&codes::CHANNEL_UNKNOWN, format!("{} is not a channel", quoted(typed)), help)
}

pub fn unknown_backend(name: &str, channel: &Channel, typed: &str) -> Diagnostic {
    let backends = || channel.backends.keys().map(|backend| &**backend);
    let choices = format!("`{name}` can use {}", series(backends(), "or"));
    let words = Vec::from_iter(typed.split([',', ' ']).filter(|word| !word.is_empty()));
    let help = if words.len() > 1 && words.iter().all(|&word| channel.backends.contains_key(word)) {
        format!("write a list in brackets: `[{}]`", words.join(", "))
    } else {
        did_you_mean(nearest(typed, backends()), &choices)
    };
    Diagnostic::new(
        &codes::BACKEND_UNKNOWN,
        format!("{} is not a backend of `{name}`", quoted(typed)),
        help,
    )
}

pub fn unknown_tool(catalog: &Catalog, typed: &str) -> Diagnostic {
    let mut nicknames = Nicknames::new();
    for (name, tool) in &catalog.tools {
        let commands = tool.commands.iter().map(|command| &**command);
        nicknames.extend(commands.chain([&*tool.package]).map(|called| (called, &**name)));
    }
    for (name, channel) in &catalog.channels {
        let tool = channel.backends.values().find_map(|backend| backend.tools.first());
        nicknames.extend(tool.map(|tool| (&**name, &**tool)));
    }
    let meant = meant(typed, catalog.tools.keys().map(|tool| &**tool), &nicknames);
    Diagnostic::new(
        &codes::TOOL_UNKNOWN,
        format!("{} is not a tool", quoted(typed)),
        did_you_mean(meant, "`reach channels NAME` shows the tools of a channel"),
    )
}

pub fn unknown_agent(catalog: &Catalog, typed: &str) -> Diagnostic {
    let names = || catalog.hosts.keys().map(|name| &**name);
    let hosts = catalog.hosts.iter();
    let nicknames =
        hosts.flat_map(|(name, host)| host.aliases.iter().map(move |alias| (&**alias, &**name)));
    Diagnostic::new(
        &codes::AGENT_UNKNOWN,
        format!("{} is not an agent that reach can wire", quoted(typed)),
        did_you_mean(
            meant(typed, names(), &nicknames.collect()),
            &format!("the agents are {}", series(names(), "and")),
        ),
    )
}

pub fn unknown_platform(typed: &str) -> Diagnostic {
    let names = Platform::ALL.map(Platform::name);
    // By its letters alone, `linux-arm64` is nearest to the wrong processor.
    let lower = typed.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    let systems: [(&[&str], Os); 3] =
        [(&["linux"], Os::Linux), (&["osx", "mac", "darwin"], Os::Mac), (&["win"], Os::Windows)];
    let os = systems.into_iter().find(|(words, _)| has(words)).map(|(_, os)| os);
    let is_arm = has(&["arm", "aarch"]);
    let is_described = |one: &Platform| Some(one.os()) == os && one.is_arm() == is_arm;
    // Windows has one platform, so its name is enough.
    let described =
        Platform::ALL.into_iter().find(is_described).filter(|one| has(&["64"]) || !one.is_unix());
    let meant = described.map(Platform::name).or_else(|| nearest(typed, names));
    Diagnostic::new(
        &codes::PLATFORM_UNKNOWN,
        format!("{} is not a platform that reach can lock for", quoted(typed)),
        did_you_mean(meant, &format!("the platforms are {}", series(names, "and"))),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_and_the_names_that_people_use_lead_to_the_catalogs() {
        for (typed, expected) in [
            ("x", Some("twitter")),
            ("X", Some("twitter")),
            ("xhs", Some("xiaohongshu")),
            ("小红书", Some("xiaohongshu")),
            ("exa", Some("exa_search")),
            ("exa-search", Some("exa_search")),
            ("gh", Some("github")),
            ("GitHub", Some("github")),
            ("yotube", Some("youtube")),
            ("yt-dlp", Some("youtube")),
            ("opencli", None),
            ("friendster", None),
            ("q", None),
        ] {
            assert_eq!(meant_channel(Catalog::builtin(), typed), expected, "{typed}");
        }
    }
}
