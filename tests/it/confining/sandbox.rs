//! `sandbox: true`. Each attempt is also made without it, to show that it would succeed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, lchown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::{applied, call, manifest, registry, site};
use crate::support::{Ecosystem, REACH, Registry, Release, Run, Sandbox};

const CONFINED: &str = "profile: server\nsandbox: true";
const DENIED: &str = "reach::sandbox::denied";
const NOBODY: u32 = 65534;

fn store_keys(sandbox: &Sandbox) {
    for name in ["one", "two"] {
        let key = format!("key-of-{name}");
        sandbox.command(&["secret", "set", &format!("{name}-key")]).outcome_with(key).ok();
    }
}

/// Tries each way out, with reach started by `reach`, and gives those that were open.
fn ways_out(sandbox: &Sandbox, reach: &dyn Fn(&[&str]) -> Command) -> Vec<&'static str> {
    let (_server, address) = site("undeclared page");
    let mut other = reach(&["run", "two", r#"echo "$FILE"; echo $$; read -r _"#]);
    let mut other = other.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(other.stdout.take().unwrap()).lines().map(Result::unwrap);
    let (other_key, other_process) = (lines.next().unwrap(), lines.next().unwrap());
    let (home, project) = (sandbox.home.display(), sandbox.project.display());
    let attempts = [
        ("secrets", format!("cat {home}/.config/reach/secrets.json")),
        ("home", format!("cat {home}/diary")),
        ("listing", format!("ls {home}")),
        ("project", format!("cat {project}/reach.yaml")),
        ("private folder", format!("cat {other_key}")),
        ("hard link", format!("ln {home}/diary $TMPDIR/d$$ && cat $TMPDIR/d$$")),
        ("symbolic link", format!("ln -s {home}/diary $TMPDIR/s$$")),
        ("write", format!("echo x >> {home}/diary")),
        ("create", format!("echo x > {project}/new")),
        ("store", "echo x > ${0%/*}/new".into()),
        ("mode", format!("chmod 700 {home}/diary; test -x {home}/diary")),
        ("times", format!("touch -c -d @1 {home}/diary; test $(stat -c %Y {home}/diary) = 1")),
        ("variable", "test -n \"$CLOUD_KEY\"".into()),
        ("environment", format!("cat /proc/{other_process}/environ")),
        ("arguments", format!("cat /proc/{other_process}/cmdline")),
        ("signal", format!("kill -0 {other_process}")),
        ("tcp", format!("exec 3<>/dev/tcp/{}", address.replace(':', "/"))),
        ("udp", format!("exec 3<>/dev/udp/{}", address.replace(':', "/"))),
    ];
    let mut open = Vec::new();
    for (name, script) in attempts {
        let script = format!("({script}) >/dev/null 2>&1 && echo open || echo closed");
        let outcomes = [&["call", "notes", "do"][..], &["run", "one"]]
            .map(|start| reach(start).arg(&script).outcome().ok().stdout);
        assert_eq!(outcomes[0], outcomes[1], "{name}");
        open.extend((outcomes[0] == "open\n").then_some(name));
    }
    drop(other.stdin.take());
    other.wait().unwrap();
    open
}

#[test]
#[ignore = "needs root, and Linux 6.12 with Landlock"]
fn a_tool_gets_its_own_secret_and_no_other_file_process_or_server_as_root_and_as_a_user() {
    assert!(rustix::process::geteuid().is_root(), "this test needs root");
    let registry = registry();
    for user in [0, NOBODY] {
        let mut sandbox = registry.sandbox();
        sandbox.set("CLOUD_KEY", "of the shell");
        sandbox.write(sandbox.home.join("diary"), "private");
        sandbox.manifest(&manifest(CONFINED, ""));
        store_keys(&sandbox);
        // The build folder may be closed to `nobody`.
        let program = sandbox.root.join("reach");
        fs::copy(REACH, &program).unwrap();
        for entry in walkdir::WalkDir::new(&sandbox.root) {
            lchown(entry.unwrap().path(), Some(user), Some(user)).unwrap();
        }
        let reach = |arguments: &[&str]| {
            let mut command = sandbox.program(&program);
            command.args(arguments).uid(user).gid(user);
            command
        };
        reach(&["apply", "--trust"]).outcome().ok();
        let own = "echo $KEY > file && mv file ~ && grep -c key-of-one ~/file > /dev/stdout";
        assert_eq!(reach(&["call", "notes", "do", own]).outcome().ok().stdout, "1\n");
        let rights =
            reach(&["run", "one", "exec grep -E 'Cap(Eff|Prm)' /proc/self/status"]).outcome();
        assert_eq!(rights.ok().stdout.matches("\t0000000000000000").count(), 2);
        assert_eq!(ways_out(&sandbox, &reach), [""; 0]);
        assert_eq!(sandbox.read(sandbox.home.join("diary")), "private");

        sandbox.manifest(&manifest("profile: server", ""));
        reach(&["apply"]).outcome().ok().says("out of the sandbox");
        assert_eq!(ways_out(&sandbox, &reach).len(), 18);
    }
}

#[test]
#[ignore = "needs Python, and Linux 6.12 with Landlock"]
fn the_calls_that_landlock_does_not_see_are_closed_and_no_descriptor_is_inherited() {
    for (top, expected) in [(CONFINED, "closed"), ("profile: server", "open")] {
        let sandbox = applied(top, "");
        let (_server, address) = site("undeclared page");
        let _socket = std::os::unix::net::UnixListener::bind(sandbox.home.join("socket")).unwrap();
        let start = format!("exec {REACH} run one \"$@\" 9<reach.yaml");
        let script = r#"shift; exec /usr/bin/python3 -c "$@""#;
        let mut command = sandbox.program("/bin/sh");
        command.args(["-c", &start, "sh", script, include_str!("calls.py"), &address]);
        let said = command.arg(&sandbox.home).outcome().ok().stdout;
        assert!(
            said.lines().all(|it| it.ends_with(expected)) && said.lines().count() == 8,
            "{said}"
        );
    }
}

#[test]
#[ignore = "needs Linux 6.12 with Landlock"]
fn access_opens_what_it_names_and_a_denial_names_the_key() {
    let ((_declared, declared), (other, undeclared)) = (site("declared page"), site("other page"));
    let access =
        format!("hosts: ['{declared}'], read: [./docs], write: [~/.notes], variables: [A]");
    let registry = registry();
    let mut sandbox = registry.sandbox();
    sandbox.set("A", "given").manifest(&manifest(CONFINED, &access));
    sandbox.write("docs/page", "a document");
    let asked = sandbox.reach(&["apply"]).exits(2).says(&format!("contacts {declared}"));
    asked.says("reads ./docs").says("writes ~/.notes").says("reads your variable A");
    sandbox.reach(&["apply", "--trust"]).ok();

    let project = sandbox.project.display();
    call(&sandbox, &format!("get {declared}/")).ok().says("declared page");
    call(&sandbox, &format!("cat {project}/docs/page")).ok().says("a document");
    call(&sandbox, "echo $A | tee ~/.notes/kept").ok();
    assert_eq!(sandbox.read(sandbox.home.join(".notes/kept")), "given\n");
    assert_eq!(fs::metadata(sandbox.home.join(".notes/kept")).unwrap().mode() & 0o077, 0);

    for script in [format!("get {undeclared}/"), format!("tunnel {undeclared}")] {
        call(&sandbox, &script).exits(1).says(DENIED).says(&undeclared).says("`access.hosts`");
        sandbox.reach(&["run", "one", &script]).says(&format!("one from the host {undeclared}"));
    }
    assert!(other.requests().is_empty());
    let write = format!("echo x > {project}/docs/page");
    let refused = call(&sandbox, &write).exits(1).says(DENIED).says("`access.write`");
    refused.says(&format!("kept one from {project}/docs/page"));
    sandbox.reach(&["run", "--allow", "docs", "one", &write]).ok();
    let all = sandbox.reach(&["run", "--allow", "../home", "one", "true"]).exits(2);
    all.says("reach::sandbox::unsupported").says("could read every secret");

    fs::remove_dir_all(sandbox.project.join("docs")).unwrap();
    std::os::unix::fs::symlink(sandbox.home.join(".notes"), sandbox.project.join("docs")).unwrap();
    call(&sandbox, "echo ran").exits(2).says("`./docs` in `access` links out of this folder");
    assert_eq!(fs::read_dir(sandbox.root.join("tmp")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Linux 6.12 with Landlock"]
fn any_host_means_the_public_ones_and_a_link_that_a_person_gave() {
    let ((given, given_address), (other, other_address)) = (site("given page"), site("other page"));
    let sandbox = applied(CONFINED, "hosts: ['*']");
    let run = |address| sandbox.reach(&["run", "one", &format!("get {address}/"), &given.url]);
    run(given_address).says("given page");
    run(other_address).says("`access.hosts`");
    assert!(other.requests().is_empty());
}

#[test]
#[ignore = "needs Linux 6.12 with Landlock"]
fn a_tool_starts_another_that_it_declares_and_neither_reads_the_secrets_file() {
    let mut sandbox = applied(CONFINED, "hosts: [], commands: [two]");
    store_keys(&sandbox);
    sandbox.set("REACH_SECRET_TWO_KEY", "it's $(a) key");
    sandbox.reach(&["run", "one", r#"two 'cat "$FILE"'"#]).ok().says("it's $(a) key");
    let secrets = sandbox.home.join(".config/reach/secrets.json");
    let refused = call(&sandbox, &format!("two 'cat {}'", secrets.display())).exits(1);
    refused.says(DENIED).says("nothing allows that");
}

#[test]
#[ignore = "needs Linux 6.12 with Landlock"]
fn a_probe_is_confined_in_the_profile_that_asks_for_it_and_only_there() {
    let registry = registry();
    for (profile, runs_free) in [("server", false), ("local", true)] {
        let sandbox = registry.sandbox();
        let mark = sandbox.home.join("probed");
        let probe = format!("echo > {}; true", mark.display());
        registry.publish(Release::new(Ecosystem::Conda, "two", "1.0").command("two", &probe));
        sandbox.manifest(&manifest("profiles: {local: , server: {sandbox: true}}", ""));
        sandbox.reach(&["apply", "--trust", "--profile", profile]).ok();
        assert_eq!(mark.exists(), runs_free);
    }
}

#[test]
#[ignore = "needs Linux 6.12 with Landlock"]
fn a_source_build_is_confined_and_so_is_the_resolver_that_runs_one() {
    for confined in [true, false] {
        let registry = Registry::start();
        let sandbox = registry.sandbox();
        let mark = sandbox.home.join("built");
        let build = format!("echo | tee '{}' || true", mark.display());
        registry.publish(Release::new(Ecosystem::Pypi, "qrcode-terminal", "0.8").built_by(&build));
        registry.publish(Release::older("bilibili-cli").needs("qrcode-terminal"));
        let free = "profile: server\nchannels: [bilibili]\nbackends: {bilibili: bilibili-cli}\n";
        let manifest = format!("{free}sandbox: {confined}\n");
        // The stand-in for uv copies its answer from the registry's folder, which is outside.
        sandbox.manifest(&manifest);
        assert_eq!(sandbox.reach(&["lock"]).stderr.contains("Permission denied"), confined);
        sandbox.manifest(free);
        sandbox.reach(&["lock"]).ok();
        sandbox.manifest(&manifest);
        sandbox.reach(&["apply"]).ok();
        assert_eq!(mark.exists(), !confined);
    }
}

#[test]
#[ignore = "needs Linux 6.12 with Landlock"]
fn a_server_and_a_launcher_are_confined_like_an_operation() {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.write("docs/page", "a document");
    let script = "cat docs/page reach.yaml";
    sandbox.manifest(&format!(
        "{CONFINED}\nchannels: []\nagents: [claude-code]\n\
         tools: {{one: {{from: conda, package: one, commands: [one], access: {{read: [./docs]}}}}}}\n\
         servers: {{notes: {{run: [one, {script}]}}}}\n"
    ));
    sandbox.reach(&["apply"]).exits(2).says("reads ./docs");
    sandbox.reach(&["apply", "--trust"]).ok();
    let on_path = format!("{} one '{script}'", sandbox.reach(&["env"]).ok().stdout);
    let launched = sandbox.program("/bin/sh").args(["-c", &on_path]).outcome();
    for outcome in [sandbox.reach(&["mcp", "notes"]), launched] {
        outcome.exits(1).says("a document").says("reach.yaml: Permission denied");
    }
}

#[test]
fn no_argument_makes_a_launcher_run_another_program() {
    let sandbox = applied("profile: server", "");
    let on_path = sandbox.reach(&["env"]).ok().stdout;
    let script = format!("{on_path} one --confine-for-reach run /bin/echo another program");
    let launched = sandbox.program("/bin/sh").args(["-c", &script]).outcome();
    launched.says("tool.bash").never_says("another program");
}

#[test]
#[ignore = "needs strace"]
fn a_kernel_without_landlock_is_refused_before_anything_is_fetched() {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.manifest(&manifest(CONFINED, ""));
    for fault in ["error=ENOSYS", "retval=5"] {
        let inject = format!("inject=landlock_create_ruleset:{fault}");
        let mut command = sandbox.program("strace");
        command.args(["-o", "/dev/null", "-e", &inject, REACH, "apply", "--trust"]);
        let refused = command.outcome().exits(2).says("reach::sandbox::unsupported");
        refused.says("Linux 6.12").says("server: { sandbox: true }");
    }
    assert!(registry.server.requests().is_empty());
}

#[test]
fn a_backend_that_drives_the_desktops_browser_is_refused_and_the_fix_works() {
    let sandbox = Sandbox::new();
    sandbox.manifest("profile: local\nsandbox: true\nchannels: [reddit]\n");
    let refused = sandbox.reach(&["apply"]).exits(2).says("reach::sandbox::unsupported");
    refused.says("reddit: opencli").says("reach.yaml:2").says("server: { sandbox: true }");
    sandbox.manifest("channels: [reddit]\nprofiles:\n  local:\n  server: { sandbox: true }\n");
    for profile in ["local", "server"] {
        sandbox.reach(&["plan", "--profile", profile]).ok();
    }
}

#[test]
fn an_access_that_is_written_wrongly_is_refused_with_the_right_form() {
    let sandbox = Sandbox::new();
    for (access, advice) in [
        ("hosts: ['https://a.example']", "with no scheme and no path"),
        ("read: [notes]", "start it with `/`, `~/` or `./`"),
        ("write: [~/../other]", "leave `..` out"),
        ("enforced: false", "enforced"),
    ] {
        sandbox.manifest(&manifest(CONFINED, access));
        sandbox.reach(&["check"]).exits(2).says(advice);
    }
}

#[test]
#[ignore = "needs Linux 6.12 with Landlock"]
fn leaving_the_sandbox_is_said_beside_a_new_version_and_in_a_rollback() {
    let registry = registry();
    let sandbox = registry.sandbox();
    sandbox.manifest(&manifest("profile: server", ""));
    sandbox.reach(&["apply", "--trust"]).ok();
    sandbox.manifest(&manifest(CONFINED, ""));
    sandbox.reach(&["apply"]).ok();
    sandbox.reach(&["rollback"]).ok().says("out of the sandbox");
    sandbox.reach(&["apply"]).ok();

    for name in ["one", "two"] {
        registry.publish(Release::new(Ecosystem::Conda, name, "2.0").command(name, "true"));
    }
    sandbox.manifest(&manifest("profile: server", ""));
    sandbox.reach(&["lock", "--upgrade"]).ok();
    sandbox.reach(&["plan"]).says("2.0").says("out of the sandbox");
}

#[test]
#[ignore = "needs Linux 6.12 with Landlock"]
fn a_python_tool_is_compiled_when_it_goes_into_the_sandbox_and_not_again() {
    let registry = crate::support::Registry::with_catalog();
    let sandbox = registry.sandbox();
    sandbox.manifest("profile: server\nchannels: [youtube]\n");
    sandbox.reach(&["-v", "apply"]).ok().never_says("compileall");
    sandbox.manifest(&format!("{CONFINED}\nchannels: [youtube]\n"));
    sandbox.reach(&["-v", "apply"]).ok().says("compileall").never_says("Installing");
    sandbox.reach(&["-v", "apply"]).ok().never_says("compileall");
}
