//! An apply that survives kills, races, bad networks and damage, and can be undone.

#![expect(clippy::print_stdout, reason = "`--nocapture` shows how many moments were tried")]

mod company;
mod drift;
mod gc;
mod guarantees;
mod harness;
mod homes;
mod kills;
mod limits;
mod mirrors;
#[cfg(target_os = "linux")]
mod mounts;
mod network;
mod offline;
mod packages;
mod races;
mod real;
mod rollback;
mod sharing;
mod signals;
#[cfg(target_os = "linux")]
mod steps;
mod team;
mod uninstall;
