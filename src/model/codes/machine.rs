//! Codes for arguments, settings and the machine.

codes! {
    USAGE = "reach::usage::invalid", Refused, "The command line is not one that reach takes.";
    INTERRUPTED = "reach::process::interrupted", Failed, "Ctrl-C or a termination signal stopped the work.";
    RUNTIME = "reach::process::resources", Failed, "The system would not give reach the threads or files that it needs.";
    HOME = "reach::settings::home", Refused, "Neither `REACH_HOME` nor `HOME` names a folder by an absolute path that the tools can run from.";
    SETTINGS_INVALID = "reach::settings::invalid", Refused, "`config.yaml`, a `REACH_*` variable or the proxy address can't be used.";
    CERTIFICATES = "reach::settings::certificates", Refused, "`SSL_CERT_FILE` or `SSL_CERT_DIR` names nothing that holds a certificate.";
    PLATFORM_UNSUPPORTED = "reach::platform::unsupported", Refused, "This machine can't run the packages: musl, too old a glibc, or another system or processor.";
    SANDBOX_UNSUPPORTED = "reach::sandbox::unsupported", Refused, "`sandbox: true` can't be obeyed: on this system or kernel, for a backend that drives the desktop's browser, or with a path that would undo it.";
    SANDBOX_DENIED = "reach::sandbox::denied", Failed, "A tool failed after the sandbox kept it from a host or a path that its `access` does not name.";
    DISK_FULL = "reach::disk::full", Failed, "A write failed for lack of space.";
    DISK_DENIED = "reach::disk::denied", Failed, "A path is read-only, or belongs to someone else.";
    DISK_FAILED = "reach::disk::failed", Failed, "The file system refused for another reason, which the message gives.";
    STATE_NEWER = "reach::state::newer", Refused, "A stored file was written by a newer reach.";
    STATE_DAMAGED = "reach::state::damaged", Failed, "A stored file can't be read.";
    NOT_APPLIED = "reach::state::not_applied", Refused, "Nothing is applied for this manifest.";
    NO_PREVIOUS = "reach::state::no_previous", Refused, "`rollback` has no earlier generation to return to.";
}
