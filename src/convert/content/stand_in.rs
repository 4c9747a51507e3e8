//! Telling a page from what a site shows in its place with status 200: a challenge, a login form,
//! a notice that there is no such page, or a shell that scripts are to fill.
//!
//! Each needs two signs: the page has little to say, and its markup or title says why. An article
//! about such pages has the same words, so it must never be enough that they occur.

use dom_query::Document;

use super::visible::{VisibleText, plain};
use crate::convert::block_page;
use crate::convert::error::{ConvertError, Textless, excerpt};

const LOGIN_TITLES: [&str; 15] = [
    "sign in",
    "sign-in",
    "log in",
    "login",
    "log on",
    "sign on",
    "登录",
    "登入",
    "ログイン",
    "로그인",
    "anmelden",
    "connexion",
    "iniciar sesión",
    "войти",
    "вход",
];

/// How the buttons of a single sign-on start.
const LOGIN_OFFERS: [&str; 3] = ["continue with ", "sign in with ", "log in with "];

const MISSING_TITLES: [&str; 14] = [
    "not found",
    "page not found",
    "file not found",
    "this page could not be found",
    "this page does not exist",
    "this page doesn't exist",
    "页面不存在",
    "页面未找到",
    "找不到页面",
    "ページが見つかりません",
    "seite nicht gefunden",
    "page introuvable",
    "página no encontrada",
    "страница не найдена",
];

const WAITING: [&str; 9] = [
    "loading",
    "please wait",
    "redirecting",
    "initializing",
    "加载中",
    "正在加载",
    "正在跳转",
    "読み込み中",
    "загрузка",
];

/// The elements that the usual frameworks draw into.
const MOUNTS: &str = "#root, #app, #__next, #__nuxt, #___gatsby, #react-root, #swagger-ui, \
    app-root, redoc, [ng-app], [ng-view]";

const SCRIPTS: &str = "script:not([type*='json'])";

pub struct StandIn<'a> {
    document: &'a Document,
    text: VisibleText,
}

