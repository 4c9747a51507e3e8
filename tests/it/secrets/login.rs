//! `reach login`, with a script in the browser's place, and with Chromium.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use serde_json::{Value, json};

use super::{WithSecrets, is_tidy, program, with_wiki};
use crate::operations::wait_until;
use crate::support::{Outcome, Response, Run, Sandbox, Server};

/// It has the cookies of the file `jar`, and adds a line to `asked` once it has given them.
const BROWSER: &str = r#"
printf '%s\n' "$@" > "$ROOT/arguments"; env > "$ROOT/variables"
for word; do [[ $word = --user-data-dir=* ]] && profile=${word#*=}; done
mkdir "$profile"; touch "$profile/Cookies"; echo "$profile" > "$ROOT/profile"
while IFS= read -rd '' message <&3; do
  [ -e "$ROOT/closed" ] && exit
  id=${message#*:}; jar=$(cat "$ROOT/jar")
  printf '{"method":"An.event"}\0{"id":%s,"result":{"cookies":%s}}\0' "${id%%,*}" "$jar" >&4
  [[ $message = *getCookies* ]] && echo "$jar" >> "$ROOT/asked"
done
"#;

fn with_browser(mut sandbox: Sandbox) -> Sandbox {
    let browser = program(&sandbox, "browser", BROWSER);
    sandbox.set("REACH_BROWSER", browser);
    sandbox.write(sandbox.root.join("jar"), "[]");
    sandbox
}

/// Gives the browser these cookies, each as `DOMAIN NAME VALUE`.
fn set_jar(sandbox: &Sandbox, cookies: &[&str]) -> String {
    let cookie = |text: &&str| {
        let words = Vec::from_iter(text.split(' '));
        json!({"domain": words[0], "name": words[1], "value": words[2]})
    };
    let jar = Value::from_iter(cookies.iter().map(cookie)).to_string();
    sandbox.write(sandbox.root.join("next"), &jar);
    fs::rename(sandbox.root.join("next"), sandbox.root.join("jar")).unwrap();
    jar
}

/// Waits until reach has seen `jar` more often than a login that it took for complete would.
fn wait_until_seen(sandbox: &Sandbox, jar: &str) {
    let asked = || fs::read_to_string(sandbox.root.join("asked")).unwrap_or_default();
    wait_until("the cookies are asked for", || asked().lines().filter(|it| *it == jar).count() > 2);
}

fn start(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(mut child: Child) -> Outcome {
    let _open = child.stdin.take();
    child.wait_with_output().unwrap().into()
}

fn profile(sandbox: &Sandbox) -> PathBuf {
    sandbox.read(sandbox.root.join("profile")).trim_end().into()
}

#[test]
fn only_the_declared_cookies_of_the_site_are_stored_and_the_profile_is_deleted() {
    let mut sandbox = with_browser(Sandbox::new());
    sandbox.set("REACH_SECRET_JINA_KEY", "unrelated");
    let early = set_jar(&sandbox, &[".x.com ct0 bb22", ".notx.com auth_token other"]);
    let login = start(sandbox.command(&["login", "twitter", "-v"]));
    wait_until_seen(&sandbox, &early);
    set_jar(&sandbox, &[".x.com ct0 bb22", ".x.com auth_token aa11", ".x.com guest_id 7"]);

    let outcome = finish(login).ok().says("Stored twitter-cookies (auth_token, ct0)");
    outcome.says("| ssh SERVER reach secret set twitter-cookies").never_says("aa11");
    assert_eq!(sandbox.stored(), json!({"twitter-cookies": "auth_token=aa11; ct0=bb22"}));
    assert!(profile(&sandbox).starts_with(sandbox.root.join("tmp")) && is_tidy(&sandbox));
    let arguments = sandbox.read(sandbox.root.join("arguments"));
    assert!(arguments.ends_with("\nhttps://x.com/i/flow/login\n"), "{arguments}");
    assert_eq!(arguments.contains("--no-sandbox"), geteuid().is_root());
    assert!(!sandbox.read(sandbox.root.join("variables")).contains("unrelated"));
}

#[test]
fn a_guests_cookies_are_not_taken_for_a_login() {
    let sandbox = with_browser(Sandbox::new());
    let guest = set_jar(&sandbox, &[".xueqiu.com xq_a_token guest"]);
    let login = start(sandbox.command(&["login", "xueqiu", "--json"]));
    wait_until_seen(&sandbox, &guest);
    set_jar(&sandbox, &[".xueqiu.com xq_a_token member", ".xueqiu.com xq_is_login 1"]);
    let stored = json!({"replaced": false, "cookies": ["xq_a_token", "xq_is_login"]});
    let expected = json!({"channel": "xueqiu", "secrets": {"xueqiu-cookies": stored}});
    assert_eq!(finish(login).ok().json(), expected);
    assert_eq!(sandbox.stored()["xueqiu-cookies"], "xq_a_token=member; xq_is_login=1");
}

#[test]
fn where_no_cookie_tells_of_a_login_the_person_does() {
    let sandbox = with_browser(with_wiki(&Server::start(), ""));
    let guest = set_jar(&sandbox, &["localhost sid guest"]);
    sandbox.reach(&["login", "wiki"]).exits(1).says("ended before Enter was pressed");
    let mut login = start(sandbox.command(&["login", "wiki"]));
    wait_until_seen(&sandbox, &guest);
    set_jar(&sandbox, &["localhost sid member"]);
    login.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
    finish(login).ok().says("Log in at https://localhost/").says("press Enter");
    assert_eq!(sandbox.stored()["wiki-cookies"], "sid=member");
}

#[test]
fn a_closed_window_ctrl_c_and_a_kill_keep_the_earlier_secret_and_leave_no_profile() {
    for signal in [None, Some(Signal::INT), Some(Signal::KILL)] {
        let sandbox = with_browser(Sandbox::new());
        sandbox.set_secret("reddit-cookies", "reddit_session=earlier").ok();
        let login = start(sandbox.command(&["login", "reddit"]));
        wait_until("the browser answers", || sandbox.root.join("asked").exists());
        match signal {
            None => sandbox.write(sandbox.root.join("closed"), ""),
            Some(signal) => kill_process(Pid::from_child(&login), signal).unwrap(),
        }
        let outcome = finish(login);
        if signal == Some(Signal::KILL) {
            wait_until("the profile is deleted", || !profile(&sandbox).exists());
        } else {
            outcome.exits(1).says(if signal.is_none() { "was closed" } else { "interrupted" });
            assert!(is_tidy(&sandbox));
        }
        assert_eq!(sandbox.stored()["reddit-cookies"], "reddit_session=earlier");
    }
}

#[test]
fn a_browser_is_named_and_never_guessed() {
    let mut sandbox = Sandbox::new();
    let installed = program(&sandbox, "google-chrome", "touch \"$ROOT/opened\"");
    program(&sandbox, "firefox", "touch \"$ROOT/opened\"");
    sandbox.set("PATH", format!("{}:/usr/bin:/bin", installed.parent().unwrap().display()));
    let refused = sandbox.reach(&["login", "twitter"]).exits(2).says("reach::login::no_browser");
    refused.says("`reach login twitter --browser google-chrome`").says("on a desktop");
    sandbox.write(sandbox.home.join(".config/reach/config.yaml"), "browser: absent\n");
    sandbox.reach(&["login", "twitter"]).exits(2).says("`absent` is not a program");
    sandbox.reach(&["login", "twitter", "--browser", "firefox"]).exits(2).says("Chromium's family");
    assert!(!sandbox.root.join("opened").exists());
}

#[test]
fn a_browser_that_fails_or_uses_another_profile_is_asked_for_no_cookie() {
    let sandbox = with_browser(Sandbox::new());
    set_jar(&sandbox, &[".reddit.com reddit_session own"]);
    let cases = [
        ("echo 'No screen here' >&2; exit 1".to_owned(), "No screen here"),
        (BROWSER.replace("mkdir", "# mkdir"), "does not use the new profile"),
        ("printf 'text\\0' >&4; cat <&3".to_owned(), "not JSON"),
    ];
    for (script, said) in cases {
        program(&sandbox, "browser", &script);
        sandbox.reach(&["login", "reddit"]).exits(1).says("reach::login::failed").says(said);
    }
    assert!(!sandbox.root.join("asked").exists() && is_tidy(&sandbox));
}

#[test]
fn no_browser_starts_for_a_channel_without_cookies_or_without_trust() {
    let server = Server::start();
    let sandbox = with_browser(Sandbox::new());
    sandbox.manifest(&with_wiki(&server, "").read("reach.yaml"));
    sandbox.reach(&["login", "wiki"]).exits(2).says("asks for your trust");
    sandbox.reach(&["login", "github"]).exits(2).says("`reach secret set github-token`");
    sandbox.reach(&["login", "rss"]).exits(2).says("reach::login::no_cookies");
    sandbox.reach(&["login", "twiter"]).exits(2).says("did you mean `twitter`?");
    assert!(!sandbox.root.join("arguments").exists());
}

#[test]
fn each_failure_of_a_login_names_the_command() {
    let server = Server::start();
    server.route("/new", Response::status(401));
    let sandbox = with_wiki(&server, "");
    let manifest = sandbox.read("reach.yaml").replace("[key, cookies]", "cookies");
    sandbox.manifest(&format!("{manifest}        check: {{ operation: new }}\n"));
    let step = "`reach login wiki` on a desktop";
    sandbox.reach(&["apply", "--trust"]).ok().says(step);
    sandbox.reach(&["doctor"]).exits(3).says(step);
    sandbox.reach(&["call", "wiki", "new"]).says("secret_missing").says(step);
    sandbox.set_secret("wiki-cookies", "sid=stale").ok();
    sandbox.reach(&["call", "wiki", "new"]).says("reach::call::login").says(step);
    sandbox.reach(&["doctor", "--online"]).exits(3).says(step);
}

#[test]
#[ignore = "needs Chromium, and Linux's `unshare`"]
fn the_real_chromium_logs_in_to_a_loopback_site() {
    const INSIDE: &str = "HAS_LOOPBACK_ONLY";
    if std::env::var_os(INSIDE).is_none() {
        let mut again = Command::new("unshare");
        again.args(["-rn", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh"]).env(INSIDE, "1");
        again.arg(std::env::current_exe().unwrap());
        again.args(["--ignored", "the_real_chromium_logs_in"]).outcome().ok().says("1 passed");
        return;
    }
    let page = |html: &str| Response::ok(html).header("content-type", "text/html");
    let server = Server::start();
    let form = "<form method=post action=/enter></form>\
        <script>setTimeout(() => document.forms[0].submit(), 2500)</script>";
    server.route("/login", page(form).header("set-cookie", "sid=guest; HttpOnly"));
    let cookies = ["sid=member; HttpOnly", "user=ann", "lang=en", "tracker=1"];
    server.route("/enter", cookies.iter().fold(page("In"), |it, one| it.header("set-cookie", one)));
    server.route("/new", Response::ok("The page"));
    let site = server.url.replace("127.0.0.1", "localhost");
    let mut sandbox =
        with_wiki(&server, &format!("login: {{ url: '{site}/login', wait-for: [user] }}"));
    let headless = program(&sandbox, "headless", "exec chromium --headless --disable-gpu \"$@\"");
    sandbox.set("REACH_BROWSER", headless);

    sandbox.reach(&["login", "wiki"]).ok().says("Stored wiki-cookies (sid, lang)");
    assert!(is_tidy(&sandbox) && !sandbox.home.join(".config/chromium").exists());
    sandbox.reach(&["call", "wiki", "new"]).ok();
    let call = server.requests().into_iter().find(|request| request.path() == "/new").unwrap();
    assert_eq!(call.header("cookie"), Some("sid=member; lang=en"));

    server.route("/login", page("Waiting"));
    let visits = || server.requests().iter().filter(|it| it.path() == "/login").count();
    let mut login = start(sandbox.command(&["login", "wiki"]));
    wait_until("the page is loaded", || visits() > 1);
    login.kill().unwrap();
    login.wait().unwrap();
    wait_until("the profile is deleted", || is_tidy(&sandbox));
}
