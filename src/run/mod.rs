//! Using what is installed: launching tools, operations, doctor and the MCP server.

pub mod doctor;
pub mod launch;
pub mod mcp;
pub mod network;
pub mod operation;
