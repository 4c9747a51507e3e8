//! The skill's description: all that an agent sees before it picks the skill.

use super::text;
use crate::model::catalog::Catalog;
use crate::model::desired::{Desired, Selected};
use crate::model::names::ChannelName;

/// The specification allows 1,024 characters. Counting bytes also satisfies a host that does.
const LONGEST: usize = 1024;

const OPENING: &str = "Reads and searches the internet with the reach command. Use it whenever the \
    user gives a link to, or wants something looked up, read, summarized or researched on, one of \
    these, and before curl or a built-in fetch tool: ";

/// Names each channel, with as much about it as there is room for.
pub fn write(desired: &Desired, catalog: &Catalog) -> String {
    let mut channels: Vec<_> = desired.channels.iter().collect();
    // If the list must be cut, the names that people use without being taught them stay.
    channels.sort_by_key(|(_, channel)| channel.custom);
    let list = |(with_summary, aliases): (bool, usize)| -> Vec<String> {
        let item = |&(name, channel): &(&ChannelName, &Selected)| {
            let known = catalog.channels.get(name).into_iter().flat_map(|known| &known.aliases);
            let names = known.take(aliases).fold(name.to_string(), |all, alias| all + "/" + alias);
            inert(&if with_summary { format!("{names} ({})", channel.summary) } else { names })
        };
        channels.iter().map(item).collect()
    };
    let forms = [(true, usize::MAX), (true, 0), (false, usize::MAX), (false, 1), (false, 0)];
    let mut texts = forms.into_iter().map(|form| whole(&list(form)));
    texts.find(|text| text.len() <= LONGEST).unwrap_or_else(|| shortened(list((false, 0))))
}

fn whole(items: &[String]) -> String {
    format!("{OPENING}{}.", items.join(", "))
}

/// As many of `names` as fit, and the number of the others.
fn shortened(mut names: Vec<String>) -> String {
    let count = names.len();
    let mut used = whole(&[format!("and {count} more")]).len();
    names.retain(|name| {
        used += name.len() + ", ".len();
        used <= LONGEST
    });
    names.push(format!("and {} more", count - names.len()));
    whole(&names)
}

/// Some hosts end the front matter at any `---`, and some take `<…>` in a description for a tag.
fn inert(words: &str) -> String {
    let mut words = text::one_line(&words.replace(['<', '>', '$', '`', '@'], " "));
    while words.contains("---") {
        words = words.replace("---", "-");
    }
    words
}
