use super::*;

const SERVER: &str = "profile: server\nchannels: [web]\n";
const WIKI: &str = "
custom:
  wiki:
    summary: Our wiki
    tools:
      wiki-cli: {summary: s, from: pypi, package: wiki-cli, commands: [wiki], probe: [-V]}
    backends:
      api: {summary: s}
      cli: {summary: s, tools: [wiki-cli]}
";

fn parse(text: &str) -> Result<Manifest> {
    Manifest::parse("reach.yaml", text.as_bytes())
}

fn channels(manifest: &Manifest, profile: Profile) -> Vec<&str> {
    manifest.profiles[&profile].channels.iter().map(|name| &**name).collect()
}

/// `text` has one mistake, with the code `reach::CODE`, a last label on `underlined`, and `said` in its words.
#[track_caller]
fn assert_mistake(text: &str, code: &str, underlined: &str, said: &str) {
    let failure = parse(text).expect_err(text);
    let [diagnostic] = &failure.diagnostics[..] else { panic!("{text:?}: {failure:#?}") };
    let label = diagnostic.labels.last().map_or("", |label| &text[label.span.clone()]);
    assert_eq!((diagnostic.code.name, label), (&*format!("reach::{code}"), underlined), "{text:?}");
    let words = format!("{} {}", diagnostic.message, diagnostic.help);
    assert!(words.contains(said), "{text:?}: {words}");
}

#[test]
fn the_basic_keys_are_read() {
    let manifest = parse(
        "requires: '>=0.1'\nprofile: local\nchannels: [web, youtube]\nbackends: {web: jina}\n\
         versions: {yt-dlp: '2.10', python: 3.13.1}\nagents: [codex]\nmcp: true\n\
         platforms: [osx-arm64]\nmin-release-age: 2w\n",
    )
    .unwrap();
    let section = &manifest.profiles[&Profile::Local];
    assert_eq!(channels(&manifest, Profile::Local), ["web", "youtube"]);
    assert_eq!((&*section.backends["web"][0], &*section.agents[0]), ("jina", "codex"));
    assert_eq!((&*manifest.versions["yt-dlp"], &*manifest.versions["python"]), ("2.10", "3.13.1"));
    assert_eq!((manifest.mcp, manifest.platforms), (true, Some(vec![Platform::OsxArm64])));
    assert_eq!(manifest.min_release_age, Some(Duration::from_hours(14 * 24)));
}

#[test]
fn a_profile_adds_to_the_lists_and_overrides_the_backends() {
    let manifest = parse(
        "channels: [web, reddit]\nagents: [codex]\nbackends: {reddit: opencli, twitter: opencli}\n\
         profiles:\n  local: {channels: [twitter, web], agents: [cursor, codex]}\n  \
         server: {backends: {reddit: rdt-cli}}\n",
    )
    .unwrap();
    let [local, server] = Profile::ALL.map(|profile| &manifest.profiles[&profile]);
    assert_eq!(channels(&manifest, Profile::Local), ["web", "reddit", "twitter"]);
    assert_eq!(channels(&manifest, Profile::Server), ["web", "reddit"]);
    assert_eq!((local.agents.len(), server.agents.len()), (2, 1));
    assert_eq!(
        (&*local.backends["reddit"][0], &*server.backends["reddit"][0]),
        ("opencli", "rdt-cli")
    );
    assert_eq!(server.backends.len(), 1);
}

#[test]
fn every_way_of_writing_the_same_yaml_means_the_same() {
    let plain = parse(SERVER).unwrap().profiles;
    for text in [
        "profile: server\rchannels: [web]\r",
        "  profile: server\n  channels:\n  - web",
        "%YAML 1.2\n%FUTURE x\n---\nprofile: server\nchannels: [web]\n...\n# end\n",
        "---\n---\nprofile: server\nchannels: [web]\n---\n",
        "profile:\tserver\t# 网\n\t\n\t# 🚀\nchannels: [\nweb,\n]\n",
        "{\n\t\"profile\":\"server\",\n\t\"channels\":[\"w\\u0065b\"]\n}",
        "? profile\n: >-\n  server\nchannels: !!seq [!!str web]\n",
        "<<: [{<<: {profile: server}}, {profile: local}]\nchannels: [web]\n",
        "channels: &all [web]\nprofiles: {server: {<<: {channels: [rss]}, channels: *all}}\n",
        "profile: server\nchannels: [web]\nagents:\nbackends:\nversions:\ncustom:\n",
    ] {
        assert_eq!(parse(text).expect(text).profiles, plain, "{text:?}");
    }
}

