//! `docs/diagnostics.md`, made from the codes, and the rules that every code keeps.

use std::collections::BTreeSet;

use super::*;

/// All codes, under the headings of their page.
const SECTIONS: [(&str, &[Code]); 7] = [
    ("The manifest", manifest::LIST),
    ("Packs", packs::LIST),
    ("Locking and installing", install::LIST),
    ("Operations", call::LIST),
    ("Secrets, trust and launching", secrets::LIST),
    ("Agents", agents::LIST),
    ("Arguments and the machine", machine::LIST),
];

const INTRODUCTION: &str = r#"# Diagnostics

Every refusal and failure has a stable code, a reason, the place if there is one, and the next step.

```
reach::channel::unknown

  × `yotube` is not a channel
   ╭─[reach.yaml:2:17]
 2 │ channels: [web, yotube]
   ·                 ───┬──
   ·                    ╰── unknown channel
   ╰────
  help: did you mean `youtube`? `reach channels` lists them all
```

With `--json`, stdout holds `{"diagnostics": […]}` instead. Each entry has all of these keys:

| Key | Value |
|---|---|
| `code` | One of the codes below. |
| `message` | What is wrong. |
| `help` | The next step. |
| `file` | The file that it is about, or `null`. |
| `labels` | Places in that file, each with `line`, `column` and `text`. Both count from 1, columns in characters. |
| `detail` | Lines that go with it, such as an installer's last words, or `null`. |

Exit status 2 means that the input was refused and nothing changed, and 1 that the work failed. When
diagnostics of both kinds are given, it is 1. Status 3, from a check that found something, has no code.
"#;

fn page() -> String {
    let mut page = format!(
        "<!-- Generated from src/model/codes/ by `UPDATE_GENERATED=1 cargo test generated`. -->\n\n\
         {INTRODUCTION}"
    );
    for (heading, codes) in SECTIONS {
        page += &format!("\n## {heading}\n\n| Code | Status | When |\n|---|---|---|\n");
        for code in codes {
            let status = match code.kind {
                FailureKind::Failed => 1,
                FailureKind::Refused => 2,
            };
            page +=
                &format!("| `{}` | {status} | {} |\n", code.name, code.meaning.replace('|', "\\|"));
        }
    }
    page
}

#[test]
fn the_generated_page_lists_every_code() {
    crate::tests::generated::assert_current("docs/diagnostics.md", &page());
}

#[test]
fn each_code_has_its_own_name_in_the_one_form_and_a_sentence() {
    let form = regex::Regex::new("^reach::[a-z_]+::[a-z_]+$").unwrap();
    let mut names = BTreeSet::new();
    for code in SECTIONS.iter().flat_map(|(_, codes)| *codes) {
        assert!(form.is_match(code.name) && code.meaning.ends_with('.'), "{code:?}");
        assert!(names.insert(code.name), "{} is declared twice", code.name);
    }
}
