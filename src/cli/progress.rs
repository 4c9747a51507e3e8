//! Drawing the work as it goes: bars on a terminal, plain lines elsewhere.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output;
use crate::install::event::Event;
use crate::model::names::ToolName;
use crate::system::terminal::Stream;

#[derive(Default)]
pub struct Progress {
    /// Whether whatever gets installed is only a means of locking.
    locking: bool,
    /// Made at the first event, so that a run with nothing to do draws nothing.
    bars: OnceCell<Option<MultiProgress>>,
    downloads: OnceCell<ProgressBar>,
    /// Archives done, and queued.
    counts: Cell<(usize, usize)>,
    tools: RefCell<BTreeMap<ToolName, ProgressBar>>,
}

impl Progress {
    pub fn of_locking() -> Self {
        let mut progress = Self::default();
        progress.locking = true;
        progress
    }

    pub fn show(&self, event: Event<'_>) {
        let new = || MultiProgress::with_draw_target(ProgressDrawTarget::stderr());
        match (event, self.bars.get_or_init(|| can_draw().then(new))) {
            (Event::Waiting(holder), _) => self.line(&format!("Waiting for {holder}")),
            (Event::Retrying { what, why }, _) => self.line(&format!("Retrying {what}: {why}")),
            (Event::Fetching(pack), _) => self.line(&format!("Fetching the pack {pack}")),
            (event, Some(bars)) => self.draw(bars, event),
            (Event::Resolving(tool), None) => self.line(&format!("Resolving {tool}")),
            (Event::Building(tool), None) if self.locking => {
                self.line(&format!("Installing {tool}, to resolve other tools with"))
            }
            (Event::Building(tool), None) => self.line(&format!("Installing {tool}")),
            (Event::Built { tool, version }, None) => {
                self.line(&format!("Installed {tool} {version}"))
            }
            (_, None) => {}
        }
    }

    fn draw(&self, bars: &MultiProgress, event: Event<'_>) {
        let downloads = || {
            let template = "Downloading [{bar:24}] {bytes} of {total_bytes}, {msg}";
            self.downloads
                .get_or_init(|| bars.insert(0, ProgressBar::new(0).with_style(style(template))))
        };
        let count = |done, queued| {
            let (done, queued) = (self.counts.get().0 + done, self.counts.get().1 + queued);
            self.counts.set((done, queued));
            downloads().set_message(format!("{done} of {queued} archives"));
        };
        let busy = |tool: &ToolName, doing: &str| {
            let spinner = bars.add(
                ProgressBar::new_spinner()
                    .with_style(style("{spinner} {msg}"))
                    .with_message(format!("{doing} {tool}")),
            );
            spinner.enable_steady_tick(Duration::from_millis(120));
            self.tools.borrow_mut().insert(tool.clone(), spinner);
        };
        match event {
            Event::DownloadQueued => count(0, 1),
            Event::DownloadDone => count(1, 0),
            Event::DownloadSized(bytes) => downloads().inc_length(bytes),
            Event::DownloadProgress(bytes) => downloads().inc(bytes),
            Event::Resolving(tool) => busy(tool, "Resolving"),
            Event::Building(tool) => busy(tool, "Building"),
            Event::Resolved(tool) | Event::Built { tool, .. } => {
                self.tools.borrow_mut().remove(tool).inspect(|spinner| spinner.finish_and_clear());
            }
            Event::Waiting(_) | Event::Fetching(_) | Event::Retrying { .. } => {}
        }
    }

    fn line(&self, text: &str) {
        match self.bars.get().and_then(Option::as_ref) {
            Some(bars) => bars.suspend(|| output::note(text)),
            None => output::note(text),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.tools
            .borrow()
            .values()
            .chain(self.downloads.get())
            .for_each(ProgressBar::finish_and_clear);
    }
}

/// The log's lines would break up the bars.
fn can_draw() -> bool {
    Stream::Stderr.is_terminal() && !tracing::enabled!(tracing::Level::DEBUG)
}

/// No template has a colour, since indicatif would decide on those by itself.
fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .expect("the templates are constants")
        .progress_chars("=> ")
}
