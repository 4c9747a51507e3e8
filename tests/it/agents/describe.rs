//! `reach describe`.

use super::*;

#[test]
fn it_prints_exactly_what_apply_would_write_and_writes_nothing() {
    for agent in ["claude-code", "codex", "opencode"] {
        let (sandbox, applied) = (Sandbox::new(), wired(agent));
        sandbox.manifest(unwired());
        let before = sandbox.snapshot();
        let document = sandbox.reach(&["describe", agent, "--mcp", "--json"]).ok().json();
        let text = applied.reach(&["describe", agent]).ok().stdout;
        let files = document["files"].as_array().unwrap();
        assert_eq!(files.len(), 3);
        for file in files {
            let [path, content] = ["path", "content"].map(|key| file[key].as_str().unwrap());
            assert_eq!(content, applied.read(path));
            assert!(text.contains(&format!("==> {path} ")) && text.contains(content), "{text}");
        }
        sandbox.reach(&["describe", agent]).ok().says("SKILL.md").never_says("merged into");
        assert_eq!(sandbox.snapshot(), before);
    }
}

#[test]
fn without_a_name_it_is_refused_whatever_the_environment_says() {
    let mut sandbox = wired("claude-code");
    let refused = sandbox.set("CLAUDECODE", "1").reach(&["describe"]).exits(2);
    assert_eq!(refused.says("reach::agent::missing").says("gemini-cli").stdout, "");
}

#[test]
fn a_name_that_is_close_is_suggested() {
    let refused = wired("codex").reach(&["describe", "gemini"]).exits(2);
    refused.says("reach::agent::unknown").says("gemini-cli");
}