impl<'a> StandIn<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, text: VisibleText::of(document) }
    }

    /// The start of what it shows.
    pub fn text(&self) -> String {
        self.text.lines.join(" ")
    }

    pub fn is_short(&self) -> bool {
        self.text.length < 1000
    }

    /// Fails for a challenge, a login page or a missing page. `sent_to_login` is whether a redirect
    /// led here and the address is one for logging in.
    pub fn check(&self, sent_to_login: bool) -> Result<(), ConvertError> {
        let words = || excerpt(&format!("{} {}", self.title(), self.text()));
        if self.text.length > 2000 && !sent_to_login {
            Ok(())
        } else if self.is_challenge() {
            Err(ConvertError::Blocked { words: words() })
        } else if self.is_login(sent_to_login) {
            Err(ConvertError::Login { words: words() })
        } else if self.is_missing() {
            Err(ConvertError::NoSuchPage { words: words() })
        } else {
            Ok(())
        }
    }

    fn is_challenge(&self) -> bool {
        let says_so = || {
            // A challenge addresses its visitor in short lines, where an article quotes it.
            let is_own = |line: &&String| line.len() < 200 && !line.contains(['"', '“', '«', '「']);
            let title = plain(&self.title());
            let mut lines = self.text.lines.iter().chain([&title]).filter(is_own);
            lines.any(|line| block_page::is_block_page(line))
        };
        let is_bare =
            self.text.length < 300 || (self.is_short() && self.has("script, iframe, form"));
        block_page::has_challenge_code(&self.code()) || (is_bare && !self.is_article() && says_so())
    }

    /// The scripts, and the attributes that name something. Never the text, which may quote them.
    fn code(&self) -> String {
        let mut code =
            self.document.select("script:not([type='application/ld+json'])").text().to_string();
        for node in self.document.select("[id], [src], [action], meta[name]").nodes() {
            for value in ["id", "src", "action", "name"].iter().filter_map(|name| node.attr(name)) {
                code.extend([" ", &*value]);
            }
        }
        code
    }

    fn is_login(&self, sent_to_login: bool) -> bool {
        let has_password = self.has("input[type='password' i]:not(nav *, aside *, dialog *)");
        let titles = self.titles();
        let is_titled = titles.iter().any(|title| {
            LOGIN_TITLES.iter().any(|words| title.starts_with(words) || title.ends_with(words))
        });
        // A manual's index has such links too, so they count only after a redirect.
        let offers =
            |controls| is_titled && self.is_short() && self.offers_single_sign_on(controls);
        if sent_to_login && (has_password || offers(":is(a, button):not(nav *, aside *)")) {
            return true;
        }
        if self.is_article() {
            return false;
        }
        let is_bare = self.text.length < 200 && !self.has_sentence();
        let asks_for_name = self.has("form input:is([type='email'], [name*='user' i])");
        (has_password && (is_titled || is_bare))
            || offers("button:not(nav *, aside *)")
            || (is_titled && asks_for_name && self.is_short())
            || (sent_to_login && self.is_short() && (is_titled || is_bare || asks_for_name))
    }

    fn offers_single_sign_on(&self, controls: &str) -> bool {
        self.document.select(controls).nodes().iter().any(|control| {
            let words = plain(&control.text());
            LOGIN_OFFERS.iter().any(|start| words.starts_with(start))
        })
    }

    fn is_missing(&self) -> bool {
        let says_so = |title: &String| {
            let rest = title.replace("404", "").replace("error", "").replace("oops", "");
            let rest = rest.trim_matches(|c: char| !c.is_alphanumeric());
            MISSING_TITLES.contains(&rest) || (rest.is_empty() && title.contains("404"))
        };
        self.text.length < 400 && !self.is_article() && self.titles().iter().any(says_so)
    }

    /// Whether the content is yet to be drawn by scripts.
    pub fn is_shell(&self) -> bool {
        let noscript = || self.document.select("noscript").text();
        // Some forums give all of a thread in `<noscript>`.
        if self.text.length > 400
            || !self.has_scripts()
            || self.has_sentence()
            || noscript().len() > 2000
        {
            return false;
        }
        let waits = self.text.lines.iter().any(|line| is_placeholder(line))
            || noscript().to_lowercase().contains("javascript");
        self.has_empty_mount()
            || (waits && self.text.length < 150)
            || (self.text.lines.is_empty() && !self.has("img"))
    }

    /// Whether the little that it says may be only the frame around what scripts are to draw.
    pub fn is_partly_shell(&self) -> bool {
        self.is_short() && self.has_scripts() && self.has_empty_mount()
    }

    /// Whether an element that a framework draws into is still waiting for it.
    fn has_empty_mount(&self) -> bool {
        let mounts = self.document.select(MOUNTS);
        mounts.nodes().iter().any(|node| is_placeholder(&node.text()))
    }

    pub fn has_scripts(&self) -> bool {
        self.has(SCRIPTS)
    }

    /// Whether its markup says that only subscribers get all of it.
    pub fn is_paywalled(&self) -> bool {
        let data = self.document.select("script[type='application/ld+json']").text();
        let is_false = |rest: &str| {
            let value = rest.trim_start_matches(|c: char| c.is_whitespace() || "\":".contains(c));
            value.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("false"))
        };
        data.split("isAccessibleForFree").skip(1).any(is_false)
            || self.has(
                "meta[property='article:content_tier'][content='locked'], \
                 meta[itemprop='isAccessibleForFree'][content='false' i]",
            )
    }

    fn is_article(&self) -> bool {
        self.has("pre, blockquote, meta[property='article:published_time']")
            || (self.has("article p") && self.has_sentence() && self.text.length > 100)
    }

    fn has_sentence(&self) -> bool {
        self.text.lines.iter().any(|line| {
            let is_notice = is_placeholder(line) || line.contains('©') || line.contains("cookie");
            !is_notice && (line.len() > 100 || line.ends_with(['.', '!', '。', '！']))
        })
    }

    fn title(&self) -> String {
        self.document.select_single("title").text().to_string()
    }

    /// The main heading, and each part of a title such as `Sign in | Harbour`.
    fn titles(&self) -> Vec<String> {
        let mut title = plain(&self.title());
        for separator in [" - ", " – ", " — ", " · ", " :: ", " › ", "_"] {
            title = title.replace(separator, "|");
        }
        let heading = plain(&self.document.select_single("h1").text());
        title.split('|').map(|part| part.trim().to_owned()).chain([heading]).collect()
    }

    fn has(&self, selector: &str) -> bool {
        self.document.select_single(selector).exists()
    }
}

/// Whether `text` is empty, or only asks the visitor to wait or to turn scripts on.
fn is_placeholder(text: &str) -> bool {
    if text.trim().len() > 300 {
        return false;
    }
    let text = plain(text);
    let words = text.trim_matches(|c: char| !c.is_alphanumeric());
    let waits = |waiting: &&str| {
        words == *waiting
            || (words.starts_with(waiting) && (text.ends_with("...") || text.ends_with('…')))
    };
    let wants_scripts = words.contains("javascript")
        && ["enable", "requires javascript", "turn on", "启用", "开启"]
            .iter()
            .any(|it| words.contains(it));
    text.is_empty() || WAITING.iter().any(waits) || wants_scripts
}

/// Whether all that a reader found in a page is a placeholder.
pub fn is_only_placeholder(markdown: &str) -> bool {
    markdown.lines().all(is_placeholder)
}