#[test]
fn a_profile_that_is_missing_ambiguous_or_unknown_is_told_apart() {
    for (text, code, underlined, said) in [
        ("profile: ~", "missing", "~", "`local`"),
        ("profile: ''", "missing", "''", "`server`"),
        ("profile: []", "missing", "[]", "`server`"),
        ("profiles:", "missing", "profiles", "local:"),
        ("profil: server", "missing", "profil", "did you mean `profile`"),
        ("env: server", "missing", "env", "did you mean `profile`"),
        ("profile: Auto", "ambiguous", "Auto", "reach detect"),
        ("profile: local/server", "ambiguous", "local/server", "profiles"),
        ("profile:\n- server", "ambiguous", "profile", "profiles"),
        ("profiles: [local]", "ambiguous", "[local]", "local:"),
        ("profiles: {auto: }", "ambiguous", "auto", "reach detect"),
        ("profiles: {local: , 'local': }", "ambiguous", "'local'", "twice"),
        ("profile: desktop", "unknown", "desktop", "did you mean `local`"),
        ("profile: ｌｏｃａｌ", "unknown", "ｌｏｃａｌ", "full-width `l`"),
        ("profile: 1.10", "unknown", "1.10", "`1.10`"),
        ("profile: “server”", "unknown", "“server”", "typographic quote"),
        ("profiles: {local: , sever: }", "unknown", "sever", "did you mean `server`"),
    ] {
        assert_mistake(
            &format!("{text}\nchannels: []"),
            &format!("profile::{code}"),
            underlined,
            said,
        );
    }
    assert_mistake("# nothing\n", "profile::missing", "", "empty");
    assert_mistake("[web]", "profile::missing", "[web]", "a list");
}

#[test]
fn a_mistake_in_a_key_is_explained_on_its_own_span() {
    for (text, code, underlined, said) in [
        ("backends: {web: jnia}", "backend::unknown", "jnia", "did you mean `jina`"),
        ("backends: {wbe: jina}", "channel::unknown", "wbe", "did you mean `web`"),
        ("backends: {web:jina}", "channel::unknown", "web:jina", "`web: jina`"),
        ("backends: {web: }", "manifest::invalid", "web", "`browser` or `jina`"),
        ("versions: {twitter: '1'}", "tool::unknown", "twitter", "did you mean `twitter-cli`"),
        ("versions: {gh: '1'}", "version::unused", "gh", "none of the channels"),
        ("versions: {ffmpeg: '9.0.2'}", "version::unused", "ffmpeg", "none of the channels"),
        ("versions: {node: v24.1.0}", "version::inexact", "v24.1.0", "\"24.1.0\""),
        ("versions: {defuddle: '1.2'}", "version::inexact", "'1.2'", "three numbers"),
        ("agents: [claude]", "agent::unknown", "claude", "did you mean `claude-code`"),
        ("agents: codex", "manifest::invalid", "codex", "[codex]"),
        ("agents: [codex, 'codex']", "manifest::duplicate", "'codex'", "twice"),
        ("mcp: yes", "manifest::invalid", "yes", "`true` or `false`"),
        ("mcp: true\n'mcp': true", "manifest::duplicate", "'mcp'", "twice"),
        ("platforms: []", "manifest::invalid", "[]", "empty"),
        ("platforms: [linux-arm64]", "platform::unknown", "linux-arm64", "mean `linux-aarch64`"),
        ("min-release-age: 3m", "manifest::invalid", "3m", "`7d`"),
        ("min_release_age: 7d", "manifest::unknown_key", "min_release_age", "`min-release-age`"),
        ("requires: 0.1", "manifest::invalid", "0.1", "\">=0.1\""),
        ("requires: '>=99'\nnew: 1\nnew: 2", "manifest::requires", "'>=99'", "upgrade"),
        ("pypi-mirror: x", "manifest::machine_setting", "pypi-mirror", "REACH_PYPI_MIRROR"),
        ("HTTPS_PROXY: x", "manifest::machine_setting", "HTTPS_PROXY", "reach secret set proxy"),
        ("groq_api_key: x", "manifest::machine_setting", "groq_api_key", "reach secret set"),
        ("trust: true", "manifest::machine_setting", "trust", "--trust"),
    ] {
        assert_mistake(&format!("{SERVER}{text}"), code, underlined, said);
    }
}

