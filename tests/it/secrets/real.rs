//! The real tools, from the real registries, behind a mock proxy in a network namespace with only
//! loopback. One test, so that they are installed once.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{TWITTER, WithSecrets};
use crate::support::{Outcome, REACH, Run, Sandbox};

const PROXY: &str = "http://someone:hunter2@127.0.0.1:3128";
const PROXY_LOGIN: &str = "Basic c29tZW9uZTpodW50ZXIy";

const SITES: [&str; 8] = [
    "x.com",
    "twitter.com",
    "reddit.com",
    "xiaohongshu.com",
    "bilibili.com",
    "youtube.com",
    "github.com",
    "exa.ai",
];

/// A secret, its value, what its site must see, and a command line that sends it.
const LOGINS: [(&str, &str, &str, &str); 7] = [
    ("twitter-cookies", TWITTER, TWITTER, "twitter user jack"),
    ("reddit-cookies", "reddit_session=rdt_value", "reddit_session=rdt_value", "rdt popular"),
    (
        "xhs-cookies",
        "a1=a1_value; web_session=xhs_value",
        "web_session=xhs_value",
        "xhs search tea",
    ),
    (
        "bilibili-cookies",
        "SESSDATA=bili_value; buvid3=3; buvid4=4",
        "SESSDATA=bili_value",
        "bili whoami",
    ),
    ("youtube-cookies", "SID=yt_value", "SID=yt_value", "yt-dlp -j https://youtu.be/jNQXAC9IVRw"),
    ("github-token", "ghp_value", "token ghp_value", "gh api user"),
    ("exa-key", "exa_value", "x-api-key: exa_value", "mcporter list exa --no-oauth"),
];

#[test]
#[ignore = "installs every tool from the real registries, and needs Linux's `unshare` and Landlock"]
fn every_channel_applies_and_each_real_tool_sends_its_own_secret_through_the_proxy() {
    let mut sandbox = Sandbox::online();
    declare_every_channel(&sandbox);
    sandbox.reach(&["apply", "--profile", "local"]).ok();
    offline_doctor_names_the_right_steps(&sandbox, "local");
    let network = Network::new(&sandbox);
    let (listing, _) = network.run(&sandbox, "run mcporter list linkedin");
    listing.says("search_jobs").never_says("send_message");

    sandbox.reach(&["apply", "--profile", "server"]).ok();
    offline_doctor_names_the_right_steps(&sandbox, "server");
    for name in ["SSL_CERT_DIR", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"] {
        sandbox.env.remove(name);
    }
    sandbox.set("SSL_CERT_FILE", network.folder.join("ca.pem"));
    sandbox.set_secret("proxy", PROXY).ok();
    for (name, value, ..) in LOGINS {
        sandbox.set_secret(name, value).ok();
    }
    sandbox
        .program(network.bin.join("python"))
        .args(["-c", include_str!("firefox.py")])
        .outcome()
        .ok();
    a_rejected_login_never_falls_back_to_the_browser(&sandbox, &network);

    poison_the_interpreters(&mut sandbox);
    each_tool_sends_its_own_secret(&sandbox, &network);

    sandbox.manifest(&format!("sandbox: true\n{}", sandbox.read("reach.yaml")));
    sandbox.reach(&["apply", "--profile", "server", "--offline"]).ok().says("into the sandbox");
    each_tool_sends_its_own_secret(&sandbox, &network);
}

fn each_tool_sends_its_own_secret(sandbox: &Sandbox, network: &Network) {
    let stored = sandbox.stored();
    for (_, _, own, line) in LOGINS {
        let (outcome, requests) = network.run(sandbox, &format!("run {line}"));
        assert!(requests.iter().all(|it| it["login"] == PROXY_LOGIN), "{line}: {requests:#?}");
        for (_, _, sent, _) in LOGINS {
            let seen = requests.iter().any(|it| it["headers"].as_str().unwrap().contains(sent));
            assert_eq!(seen, sent == own, "{line}, {sent}: {requests:#?}\n{outcome:?}");
        }
        outcome.never_says("poisoned").never_says("the sandbox kept");
    }
    assert_eq!(sandbox.stored(), stored);
    assert_eq!(fs::read_dir(sandbox.root.join("tmp")).unwrap().count(), 0);

    let (outcome, requests) = network.run(sandbox, "run defuddle parse https://x.com/about");
    assert!(!requests.is_empty(), "{outcome:?}");
    network.run(sandbox, "run yt-dlp -v").0.says("JS runtimes: deno");
}

/// The same tool, started without reach, shows that the browser's session is there to be found.
fn a_rejected_login_never_falls_back_to_the_browser(sandbox: &Sandbox, network: &Network) {
    let uses_browser =
        |seen: &[Value]| seen.iter().any(|it| it.to_string().contains("browser_value"));
    let (outcome, requests) = network.run(sandbox, "call twitter user jack");
    outcome.exits(1).says("reach::call::login").says("reach secret set twitter-cookies");
    assert!(!requests.is_empty() && !uses_browser(&requests), "{requests:#?}");

    let twitter = folder_with(sandbox, &["twitter", "python"]).join("twitter");
    let bare = ["env", &format!("HTTPS_PROXY={PROXY}"), twitter.to_str().unwrap(), "user", "jack"];
    assert!(uses_browser(&network.execute(sandbox, &bare).1));
}

