//! Codes for wiring agents and serving MCP.

codes! {
    AGENT_UNNAMED = "reach::agent::missing", Refused, "`describe` was not told which agent.";
    AGENT_UNSUPPORTED = "reach::agent::unsupported", Refused, "The host can't be wired at this level, or for a manifest of this name.";
    WIRING_CONFLICT = "reach::wiring::conflict", Refused, "An agent file, or reach's entry in one, was edited or is someone else's. `--force` replaces it.";
    WIRING_UNPARSABLE = "reach::wiring::unparsable", Refused, "A host's configuration file can't be parsed, or has no room for reach's entry. It is left alone.";
    WIRING_OUTSIDE = "reach::wiring::outside", Refused, "The way to an agent file follows a link out of the project, or into `.git`.";
    WIRING_BLOCKED = "reach::wiring::blocked", Refused, "An agent file is read-only or unreadable, or something that is not a file is in its way.";
    WIRING_LOCATION = "reach::wiring::location", Refused, "A host's config-folder variable, such as `CODEX_HOME`, is not an absolute path.";
    WIRING_UNFINISHED = "reach::wiring::unfinished", Failed, "Some agent files could not be written or removed. reach still owns them, and the next run finishes.";
    SERVER_INVALID = "reach::server::invalid", Refused, "An entry of `servers` runs no command of `tools`, has a secret in an argument, or has a name that a host would refuse.";
    SERVER_UNKNOWN = "reach::server::unknown", Refused, "`reach mcp` was given a name that no applied server has.";
    MCP_ARGUMENTS = "reach::mcp::arguments", Refused, "An MCP call names no operation, has a value that is not text or a number, or has a cursor that has expired.";
    MCP_PROTOCOL = "reach::mcp::protocol", Failed, "The client of `reach mcp` did not complete the MCP handshake.";
}
