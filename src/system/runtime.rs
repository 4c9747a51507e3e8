//! The async runtime. It costs a millisecond, so only commands that need it start it.

use std::io;

use tokio::signal::unix::{SignalKind, signal};

/// Runs `work` to its end, or drops it and gives `None` when a signal asks reach to stop.
///
/// Dropping it kills every process that it started, so do not spawn tasks that outlive it.
pub fn block_on<T>(work: impl Future<Output = T>) -> io::Result<Option<T>> {
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        let mut hangup = signal(SignalKind::hangup())?;
        Ok(tokio::select! {
            value = work => Some(value),
            _ = interrupt.recv() => None,
            _ = terminate.recv() => None,
            _ = hangup.recv() => None,
        })
    });
    // Tasks are dropped, and their children killed, but a blocked thread is not waited for.
    runtime.shutdown_timeout(std::time::Duration::from_millis(50));
    outcome
}
