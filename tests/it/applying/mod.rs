//! The main job: from a manifest to locked, working tools.

mod first_apply;

/// One tool from each ecosystem.
pub const THREE: &str = "profile: server\nchannels: [github, youtube, web]\n";
pub const COMMANDS: [&str; 3] = ["gh", "yt-dlp", "defuddle"];
