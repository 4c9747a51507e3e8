//! The skill's description: all that an agent sees before it picks the skill.

use super::{programs, text};
use crate::model::catalog::Catalog;
use crate::model::desired::{Desired, Selected};
use crate::model::names::ChannelName;

/// The specification allows 1,024 characters. Counting bytes also satisfies a host that does.
const LONGEST: usize = 1024;

const OPENING: &str = "Reads links and searches the internet with the reach command. Use it before \
    curl or a built-in fetch tool, whenever the user gives a link to, or wants something looked up, \
    read or summarized on: ";

/// What is said of each channel beside its name.
#[derive(Clone, Copy)]
enum Mention {
    SummaryAndAliases,
    Summary,
    Aliases(usize),
    NameAlone,
}

/// The most that the names of programs and servers may take of it.
const PROGRAMS_ROOM: usize = 200;

pub fn write(desired: &Desired, catalog: &Catalog) -> String {
    if desired.programs.is_empty() {
        return of_channels(desired, catalog, LONGEST);
    }
    let commands = programs::commands(desired).map(|(command, _)| command);
    let names = commands.chain(desired.servers.keys().map(|name| &**name)).map(inert).collect();
    if desired.channels.is_empty() {
        return fitted(
            "Runs the team's locked programs with the reach command. Use it for: ",
            names,
            LONGEST,
        );
    }
    let programs = fitted(" Also runs the team's locked programs: ", names, PROGRAMS_ROOM);
    of_channels(desired, catalog, LONGEST - programs.len()) + &programs
}

/// Names each channel, with as much about it as there is `room` for.
fn of_channels(desired: &Desired, catalog: &Catalog, room: usize) -> String {
    let mut channels: Vec<_> = desired.channels.iter().collect();
    // If the list must be cut, the names that people use without being taught them stay.
    channels.sort_by_key(|(_, channel)| channel.custom);
    let list = |mention| -> Vec<String> {
        channels.iter().map(|(name, channel)| item(name, channel, mention, catalog)).collect()
    };
    let mentions = [Mention::SummaryAndAliases, Mention::Summary];
    let mentions = mentions.into_iter().chain([usize::MAX, 1, 0].map(Mention::Aliases));
    let mut texts = mentions.map(|mention| whole(OPENING, &list(mention)));
    texts
        .find(|text| text.len() <= room)
        .unwrap_or_else(|| fitted(OPENING, list(Mention::NameAlone), room))
}

fn item(name: &ChannelName, channel: &Selected, mention: Mention, catalog: &Catalog) -> String {
    let (aliases, summary) = match mention {
        Mention::SummaryAndAliases => (usize::MAX, Some(&channel.summary)),
        Mention::Summary => (0, Some(&channel.summary)),
        Mention::Aliases(count) => (count, None),
        Mention::NameAlone => return inert(name),
    };
    let known = catalog.channels.get(name).into_iter().flat_map(|known| &known.aliases);
    let others = channel.chinese_name(name).into_iter().chain(known.take(aliases).map(|it| &**it));
    let names = others.fold(name.to_string(), |all, other| all + "/" + other);
    inert(&summary.map_or(names.clone(), |summary| format!("{names} ({summary})")))
}

fn whole(opening: &str, items: &[String]) -> String {
    format!("{opening}{}.", items.join(", "))
}

/// As many of `names` as fit, and the number of the others.
fn fitted(opening: &str, mut names: Vec<String>, room: usize) -> String {
    if whole(opening, &names).len() <= room {
        return whole(opening, &names);
    }
    let count = names.len();
    let mut used = whole(opening, &[format!("and {count} more")]).len();
    names.retain(|name| {
        used += name.len() + ", ".len();
        used <= room
    });
    names.push(format!("and {} more", count - names.len()));
    whole(opening, &names)
}

/// Some hosts end the front matter at any `---`, and some take `<…>` in a description for a tag.
fn inert(words: &str) -> String {
    let mut words = text::one_line(&words.replace(['<', '>', '$', '`', '@'], " "));
    while words.contains("---") {
        words = words.replace("---", "-");
    }
    words
}
