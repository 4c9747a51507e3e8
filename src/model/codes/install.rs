//! Codes for the lock, registries and installing.

codes! {
    LOCK_INVALID = "reach::lock::invalid", Refused, "The lock is cut off or too large, or an entry lacks its hash or holds a URL, a path or an option.";
    LOCK_CONFLICT = "reach::lock::conflict", Refused, "The lock holds merge-conflict markers.";
    LOCK_NEWER = "reach::lock::newer", Refused, "The lock was written in a newer format.";
    LOCK_STALE = "reach::lock::stale", Refused, "The lock is missing or does not match the manifest, and the command may not change it.";
    LOCK_SWAPPED = "reach::lock::swapped", Refused, "The lock puts another package in a tool's place, or builds one that the catalog does not allow.";
    LOCK_UNREQUIRED = "reach::lock::unrequired", Refused, "The lock holds a package that nothing in its tool requires.";
    LOCK_UNKNOWN_TOOL = "reach::lock::unknown_tool", Refused, "`--upgrade` names a tool that the manifest does not use.";
    PLATFORM_UNLISTED = "reach::platform::unlisted", Refused, "The manifest's `platforms` leave out this machine's.";
    RESOLVE_FAILED = "reach::resolve::failed", Failed, "No set of packages satisfies a tool, or a pinned version was never published.";
    RESOLVE_TOO_YOUNG = "reach::resolve::too_young", Failed, "`min-release-age` rules out a pinned or needed release.";
    RESOLVE_NO_DATES = "reach::resolve::no_dates", Failed, "`min-release-age` is set, and the registry does not say when a release was made.";
    RESOLVE_UNLOCKABLE = "reach::resolve::unlockable", Failed, "A needed package has no strong hash, or comes from outside its registry.";
    DOWNLOAD_FAILED = "reach::download::failed", Failed, "A registry could not be reached or refused a request, after retries.";
    DOWNLOAD_CERTIFICATE = "reach::download::certificate", Failed, "A registry's certificate is not trusted.";
    DOWNLOAD_HASH = "reach::download::hash_mismatch", Failed, "A downloaded file is not the one that was locked.";
    DOWNLOAD_OFFLINE = "reach::download::offline", Failed, "Under `--offline`, something that is needed is not in the cache.";
    PLATFORM_UNLOCKED = "reach::platform::unlocked", Refused, "`bundle` or `sbom` was asked for a platform that the lock does not cover.";
    BUNDLE_INVALID = "reach::bundle::invalid", Refused, "The file is not a bundle, or it is cut off, damaged or past a limit.";
    BUNDLE_NEWER = "reach::bundle::newer", Refused, "The bundle was written in a newer format.";
    BUNDLE_MISMATCH = "reach::bundle::mismatch", Refused, "The bundle was made for another platform, profile or lock.";
    AUDIT_UNANSWERED = "reach::audit::unanswered", Failed, "OSV gave no answer, or only part of one, so the audit has no result.";
    INSTALL_FAILED = "reach::install::failed", Failed, "A package could not be unpacked, or an installer failed.";
    INSTALL_PROBE = "reach::install::probe", Failed, "A tool was installed and did not start.";
}
