//! Told, never guessed: no marker of where reach runs changes what it does or prints.

use super::conventions::MARKER_VARIABLES;
use super::on_terminal;
use crate::support::Sandbox;

#[test]
fn the_plan_is_the_same_bytes_under_every_marker() {
    for (profile, backend) in [("local", "opencli"), ("server", "rdt-cli")] {
        let mut sandbox = Sandbox::new();
        sandbox.manifest(&format!(
            "profile: {profile}\nchannels: [web, reddit]\nagents: [claude-code]\n"
        ));
        let plan =
            |sandbox: &Sandbox, arguments: &[&str]| format!("{:?}", sandbox.reach(arguments).ok());
        assert_eq!(
            sandbox.reach(&["plan", "--json"]).ok().json()["channels"]["reddit"]["backend"],
            backend
        );
        let (text, json) = (plan(&sandbox, &["plan"]), plan(&sandbox, &["plan", "--json"]));

        let unmarked = sandbox.env.clone();
        for marker in MARKER_VARIABLES {
            sandbox.env.clone_from(&unmarked);
            assert_eq!(plan(sandbox.set(marker, "true"), &["plan"]), text, "{marker}");
        }
        for marker in MARKER_VARIABLES {
            sandbox.set(marker, "true");
        }
        assert_eq!(plan(&sandbox, &["plan", "--json"]), json);
    }
}

/// clap's colour library turns colour on for `CI` on a dumb terminal, unless it is told what to do.
#[test]
fn no_library_fits_the_output_to_a_marker() {
    for term in ["dumb", "xterm"] {
        let mut sandbox = Sandbox::new();
        sandbox.set("TERM", term).manifest("profile: server\nchannels: [web]\n");
        let commands = ["--help", "--no-such-option", "plan", "plan --profile local"];
        let screens =
            |sandbox: &Sandbox| commands.map(|command| on_terminal(sandbox, command, "").stdout);
        let unmarked = screens(&sandbox);
        assert_eq!(unmarked[0].contains('\x1b'), term == "xterm");
        for marker in MARKER_VARIABLES {
            sandbox.set(marker, "true");
        }
        assert_eq!(screens(&sandbox), unmarked);
    }
}
