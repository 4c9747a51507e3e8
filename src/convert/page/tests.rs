use proptest::prelude::*;

use super::*;

fn page(html: &str) -> Page {
    let url = Url::parse("https://me:secret@www.tides.test/guide/moon").unwrap();
    read(parse(html).unwrap(), &url)
}

fn prose(paragraphs: usize) -> String {
    "<p>The moon pulls the sea twice a day, and the sun, which is further off, helps a little.</p>"
        .repeat(paragraphs)
}

/// `content` on a site whose own parts all say "SITE".
fn on_site(head: &str, content: &str) -> String {
    format!(
        "<head><title>Tides</title>{head}</head>\
         <header><a href=/>SITE</a><nav><a href=/a>SITE news</a> <a href=/b>SITE shop</a></nav>\
         <a href=/c>SITE help</a> <a href=/d>SITE jobs</a></header>\
         <div class=cookie-banner><p>SITE uses cookies, to remember you and to count its visitors, as all do.</div>\
         <div>{content}</div>\
         <div class=sidebar><p>SITE is written by two keepers, who live in a lighthouse, far from any town.</div>\
         <footer>© SITE</footer>"
    )
}

const ARTICLE: &str = "<meta property=og:type content=article>";

#[track_caller]
fn check(html: &str, wanted: &[&str], unwanted: &[&str]) {
    let markdown = page(html).markdown;
    for text in wanted {
        assert!(markdown.contains(text), "{text:?} is missing from:\n{markdown}");
    }
    for text in unwanted.iter().chain(&["SITE"]) {
        assert!(!markdown.contains(text), "{text:?} is left in:\n{markdown}");
    }
}

#[test]
fn an_icon_that_is_all_of_a_cell_is_spelt_out() {
    for (cell, expected) in [
        ("<svg role=img aria-label='Not included'><path d='M0 0'/></svg>", "Not included"),
        ("<div> <svg><title>Yes</title><path d='M0 0'/></svg> </div>", "Yes"),
        ("<i class='fa fa-check' title='<b>Paid'></i>", "<b>Paid"),
        ("<svg class='lucide lucide-check' aria-hidden=true></svg>", "✓"),
        ("<i class='fa-solid fa-xmark'></i>", "✗"),
        ("<svg aria-hidden=true></svg><span class=sr-only>Included</span>", "Included"),
        ("<svg aria-label=Clock></svg> Daily", "Daily"),
        ("<i class='bi bi-check-circle-fill'></i>", "✓"),
        ("<i class='hidden md:block\nti-check'></i>", "✓"),
        ("<i class='hidden group-hover:block fa-check'></i>", ""),
        ("<i class='feature-check fa fa-times'></i>", "✗"),
        ("<button><svg aria-label=Delete></svg></button>", ""),
        ("<i class='fa fa-check' style='display: none'></i>", ""),
        ("<div class=invisible><svg aria-label=Yes></svg></div>", ""),
        ("<span class='border-x form-check bi-twitter-x'></span>", ""),
    ] {
        let table = format!("<table><tr><th>Feature<th>Free<tr><td>Charts<td>{cell}</table>");
        let html = on_site(ARTICLE, &format!("<article>{}{table}</article>", prose(4)));
        check(&html, &[&format!("| Charts | {expected} |")], &[]);
    }
}

