//! A job object, whose processes Windows kills when reach's handle to it closes, for any reason.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::Command;

use tokio::process::Child;
use win32job::{ExtendedLimitInfo, Job};

/// The program gets a hidden console of its own, so Ctrl-C goes to reach alone, and no window
/// opens where an agent host started reach without a console.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// A program and all that it starts. They are killed when this is dropped.
pub struct Group(Job);

impl Group {
    pub fn prepare(command: &mut Command) -> io::Result<Self> {
        command.creation_flags(CREATE_NO_WINDOW);
        Ok(Self(Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?))
    }

    /// Takes in the child that the prepared command started. Safe code can't start it inside the
    /// job, but a program takes far longer to load than this does.
    pub fn admit(&mut self, child: &mut Child) -> io::Result<()> {
        let Some(handle) = child.raw_handle() else { return Ok(()) };
        match self.0.assign_process(handle as isize) {
            Err(error) if child.try_wait()?.is_none() => child.start_kill().and(Err(error.into())),
            _ => Ok(()),
        }
    }
}
