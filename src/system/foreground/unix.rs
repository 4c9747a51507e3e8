//! Unix replaces the process, or passes signals on to a child.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::time::Instant;

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::signal::*;
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use crate::system::command::CommandSpec;
use crate::system::process::Ending;

/// Replaces this process with `command`. It returns only if that could not be done.
pub fn exec(command: &CommandSpec) -> io::Error {
    command.starting().exec()
}

/// Runs `command` on this process's streams and in its group, passing signals on until it ends.
pub fn spawn_and_forward_signals(command: &CommandSpec) -> io::Result<ExitStatus> {
    let forwarded = [SIGTERM, SIGINT, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM];
    let mut signals = SignalsInfo::<WithRawSiginfo>::new(forwarded.into_iter().chain([SIGCHLD]))?;
    let started = Instant::now();
    let mut child = command.starting().spawn()?;
    // A handler set before the start would undo `nohup` for the child.
    signals.add_signal(SIGHUP)?;
    loop {
        if let Some(status) = child.try_wait()? {
            command.log_end(Ending::Exited(status), started);
            return Ok(status);
        }
        for info in signals.wait() {
            // Ctrl-C reaches the whole group, and a second one would cut the child's clean-up short.
            let child_has_it =
                [SIGINT, SIGQUIT].contains(&info.si_signo) && is_from_terminal(info.si_code);
            let signal = Signal::from_named_raw(info.si_signo).filter(|&s| s != Signal::CHILD);
            if let Some(signal) = signal.filter(|_| !child_has_it) {
                // The child is not reaped yet, so its number can't be another's. It may have ended.
                let _ = kill_process(Pid::from_child(&child), signal);
            }
        }
    }
}

/// Whether a signal with this `si_code` came from the terminal, and not from a process.
fn is_from_terminal(code: i32) -> bool {
    const SI_KERNEL: i32 = 0x80;
    if cfg!(target_os = "linux") {
        return code == SI_KERNEL;
    }
    // macOS gives both one code. A terminal signals only the group that is in its foreground.
    let foreground = std::fs::File::open("/dev/tty").map(rustix::termios::tcgetpgrp);
    matches!(foreground, Ok(Ok(group)) if group == rustix::process::getpgrp())
}

/// Dies of the signal that the child died of, or else gives the status to exit with.
pub fn exit_like(status: ExitStatus) -> u8 {
    if let Some(signal) = status.signal() {
        // For a signal that can't be raised, the shell's convention has to do.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.and_then(|code| u8::try_from(code).ok()).unwrap_or(1)
}
