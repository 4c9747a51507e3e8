//! What one apply gives, and what a second leaves alone.

use super::{COMMANDS, THREE};
use crate::support::{Registry, Run, snapshot};

#[test]
fn a_tool_from_each_ecosystem_runs_after_one_apply() {
    let registry = Registry::with_catalog();
    let sandbox = registry.sandbox();
    sandbox.manifest(THREE);
    sandbox
        .reach(&["apply"])
        .ok()
        .says("Profile server, from reach.yaml")
        .says("+ gh 1.0.0")
        .says("`platforms:");
    drop(registry);
    for command in COMMANDS {
        assert_eq!(
            sandbox.reach(&["run", command, "--version"]).ok().stdout,
            format!("{command} 1.0.0\n")
        );
    }
    let line = sandbox.reach(&["env"]).ok().stdout;
    let shell =
        sandbox.program("/bin/sh").args(["-c", &format!("{line} gh; yt-dlp; defuddle")]).outcome();
    assert_eq!(shell.ok().stdout, "gh 1.0.0\nyt-dlp 1.0.0\ndefuddle 1.0.0\n");
    assert_eq!(
        Vec::from_iter(snapshot(&sandbox.project).into_keys()),
        ["reach.lock", "reach.yaml"].map(std::path::PathBuf::from)
    );
}
