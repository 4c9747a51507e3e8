//! The signals that ask reach to stop.
//!
//! A signal handler can't be taken back, so the ones set here consult a flag: with no
//! [`StopListener`], and at a second Ctrl-C, a signal ends reach as if there were none.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use futures::future::select_all;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;
use tokio::signal::unix::{Signal, SignalKind, signal};

pub struct StopListener {
    stops: &'static Stops,
    listeners: Vec<Signal>,
}

impl StopListener {
    pub fn start() -> io::Result<Self> {
        static STOPS: LazyLock<io::Result<Stops>> = LazyLock::new(Stops::register);
        let stops = STOPS.as_ref().map_err(|error| io::Error::from(error.kind()))?;
        let listen = |&number| signal(SignalKind::from_raw(number));
        let listeners = stops.signals.iter().map(listen).collect::<io::Result<_>>()?;
        stops.are_fatal.store(false, Ordering::SeqCst);
        Ok(Self { stops, listeners })
    }

    pub async fn heard(&mut self) {
        select_all(self.listeners.iter_mut().map(|each| Box::pin(each.recv()))).await;
    }

    /// Makes the signals fatal again, and tells whether one came, even just as the work ended.
    pub fn finish(self) -> bool {
        self.stops.are_fatal.store(true, Ordering::SeqCst);
        self.stops.heard.load(Ordering::SeqCst)
    }
}

struct Stops {
    signals: Vec<i32>,
    are_fatal: Arc<AtomicBool>,
    heard: Arc<AtomicBool>,
}

impl Stops {
    fn register() -> io::Result<Self> {
        let (are_fatal, heard) = (Arc::new(AtomicBool::new(true)), Arc::default());
        let mut signals = vec![SIGINT, SIGTERM];
        signals.extend((!may_be_ignored(SIGHUP)).then_some(SIGHUP));
        for &number in &signals {
            flag::register_conditional_default(number, Arc::clone(&are_fatal))?;
            flag::register(number, Arc::clone(&heard))?;
        }
        // Only a person insists by repeating: `timeout` and a closing terminal send theirs twice.
        flag::register(SIGINT, Arc::clone(&are_fatal))?;
        // Handled, it turns a write past `ulimit -f` into an error that can be explained.
        flag::register(SIGXFSZ, Arc::default())?;
        Ok(Self { signals, are_fatal, heard })
    }
}

/// Whether reach may have been started with `number` ignored, as by `nohup`.
///
/// Only Linux tells safe code that. Elsewhere the signal is left as it was: if it is not ignored it
/// kills reach, which is safe at any moment.
fn may_be_ignored(number: i32) -> bool {
    let Ok(status) = std::fs::read_to_string("/proc/self/status") else { return true };
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
        .is_none_or(|mask| (mask >> (number - 1)) & 1 == 1)
}
