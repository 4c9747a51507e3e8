//! reach as its own child, for work that may crash, hang or use up the memory.

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use super::command::CommandSpec;
use super::env;
use super::process::{self, Finished};

/// The most bytes that a worker may allocate. Only Linux enforces it.
pub const MEMORY_LIMIT: u64 = 768 << 20;

/// The status of a worker that does not know its task. It is clap's for an unknown argument, with
/// which every other version of reach answers.
pub const REFUSED: u8 = 2;

const ARGUMENT: &str = concat!("--worker-of-reach-", env!("CARGO_PKG_VERSION"));

/// The same whatever `ulimit -s` says.
const STACK: usize = 32 << 20;

/// Has a worker do `task` with `input` on its stdin. It gets none of reach's variables.
pub async fn capture(task: &str, input: Vec<u8>, deadline: Duration) -> io::Result<Finished> {
    let mut command = CommandSpec::new(env::running_program()?);
    // The PDF parser would start a thread on each core, and each has a heap of its own.
    command.args([ARGUMENT, task]).current_dir("/").env("RAYON_NUM_THREADS", "1");
    let (stdin, mut sender) = io::pipe()?;
    // A worker that stops reading has ended, and its status says why.
    std::thread::Builder::new().spawn(move || drop(sender.write_all(&input)))?;
    process::capture(&command, stdin.into(), deadline).await
}

/// The task, if reach was started as a worker.
pub fn task(arguments: &[OsString]) -> Option<&str> {
    match arguments {
        [_, first, task] if first == ARGUMENT => task.to_str(),
        _ => None,
    }
}

/// Limits this process for good, and does `work`.
pub fn within_limits<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    #[cfg(unix)]
    limit_memory();
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

#[cfg(unix)]
fn limit_memory() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    for (resource, most) in [(Resource::Data, MEMORY_LIMIT), (Resource::Core, 0)] {
        let Rlimit { current, maximum } = getrlimit(resource);
        let current = Some(current.map_or(most, |current| current.min(most)));
        // macOS refuses a limit below the address space that it has reserved already.
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
}