#[test]
fn what_is_set_into_an_article_keeps_its_meaning() {
    for (html, expected) in [
        (
            "<pre><code>if high:\n    <span class=comment># open</span></code></pre>",
            "if high:\n    # open",
        ),
        (
            "<table><tr><td class=linenos><pre>1\n2</pre><td class=code><pre>if high:\n    open()</pre></table>",
            "```\nif high:\n    open()\n```",
        ),
        (
            "<div class=code><div class=line><span class=comment># a</span></div><div class=line>b</div></div>",
            "# a\nb",
        ),
        ("<div class=code-toolbar><pre>open()</pre></div>", "```\nopen()\n```"),
        ("<div class=member-signature>public V get(Object key)</div>", "V get(Object key)"),
        ("<div hidden id='S:0'><p>High water is at six.</div>", "High water is at six."),
        ("<div data-math=true><p>High water is at six.</div>", "High water is at six."),
        (
            "<table><tr><td>44<td class=country-code>GB<tr><td>49<td class=country-code>DE</table>",
            "| 49 | DE |",
        ),
        (
            "<figure><table><tr><th>a<th>b<tr><td>1<td>2</table><figcaption>In feet</figcaption></figure>",
            "In feet",
        ),
        ("<figure><video></video><figcaption>The bore</figcaption></figure>", "The bore"),
        ("<p>Then press <button class=btn>Save</button> to keep it.", "press Save to keep"),
        ("<div hidden><pre>the second tab</pre></div>", "the second tab"),
        ("<div class=faq-answer style='display: none'>Twice a day.</div>", "Twice a day."),
        (
            "<table><tr><th>Port<th class=comment>Note<tr><td>Brest<td class=comment>deep</table>",
            "| Brest | deep |",
        ),
        ("<p><script type=math/tex>a^2</script>", "$a^2$"),
        (
            "<p><span class=mwe-math-element><span style='display:none'><math alttext='a^2'><msup><mi>a</mi><mn>2</mn></msup></math></span></span>",
            "$a^2$",
        ),
        ("<p>It takes 2<sup>10</sup> steps, <del>not</del> ten.", "2^10 steps, ~~not~~ ten"),
        ("<blockquote><p>Time and tide.<footer>Chaucer</footer></blockquote>", "> Chaucer"),
        (
            "<figure><blockquote>Time and tide.</blockquote><figcaption>Chaucer</figcaption></figure>",
            "Chaucer",
        ),
        ("<aside class=admonition><p>Mind the rocks.</aside>", "Mind the rocks."),
        (
            "<section id=cookies><h2 id=comments>Cookies</h2><p>Bring some.</section>",
            "## Cookies\n\nBring some.",
        ),
        (
            "<p>To see the height of the water in your own port, open the <b class=menu>View</b> menu at the top.",
            "**View**",
        ),
        (
            "<figure><img src=a.png><figcaption>Low water</figcaption></figure>",
            "![Low water](https://www.tides.test/guide/a.png)",
        ),
        (
            "<ul><li><a href=https://b.test>A long treatise on the tides</a></ul>",
            "[A long treatise on the tides]",
        ),
    ] {
        for head in ["", ARTICLE] {
            let content = format!("<article>{}{html}{}</article>", prose(6), prose(6));
            check(&on_site(head, &content), &[expected], &[]);
        }
    }
}

#[test]
fn a_section_that_is_named_like_boilerplate_stays() {
    for (html, expected) in [
        ("<div class=tsd-comment><p>Adds two numbers.</div>", "Adds two numbers."),
        ("<section class=doc id=cookies><h2>Cookies</h2><p>Bring some.</section>", "Bring some."),
        ("<div id=login><h2>2. Login and keys</h2><p>Send the key.</div>", "Send the key."),
        ("<aside><p>Never run this as root</aside>", "Never run this as root"),
    ] {
        for head in ["", ARTICLE] {
            for text in [prose(1), prose(20), format!("<div>{}</div>", prose(20))] {
                let content = format!("<main><article><h1>Tides</h1>{text}{html}</article></main>");
                check(&on_site(head, &content), &[expected, "moon"], &[]);
            }
        }
    }
}

#[test]
fn boilerplate_inside_an_article_goes() {
    for html in [
        "<div class=comment><b class=author>Bo</b><p>SITE is wrong about this.</div>",
        "<div id=related><h2>Related</h2><a href=/a>SITE has more on the moon</a></div>",
        "<div id=newsletter class=signup><h2>Newsletter</h2><p>SITE writes weekly.</div>",
        "<aside><p><a href=/a>SITE has more on the moon.</a></aside>",
    ] {
        check(&on_site("", &format!("<article>{}{html}</article>", prose(20))), &["moon"], &[]);
    }
}

