//! The real tools, from the real registries, with only loopback servers to read from.

use std::process::Stdio;

use serde_json::{Value, json};

use super::transcription::uploads;
use super::{CatalogOperation, catalog_operations, edit_generations, interrupt};
use super::{send_requests_to, wait_until};
use crate::agents::client::Client;
use crate::support::{Response, Run, Sandbox, Server};

const MANIFEST: &str = "
channels: [web, exa_search, github, youtube, rss, v2ex, bilibili, twitter, reddit, xiaohongshu, linkedin,
           xueqiu, xiaoyuzhou, transcribe, hackernews, arxiv, wikipedia, stackoverflow, bluesky]
profiles:
  server: { sandbox: true }
  local:
    channels: [facebook, instagram, weibo, douyin, zhihu, tiktok, douban]
    backends: { twitter: opencli, bilibili: opencli }
";

/// Text that is an option to a parser, and a file to mcporter, unless it is passed with care.
const AWKWARD: [&str; 2] = ["--help", "@reach.yaml \"$(id)\""];

#[test]
#[ignore = "installs every catalog tool from the real registries, and needs Linux 6.12 with Landlock"]
fn every_channel_with_a_tool_applies_and_the_real_tools_do_as_the_catalog_says() {
    let mut sandbox = Sandbox::online();
    sandbox.manifest(MANIFEST);
    let registries = sandbox.env.clone();
    let apply = |sandbox: &mut Sandbox, profile, channels: usize| {
        sandbox.env = registries.clone();
        let applied = sandbox.reach(&["apply", "--profile", profile, "--json"]).ok().json();
        assert_eq!(applied["channels"].as_object().unwrap().len(), channels);
        sandbox.env.retain(|name, _| !name.to_lowercase().ends_with("_proxy"));
        applied["channels"].clone()
    };

    // `server` is locked, built, probed and called in the sandbox, and `local` outside it.
    let channels = apply(&mut sandbox, "server", 19);
    defuddle_reads_a_page(&sandbox);
    yt_dlp_reads_a_video_that_has_captions_and_no_playable_format(&sandbox);
    no_tool_is_led_to_a_private_address_under_mcp(&sandbox);
    allow_host(&sandbox, "gh", "api.github.localhost");
    gh_reads_from_a_mock_and_names_a_rejected_token(&sandbox);
    each_tool_accepts_its_arguments_and_goes_online(&sandbox, &channels);
    mcporter_calls_a_server(&sandbox, "exa", "exa_search");
    ffmpeg_cuts_long_audio(&mut sandbox);

    apply(&mut sandbox, "local", 26);
    defuddle_reads_a_page(&sandbox);
    no_tool_is_led_to_a_private_address_under_mcp(&sandbox);
    gh_reads_from_a_mock_and_names_a_rejected_token(&sandbox);
    opencli_accepts_its_arguments(&sandbox);
    mcporter_calls_a_server(&sandbox, "linkedin", "linkedin");
}

impl CatalogOperation {
    /// A call that gives every parameter, with `query` for the one of that name.
    fn call(&self, query: &str) -> Vec<String> {
        let parameters = self.definition["parameters"].as_object().into_iter().flatten();
        let options = parameters.map(|(name, parameter)| {
            let sample = ["example", "default"].iter().find_map(|key| parameter[key].as_str());
            format!("--{name}={}", if name == "query" { query } else { sample.unwrap_or("en") })
        });
        ["call", &self.channel, &self.name].map(str::to_owned).into_iter().chain(options).collect()
    }

    fn runs(&self, command: &str) -> bool {
        self.command() == Some(command)
    }

    /// That of `run`, or of its first step that runs one.
    fn command(&self) -> Option<&str> {
        let steps = self.definition["steps"].as_array().into_iter().flatten();
        [&self.definition].into_iter().chain(steps).find_map(|it| it["run"][0].as_str())
    }
}

/// Lets a confined tool reach a mock in place of its site. gh is told of it by a variable.
fn allow_host(sandbox: &Sandbox, tool: &str, host: &str) {
    edit_generations(sandbox, |generation| {
        let Some(access) = generation.pointer_mut(&format!("/tools/{tool}/tool/access")) else {
            return;
        };
        access["hosts"].as_array_mut().unwrap().push(host.into());
        access["variables"] = json!(["GH_HOST"]);
    });
}

