//! The applied operations, served over MCP.
