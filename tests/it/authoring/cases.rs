//! Files as people save them: each of `tests/cases/manifests/` gives what `expected.tsv` says.

use std::collections::BTreeSet;
use std::fs;

use super::{in_repository, refusal};
use crate::support::{Run, Sandbox};

#[test]
fn every_case_gives_its_expected_result() {
    let folder = in_repository("tests/cases/manifests");
    let sandbox = Sandbox::new();
    let take = |file: &str| sandbox.write("reach.yaml", fs::read(folder.join(file)).unwrap());
    take("plain.yaml");
    let plain = sandbox.reach(&["plan", "--json"]).ok().json();
    assert_eq!(plain["channels"]["github"]["backend"], "gh");

    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut covered = BTreeSet::new();
    for row in table.lines().filter(|row| !row.starts_with('#')).skip(1) {
        let [file, result, line, mention] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        covered.insert(file.to_owned());
        take(file);
        if result == "same" {
            assert_eq!(sandbox.reach(&["plan", "--json"]).ok().json(), plain, "{file}");
            continue;
        }
        let diagnostics = refusal(&sandbox, &["plan"]);
        let [diagnostic] = &diagnostics[..] else { panic!("{file}: {diagnostics:#?}") };
        let labels = diagnostic["labels"].as_array().unwrap();
        let words = labels
            .iter()
            .map(|label| &label["text"])
            .chain([&diagnostic["message"], &diagnostic["help"]]);
        assert!(result == "*" || diagnostic["code"] == result, "{file}: {diagnostic:#}");
        assert!(
            line == "-" || labels.iter().any(|label| label["line"].as_u64() == line.parse().ok()),
            "{file}: {diagnostic:#}"
        );
        assert!(
            words.map(|text| text.as_str().unwrap()).any(|text| text.contains(mention)),
            "{file}: {diagnostic:#}"
        );
    }

    let files = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(covered, files.filter(|name| name.ends_with(".yaml")).collect());
}

#[test]
fn input_past_a_limit_is_refused_briefly_in_two_gigabytes() {
    let doubling: String =
        (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let sandbox = Sandbox::new();
    for text in [
        "#".repeat(3 << 20),
        "[".repeat(500_000),
        "- ".repeat(200_000),
        format!("channels: [{}]", "a,".repeat(100_001)),
        format!("a0: &a0 x\n{doubling}"),
        format!("a: &a [{}]\nb: [{}]", "x,".repeat(2000), "*a,".repeat(2000)),
        format!("a: &a {}\nb: [{}]", "x".repeat(500_000), "*a,".repeat(50_000)),
    ] {
        sandbox.manifest(&text);
        let mut capped = sandbox.program("sh");
        // macOS has no such cap.
        let cap = if cfg!(target_os = "linux") { "ulimit -v 2000000" } else { "true" };
        capped.args(["-c", &format!("{cap} && exec \"$0\" check"), crate::support::REACH]);
        let outcome = capped.outcome().exits(2).says("reach::manifest::too_large");
        assert!(outcome.stderr.len() < 1000, "{outcome:?}");
    }
}

#[test]
fn a_file_in_a_legacy_encoding_is_refused_at_its_first_foreign_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("reach.yaml", b"profile: server\nchannels: [web] # f\xfcr alle\n");
    let diagnostic = &refusal(&sandbox, &["check"])[0];
    assert_eq!(diagnostic["code"], "reach::manifest::encoding");
    assert_eq!(
        (&diagnostic["labels"][0]["line"], &diagnostic["labels"][0]["column"]),
        (&2.into(), &20.into())
    );
}
