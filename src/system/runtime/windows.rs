//! Ctrl-C and Ctrl-Break. While nobody listens for them, they end reach at once.

use std::io;

use tokio::signal::windows::{CtrlBreak, CtrlC, ctrl_break, ctrl_c};

/// Empty once one was heard, so that a second is fatal.
pub struct StopListener(Option<(CtrlC, CtrlBreak)>);

impl StopListener {
    pub fn start() -> io::Result<Self> {
        Ok(Self(Some((ctrl_c()?, ctrl_break()?))))
    }

    pub async fn heard(&mut self) {
        if let Some((ctrl_c, ctrl_break)) = &mut self.0 {
            tokio::select! {
                _ = ctrl_c.recv() => {}
                _ = ctrl_break.recv() => {}
            }
        }
        self.0 = None;
    }

    /// Makes them fatal again, and tells whether one came.
    pub fn finish(self) -> bool {
        self.0.is_none()
    }
}
