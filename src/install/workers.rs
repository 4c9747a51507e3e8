//! Blocking work: that which a task waits for, and that which only the end of the run waits for.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, watch};
use tokio::task::{JoinError, JoinHandle, spawn_blocking};

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};

/// How long a sync is put off at most, since another reach may be waiting for what is to be synced.
const LONGEST_SYNC_DELAY: Duration = Duration::from_secs(5);

/// Each holds files open, and on a slow disk hundreds of jobs can be waiting.
const BACKGROUND_THREADS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// Other tools wait for it.
    High,
    Low,
}

pub struct Workers {
    count: usize,
    cores: Arc<Semaphore>,
    /// Limits how much low-priority work can be queued ahead of high-priority work.
    low_priority_slots: Semaphore,
    background: RefCell<Vec<JoinHandle<Result<()>>>>,
    background_slots: Arc<Semaphore>,
    /// Has one receiver for each environment that is being filled.
    writers: watch::Sender<()>,
}

impl Workers {
    pub fn new() -> Self {
        let count =
            std::thread::available_parallelism().map_or(2, |count| count.get().clamp(2, 16));
        Self {
            count,
            cores: Arc::new(Semaphore::new(count)),
            low_priority_slots: Semaphore::new(count / 2),
            background: RefCell::default(),
            background_slots: Arc::new(Semaphore::new(BACKGROUND_THREADS)),
            writers: watch::Sender::new(()),
        }
    }

    /// Runs work that keeps a core busy, on as many threads as there are cores.
    pub async fn compute<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let slot = match priority {
            Priority::High => None,
            Priority::Low => Some(self.low_priority_slots.acquire().await),
        };
        let core = self.cores.clone().acquire_owned().await;
        drop(slot);
        run_blocking(move || {
            let _core = core;
            work()
        })
        .await
    }

    /// Starts work that mostly waits for the disk, and that no task needs the result of.
    pub fn spawn_background(&self, work: impl FnOnce() -> Result<()> + Send + 'static) {
        let slots = Arc::clone(&self.background_slots);
        self.background.borrow_mut().push(tokio::spawn(async move {
            let _slot = slots.acquire().await;
            run_blocking(work).await
        }));
    }

    /// As [`Self::spawn_background`], once no writer is left: a sync stalls whoever makes files.
    pub fn spawn_after_writers(&self, work: impl FnOnce() -> Result<()> + Send + 'static) {
        let writers = self.writers.clone();
        self.background.borrow_mut().push(tokio::spawn(async move {
            let _ = tokio::time::timeout(LONGEST_SYNC_DELAY, writers.closed()).await;
            run_blocking(work).await
        }));
    }

    /// The caller counts as a writer until it drops this.
    pub fn register_writer(&self) -> watch::Receiver<()> {
        self.writers.subscribe()
    }

    /// Waits until no thread is at work, and gives the first failure of the background work.
    pub async fn finish(&self) -> Result<()> {
        let _idle = self.cores.acquire_many(self.count as u32).await;
        futures::future::join_all(self.background.take()).await.into_iter().try_for_each(joined)
    }
}

/// Runs blocking work on a thread of its own.
pub async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    joined(spawn_blocking(work).await)
}

fn joined<T>(outcome: Result<Result<T>, JoinError>) -> Result<T> {
    outcome.map_err(|error| {
        let help = "run the command again, and report a bug if it fails in the same way";
        Diagnostic::new(&codes::INSTALL_FAILED, format!("a worker thread stopped: {error}"), help)
    })?
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::system::runtime;

    #[test]
    fn only_a_few_background_jobs_run_at_once() {
        static RUNNING: AtomicUsize = AtomicUsize::new(0);
        static MOST: AtomicUsize = AtomicUsize::new(0);
        let job = || {
            MOST.fetch_max(RUNNING.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            std::thread::sleep(Duration::from_millis(20));
            RUNNING.fetch_sub(1, Ordering::SeqCst);
            Ok(())
        };
        let all = async {
            let workers = Workers::new();
            (0..64).for_each(|_| workers.spawn_background(job));
            workers.finish().await
        };
        runtime::block_on(all).unwrap().unwrap();
        assert!((1..=BACKGROUND_THREADS).contains(&MOST.load(Ordering::SeqCst)));
    }
}
