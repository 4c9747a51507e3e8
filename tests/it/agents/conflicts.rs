//! reach replaces only what some reach wrote, unless it is forced.

use super::*;

#[test]
fn an_edited_skill_is_untouched_by_doctor_and_refused_by_apply_until_forced() {
    let sandbox = wired("codex");
    let whole = agent_files(&sandbox);
    sandbox.write(SKILL, sandbox.read(SKILL).replace("## Channels", "## Our channels"));
    let before = sandbox.snapshot();
    sandbox.reach(&["doctor"]).says(SKILL);
    sandbox.reach(&["plan", "--check"]).exits(3);
    assert_eq!(sandbox.snapshot(), before);

    sandbox.manifest(&manifest("codex, claude-code").replace("rss", "rss, v2ex"));
    let before = snapshot(&sandbox.project);
    let refused = sandbox.reach(&["apply"]).exits(2).says("reach::wiring::conflict");
    refused.says("was edited").says("-## Our channels").says("+## Channels").says("--force");
    assert_eq!(snapshot(&sandbox.project), before);

    sandbox.manifest(&manifest("codex"));
    sandbox.reach(&["apply", "--force"]).ok();
    assert_eq!(agent_files(&sandbox), whole);
}

#[test]
fn an_edited_file_is_not_removed_either() {
    let sandbox = wired("claude-code");
    sandbox.write(
        ".mcp.json",
        sandbox.read(".mcp.json").replace("\"mcp\"", "\"mcp\", \"--allow-private\""),
    );
    apply(&sandbox, unwired())
        .exits(2)
        .says("the entry `reach` in .mcp.json")
        .says("--allow-private");
    sandbox.reach(&["apply", "--force"]).ok();
    assert_eq!(agent_files(&sandbox), BTreeMap::new());
}

#[test]
fn a_strangers_file_or_entry_is_refused_without_showing_its_secrets() {
    let sandbox = Sandbox::new();
    sandbox.write(SKILL, "our own\n");
    let theirs =
        "[mcp_servers.reach]\ncommand = 'npx'\nargs = ['--key=hunter2']\nenv.KEY = 'hunter2'\n";
    sandbox.write(".codex/config.toml", format!("# ours\n{theirs}"));
    let before = agent_files(&sandbox);
    let refused = apply(&sandbox, &manifest("codex")).exits(2);
    refused.says("-our own").says("\"npx\"").never_says("hunter2");
    assert_eq!(agent_files(&sandbox), before);

    sandbox.reach(&["apply", "--force"]).ok();
    sandbox.reach(&["plan", "--check"]).ok();
    apply(&sandbox, unwired()).ok();
    assert_eq!(sandbox.read(".codex/config.toml"), "# ours\n");
}

#[test]
fn an_entry_of_the_persons_own_is_no_concern_without_mcp() {
    let (sandbox, theirs) = (Sandbox::new(), r#"{"mcpServers": {"reach": {"command": "mine"}}}"#);
    sandbox.write(".mcp.json", theirs);
    apply(&sandbox, &manifest("claude-code").replace("true", "false")).ok();
    sandbox.reach(&["uninstall"]).ok();
    assert_eq!(sandbox.read(".mcp.json"), theirs);
}

#[test]
fn a_clone_with_the_files_committed_adopts_them_whatever_its_line_ends() {
    for line_end in ["\n", "\r\n"] {
        let (author, clone) = (wired("claude-code, codex, opencode"), Sandbox::new());
        check_out(&author, &clone);
        for path in agent_files(&clone).keys().filter(|path| clone.project.join(path).is_file()) {
            clone.write(path, clone.read(path).replace('\n', line_end));
        }
        let before = snapshot(&clone.project);
        clone.reach(&["apply", "--locked"]).ok();
        assert_eq!(snapshot(&clone.project), before);
        clone.reach(&["uninstall"]).ok();
        assert_eq!(agent_files(&clone), BTreeMap::new());
    }
}

#[test]
fn pulling_newer_files_is_no_conflict_even_if_the_manifest_here_differs() {
    let agents = "codex, gemini-cli";
    let (author, teammate) = (wired(agents), wired(agents));
    let more = manifest(agents).replace("[rss]", "[rss, web]\nbackends: {web: jina}");
    apply(&author, &more).ok();

    check_out(&author, &teammate);
    teammate.reach(&["apply", "--locked"]).ok();
    assert_eq!(agent_files(&teammate), agent_files(&author));

    for sandbox in [wired(agents), Sandbox::new()] {
        check_out(&author, &sandbox);
        apply(&sandbox, &manifest(agents)).ok();
        assert_eq!(agent_files(&sandbox), agent_files(&wired(agents)));
    }
}

#[test]
fn a_second_manifest_in_the_folder_does_not_take_the_skill_unasked() {
    let sandbox = wired("codex");
    sandbox.write("team.yaml", manifest("codex").replace("true", "false"));
    sandbox.reach(&["apply", "-f", "team.yaml"]).exits(2).says("reach::wiring::conflict");
}
