//! The page of guarantees names tests that exist.

use std::fs;
use std::path::Path;

use super::harness::files;

#[test]
fn every_guarantee_names_tests_that_exist_and_marks_the_ignored_ones() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/guarantees.md")).unwrap();
    let (guarantees, _) = page.split_once("## Who is trusted").unwrap();
    let sources = files(&root.join("tests/it"));
    let citation = regex::Regex::new(r"`(\w+)::(\w+)`( †)?").unwrap();
    let rows = guarantees.lines().filter(|it| it.starts_with("| ") && !it.ends_with("| Tests |"));
    for row in rows {
        assert!(citation.is_match(row), "no test for {row}");
        for found in citation.captures_iter(row) {
            let (file, start) = (format!("{}.rs", &found[1]), format!("\nfn {}()", &found[2]));
            let attributes = sources.iter().filter(|path| path.ends_with(&file)).find_map(|path| {
                let text = fs::read_to_string(path).unwrap();
                Some(text.split_once(&start)?.0.rsplit("\n\n").next()?.to_owned())
            });
            let attributes = attributes.filter(|it| it.contains("#[test]"));
            let attributes = attributes.unwrap_or_else(|| panic!("{} is no test", &found[0]));
            assert_eq!(attributes.contains("#[ignore"), found.get(3).is_some(), "{}", &found[0]);
        }
    }
}
