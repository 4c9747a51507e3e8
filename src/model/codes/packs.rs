//! Codes for fetching and reading packs.

codes! {
    PACK_SOURCE = "reach::pack::source", Refused, "A pack's `git`, `ref` or `path` is not one that reach takes.";
    PACK_CREDENTIALS = "reach::pack::credentials", Refused, "A pack's address holds a password, or what may be a token.";
    PACK_NOT_FOUND = "reach::pack::not_found", Refused, "A pack's `path` leads to no folder.";
    PACK_NOT_FETCHED = "reach::pack::not_fetched", Refused, "A Git pack is not in the cache, and the command makes no connection.";
    PACK_FETCH_FAILED = "reach::pack::fetch_failed", Failed, "`git` is missing, failed, or did not finish in time.";
    PACK_CHANGED = "reach::pack::changed", Refused, "A pack's content is not what the lock pins.";
    PACK_INVALID = "reach::pack::invalid", Refused, "A pack has no YAML file, or one that is not a pack's.";
    PACK_LINK = "reach::pack::link", Refused, "A pack holds a symbolic link or a submodule.";
    PACK_TOO_LARGE = "reach::pack::too_large", Refused, "A pack or its fetch is past a limit, or a manifest has over 32 packs.";
    PACK_AMBIGUOUS = "reach::pack::ambiguous", Refused, "A pack and the catalog both define a listed channel, and the manifest does not say which it means.";
    PACK_CHANNEL = "reach::pack::channel", Refused, "`replaces` or `except` names a channel that it can't apply to.";
}
