//! What a page says about itself, and the front matter that shows it.

use dom_query::Document;
use dom_smoothie::Readability;
use url::Url;

use super::genre::Genre;
use super::words;
use crate::convert::html;
use crate::convert::markdown::one_line;

const MOST_WORDS_IN_VALUE: usize = 300;

pub struct Metadata {
    pub title: Option<String>,
    author: Option<String>,
    site: Option<String>,
    published: Option<String>,
    source: Url,
    language: Option<String>,
    description: Option<String>,
    pub(super) word_count: usize,
    pub(super) genre: Genre,
    /// The hosts under which the page's own site goes.
    hosts: Vec<String>,
}

impl Metadata {
    /// Hands the document back unchanged: the crate that reads the tags has to own it meanwhile.
    pub(super) fn read(document: Document, url: &Url) -> (Self, Document) {
        let reader = Readability::with_document(document, None, None)
            .expect("only an address can be refused, and none is given");
        let linked_data = reader.parse_json_ld();
        let genre = Genre::of(&reader.doc, linked_data.is_some());
        let found = reader.get_article_metadata(linked_data);
        let document = reader.doc;

        let attribute = |selector, name| value(&document.select_single(selector).attr(name)?);
        let text = |selector| value(&document.select_single(selector).text());
        let declared = [
            attribute("link[rel=canonical]", "href"),
            attribute("meta[property='og:url']", "content"),
        ];
        let declared = declared.into_iter().flatten().filter_map(|it| Url::parse(&it).ok());
        let metadata = Self {
            hosts: declared
                .chain([url.clone()])
                .filter_map(|it| domain(&it).map(str::to_owned))
                .collect(),
            title: title(&document, &found.title),
            author: found.byline.as_deref().and_then(value).or_else(|| text("a[rel=author]")),
            site: found.site_name.as_deref().and_then(value),
            published: (found.published_time.as_deref().and_then(value))
                .or_else(|| attribute("[itemprop=datePublished][content]", "content"))
                .or_else(|| attribute("[itemprop=datePublished][datetime]", "datetime")),
            source: html::without_password(url.clone()),
            language: attribute("html", "lang"),
            description: found.excerpt.as_deref().and_then(value),
            word_count: 0,
            genre,
        };
        (metadata, document)
    }

    pub(super) fn is_own_site(&self, href: &str) -> bool {
        let url = self.source.join(href).ok();
        url.as_ref().and_then(domain).is_some_and(|host| self.hosts.iter().any(|it| it == host))
    }

    /// The keys, their order and their quoting are defuddle's, so both backends print alike.
    pub(super) fn front_matter(&self) -> String {
        let fields = [
            ("title", self.title.as_deref().map(quoted)),
            ("author", self.author.as_deref().map(quoted)),
            ("site", self.site.as_deref().map(quoted)),
            ("published", self.published.as_deref().map(date)),
            ("source", Some(quoted(self.source.as_str()))),
            ("domain", domain(&self.source).map(quoted)),
            ("language", self.language.as_deref().map(quoted)),
            ("description", self.description.as_deref().map(quoted)),
            ("word_count", (self.word_count > 0).then(|| self.word_count.to_string())),
        ];
        let lines =
            fields.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}\n", value?)));
        format!("---\n{}---\n\n", lines.collect::<String>())
    }
}

/// The page's own heading where its title agrees, since titles often add the site's name.
fn title(document: &Document, declared: &str) -> Option<String> {
    let titles = [value(declared), value(&document.select_single("title").text())];
    let letters: Vec<_> = titles.iter().flatten().map(|it| words::letters(it)).collect();
    let headings = document.select("h1");
    let mut headings = headings.nodes().iter().take(4).filter_map(|it| value(&it.text()));
    let agrees = |heading: &String| {
        let heading = words::letters(heading);
        letters.iter().any(|title| title.contains(&heading) && heading.len() * 2 >= title.len())
    };
    let heading = headings.find(|it| letters.is_empty() || agrees(it));
    let heading = heading.map(|it| it.trim_end_matches(['¶', '#', ' ', '\u{200b}']).to_owned());
    heading.or_else(|| titles.into_iter().flatten().next())
}

fn domain(url: &Url) -> Option<&str> {
    url.host_str().map(|host| host.strip_prefix("www.").unwrap_or(host))
}

fn value(text: &str) -> Option<String> {
    let text = one_line(&text.replace(char::is_control, " "));
    match words::starts(&text).nth(MOST_WORDS_IN_VALUE) {
        Some(end) => Some(format!("{}…", text[..end].trim_end())),
        None => (!text.is_empty()).then(|| text.clone()),
    }
}

/// A JSON string is a YAML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A date stands bare, unless YAML would take it for something other than one value.
fn date(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && !text.ends_with(':')
        && !text.contains(": ")
        && !text.contains(" #");
    if is_plain { text.to_owned() } else { quoted(text) }
}
