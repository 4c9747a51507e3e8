//! The async runtime. It costs a millisecond, so only commands that need it start it.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;

#[cfg(unix)]
use self::unix::StopListener;
#[cfg(windows)]
use self::windows::StopListener;

/// Runs `work` to its end, or drops it and fails as `Interrupted` when a signal asks reach to stop.
///
/// Dropping it kills every process that it started, so do not spawn tasks that outlive it.
pub fn block_on<T>(work: impl Future<Output = T>) -> io::Result<T> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    // As much as the main thread has: deeply nested replies are walked by recursion.
    let runtime = builder.enable_all().thread_stack_size(8 << 20).build()?;
    let mut stop = runtime.block_on(async { StopListener::start() })?;
    let value = runtime.block_on(async {
        tokio::select! {
            value = work => Some(value),
            () = stop.heard() => None,
        }
    });
    // Tasks are dropped, and their children killed, but a blocked thread is not waited for.
    runtime.shutdown_timeout(std::time::Duration::from_millis(50));
    let was_stopped = stop.finish();
    value.filter(|_| !was_stopped).ok_or_else(|| io::ErrorKind::Interrupted.into())
}
