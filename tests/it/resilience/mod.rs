//! Kills, races, bad networks, full disks and drift.