#[test]
fn a_mistake_is_not_blamed_again_for_what_follows_from_it() {
    for (text, code, underlined, said) in [
        ("", "channel::missing", "profile", "channels: []"),
        ("channels:\nbackends: {web: jina}", "channel::missing", "channels", "channels: []"),
        ("chanels: [web]\nbackends: {web: jina}", "manifest::unknown_key", "chanels", "`channels`"),
        ("channels: [yotube]\nversions: {yt-dlp: '1'}", "channel::unknown", "yotube", "`youtube`"),
        ("channels: [fb]", "channel::unknown", "fb", "`facebook`"),
        ("channels: [web，rss]", "channel::unknown", "web，rss", "full-width comma"),
        ("channels: [web rss]", "channel::unknown", "web rss", "[web, rss]"),
        ("channels: [{web: jina}]", "manifest::invalid", "{web: jina}", "backends: {web: jina}"),
    ] {
        assert_mistake(&format!("profile: server\n{text}"), code, underlined, said);
    }
    let aliased = "profiles:\n  local: &a {channels: [wbe]}\n  server: *a";
    assert_mistake(aliased, "channel::unknown", "wbe", "`web`");
}

#[test]
fn a_text_that_is_not_yaml_is_refused_with_its_cause() {
    for (text, code, underlined, said) in [
        ("profile:server\nchannels: []", "syntax", ":", "space"),
        ("profile = \"server\"", "syntax", "=", "not `=`"),
        ("profile：server", "syntax", "：", "full-width colon"),
        ("channels:\n\u{a0}\u{a0}- web\n", "syntax", "\u{a0}", "space"),
        ("channels: [web\nprofile: server\n", "syntax", "[", "never closed"),
        ("channels: ['web]\n", "syntax", "'", "never closed"),
        ("channels:\n    - web\n  - rss\n", "syntax", "-", "line up"),
        ("{\n\t\"a\": \"b\n}", "syntax", "\"", "never closed"),
        ("requires: >=0.1\n", "syntax", ">", "quotes"),
        ("```yaml\nprofile: local\n```", "syntax", "```", "Markdown"),
        ("profile: !env NAME", "syntax", "NAME", "!env"),
        ("profile: {{ name }}", "syntax", "{ name }", "quote"),
        ("channels: *all", "syntax", "*", "anchor"),
        ("<<: 3", "syntax", "<<", "maps"),
        ("a: &x 1\nb: &x 2", "duplicate", "&x", "twice"),
        ("channels: &a [*a]", "too_large", "*a", "own anchor"),
        ("# a\u{2028}mcp: true", "encoding", "\u{2028}", "U+2028"),
        ("a: 1\n\u{feff}b: 2", "encoding", "\u{feff}", "byte-order mark"),
    ] {
        assert_mistake(text, &format!("manifest::{code}"), underlined, said);
    }
}

#[test]
fn the_limits_are_exact() {
    let is_too_large =
        |text: &str| parse(text).is_err_and(|all| all.has(&codes::MANIFEST_TOO_LARGE));
    let nested = |levels| format!("{}{}", "[".repeat(levels), "]".repeat(levels));
    assert!(!is_too_large(&nested(64)) && is_too_large(&nested(65)));
    let through_alias = |levels| format!("[&a {}, [*a]]", nested(levels));
    assert!(!is_too_large(&through_alias(62)) && is_too_large(&through_alias(63)));

    // The outer list, 99 lists of 1,000 nodes each, and the rest.
    let nodes =
        |rest| format!("[&a [{}], {}{}]", "x,".repeat(999), "*a,".repeat(98), "x,".repeat(rest));
    assert!(!is_too_large(&nodes(999)) && is_too_large(&nodes(1000)));

    let padded = |size: u64| format!("{SERVER}{}", "#".repeat(size as usize - SERVER.len()));
    assert!(parse(&padded(SIZE_LIMIT)).is_ok() && is_too_large(&padded(SIZE_LIMIT + 1)));
}