fn no_tool_is_led_to_a_private_address_under_mcp(sandbox: &Sandbox) {
    let (proxy, inner) = (Server::start(), Server::start());
    proxy.route("/away", Response::status(302).header("location", &inner.url));
    proxy.route("/video", html("<video src=/v.mp4></video>"));
    let variables = [("HTTP_PROXY", &*proxy.url), ("NO_PROXY", "127.0.0.1")];
    let mut client = Client::start(sandbox.command(&["mcp"]).envs(variables));
    // An address that is set aside for documentation. Only the user's proxy is dialled for it.
    let mut read = |channel, path| {
        client
            .call(channel, json!({"operation": "read", "url": format!("http://203.0.113.1{path}")}))
    };
    assert!(read("youtube", "/video").unwrap().concat().contains("The title"));
    for channel in ["youtube", "web"] {
        let error = read(channel, "/away").unwrap_err();
        assert!(error.contains("reach::call::private_address"), "{channel}: {error}");
    }
    assert!(inner.requests().is_empty());
}

fn html(body: &str) -> Response {
    let page = format!(
        "<!doctype html><html><head><title>The title</title></head><body>{body}</body></html>"
    );
    Response::ok(page).header("content-type", "text/html; charset=utf-8")
}

fn defuddle_reads_a_page(sandbox: &Sandbox) {
    let server = Server::start();
    let words = "A sentence of the article, with enough words to count as content. ".repeat(20);
    let article =
        format!("<article><h2>A heading</h2><p>{words} 中文 <a href='/next'>on</a></p></article>");
    server
        .route("/page", html(&format!("<nav>The menu</nav>{article}<footer>The footer</footer>")));
    server.route("/wall", html("<p>Verify you are human by completing the action below.</p>"));
    let read = |path| {
        let url = format!("{}{path}", server.url);
        sandbox.reach(&["call", "--backend", "defuddle", "web", "read", &url])
    };
    let page = read("/page").ok().says("The title").says("## A heading").never_says("The footer");
    page.says(&format!("中文 [on]({}/next)", server.url));
    read("/wall").exits(1).says("reach::call::blocked");
    read("/gone").exits(1).says("reach::call::not_found").says("404");
}

fn yt_dlp_reads_a_video_that_has_captions_and_no_playable_format(sandbox: &Sandbox) {
    let server = Server::start();
    let tracks =
        "<track kind=captions srclang=de src=/de.vtt><track kind=captions srclang=en src=/en.vtt>";
    server.route("/captioned", html(&format!("<video>{tracks}</video>")));
    server.route(
        "/german",
        html("<video src=/v.mp4><track kind=subtitles srclang=de src=/de.vtt></video>"),
    );
    server.route("/silent", html("<video src=/v.mp4></video>"));
    for (path, words) in [("/en.vtt", "Hello"), ("/de.vtt", "Grüße")] {
        server.route(path, Response::ok(format!("WEBVTT\n\n00:00.000 --> 00:01.000\n{words}\n")));
    }
    let call = |operation, path, options: &[&str]| {
        let url = format!("{}{path}", server.url);
        sandbox.command(&["call", "youtube", operation, &url]).args(options).outcome()
    };
    let label = |chosen, other| {
        format!(
            "[Subtitles: {chosen} (written by a person). Also: {other} (written by a person)]\n"
        )
    };
    assert_eq!(
        call("subtitles", "/captioned", &[]).ok().stdout,
        format!("{}Hello\n", label("en", "de"))
    );
    assert_eq!(
        call("subtitles", "/captioned", &["--language", "de-AT", "--times", "yes"]).ok().stdout,
        format!("{}[0:00] Grüße\n", label("de", "en"))
    );
    call("subtitles", "/captioned", &["--language", "fr"]).exits(1).says("only in de");
    assert_eq!(call("subtitles", "/german", &[]).ok().stdout, "Grüße\n");
    call("subtitles", "/silent", &[]).exits(1).says("no subtitles").says("transcribe");
    call("subtitles", "/gone", &[]).exits(1).says("reach::call::not_found").says("404");
    let details = call("read", "/captioned", &[]).ok().says("The title").json();
    assert_eq!(details["subtitles"], json!(["de", "en"]));
}