#[test]
fn a_streamed_part_takes_the_place_of_its_fallback() {
    let frame = "<main><p>One</p><!--$?--><template id=B:0></template>\
                 <!--$--><p>Loading...</p><!--/$--><p>Wait</p><!--/$--><p>Three</p></main>";
    for late in [
        "<div hidden id=S:0><p>Two</p></div>",
        r#"<div hidden id=S:4><p>Two</p></div><script>$RC("B:0","S:4")</script>"#,
        "<div hidden id=S:0><template id=P:1></template></div><div hidden id=S:1><p>Two</div>",
    ] {
        assert_eq!(page(&format!("{frame}{late}")).markdown.trim_end(), "One\n\nTwo\n\nThree");
    }
    check("<div hidden id=S:0><template id=B:0></template><p>Itself</div>", &["Itself"], &[]);
    let link =
        |n| format!("<div hidden id=S:{n}><div><template id=B:{}></template></div></div>", n + 1);
    let chain: String = (0..2000).map(link).collect();
    assert!(matches!(parse(&chain), Err(ConvertError::TooLarge(_))));
}

#[test]
fn an_article_loses_its_teasers_and_comments_but_not_its_introduction() {
    let content = format!(
        "<article><h1>Tides</h1><div><p>{}</div><div class=story><p class=byline>By Ann</p>{}\
         <p><a href=/whales>Ten whales that you will not believe</a></p>{}\
         <div class=share-buttons>Share this</div></div></article>\
         <div id=comments><div class=comment-body>{}</div></div>",
        "Sailors have always known it. ".repeat(6),
        prose(10),
        prose(10),
        "<p>First! I have read all of this, and I disagree, as I always do, with everything."
            .repeat(30),
    );
    check(
        &on_site(ARTICLE, &content),
        &["Sailors", "moon"],
        &["# Tides", "By Ann", "whales", "Share", "First!"],
    );
}

#[test]
fn content_survives_a_wrapper_with_a_misleading_name() {
    for wrapper in
        ["div class=sidebar-layout", "div class=ad-column", "form", "div hidden", "noscript"]
    {
        let name = wrapper.split(' ').next().unwrap();
        check(&on_site("", &format!("<{wrapper}>{}</{name}>", prose(20))), &["moon"], &[]);
    }
    let halves = format!(
        "<div class=ad-slots>{}</div><div class=ad-slots>{}<p>The end.</div>",
        prose(20),
        prose(4)
    );
    check(&on_site(ARTICLE, &halves), &["The end."], &[]);
}

#[test]
fn tables_and_notes_beside_an_article_belong_to_it() {
    for (html, expected) in [
        ("<table><tr><th>Port<th>Depth<tr><td>Brest<td>9</table>", "| Brest | 9 |"),
        ("<section class=footnotes><ol><li>Newton, 1687.</ol></section>", "Newton"),
    ] {
        check(
            &on_site(ARTICLE, &format!("<div class=text>{}</div>{html}", prose(20))),
            &[expected],
            &[],
        );
    }
}

#[test]
fn a_thread_keeps_every_post_with_its_author() {
    let post = |author: &str, text: &str| {
        format!(
            "<div class=comment><div><a class=username href=/u>{author}</a><dl><dt>Posts<dd>812</dl></div>\
             <time>May 3</time><div class=comment-body>{text}</div><div class=signature>Fair winds</div></div>"
        )
    };
    let posts =
        [post("ann", &prose(3)), post("bob", "Yes."), post("cat", "<pre>tide --next</pre>")]
            .concat();
    for head in ["", "<meta name=generator content='Discourse 3'>"] {
        let wanted = ["# When?", "ann", "moon", "bob", "Yes.", "May 3", "cat", "tide --next"];
        check(&on_site(head, &format!("<h1>When?</h1>{posts}")), &wanted, &["812", "Fair winds"]);
    }
}

#[test]
fn a_listing_keeps_its_items_beside_its_prose() {
    let items: String = (1..=12)
        .map(|n| format!("<li><a href=/{n}><h3>Brass tide clock {n}</h3></a>€{n}9 <a class=btn href=/buy>Buy</a>"))
        .collect();
    let content = format!("<main><h1>Clocks</h1><div>{}</div><ul>{items}</ul></main>", prose(3));
    check(&on_site("", &content), &["# Clocks", "moon", "clock 1]", "clock 12", "€129"], &["Buy"]);
}

