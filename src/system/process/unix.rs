//! A process group, with a watcher inside it that kills it once reach's end of a pipe closes.
//!
//! That covers SIGKILL, after which no `Drop` runs. An orphaned installer would otherwise keep its
//! environment's lock for as long as it hung.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::Child;

/// A program and all that it starts. They are killed when this is dropped.
pub struct Group {
    leader: Option<Pid>,
    /// `None` where there is no shell.
    _watcher: Option<Child>,
}

impl Group {
    /// The watcher comes first, so that there is no moment at which a kill orphans the program.
    pub fn prepare(command: &mut Command) -> io::Result<Self> {
        let mut watcher = Command::new("/bin/sh");
        watcher.env_clear().args(["-c", "read -r line; kill -s KILL 0"]).process_group(0);
        watcher.current_dir("/").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let watcher = tokio::process::Command::from(watcher).spawn().ok();
        let leader = watcher.as_ref().and_then(pid_of);
        command.process_group(leader.map_or(0, Pid::as_raw_pid));
        Ok(Self { leader, _watcher: watcher })
    }

    /// Takes in the child that the prepared command started. With no watcher, it leads the group.
    pub fn admit(&mut self, child: &mut Child) -> io::Result<()> {
        self.leader = self.leader.or_else(|| pid_of(child));
        Ok(())
    }
}

fn pid_of(child: &Child) -> Option<Pid> {
    Pid::from_raw(child.id()?.try_into().ok()?)
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(leader) = self.leader {
            // An error means that the group is already empty.
            let _ = kill_process_group(leader, Signal::KILL);
        }
    }
}
