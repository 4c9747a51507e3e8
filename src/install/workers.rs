//! The threads behind a session: work that a task waits for, and chores that only the end does.

use std::cell::RefCell;
use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::task::{JoinError, JoinHandle, spawn_blocking};

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Other tools wait for it.
    High,
    Low,
}

pub struct Workers {
    count: u32,
    cores: Arc<Semaphore>,
    /// Work that can wait queues here first, so that little of it is ever ahead of what can't.
    lobby: Semaphore,
    chores: RefCell<Vec<JoinHandle<Result<()>>>>,
    /// Has one more owner for each environment that is being filled.
    writers: Arc<()>,
}

impl Workers {
    pub fn new() -> Self {
        let count =
            std::thread::available_parallelism().map_or(2, |count| count.get().clamp(2, 16));
        let (cores, lobby) = (Arc::new(Semaphore::new(count)), Semaphore::new(count / 2));
        Self {
            count: count as u32,
            cores,
            lobby,
            chores: RefCell::default(),
            writers: Arc::default(),
        }
    }

    /// Runs work that keeps a core busy, on as many threads as there are cores.
    pub async fn compute<T: Send + 'static>(
        &self,
        urgency: Urgency,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = if urgency == Urgency::Low { self.lobby.acquire().await.ok() } else { None };
        let core = self.cores.clone().acquire_owned().await;
        drop(place);
        in_background(move || {
            let _core = core;
            work()
        })
        .await
    }

    /// Starts work that mostly waits for the disk, and that no task needs the result of.
    pub fn chore(&self, work: impl FnOnce() -> Result<()> + Send + 'static) {
        self.chores.borrow_mut().push(spawn_blocking(work));
    }

    /// To be held while an environment is being filled.
    pub fn writing(&self) -> Arc<()> {
        self.writers.clone()
    }

    /// A wait for a lull in the writing, since a sync stalls whoever is making files. It is
    /// bounded, because another reach may be waiting for what is to be synced.
    pub fn lull(&self) -> impl FnOnce() + Send + use<> {
        let writers = Arc::downgrade(&self.writers);
        move || {
            for _ in (0..500).take_while(|_| writers.strong_count() > 1) {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
        }
    }

    /// Waits until no thread is at work, and gives the first failure among the chores.
    pub async fn finish(&self) -> Result<()> {
        let _idle = self.cores.acquire_many(self.count).await;
        futures::future::join_all(self.chores.take()).await.into_iter().try_for_each(joined)
    }
}

/// Runs blocking work on a thread of its own.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    joined(spawn_blocking(work).await)
}

fn joined<T>(outcome: Result<Result<T>, JoinError>) -> Result<T> {
    outcome.unwrap_or_else(|error| {
        let help = "run the command again, and report a bug if it fails in the same way";
        Err(Diagnostic::new(
            &codes::INSTALL_FAILED,
            format!("a worker thread stopped: {error}"),
            help,
        )
        .into())
    })
}
