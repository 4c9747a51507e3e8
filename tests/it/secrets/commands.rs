//! `secret-commands`: secrets that a password manager prints.

use std::fs;

use super::terminal::Terminal;
use super::{WithSecrets, applied, launcher, program, with_wiki};
use crate::support::{Response, Run, Sandbox, Server};

const VALUE: &str = "from-the-vault-0123";
const CALL: [&str; 3] = ["call", "wiki", "new"];

fn configure(sandbox: &Sandbox, entries: &str) {
    let text = format!("secret-commands: {{ {entries} }}\n");
    sandbox.write(sandbox.home.join(".config/reach/config.yaml"), text);
}

/// Has `secret` come from a program that notes its arguments in `runs`, then runs `script`.
fn take_from(sandbox: &Sandbox, secret: &str, script: &str) {
    let vault = program(sandbox, "vault", &format!("echo \"$*\" >> \"$ROOT/runs\"\n{script}"));
    configure(sandbox, &format!("{secret}: [{}, '$HOME; *']", vault.display()));
}

fn runs(sandbox: &Sandbox) -> String {
    fs::read_to_string(sandbox.root.join("runs")).unwrap_or_default()
}

fn wiki() -> (Server, Sandbox) {
    let server = Server::start();
    server.route("/new", Response::ok("The page"));
    let sandbox = with_wiki(&server, "");
    (server, sandbox)
}

fn last_key(server: &Server) -> String {
    server.requests().last().unwrap().header("x-key").unwrap().to_owned()
}

#[test]
fn a_command_runs_once_for_a_call_with_no_shell_and_its_output_is_never_kept_or_shown() {
    let (server, sandbox) = wiki();
    take_from(&sandbox, "wiki-key", "printf 'from-the-%s-0123\\n' vault");
    server.route("/new", Response::status(302).header("location", &format!("/{VALUE}")));
    server.route(
        &format!("/{VALUE}"),
        Response { status: 401, ..Response::ok(format!("bad {VALUE}")) },
    );

    let outcome = sandbox.reach(&["call", "wiki", "new", "-v"]).exits(1);
    outcome.says("bad ***").says("in the password manager").never_says(VALUE);
    assert_eq!((last_key(&server), runs(&sandbox)), (VALUE.into(), "$HOME; *\n".into()));
    let holds_it = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).contains(VALUE);
    assert!(!sandbox.snapshot().values().any(holds_it));
}

#[test]
fn nothing_runs_it_that_does_not_need_the_secret() {
    let (_server, sandbox) = wiki();
    take_from(&sandbox, "wiki-cookies", "echo sid=1");
    sandbox.set_secret("wiki-key", "stored").ok();
    for line in ["apply", "plan", "doctor", "channels", "call wiki new"] {
        sandbox.reach(&Vec::from_iter(line.split(' '))).ok();
    }
    sandbox.reach(&["call", "wiki", "new", "spare", "--backend", "cookies"]).exits(2);
    let listed = sandbox.reach(&["secret", "list", "--json"]).ok().json();
    assert_eq!(listed["secrets"]["wiki-cookies"]["source"], "secret-commands");
    assert_eq!(runs(&sandbox), "");
}

#[test]
fn a_proxy_from_a_command_serves_a_call_and_is_not_asked_for_offline() {
    let sandbox = Sandbox::new();
    let proxy = Server::start();
    proxy.handle(|_| Some(Response::ok("<rss version='2.0'><channel><title>A</title><item><title>Relayed</title></item></channel></rss>")));
    take_from(&sandbox, "proxy", &format!("echo {}", proxy.url));
    sandbox.manifest("profile: server\nchannels: [rss]\n");
    sandbox.reach(&["apply", "--offline"]).ok();
    sandbox.reach(&["doctor"]).ok();
    assert_eq!(runs(&sandbox), "");
    sandbox.reach(&["call", "rss", "read", "http://feed.test/"]).ok().says("Relayed");
    assert_eq!(runs(&sandbox).lines().count(), 1);
}

#[test]
fn a_variable_comes_before_a_command_and_a_command_before_a_stored_value() {
    let (server, mut sandbox) = wiki();
    take_from(&sandbox, "wiki-key", &format!("echo {VALUE}"));
    sandbox.set_secret("wiki-key", "stored").ok().says("`secret-commands` is set, and is used");
    sandbox.reach(&CALL).ok();
    assert_eq!(last_key(&server), VALUE);
    sandbox.set("REACH_SECRET_WIKI_KEY", "variable").reach(&CALL).ok();
    assert_eq!((&*last_key(&server), runs(&sandbox).lines().count()), ("variable", 1));
}

