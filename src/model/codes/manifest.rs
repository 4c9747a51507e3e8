//! Codes for finding, reading and editing the manifest.

codes! {
    MANIFEST_NOT_FOUND = "reach::manifest::not_found", Refused, "No manifest is where reach was told to look.";
    MANIFEST_AMBIGUOUS = "reach::manifest::ambiguous", Refused, "One folder holds both `reach.yaml` and `reach.yml`.";
    MANIFEST_UNREADABLE = "reach::manifest::unreadable", Refused, "The manifest is not a file that can be read.";
    MANIFEST_TOO_LARGE = "reach::manifest::too_large", Refused, "The manifest is over 1 MiB, 64 levels or 100,000 nodes.";
    PROFILE_MISSING = "reach::profile::missing", Refused, "The manifest names no profile.";
    PROFILE_AMBIGUOUS = "reach::profile::ambiguous", Refused, "More than one profile could be meant, or the choice is not one that is declared.";
    PROFILE_UNKNOWN = "reach::profile::unknown", Refused, "The profile is neither `local` nor `server`.";
    CHANNEL_UNKNOWN = "reach::channel::unknown", Refused, "The catalog has no channel of that name.";
    CHANNEL_UNSUPPORTED = "reach::channel::unsupported", Refused, "A desktop-only channel or backend is listed under `server`.";
}
