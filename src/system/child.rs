//! Standing in for a tool: handing it this process, or waiting on it.
