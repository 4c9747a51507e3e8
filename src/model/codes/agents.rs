//! Codes for wiring agents and serving MCP.

codes! {}
