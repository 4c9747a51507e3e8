use proptest::prelude::*;
use serde_json::json;

use super::*;

fn feed(text: &str) -> Value {
    parse(text, Url::parse("https://me:secret@a.test/blog/feed").ok().as_ref(), 9).unwrap()
}

fn rss(inside: &str) -> String {
    format!(
        "<rss><channel><title>t</title><item>{inside}</item>\
         <item><title><![CDATA[second]]></title></item></channel></rss>"
    )
}

#[test]
fn a_slip_costs_neither_its_entry_nor_the_next() {
    let breaks = format!("<description>a{}b</description>", "<br>".repeat(2000));
    for (inside, expected) in [
        (
            "<description>Before <b>bold</b> after.</description>",
            json!({"text": "Before bold after."}),
        ),
        ("<description>one<br>two<p>&lt;i&gt;</description>", json!({"text": "one\ntwo\n\n<i>"})),
        (&breaks, json!({"text": "a\n\nb"})),
        ("<description>a < b, c <d &e</description>", json!({"text": "a < b, c <d &e"})),
        ("<description>Use Vec<T> here</description>", json!({"text": "Use Vec<T> here"})),
        ("<description>Box&lt;B> Map&lt;K, V></description>", json!({"text": "Box<B> Map<K, V>"})),
        (
            "<description><![CDATA[<x-y>Vec<Option<u8>></x-y><BR>a<wbr>b]]></description>",
            json!({"text": "Vec<Option<u8>>\nab"}),
        ),
        ("<description>a</p> b<iframe/> c</description>", json!({"text": "a\n\nb c"})),
        ("<description><![CDATA[<p>a</description>", json!({"text": "a"})),
        ("<description>a <b>b</b><title>c</titel>", json!({"title": "c", "text": "a b"})),
        ("<title>Vec<T> &amp;#8217;<!-- c --> <i>x</i></title>", json!({"title": "Vec<T> ’ x"})),
        (
            "<title>Q &A&eacute;&#x7f51;\u{b} &unheard;</title>",
            json!({"title": "Q &Aé网 &unheard;"}),
        ),
        (
            "<TITLE>a</title><link>1?a=1&b=2",
            json!({"title": "a", "url": "https://a.test/blog/1?a=1&b=2"}),
        ),
        (
            "<enclosure url=/a.pdf ><dc:title>a</dc:title>",
            json!({"title": "a", "media": "https://a.test/a.pdf"}),
        ),
        (
            "<itunes:subtitle>a</itunes:subtitle><dc:author>Ann</dc:author>",
            json!({"authors": ["Ann"], "text": "a"}),
        ),
        ("<title>a</title><item>", json!({"title": "a"})),
        ("<pubdate>2020/1/10 14:33:00</pubdate>", json!({"date": "2020-01-10T14:33:00Z"})),
        (
            "<pubDate>soon</pubDate><dc:date>2020-01-10</dc:date>",
            json!({"date": "2020-01-10T00:00:00Z"}),
        ),
        ("<pubDate>03/04/2024</pubDate>", json!({"date": "03/04/2024"})),
        (
            "<author>a@a.test (Ann)</author><dc:creator>Bo &lt;b@a.test></dc:creator>",
            json!({"authors": ["Ann", "Bo"]}),
        ),
        (
            "<link>javascript:x</link><guid>http://a.test/1</guid>",
            json!({"url": "http://a.test/1"}),
        ),
    ] {
        let feed = feed(&rss(inside));
        let entries = feed["entries"].as_array().unwrap();
        assert_eq!(
            (&entries[0], entries.last().unwrap()),
            (&expected, &json!({"title": "second"}))
        );
    }
}

#[test]
fn media_is_what_can_be_heard() {
    let player =
        "<media:content url='/player' type='text/html'/><enclosure url='/i' type='image/png'/>";
    for file in [
        "<enclosure url='/a.mp3'/>",
        "<atom:link rel='enclosure' href='/a.mp3' type='audio/mpeg'/>",
        "<media:group><media:content url='/v' medium='video'/><media:content url='/a.mp3'/></media:group>",
    ] {
        let entries = &feed(&rss(&format!("{player}{file}")))["entries"];
        assert_eq!(entries[0], json!({"media": "https://a.test/a.mp3"}));
    }
}

