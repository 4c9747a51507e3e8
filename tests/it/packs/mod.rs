//! Packs: shared channels from a folder or from Git.

mod choosing;
mod example;
mod folders;
mod git;
mod mistakes;
mod team;
