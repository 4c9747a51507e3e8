//! Windows can't replace a process, so reach waits for the program and ends as it did.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::ExitStatus;
use std::time::Instant;

use tokio::signal::windows::{ctrl_break, ctrl_c};
use win32job::{ExtendedLimitInfo, Job};

use crate::system::command::CommandSpec;
use crate::system::process::Ending;

/// Runs `command`, and ends this process as that one ended. It returns only if it could not start.
pub fn exec(command: &CommandSpec) -> io::Error {
    match spawn_and_forward_signals(command) {
        Ok(status) => std::process::exit(exit_like(status).into()),
        Err(error) => error,
    }
}

/// Runs `command` on this process's streams and console. It is killed if this process is.
pub fn spawn_and_forward_signals(command: &CommandSpec) -> io::Result<ExitStatus> {
    // The console gives Ctrl-C to the program too, which decides what it means.
    let _ignored = (ctrl_c()?, ctrl_break()?);
    // What the program starts may outlive it, as a daemon or a browser does.
    let mut limits = ExtendedLimitInfo::new();
    let job =
        Job::create_with_limit_info(limits.limit_kill_on_job_close().limit_silent_breakaway_ok())?;
    let started = Instant::now();
    let mut child = command.starting().spawn()?;
    // This fails if the program has ended already.
    let _ = job.assign_process(child.as_raw_handle() as isize);
    let status = child.wait()?;
    command.log_end(Ending::Exited(status), started);
    Ok(status)
}

/// The status to exit with. One that does not fit a byte, such as a crash's, is passed on at once.
pub fn exit_like(status: ExitStatus) -> u8 {
    let code = status.code().expect("on Windows every process ends with a code");
    u8::try_from(code).unwrap_or_else(|_| std::process::exit(code))
}