fn gh_reads_from_a_mock_and_names_a_rejected_token(sandbox: &Sandbox) {
    let server = Server::start();
    let comment = json!({"author": {"login": "bo"}, "body": "Same here"});
    let issue = json!({"__typename": "Issue", "title": "It fails", "body": "Always", "comments": {"nodes": [comment]}});
    let review =
        json!({"author": {"login": "cy"}, "body": "Not yet", "state": "CHANGES_REQUESTED"});
    let files = Vec::from_iter(
        (0..101)
            .map(|index| json!({"path": format!("{index}.rs"), "filename": format!("{index}.rs")})),
    );
    let pull = json!({"number": 2, "title": "Mend it", "files": {"nodes": files[..100]}, "reviews": {"nodes": [review]}});
    server.route("/repos/a/b/pulls/2/files", Response::json(&json!(files)));
    server.route("/repos/a/b/pulls/2/comments", Response::json(&json!([{"body": "It leaks"}])));
    let source = "BOLD = \"\\u001b[1m\" # \u{1b}[1m\n";
    server.handle(move |request| {
        // GitHub answers in the type that was asked for.
        let name = request.path().strip_prefix("/repos/a/b/contents/")?;
        let text = if name == "empty.py" { "" } else { source };
        Some(Response::ok(text).header("content-type", request.header("accept")?))
    });
    let repository = json!({"hasIssuesEnabled": true, "issue": issue, "pullRequest": pull});
    server.route("/graphql", Response::json(&json!({"data": {"repository": repository}})));
    server.route(
        "/search/repositories",
        Response::json(&json!({"items": [{"full_name": "a/b", "id": 1}]})),
    );
    server.route(
        "/repos/a/b",
        Response { status: 401, ..Response::json(&json!({"message": "Bad credentials"})) },
    );
    let call = |arguments: &[&str]| {
        // gh speaks plain HTTP to this one host, which is meant for development.
        let variables = [
            ("GH_HOST", "github.localhost"),
            ("HTTP_PROXY", &server.url),
            ("REACH_SECRET_GITHUB_TOKEN", "token"),
        ];
        sandbox
            .command(&["call", "--backend=gh", "github"])
            .args(arguments)
            .envs(variables)
            .outcome()
    };
    let issue = call(&["issue", "a/b", "1"]).ok().json();
    assert_eq!([&issue["text"], &issue["replies"][0]["text"]], ["Always", "Same here"]);
    let pull = call(&["pull", "a/b", "2"]).ok().json();
    assert_eq!(
        [&pull["reviews"][0]["text"], &pull["line_comments"][0]["text"]],
        ["Not yet", "It leaks"]
    );
    assert_eq!(pull["files"][100], "100.rs");
    for (path, text) in [("colours.py", source), ("empty.py", "")] {
        assert_eq!(call(&["file", "a/b", path, "--json"]).ok().json()["result"], text);
    }
    for query in AWKWARD {
        assert_eq!(
            call(&["search", "--", query]).ok().json(),
            json!([{"repo": "a/b", "title": "a/b"}])
        );
        assert_eq!(server.requests().pop().unwrap().query("q").unwrap(), query);
    }
    call(&["repo", "a/b"])
        .exits(1)
        .says("reach::call::login")
        .says("reach secret set github-token");
}

/// A tool that has asked the proxy for its site has parsed its arguments.
fn each_tool_accepts_its_arguments_and_goes_online(sandbox: &Sandbox, channels: &Value) {
    let secrets = [
        ("REACH_SECRET_GITHUB_TOKEN", "token"),
        ("REACH_SECRET_TWITTER_COOKIES", "auth_token=aaaa; ct0=bbbb"),
        ("REACH_SECRET_REDDIT_COOKIES", "reddit_session=cccc"),
        (
            "REACH_SECRET_XHS_COOKIES",
            "a1=1900000000000000000000000000000000000000000000000000; web_session=eeee",
        ),
    ];
    let applied = |it: &CatalogOperation| channels[&it.channel]["backend"] == *it.backend;
    let operations: Vec<_> =
        catalog_operations().filter(|it| applied(it) && it.command().is_some()).collect();
    assert!(operations.len() > 30);
    in_pairs(&operations, |operation| {
        let proxy = Server::start();
        let mut command = sandbox.command(&[]);
        command
            .args(operation.call(AWKWARD[0]))
            .envs(secrets)
            .env("REACH_SECRET_PROXY", &proxy.url);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The tool would go on retrying for many seconds.
        wait_until("the tool goes online or ends", || {
            !proxy.requests().is_empty() || child.try_wait().unwrap().is_some()
        });
        let outcome = interrupt(child);
        assert!(!proxy.requests().is_empty(), "{:?}: {outcome:?}", operation.call(AWKWARD[0]));
    });
}

