//! Shell scripts that stand in for Python, uv, Node and npm.
//!
//! The interpreters run their script with `sh`. The resolvers copy an answer that was prepared when
//! the release was published: its newest version unless one is asked for, with the newest of each
//! dependency. They know nothing of dates, platforms or preferences: the ignored tests cover those
//! with the real programs.

use std::path::Path;

use serde_json::json;

use super::{Ecosystem, Registry, Release, archives};

const INTERPRETER: &str = r#"case $1 in -*) echo stand-in;; *) exec /bin/sh "$@";; esac"#;

const UV: &str = r#"
set -e
case "$1 $2" in
"pip compile")
    name=$(sed 's/\[.*//' requirements.in)
    version=$(sed -n 's/.*==//p' requirements.in)
    answer="ROOT/answers/Pypi/$name/${version:-newest}"
    test -f "$answer" || { echo "error: there is no version of $name==$version" >&2; exit 1; }
    cp "$answer" pylock.toml;;
"pip install")
    for word; do
        case $word in
        */bin/python) bin=${word%/python};;
        *.whl) cp -R "ROOT/unpacked/${word##*/}/." "$bin/..";;
        esac
    done;;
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
        Release::new(Ecosystem::Conda, "python", "3.13.1").command("python", INTERPRETER),
        Release::new(Ecosystem::Conda, "uv", "0.12.0").command("uv", &at_root(UV)).zipped(),
        Release::new(Ecosystem::Conda, "nodejs", "24.1.0")
            .command("node", INTERPRETER)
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
    if let Some(wheel) = releases.last().filter(|release| release.from == Ecosystem::Pypi) {
        let folder = format!("unpacked/{}", wheel.file_name());
        registry.put(&format!("{folder}/lib/{}.dist-info", wheel.name), &wheel.version);
        for (name, body) in &wheel.commands {
            registry.put(&format!("{folder}/bin/{name}"), wheel.program(body));
        }
        for (path, text) in &wheel.files {
            registry.put(&format!("{folder}/lib/{path}"), text);
        }
    }
}

fn pylock(registry: &Registry, members: &[&Release]) -> String {
    let entry = |release: &&Release| {
        let date = release.date.map(|date| format!("upload-time = {date}, ")).unwrap_or_default();
        let wheel = format!(
            r#"{{ url = "{}", {date}hashes = {{ sha256 = "{}" }} }}"#,
            registry.url(release),
            registry.sha256(release)
        );
        format!(
            "[[packages]]\nname = \"{}\"\nversion = \"{}\"\nwheels = [{wheel}]\n",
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