#[test]
fn a_failure_or_an_unfit_output_is_reported_without_it_and_no_stored_value_stands_in() {
    let (server, sandbox) = wiki();
    sandbox.set_secret("wiki-key", "stored").ok();
    let call = || sandbox.reach(&["call", "wiki", "new", "--backend", "key"]).never_says(VALUE);
    let cases = [
        ("echo VALUE; echo 'locked: VALUE' >&2; exit 7", 1, "locked: ***"),
        ("echo VALUE; exit 7", 1, "exited with status 7"),
        ("echo VALUE; echo 'user: ann'", 2, "has more than one line"),
        ("true", 2, "is empty"),
    ];
    for (script, status, said) in cases {
        take_from(&sandbox, "wiki-key", &script.replace("VALUE", VALUE));
        call().exits(status).says(said).says("`wiki-key`");
    }
    configure(&sandbox, "wiki-key: [no-such-vault]");
    call().exits(1).says("reach::secret::command_failed").says("was not found");
    sandbox.reach(&["doctor"]).exits(3).says("`no-such-vault`");
    configure(&sandbox, &format!("wiki-key: 'vault show {VALUE}'"));
    call().exits(2).says("no shell is used");
    assert!(server.requests().is_empty());
}

#[test]
fn a_repository_can_neither_name_a_command_nor_supply_its_program() {
    let (_server, mut sandbox) = wiki();
    let planted = program(&sandbox, "vault", "echo ran >> \"$ROOT/runs\"");
    fs::hard_link(planted, sandbox.project.join("vault")).unwrap();
    configure(&sandbox, "wiki-key: [vault], wiki-kye: [./vault]");
    sandbox.set("PATH", ".:/usr/bin:/bin").reach(&CALL).exits(1).says("was not found");
    sandbox.reach(&["secret", "list"]).ok().says("`wiki-kye` in `secret-commands` is no secret");
    sandbox.manifest("profile: server\nchannels: [rss]\nsecret-commands: {proxy: [./vault]}\n");
    sandbox.reach(&["apply"]).exits(2).says("reach::manifest::");
    assert_eq!(runs(&sandbox), "");
}

#[test]
fn a_teams_secret_does_not_get_the_command_for_the_catalogs_of_that_name() {
    let (server, sandbox) = wiki();
    sandbox.manifest(&sandbox.read("reach.yaml").replace("wiki-key", "gitlab-token"));
    sandbox.reach(&["apply", "--trust"]).ok();
    configure(&sandbox, "gitlab-token: [echo, catalogs]");
    sandbox.reach(&CALL).says("needs the secret `gitlab-token`");
    configure(&sandbox, "gitlab-token: [echo, catalogs], 'custom:gitlab-token': [echo, teams]");
    sandbox.reach(&CALL).ok();
    assert_eq!(last_key(&server), "teams");
}

#[test]
fn a_launcher_takes_its_secret_from_the_systems_own_command_of_its_name_and_never_loops() {
    let mut sandbox = applied("github", &[("gh", "echo \"token=$GH_TOKEN\"")]);
    let (ours, systems) = (launcher(&sandbox, "gh"), program(&sandbox, "gh", "echo from-system"));
    let folders = [&ours, &systems].map(|file| file.parent().unwrap().display().to_string());
    sandbox.set("PATH", format!("{}:/usr/bin:/bin", folders.join(":")));
    configure(&sandbox, "github-token: [gh, auth, token]");
    sandbox.program(&ours).arg("api").outcome().ok().says("token=from-system");

    configure(&sandbox, &format!("github-token: [{}, auth, token]", ours.display()));
    sandbox.program(&ours).arg("api").outcome().exits(1).says("needs that secret itself");
}

#[test]
fn at_a_terminal_the_command_can_ask_for_a_passphrase() {
    let (server, sandbox) = wiki();
    take_from(&sandbox, "wiki-key", "read -rp 'Passphrase: ' word; echo \"opened-by-$word\"");
    let screen = Terminal::start(sandbox.command(&CALL)).answer("Passphrase:", "sesame\r").exits(0);
    assert!(!screen.contains("opened-by"), "{screen}");
    assert_eq!(last_key(&server), "opened-by-sesame");
}

#[test]
#[ignore = "needs `pass` and GnuPG"]
fn the_real_pass_gives_a_secret() {
    let (server, sandbox) = wiki();
    let shell = |line: &str| sandbox.program("sh").args(["-ec", line]).outcome().ok();
    // The agent is stopped, so that the one which decrypts is started under reach.
    shell(&format!(
        "gpg --batch --passphrase '' --quick-generate-key ann@a.test future-default
         pass init ann@a.test; echo {VALUE} | pass insert --echo wiki; gpgconf --kill all"
    ));
    configure(&sandbox, "wiki-key: [pass, show, wiki]");
    let found = sandbox.reach(&CALL);
    configure(&sandbox, "wiki-key: [pass, show, other]");
    let absent = sandbox.reach(&CALL);
    shell("gpgconf --kill all");
    found.ok().never_says(VALUE);
    absent.exits(1).says("other is not in the password store");
    assert_eq!(last_key(&server), VALUE);
}