/// A plugin stops each command once it is parsed, before a daemon starts or a browser is touched.
fn opencli_accepts_its_arguments(sandbox: &Sandbox) {
    let plugin = sandbox.home.join(".opencli/plugins/parsed");
    sandbox.write(plugin.join("package.json"), r#"{"type": "module"}"#);
    sandbox.write(
        plugin.join("parsed.js"),
        r#"import { onBeforeExecute } from "@jackwener/opencli/registry";
onBeforeExecute(({ args }) => { console.error("parsed", JSON.stringify(args)); process.exit(1); });"#,
    );
    let operations: Vec<_> = catalog_operations().filter(|it| it.runs("opencli")).collect();
    assert!(operations.len() > 30);
    in_pairs(&operations, |operation| {
        let outcome =
            sandbox.command(&[]).args(operation.call(AWKWARD[0])).outcome().says("parsed {");
        if operation.name == "search" {
            let is_named_keyword = ["weibo", "douban"].contains(&&*operation.channel);
            let name = if is_named_keyword { "keyword" } else { "query" };
            outcome.says(&format!(r#""{name}":"--help""#));
        }
    });
}

/// Points mcporter's entry for `name` at a mock, which answers each call with its own parameters.
fn mcporter_calls_a_server(sandbox: &Sandbox, name: &str, channel: &str) {
    let server = Server::start();
    server.handle(|request| {
        let Ok(message) = serde_json::from_slice::<Value>(&request.body) else {
            return Some(Response::status(405));
        };
        let result = match message["method"].as_str()? {
            "initialize" => json!({
                "protocolVersion": message["params"]["protocolVersion"],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "mock", "version": "1"},
            }),
            "tools/list" => json!({"tools": []}),
            "tools/call" => json!({
                "content": [{"type": "text", "text": format!("called {}", message["params"])}],
                "isError": message["params"].to_string().contains("refuse"),
            }),
            _ => return Some(Response::status(202)),
        };
        Some(Response::json(&json!({"jsonrpc": "2.0", "id": message["id"], "result": result})))
    });
    allow_host(sandbox, "mcporter", server.url.trim_start_matches("http://"));
    edit_generations(sandbox, |generation| {
        let launch = &mut generation["tools"]["mcporter"]["tool"]["launch"];
        let entry =
            launch["files"]["mcporter.json"]["json"]["mcpServers"][name].as_object_mut().unwrap();
        entry.retain(|key, _| !["command", "env"].contains(&key.as_str()));
        entry.insert("baseUrl".into(), server.url.clone().into());
    });
    for operation in catalog_operations().filter(|it| it.channel == channel && it.runs("mcporter"))
    {
        let outcome = sandbox.command(&[]).args(operation.call(AWKWARD[1])).outcome().ok();
        let called: Value = outcome
            .stdout
            .lines()
            .next()
            .unwrap()
            .strip_prefix("called ")
            .unwrap()
            .parse()
            .unwrap();
        assert_eq!(
            operation.definition["run"][2],
            format!("{name}.{}", called["name"].as_str().unwrap())
        );
        let has_query =
            called["arguments"].as_object().unwrap().values().any(|value| value == AWKWARD[1]);
        assert_eq!(has_query, operation.name.starts_with("search"), "{called}");
    }
    sandbox.reach(&["call", channel, "search", "refuse"]).exits(1).says("reach::call::failed");
}

fn ffmpeg_cuts_long_audio(sandbox: &mut Sandbox) {
    let (server, file) = (Server::start(), sandbox.project.join("talk.m4a"));
    let tone = "run --allow . ffmpeg -loglevel error -f lavfi -i sine=sample_rate=8000:duration=700 -b:a 8k -aac_coder fast";
    sandbox.command(&tone.split(' ').collect::<Vec<_>>()).arg(&file).outcome().ok();
    server.route("/talk", Response::ok(std::fs::read(&file).unwrap()));
    let playlist = format!(
        "#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n{}\n#EXT-X-ENDLIST\n",
        file.display()
    );
    server.route("/list.m3u8", Response::ok(playlist));
    server.route("/openai/v1/audio/transcriptions", Response::ok("Some words."));
    send_requests_to(sandbox.set("REACH_SECRET_GROQ_KEY", "key-for-groq"), &server);

    let transcript = |url| sandbox.reach(&["call", "transcribe", "transcript", url]);
    assert_eq!(transcript("http://a.test/talk").ok().stdout, "Some words.\n\nSome words.\n");
    transcript("http://a.test/list.m3u8").exits(1).says("reach::call::unreadable");
    let seconds = uploads(&server).into_iter().map(|upload| upload.body.len() / 4000);
    assert_eq!(seconds.collect::<Vec<_>>(), [600, 100]);

    // The same audio from a page or from the disk is cut into the same parts, which are paid for.
    server.route("/talk.m4a", Response::ok(std::fs::read(&file).unwrap()));
    server.route("/player", html("<audio src=/talk.m4a></audio>"));
    for source in ["http://a.test/player", file.to_str().unwrap()] {
        let outcome = sandbox.reach(&["call", "transcribe", "transcript", source]).ok();
        assert_eq!(outcome.stdout, "Some words.\n\nSome words.\n");
    }
    assert_eq!(uploads(&server).len(), 2);
}

fn in_pairs(operations: &[CatalogOperation], check: impl Fn(&CatalogOperation) + Sync) {
    std::thread::scope(|scope| {
        for half in operations.chunks(operations.len().div_ceil(2)) {
            scope.spawn(|| half.iter().for_each(&check));
        }
    });
}