/// The folder of the store that holds all of `programs`.
fn folder_with(sandbox: &Sandbox, programs: &[&str]) -> PathBuf {
    let store = walkdir::WalkDir::new(sandbox.home.join(".local/share/reach/store")).max_depth(4);
    let mut folders = store.into_iter().flatten().map(walkdir::DirEntry::into_path);
    folders.find(|folder| programs.iter().all(|program| folder.join(program).is_file())).unwrap()
}

fn declare_every_channel(sandbox: &Sandbox) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("catalog/channels");
    let name = |file: fs::DirEntry| file.file_name().to_str().unwrap().replace(".yaml", "");
    let all = fs::read_dir(folder).unwrap().flatten().map(name);
    let (desktop, both): (Vec<_>, Vec<_>) =
        all.partition(|name| ["facebook", "instagram", "weibo", "douyin"].contains(&name.as_str()));
    sandbox.manifest(&format!(
        "channels: [{}]\nprofiles:\n  server:\n  local:\n    channels: [{}]\n",
        both.join(", "),
        desktop.join(", ")
    ));
}

fn offline_doctor_names_the_right_steps(sandbox: &Sandbox, profile: &str) {
    let before = listing(&sandbox.root);
    let mut doctor = sandbox.program("unshare");
    let report =
        doctor.args(["-rn", REACH, "doctor", "--json", "--timeout=120"]).outcome().exits(3).json();
    assert_eq!(listing(&sandbox.root), before, "doctor wrote something");

    let channels = report["channels"].as_object().unwrap();
    assert_eq!(channels.len(), if profile == "local" { 56 } else { 52 });
    for (name, finding) in channels {
        let next = match (name.as_str(), finding["active_backend"].as_str().unwrap()) {
            (_, "opencli") => Some("run opencli doctor"),
            (_, "linkedin-mcp") => Some("run mcp-server-linkedin --login"),
            (_, "groq") => Some("secret set groq-key"),
            ("twitter", _) => Some("secret set twitter-cookies"),
            ("reddit", _) => Some("secret set reddit-cookies"),
            ("xiaohongshu", _) => Some("secret set xhs-cookies"),
            ("xueqiu", _) => Some("secret set xueqiu-cookies"),
            _ => None,
        };
        let contact =
            (name == "edgar").then(|| "export REACH_CONTACT='Your Name you@example.com'".into());
        let next = next.map(|it| format!("reach {it}")).or(contact);
        assert_eq!(finding["status"], if next.is_some() { "warn" } else { "ok" }, "{finding}");
        assert_eq!(finding["next"].as_str(), next.as_deref());
    }
}

/// How many files there are and when the newest changed. The store is too large to read.
fn listing(root: &Path) -> (usize, Option<std::time::SystemTime>) {
    let entries = walkdir::WalkDir::new(root).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    let times: Vec<_> = files.map(|file| file.metadata().unwrap().modified().unwrap()).collect();
    (times.len(), times.into_iter().max())
}

/// Settings with which no Python or Node would start as it should.
fn poison_the_interpreters(sandbox: &mut Sandbox) {
    sandbox.write("poison/sitecustomize.py", "print('poisoned')");
    let folder = sandbox.project.join("poison");
    sandbox.set("PYTHONPATH", &folder).set("PYTHONHOME", &folder);
    sandbox.set("NODE_OPTIONS", "--require /poisoned.js");
}

struct Network {
    folder: PathBuf,
    /// The folder of the locked Python, which has OpenSSL's command too.
    bin: PathBuf,
}

impl Network {
    /// Makes a certificate authority, and one certificate for all the sites.
    fn new(sandbox: &Sandbox) -> Self {
        let bin = folder_with(sandbox, &["python", "openssl"]);
        let network = Self { folder: sandbox.root.join("network"), bin };
        sandbox.write(network.folder.join("proxy.py"), include_str!("proxy.py"));

        let names = SITES.map(|site| format!("DNS:{site},DNS:*.{site}")).join(",");
        for rest in [
            "-subj /CN=ca -keyout ca.key -out ca.pem -addext keyUsage=critical,keyCertSign".into(),
            format!(
                "-subj /CN=site -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key \
                 -addext basicConstraints=CA:FALSE -addext subjectAltName={names}"
            ),
        ] {
            let line = format!("req -x509 -newkey rsa:2048 -nodes -days 2 {rest}");
            let mut openssl = sandbox.program(network.bin.join("openssl"));
            openssl.args(line.split(' ')).current_dir(&network.folder).outcome().ok();
        }
        network
    }

    /// Runs reach there, and gives the requests that the proxy saw.
    fn run(&self, sandbox: &Sandbox, line: &str) -> (Outcome, Vec<Value>) {
        self.execute(sandbox, &Vec::from_iter([REACH].into_iter().chain(line.split(' '))))
    }

    fn execute(&self, sandbox: &Sandbox, words: &[&str]) -> (Outcome, Vec<Value>) {
        let log = self.folder.join("requests.jsonl");
        sandbox.write(&log, "");
        let mut command = sandbox.program("unshare");
        command
            .arg("-rn")
            .arg(self.bin.join("python"))
            .arg("-IB")
            .arg(self.folder.join("proxy.py"));
        let outcome = command.arg(&self.folder).args(words).outcome();
        (outcome, sandbox.read(log).lines().map(|it| serde_json::from_str(it).unwrap()).collect())
    }
}
