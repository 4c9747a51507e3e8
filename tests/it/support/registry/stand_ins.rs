//! Shell scripts that stand in for Python, uv, Node and npm.
//!
//! The interpreters run their script with `sh`. The resolvers copy an answer that was prepared when
//! the release was published: its newest version unless one is asked for, with the newest of each
//! dependency. They know nothing of dates, platforms or preferences: the ignored tests cover those
//! with the real programs.

use std::path::Path;

use serde_json::json;

use super::{Ecosystem, Registry, Release, archives};

const NODE: &str = r#"case $1 in -*) echo stand-in;; *) exec /bin/sh "$@";; esac"#;

/// A source archive is built by its `build.sh`. A script's header of three lines would start this again.
const PYTHON: &str = r#"
case "$1 $2 $3" in
"-I -B -c") exec /bin/sh build.sh "$5";;
-*) echo stand-in; exit;;
esac
{ read -r first; read -r second; } <"$1"
case $second in
"'''exec'"*) exec /bin/sh -c "$(/usr/bin/tail -n +4 "$1")" "$@";;
*) exec /bin/sh "$@";;
esac"#;

const UV: &str = r#"
set -e
case "$1 $2" in
"pip compile")
    name=$(sed 's/\[.*//' requirements.in)
    version=$(sed -n 's/.*==//p' requirements.in)
    answer="ROOT/answers/Pypi/$name/${version:-newest}"
    test -f "$answer" || { echo "error: there is no version of $name==$version" >&2; exit 1; }
    cp "$answer" pylock.toml;;
*) echo uv stand-in;;
esac"#;

const NPM: &str = r#"
name=$(sed 's/.*"dependencies":{"\([^"]*\)".*/\1/' package.json)
version=$(sed 's/.*":"\([^"]*\)"}}/\1/; s/^\*$/newest/; s/^[<>^~].*/newest/' package.json)
answer="ROOT/answers/Npm/$name/$version"
test -f "$answer" || { echo "npm error No matching version found for $name@$version" >&2; exit 1; }
cp "$answer" package-lock.json"#;

pub fn all(root: &Path) -> [Release; 3] {
    let at_root = |script: &str| script.replace("ROOT", root.to_str().unwrap());
    [
        Release::new(Ecosystem::Conda, "python", "3.13.1").command("python", PYTHON),
        Release::new(Ecosystem::Conda, "uv", "0.12.0").command("uv", &at_root(UV)).zipped(),
        Release::new(Ecosystem::Conda, "nodejs", "24.1.0")
            .command("node", NODE)
            .file("lib/node_modules/npm/bin/npm-cli.js", &at_root(NPM)),
    ]
}

/// Writes what the resolvers will say of each of `releases`, which are one ecosystem's, oldest first.
pub fn prepare_answers(registry: &Registry, releases: &[&Release]) {
    for release in releases.iter().filter(|release| release.from != Ecosystem::Conda) {
        let mut members = vec![*release];
        let mut next = 0;
        while let Some(member) = members.get(next).copied() {
            let newest = member
                .needs
                .iter()
                .filter_map(|name| releases.iter().rfind(|other| other.name == *name));
            let unseen: Vec<_> = newest
                .filter(|found| members.iter().all(|known| known.name != found.name))
                .copied()
                .collect();
            members.extend(unseen);
            next += 1;
        }
        let answer = if release.from == Ecosystem::Pypi {
            pylock(registry, &members)
        } else {
            package_lock(registry, &members)
        };
        for version in [&release.version, "newest"] {
            registry
                .put(&format!("answers/{:?}/{}/{version}", release.from, release.name), &answer);
        }
    }
}

fn pylock(registry: &Registry, members: &[&Release]) -> String {
    let entry = |release: &&Release| {
        let date = release.date.map(|date| format!("upload-time = {date}, ")).unwrap_or_default();
        let file = format!(
            r#"{{ url = "{}", {date}hashes = {{ sha256 = "{}" }} }}"#,
            registry.url(release),
            registry.sha256(release)
        );
        let files = match release.build {
            Some(_) => format!("sdist = {file}"),
            None => format!("wheels = [{file}]"),
        };
        format!(
            "[[packages]]\nname = \"{}\"\nversion = \"{}\"\n{files}\n",
            release.name, release.version
        )
    };
    members.iter().map(entry).collect()
}

fn package_lock(registry: &Registry, members: &[&Release]) -> String {
    let mut lock = json!({"packages": {"": {}}});
    for release in members {
        let mut entry = archives::package_json(release);
        entry["integrity"] = registry.integrity(release).into();
        lock["packages"][format!("node_modules/{}", release.name)] = entry;
    }
    lock.to_string()
}