#[test]
fn text_without_spaces_is_prose() {
    let text = "<p>月亮每天两次牵引海水，太阳也出一点力，于是有了潮汐。</p>".repeat(8);
    let html = on_site("", &format!("<div>{text}</div><div><a href=/x>上一篇</a></div>"));
    check(&html, &["潮汐"], &["上一篇"]);
    check(&"<ruby>月<rt>つき</rt></ruby>と海。".repeat(30), &["月と海。月と海。"], &["つき"]);
    assert_eq!(page("<p>潮汐 and tides").metadata.word_count, 4);
}

#[test]
fn a_short_page_is_read_whole() {
    for (html, expected) in [
        ("", ""),
        ("<frameset><frame src=a></frameset>", ""),
        ("High water", "High water"),
        ("<h1>Tides</h1><p>Soon.", "# Tides\n\nSoon."),
        ("<nav><a href=/a>A</a></nav>", "[A](https://www.tides.test/a)"),
        ("<pre>a\n b</pre>", "```\na\n b\n```"),
    ] {
        assert_eq!(page(html).markdown.trim_end(), expected, "{html}");
    }
}

#[test]
fn the_front_matter_has_the_released_keys_and_is_yaml() {
    let html = r#"<html lang=en><title>Spring: the "big" tides | Almanac</title>
        <meta name=author content=Ann><meta property=og:site_name content=Almanac>
        <meta property=article:published_time content=2024-05-03T10:00:00Z>
        <meta name=description content="C:\tides
        ---"><h1>Spring: the "big" tides</h1>"#;
    let expected = r#"---
title: "Spring: the \"big\" tides"
author: "Ann"
site: "Almanac"
published: 2024-05-03T10:00:00Z
source: "https://www.tides.test/guide/moon"
domain: "tides.test"
language: "en"
description: "C:\\tides ---"
word_count: 4
---

"#;
    assert_eq!(page(html).metadata.front_matter(), expected);
    let odd = page("<meta property=article:published_time content='on: [Friday'>");
    assert!(odd.with_front_matter().contains("published: \"on: [Friday\"\n"));
}

#[test]
fn links_are_the_whole_pages_absolute_and_each_once() {
    let html = "<base href=/v2/><nav><a href=a><img alt=Home></a></nav><a href=#top>Top</a>\
                <a href=b></a><a href=b>The\n<b>sea</b></a><a href=javascript:go()>Go</a>";
    let links: Vec<_> =
        page(html).links.iter().map(|it| format!("{} {}", it.text, it.url)).collect();
    assert_eq!(links, ["Home https://www.tides.test/v2/a", "The sea https://www.tides.test/v2/b"]);
}

#[test]
fn the_deepest_and_widest_pages_are_read() {
    let deep_data = format!("<script type=application/ld+json>{}</script>", "[".repeat(200_000));
    for html in ["<div>".repeat(500) + &prose(3), prose(5000), deep_data + &prose(3)] {
        assert_eq!(page(&html).markdown.matches("moon").count(), html.matches("moon").count());
    }
}

const PIECES: [&str; 24] = [
    "<div>",
    "</div>",
    "<p>",
    "<h1>",
    "</h1>",
    "<article>",
    "<main>",
    "<nav>",
    "<div hidden>",
    "<pre>",
    "<table><th>",
    "<td>",
    "<li>",
    "<a href=/a>",
    "</a>",
    "<img src=a>",
    "<figcaption>",
    "<math>",
    "<div class=post-body>",
    "<b class=author>",
    "<div class=comment>",
    ARTICLE,
    "潮汐",
    "The moon pulls the sea twice a day, and the sun, which is further off, helps a little. ",
];

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn no_text_is_invented_or_repeated(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60)) {
        let html = pieces.concat();
        prop_assert!(page(&html).markdown.matches("moon").count() <= html.matches("moon").count());
    }
}
