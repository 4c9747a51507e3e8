//! Skills, MCP and the files of agent hosts.
