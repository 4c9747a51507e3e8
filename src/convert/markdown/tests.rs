use proptest::prelude::*;

use super::*;

fn page(html: &str) -> String {
    let base = Url::parse("https://a.test/docs/page").unwrap();
    write(html::parse(html).unwrap().root(), Some(&base))
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = (cases.iter().map(|(html, expected)| (html, expected, page(html))))
        .filter(|(_, expected, found)| *expected != found)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn text_keeps_its_words_and_paragraphs() {
    check(&[
        (
            "one<p>two\n  <B>three </B>x<br/>four<br><br>five</p>",
            "one\n\ntwo **three** x\nfour\n\nfive",
        ),
        ("a < b &amp;&amp; c&#x27;s &lt;d&gt;&nbsp;网 <", "a < b && c's <d> 网 <"),
        ("<title>t</title><style>p {}</style><!-- a --><script>'<p>'</script>seen", "seen"),
        ("<h2>A<br><b>b</b> <a href=#a>¶</a></h2><h3> </h3>c<hr>", "## A b\n\nc\n\n---"),
        ("<b>a</b><b>b</b><i></i><b><b>c<p>d", "**abc**\n\n**d**"),
        ("Press <button>Save</button>.", "Press Save."),
        ("点击<button>保存</button>按钮", "点击保存按钮"),
        ("hy&shy;phen\u{1b}<button>Copy</button>x", "hyphen x"),
        ("<p>\u{3000}月亮\n牵引<span>海水</span>\u{3000}潮 汐\nok", "月亮牵引海水\u{3000}潮 汐 ok"),
        ("달이\n바다를", "달이 바다를"),
        ("<ruby>潮<rp>（</rp><rt>しお</rt><rp>）</rp></ruby>", "潮(しお)"),
    ]);
}

#[test]
fn only_what_would_pass_for_structure_is_escaped() {
    check(&[
        ("__init__ *args a_b [1] C:\\x $5 #1", "__init__ *args a_b [1] C:\\x $5 #1"),
        (
            "<p># of days<p>#tag<p>&gt; 5<p>```<p>a<br>===",
            "\\# of days\n\n#tag\n\n\\> 5\n\n\\```\n\na\n\\===",
        ),
        ("Go!<a href=/>a]</a>", "Go\\![a\\]](https://a.test/)"),
    ]);
}

#[test]
fn powers_and_struck_text_keep_their_meaning() {
    check(&[
        ("2<sup>31</sup>-1, 10<sup>-3</sup>.", "2^31-1, 10^-3."),
        ("<jats:p>10<jats:sup>3</jats:sup></jats:p><jats:p>4</jats:p>", "10^3\n\n4"),
        (
            "a<sup>n</sup>ba<sup>n+1</sup> H<sub>2</sub>O CO<sub>2</sub>",
            "a^{n}ba^{n+1} H_{2}O CO_2",
        ),
        ("2<sup>2<sup>n</sup></sup> 1<sup>st</sup> X<sup>®</sup>", "2^{2^n} 1st X®"),
        ("<code>10<sup>9</sup> + 2<sup>n-1</sup></code>", "`10^9 + 2^(n-1)`"),
        ("Use <strike>gets</strike> fgets, <q>he said</q>", "Use ~~gets~~ fgets, “he said”"),
    ]);
}

#[test]
fn lists_and_quotations_nest() {
    check(&[
        ("<ol start=9><li>a<ul><li>b</ul><li>c<li value=20>d</ol>", "9. a\n   - b\n10. c\n20. d"),
        ("<ol reversed><li>a<li>b</ol><ol type=a><li>c<li>d</ol>", "2. a\n1. b\n\na. c\nb. d"),
        ("<ul><li>a</li><ul><li>b</ul><li></ul>", "- a\n   - b"),
        ("<ul><li><p>a<pre>b\n\nc</pre><li>d</ul>", "- a\n\n  ```\n  b\n\n  c\n  ```\n\n- d"),
        ("<ul><li><input type=checkbox checked disabled>a</ul>", "- [x] a"),
        ("<blockquote><p>a<blockquote>b</blockquote>c</blockquote>d", "> a\n>\n> > b\n>\n> c\n\nd"),
        ("<dl><dt>a<dd>b<dd>c<dt>d<dd>e</dl>", "a\n: b\n: c\n\nd\n: e"),
    ]);
}

#[test]
fn footnotes_are_linked_to_their_notes() {
    let notes = "<ol><li id=n1><p>Note <a href=#r1>↩︎</a></ol>";
    for reference in ["<sup><a href=#n1>[1]</a></sup>", "<a href=#n1><sup>1</sup></a>"] {
        assert_eq!(page(&format!("5{reference}{notes}")), "5[^1]\n\n[^1]: Note");
    }
}

#[test]
fn links_and_images_are_absolute() {
    check(&[
        ("<a href='../b c?d&amp;e'> this </a>.", "[this](https://a.test/b%20c?d&e) ."),
        ("<a href='https://b.test/long'>https://b.test/l...</a>", "https://b.test/long"),
        ("<a href=' JavaScript:x()'>a</a> <a href=#b>b</a><a href=/c></a>", "a b"),
        (
            "<a href='/a_(b)'>a</a> <a href='/b)'>b</a>",
            "[a](https://a.test/a_(b)) [b](https://a.test/b%29)",
        ),
        ("<a href=/><h2>a</h2><p>b</p></a>", "## [a](https://a.test/)\n\nb"),
        ("<a href=/><img src=i.png></a>", "[![](https://a.test/docs/i.png)](https://a.test/)"),
        (
            "<img src='data:,x' alt='A\nchart'><img src='data:,x'><img src=/p width=1>",
            "![A chart]()",
        ),
        (
            "a<img src='data:,' data-src=/i><noscript><img src=/i></noscript>",
            "a![](https://a.test/i)",
        ),
        ("<img srcset='/i 1x, /j 2x'><img class=emoji alt=🌊 src=/e>", "![](https://a.test/i)🌊"),
        ("<video><source src=/v>No video</video>", "[video](https://a.test/v)"),
    ]);
}

#[test]
fn code_keeps_its_lines_and_loses_their_numbers() {
    for html in [
        "<pre><code class=language-py>if a:\n\n    1\n</code><button>Copy</button></pre>",
        "<div class=highlight-py><div><pre><span class=linenos>1</span>if a:\n<span class=linenos>2</span>\n<span class=linenos>3</span>    1</pre></div></div>",
        "<div class='language-py highlight'><table><tr><td class=linenos><pre>1\n2\n3</pre><td class=code><div><pre><code>if a:\n\n    1\n</code></pre></div></table></div>",
        "<table><tr><td><pre><code>1\n2\n3</code></pre><td>\n<pre><code data-lang=py>if a:\n\n    1</code></pre>\n</table>",
        "<table data-lang=py><tr><td class=blob-num><td class=blob-code>if a:<tr><td class=blob-num><td class=blob-code>\n<tr><td class=blob-num><td class=blob-code>    1</table>",
        "<pre class=lang-py><code><table><tr><td class=hljs-ln-numbers>1<td>if a:<tr><td class=hljs-ln-numbers>2<td><tr><td class=hljs-ln-numbers>3<td>    1</table></code></pre>",
        "<pre data-language=py><div>if a:</div><div></div><div>    1</div></pre>",
        "<pre class='brush: py'><span class=line>if a:</span><span class=line></span><span class=line>    1</span></pre>",
        "<pre class=lang-py><span class=line>if a:</span>\n<span class=line></span>\n<span class=line>    1</span></pre>",
        "<pre class=lang-py><span class=line><span class=ln>1</span>if a:\n</span><span class=line>\n</span><span class=line>    1\n</span></pre>",
        "<div class='code lang-py'>\n <div class=line>if a:</div>\n <div class=line><br></div>\n <div class=line>&nbsp;&nbsp;&nbsp;&nbsp;1</div>\n</div>",
        "<pre><div class=language-id>py</div><code><div>if a:</div><div></div><div>    1</div></code><a href=/>Try</a></pre>",
        "<pre class='hljs py'><span class=marked-code-line>if a:</span><span style='display: block'></span>    1</pre>",
        "<code class=lang-py>if a:<br><br>&nbsp; &nbsp; 1</code>",
    ] {
        assert_eq!(page(html), "```py\nif a:\n\n    1\n```", "{html}");
    }
    check(&[
        ("<pre>```\na\n```</pre><pre> </pre>", "````\n```\na\n```\n````"),
        ("<pre class=line-numbers>42</pre>", "```\n42\n```"),
        ("a<code> `b` </code>c <kbd>d</kbd><kbd>e</kbd>", "a `` `b` `` c `d` `e`"),
    ]);
}

#[test]
fn tables_of_data_stay_tables_and_the_rest_are_unwrapped() {
    check(&[
        (
            "<table><caption>T</caption><tr><td><th>b<tr><td><code>c|d</code><td><p>e<p>&gt; f</table>",
            "T\n\n|  | b |\n| --- | --- |\n| `c\\|d` | e<br>> f |",
        ),
        (
            "<table><tr><th rowspan=2>a<th colspan=2>b<tr><td>c<td>d<tr><td colspan=99>e</table>",
            "| a | b | b |\n| --- | --- | --- |\n| a | c | d |\n| e |  |  |",
        ),
        (
            "<table><tr><td>1<td><code>a</code><tr><td>2<td>b</table>",
            "|  |  |\n| --- | --- |\n| 1 | `a` |\n| 2 | b |",
        ),
        (
            "<table><tr><td><b>a</b><td><b>b</b><tr><td>c<td>d</table>",
            "| **a** | **b** |\n| --- | --- |\n| c | d |",
        ),
        ("<table><tr><td>a<td><h1>b</h1><tr><td>c<td>d</table>", "a\n\n# b\n\nc\nd"),
        (
            "<table><tr><th>a<th>b<tr><td>c<td><pre>d\ne</pre></table>",
            "a\nb\n\nc\n\n```\nd\ne\n```",
        ),
    ]);
}

#[test]
fn formulas_are_tex_and_come_once() {
    let math = "<math><semantics><mi>x</mi><annotation encoding=application/x-tex>x^2</annotation></semantics></math>";
    for html in [
        math.to_owned(),
        format!("<span class=katex><span>{math}</span><span class=katex-html>x2</span></span>"),
        format!("<mjx-container><mjx-math>x2</mjx-math><mjx-assistive-mml>{math}</mjx-assistive-mml></mjx-container>"),
        "<span class=mwe-math-element><span><math alttext='{\\displaystyle x^2}'></math></span><img src=x alt=x2></span>".into(),
        "<span class=MathJax_Preview>x2</span><span class=MathJax>x2</span><script type=math/tex>x^2 % square\n</script>".into(),
        "<img class=latex src=x alt=x^2>".into(),
    ] {
        assert_eq!(page(&format!("a {html}.")), "a $x^2$.", "{html}");
    }
    check(&[
        ("a<script type='math/tex; mode=display'>b</script>c", "a\n\n$$b$$\n\nc"),
        (
            "<math><mfrac><msup><mi>x</mi><mn>2</mn></msup><msqrt><mi>sin</mi><mi>θ</mi></msqrt></mfrac></math>",
            "$\\frac{x^{2}}{\\sqrt{\\mathrm{sin}θ}}$",
        ),
        (
            "<math><mfenced><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mover><mi>v</mi><mo>→</mo></mover></mtd></mtr></mtable></mfenced></math>",
            "$(\\begin{matrix}1 & \\vec{v}\\end{matrix})$",
        ),
    ]);
}

#[test]
fn a_field_has_no_emphasis_or_escapes_and_keeps_relative_links() {
    let html = "# a <b>b</b> <i>c</i> <s>d</s> <a href=/me>@me</a><p>&gt; e";
    assert_eq!(from_html(html, None).unwrap(), "# a b c ~~d~~ [@me](/me)\n\n> e");
}

#[test]
fn the_deepest_document_fits_the_stack_of_a_thread() {
    for tag in
        ["<div>", "<blockquote>", "<ol><li>", "<sup>", "<table><td>", "<mfenced>", "<dd><dl>"]
    {
        let depth = 500 / if tag == "<table><td>" { 4 } else { tag.matches('<').count() };
        for outer in ["", "<pre>", "<math>"] {
            assert!(page(&format!("{outer}{}word", tag.repeat(depth))).contains("word"));
        }
    }
}

#[test]
fn output_stays_in_step_with_input() {
    let long = Url::parse(&format!("https://a.test/{}/", "x".repeat(50_000))).unwrap();
    for html in [
        "<blockquote>".repeat(400) + &"<p>x".repeat(3000),
        "<a href=x>x</a>".repeat(3000),
        format!(
            "<table><tr>{}{}",
            "<th rowspan=0 colspan=999>x".repeat(999),
            "<tr><td>x".repeat(999)
        ),
        format!("<a href=/{}>{}", "x".repeat(9000), "<div>x</div>".repeat(999)),
    ] {
        let markdown = from_html(&html, Some(&long)).unwrap();
        assert!(markdown.len() < 30 * html.len(), "{} from {}", markdown.len(), &html[..40]);
    }
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn any_markup_keeps_every_word_in_order(
        parts in prop::collection::vec(
            "</?(p|div|b|i|s|q|sup|sub|h2|pre|code|ul|ol|li|dl|dd|blockquote|br|hr|rt|span class=line|a href=/x|math|mfrac|table><tr><td|td colspan=3|th rowspan=2)>|[ \n|`*网&<] ",
            0..60,
        )
    ) {
        let html: String = parts.iter().enumerate().map(|(n, part)| format!("{part}w{n}w")).collect();
        let document = html::parse(&html).unwrap();
        let markdown = write(document.root(), None);
        prop_assert!(markdown.len() <= 30 * html.len());
        let mut rest = markdown.as_str();
        for word in regex::Regex::new(r"w\d+w").unwrap().find_iter(&document.text()) {
            let at = rest.find(word.as_str());
            prop_assert!(at.is_some(), "{} is not in {markdown}", word.as_str());
            rest = &rest[at.unwrap()..];
        }
    }
}