#[test]
fn a_custom_channel_goes_to_every_profile_unless_a_list_names_it() {
    let everywhere =
        parse(&format!("channels: []\nprofiles: {{local: , server: }}{WIKI}")).unwrap();
    assert_eq!(Profile::ALL.map(|profile| channels(&everywhere, profile)), [["wiki"], ["wiki"]]);

    let listed = "channels: []\nprofiles: {local: {channels: [wiki]}, server: }\n\
                  backends: {wiki: cli}\nversions: {wiki-cli: '1.0', uv: '0.9.0'}";
    let listed = parse(&format!("{listed}{WIKI}")).unwrap();
    assert_eq!(Profile::ALL.map(|profile| channels(&listed, profile)), [vec!["wiki"], vec![]]);
}

#[test]
fn custom_entries_get_the_same_diagnostics() {
    for (from, to, code, underlined, said) in [
        (
            "summary: Our",
            "sumary: Our",
            "manifest::unknown_key",
            "sumary",
            "did you mean `summary`",
        ),
        ("api: {summary: s}", "api: {}", "manifest::missing_key", "api", "`summary`"),
        ("api:", "API:", "manifest::invalid", "API", "lower-case"),
        ("from: pypi", "from: pipy", "manifest::invalid", "pipy", "`pypi`"),
        ("[-V]", "--version", "manifest::invalid", "--version", "[--version]"),
        ("[-V]", "[{x}]", "manifest::invalid", "{x}", "\"{x}\""),
        ("[wiki]", "[]", "manifest::invalid", "[]", "empty"),
        ("[wiki-cli]", "[wiki-clj]", "custom::invalid", "wiki-clj", "wiki-clj"),
        (
            "    backends:",
            "    trusted: true\n    backends:",
            "manifest::machine_setting",
            "trusted",
            "--trust",
        ),
        (
            "api: {summary: s}",
            "api: {summary: s, operations: {o: {summary: s, timeout: 5.0}}}",
            "manifest::invalid",
            "wiki",
            "numbers",
        ),
        ("[web]", "[wiky]", "channel::unknown", "wiky", "did you mean `wiki`"),
        ("wiki: cli", "wiki: clj", "backend::unknown", "clj", "did you mean `cli`"),
    ] {
        let text = format!("{SERVER}backends: {{wiki: cli}}\nversions: {{wiki-cli: '1'}}{WIKI}");
        assert_mistake(&text.replacen(from, to, 1), code, underlined, said);
    }
}

#[test]
fn the_profile_is_the_only_one_or_the_declared_one_that_was_chosen() {
    use Origin::{Flag, Variable};
    let two = "channels: []\nprofiles: {local: , server: }";
    for (text, choice, expected) in [
        (SERVER, None, Ok((Profile::Server, Origin::Manifest))),
        (SERVER, Some(("server", Flag)), Ok((Profile::Server, Flag))),
        (two, Some(("local", Variable)), Ok((Profile::Local, Variable))),
        (two, None, Err(&codes::PROFILE_AMBIGUOUS)),
        (SERVER, Some(("local", Variable)), Err(&codes::PROFILE_AMBIGUOUS)),
        (two, Some(("auto", Variable)), Err(&codes::PROFILE_AMBIGUOUS)),
        (two, Some(("local, sever", Flag)), Err(&codes::PROFILE_AMBIGUOUS)),
        (two, Some(("", Flag)), Err(&codes::PROFILE_MISSING)),
        (two, Some(("sever", Flag)), Err(&codes::PROFILE_UNKNOWN)),
    ] {
        let choice = choice.map(|(text, origin)| Choice { text: text.into(), origin });
        let chosen = parse(text).unwrap().choose(choice.as_ref());
        let chosen = chosen.map(|chosen| (chosen.profile, chosen.origin));
        assert_eq!(chosen.map_err(|failure| failure.diagnostics[0].code), expected, "{choice:?}");
    }
}

#[test]
fn a_later_failure_can_point_at_a_value_that_is_written() {
    let text = "# 网\nprofile: local\nchannels: [github]\nversions: {gh: '2.10'}";
    let point =
        |pointer| parse(text).unwrap().point(Diagnostic::new(&codes::USAGE, "", ""), pointer, "");
    assert_eq!(&text[point("/versions/gh").labels[0].span.clone()], "'2.10'");
    assert!(point("/versions/uv").labels.is_empty());
}
