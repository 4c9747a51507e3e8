//! Links on the way to an agent file: followed inside the project and in the user's folders, and
//! never out of the project.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use super::*;

fn link(sandbox: &Sandbox, path: impl AsRef<Path>, target: impl AsRef<Path>) {
    let path = sandbox.project.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    symlink(target, path).unwrap();
}

#[test]
fn no_write_follows_a_link_out_of_the_project_even_with_force() {
    for (path, target) in [
        (".claude", "../outside"),
        (".claude/skills/reach/references", "../../../../outside/missing"),
        (".mcp.json", "../outside/settings.json"),
        (".mcp.json", "../outside/missing.json"),
        (".claude/skills", "../.git/hooks"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("../outside/settings.json", "{}");
        sandbox.manifest(&manifest("claude-code"));
        link(&sandbox, path, target);
        let both = || (snapshot(&sandbox.project), snapshot(&sandbox.root.join("outside")));
        let before = both();
        let refused = sandbox.reach(&["apply", "--force", "--json"]).exits(2);
        let refused = refused.says("reach::wiring::outside").says(&format!("{path} is a link"));
        assert_eq!(refused.json()["diagnostics"].as_array().unwrap().len(), 1);
        assert_eq!(both(), before);
    }
}

#[test]
fn no_removal_follows_a_link_out_of_the_project() {
    let sandbox = wired("claude-code");
    let outside = sandbox.root.join("outside");
    fs::create_dir(&outside).unwrap();
    for name in [".claude", ".mcp.json"] {
        fs::rename(sandbox.project.join(name), outside.join(name)).unwrap();
        link(&sandbox, name, outside.join(name));
    }
    let before = snapshot(&outside);
    sandbox.reach(&["uninstall"]).ok();
    assert_eq!(snapshot(&outside), before);
}

#[test]
fn a_link_in_place_of_a_skills_file_is_replaced_and_never_written_through() {
    let sandbox = Sandbox::new();
    sandbox.write("../notes.md", "private words");
    link(&sandbox, SKILL, sandbox.root.join("notes.md"));
    apply(&sandbox, &manifest("codex")).exits(2).says("a link to").never_says("private words");
    sandbox.reach(&["apply", "--force"]).ok();
    assert_eq!(sandbox.read("../notes.md"), "private words");
}

#[test]
fn hosts_whose_files_are_linked_together_share_them() {
    let sandbox = Sandbox::new();
    link(&sandbox, ".claude/skills", "../.agents/skills");
    link(&sandbox, ".cursor/mcp.json", "../.mcp.json");
    let before = agent_files(&sandbox);
    apply(&sandbox, &manifest("claude-code, cursor")).ok();
    sandbox.reach(&["plan", "--check"]).ok();
    apply(&sandbox, &manifest("cursor")).ok();
    assert!(sandbox.read(".claude/skills/reach/SKILL.md").starts_with("---\nname: reach\n"));
    assert!(sandbox.read(".mcp.json").contains("workspaceFolder"));
    apply(&sandbox, unwired()).ok();
    assert_eq!(agent_files(&sandbox), before);
}

#[test]
fn a_link_into_dotfiles_survives_and_a_read_only_target_is_one_clear_error() {
    let sandbox = Sandbox::new();
    let (config, target) =
        (sandbox.home.join(".codex/config.toml"), sandbox.root.join("dotfiles/codex"));
    sandbox.write(&target, "model = 'o'\n");
    link(&sandbox, &config, &target);

    fs::set_permissions(&target, Permissions::from_mode(0o444)).unwrap();
    let refused = apply_global(&sandbox, &manifest("codex")).exits(2);
    let refused = refused.says("~/.codex/config.toml is read-only").says("dotfiles/codex");
    assert_eq!(refused.stderr.matches("reach::").count(), 1);
    assert!(!sandbox.home.join(".agents").exists());

    fs::set_permissions(&target, Permissions::from_mode(0o644)).unwrap();
    sandbox.reach(&["--global", "apply"]).ok();
    assert!(config.is_symlink() && sandbox.read(&target).contains("[mcp_servers.reach-global]"));
    sandbox.reach(&["--global", "uninstall"]).ok();
    assert!(config.is_symlink() && sandbox.read(&target) == "model = 'o'\n");
}