pub fn shell() -> ConvertError {
    let reason = "the page is an empty shell, whose content is drawn by scripts".into();
    ConvertError::Textless { kind: Textless::Shell, reason }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::html;

    fn verdict(page: &str, sent_to_login: bool) -> &'static str {
        let document = html::parse(page).unwrap();
        let page = StandIn::new(&document);
        match page.check(sent_to_login) {
            Err(ConvertError::Blocked { .. }) => "challenge",
            Err(ConvertError::Login { .. }) => "login",
            Err(_) => "missing",
            Ok(()) if page.is_shell() => "shell",
            Ok(()) => "content",
        }
    }

    #[test]
    fn each_stand_in_is_known() {
        for (page, expected) in [
            ("<script id=anubis_challenge type=application/json>{}</script><p>Wait.", "challenge"),
            ("<title>Making sure you’re not a bot!</title><p>Loading...", "challenge"),
            ("<title>Un instant</title><script>window._cf_chl_opt={}</script>", "challenge"),
            ("<meta name=aliyun_waf_aa content=1><script>f()</script>", "challenge"),
            ("<script>var arg1='A';setCookie('acw_sc__v2',x)</script>", "challenge"),
            ("<h2>环境异常</h2><p>当前环境异常，完成验证后即可继续访问。", "challenge"),
            (
                "<h1>Checking your browser</h1><p>This takes a moment.<script>f()</script>",
                "challenge",
            ),
            ("<title>Sign in · Harbour</title><p>Welcome back.<input type=password>", "login"),
            ("<form><input name=u><input type=PASSWORD><button>Go</button></form>", "login"),
            ("<h1>Log in to Harbour</h1><form><input type=email></form>", "login"),
            ("<h1>Sign in</h1><p>Welcome back.<button>Continue with Google</button>", "login"),
            ("<title>404 Not Found</title><p>Try the search.", "missing"),
            ("<title>Harbour</title><h1>Oops! Page not found.</h1>", "missing"),
            ("<title>页面不存在_港口</title>", "missing"),
            ("<script src=a.js></script><app-root>Loading...</app-root>", "shell"),
            (
                "<nav>Home</nav><h1>Harbour</h1><div id=root></div><script src=a.js></script>",
                "shell",
            ),
            (
                "<p>You need to enable JavaScript to run this app.<script src=a.js></script>",
                "shell",
            ),
            ("<div id=x></div><footer>Made by us.</footer><script src=a.js></script>", "shell"),
        ] {
            assert_eq!(verdict(page, false), expected, "{page}");
        }
        assert_eq!(verdict("<div id=root></div><script src=a.js></script>", true), "login");
        let notice = "<p>This harbour is for its members, so you need to sign in.".repeat(4);
        let page = format!("<article><h1>Sign in</h1>{notice}<a href=/sso>Log in with SSO</a>");
        assert_eq!((verdict(&page, true), verdict(&page, false)), ("login", "content"));
    }

    #[test]
    fn a_short_page_and_an_article_about_stand_ins_are_content() {
        let prose =
            "<p>A site may show this to a visitor, and here is what lies behind it.".repeat(3);
        for page in [
            "<p>OK".to_owned(),
            "<h1>Closed today</h1><script src=stats.js></script>".into(),
            "<p>High water is at six.<div id=app>Loading...</div><script src=a.js></script>".into(),
            "<p>High water is at six.<form><input type=password></form>".into(),
            "<h1>Login</h1><p>Choose a guide.<a href=/g>Sign in with Google</a>".into(),
            "<h1>Sign in</h1><pre>draw()</pre><button>Sign in with Apple</button>".into(),
            "<h1>Loading docks</h1><script src=stats.js></script>".into(),
            "<title>Room 404</title><p>It is on the fourth floor.".into(),
            "<p>It says “Verify you are human” and waits.<script src=a.js></script>".into(),
            format!("<title>Verify you are human</title><article>{prose}<code>_cf_chl_opt</code>"),
            format!("<title>404 Not Found</title><article>{prose}"),
            format!("<title>Login forms</title>{prose}<pre>a</pre><input type=password>"),
        ] {
            assert_eq!(verdict(&page, false), "content", "{page}");
        }
        assert_eq!(verdict(&format!("<title>Login</title><article>{prose}"), true), "content");
    }

    #[test]
    fn a_sentence_beside_an_empty_mount_is_partly_a_shell() {
        let header = "<header><p>We make great things for you.</p></header>";
        let script = "<script src=a.js></script>";
        for (page, expected) in [
            (format!("{header}<div id=root>Loading...</div>{script}"), true),
            (format!("{header}<div id=root>High water is at six.</div>{script}"), false),
            (format!("{header}<div id=root></div>"), false),
            (format!("{}<div id=root></div>{script}", header.repeat(50)), false),
        ] {
            let document = html::parse(&page).unwrap();
            assert_eq!(StandIn::new(&document).is_partly_shell(), expected, "{page}");
        }
    }

    #[test]
    fn a_paywall_is_known_by_its_markup_alone() {
        let data = |json| format!("<script type=application/ld+json>{json}</script>");
        for (page, expected) in [
            (data(r#"{"isAccessibleForFree": "False"}"#), true),
            (data(r#"{"isAccessibleForFree":false}"#), true),
            ("<meta property=article:content_tier content=locked>".into(), true),
            (data(r#"{"isAccessibleForFree": true}"#), false),
            (r#"<pre>"isAccessibleForFree": false</pre>"#.into(), false),
        ] {
            let document = html::parse(&page).unwrap();
            assert_eq!(StandIn::new(&document).is_paywalled(), expected, "{page}");
        }
    }
}