#[test]
fn every_format_gives_the_same_shape() {
    let expected = json!({"title": "T", "url": "https://a.test/", "description": "D", "entries": [{
        "title": "E", "url": "https://a.test/e/1", "date": "2024-03-05T00:00:00Z", "authors": ["Ann"],
        "tags": ["tides"], "text": "2^10 [x](https://a.test/e/x)",
    }]});
    for text in [
        "<br/><b>Warning</b><?xml version='1.0'?><rss xmlns:c='http://purl.org/rss/1.0/modules/content/'><channel>
         <atom:link rel='self' href='/feed'/><image><title>I</title></image><title>T</title><link>/</link>
         <description>D</description><item><title>E</title><link>/e/1</link><pubDate>5 Mar 2024</pubDate>
         <author>Ann</author><category>tides</category><description>2</description>
         <c:encoded><![CDATA[2<sup>10</sup> <a href=x>x</a>]]></c:encoded></item></channel></rss>",
        "<rdf:RDF><channel><dc:title>T</dc:title><link>/</link><description>D</description></channel>
         <item rdf:about='https://a.test/e/1'><title>E</title><dc:date>2024-03-05</dc:date>
         <dc:creator>Ann</dc:creator><dc:subject>tides</dc:subject>
         <description>2&lt;sup>10&lt;/sup> &lt;a href=x>x&lt;/a></description></item></rdf:RDF>",
        "<a:feed xmlns:a='http://www.w3.org/2005/Atom'><a:title>T</a:title><a:link href='/'/><a:subtitle>D</a:subtitle>
         <a:entry xml:base='/e/'><a:source><a:title>S</a:title></a:source><a:title type='html'>&lt;b>E&lt;/b></a:title>
         <a:link rel='replies' href='r'/><a:link href='1'/><a:updated>2024-03-05T00:00:00Z</a:updated>
         <a:author><a:email>a@a.test</a:email><a:name>Ann</a:name></a:author><a:category term='tides'/>
         <a:content type='xhtml'><h:div>2<h:sup>10</h:sup> <h:a href='x'>x</h:a></h:div></a:content></a:entry></a:feed>",
        "<feed version='0.3' xmlns='http://purl.org/atom/ns#'><title>T</title><link rel='alternate' href='/'/>
         <tagline>D</tagline><entry><title mode='base64'>RQ==</title><link href='/e/1'/><issued>2024-03-05</issued>
         <author><name>Ann</name></author><dc:subject>tides</dc:subject><content type='text/html' mode='base64'
         xml:base='/e/'>MjxzdXA+MTA8L3N1cD4g\nPGEgaHJlZj14Png8L2E+</content></entry></feed>",
        r#"{"version": "https://jsonfeed.org/version/1", "title": "T", "home_page_url": "/", "description": "D",
         "items": [{"id": 1, "title": "E", "url": "/e/1", "date_published": "2024-03-05", "author": {"name": "Ann"},
         "tags": "tides", "content_html": "2<sup>10</sup> <a href=x>x</a>"}]}"#,
    ] {
        assert_eq!(feed(text), expected);
        assert_eq!(is_feed(text), !text.contains("Warning"));
    }
}

#[test]
fn a_limit_says_how_many_entries_it_left_out() {
    let json = r#"{"title": "t", "items": [{"content_text": "a"}, {"content_text": "b"}]}"#;
    for text in [&rss("<description>a</description>"), json] {
        let expected = json!({"title": "t", "entries": [{"text": "a"}], "more": 1});
        assert_eq!(parse(text, None, 1).unwrap(), expected);
    }
}

#[test]
fn a_feed_that_ends_too_soon_says_so() {
    let feed = feed("<rss><channel><item><title>a</title></item><item><title>b");
    assert_eq!(feed["entries"], json!([{"title": "a"}, {"title": "b"}]));
    assert!(feed["note"].as_str().unwrap().contains("ends too soon"));
}

#[test]
fn what_only_mentions_a_feed_is_none() {
    for text in
        ["", "<html><rss><channel/></rss>", "<rdf:RDF><a/></rdf:RDF>", r#"{"items": [{"id": 1}]}"#]
    {
        assert!(matches!(parse(text, None, 9), Err(ConvertError::Unreadable { .. })), "{text}");
        assert!(!is_feed(text));
    }
}

#[test]
fn a_feed_past_a_limit_is_too_large() {
    for inside in
        ["<media:group>".repeat(1000), "</item><item>".repeat(50_000), "<a/>".repeat(1_000_000)]
    {
        assert!(matches!(parse(&rss(&inside), None, 9), Err(ConvertError::TooLarge(_))));
    }
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn sloppy_html_in_a_description_keeps_its_words(
        parts in prop::collection::vec("</?(p|b|br|li|div|span|img src=x|a href='x>y')/?>|[<&>'\"网] |&nbsp;|<!-- c -->", 0..30)
    ) {
        let html: String = parts.iter().enumerate().map(|(n, part)| format!("{part}w{n}w")).collect();
        let feed = feed(&rss(&format!("<description>{html}</description>")));
        prop_assert_eq!(&feed["entries"][1]["title"], "second");
        for word in (0..parts.len()).map(|n| format!("w{n}w")) {
            prop_assert!(feed["entries"][0]["text"].as_str().unwrap().contains(&word));
        }
    }

    #[test]
    fn no_markup_makes_it_panic_or_swell(
        inside in r#"(</?(item|entry|channel|title|link|author|content|b)( url=|/)?>?|<!\[CDATA\[|\]\]>|<!--|-->|[<>&;"'= 网])*"#
    ) {
        let text = rss(&inside);
        if let Ok(feed) = parse(&text, None, 9) {
            prop_assert!(feed.to_string().len() < 10 * text.len());
        }
    }
}
