//! The desktop's clipboard, on a thread of its own, since another program may take seconds to answer.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use crate::base::warn_aloud;

enum Job {
    Copy(String),
    Paste,
}

struct Worker {
    jobs: Sender<Job>,
    pasted: Receiver<String>,
    thread: JoinHandle<()>,
}

/// It opens nothing until it is first used.
#[derive(Default)]
pub(in crate::host::window) struct Clipboard {
    worker: Option<Worker>,
    /// Further requests meanwhile share that answer, so that they cannot pile up.
    awaits_paste: bool,
}

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        self.send(Job::Copy(text));
    }

    pub fn request_paste(&mut self) {
        if !std::mem::replace(&mut self.awaits_paste, true) {
            self.send(Job::Paste);
        }
    }

    pub fn take_pasted(&mut self) -> Option<String> {
        let text = self.worker.as_ref()?.pasted.try_recv().ok()?;
        self.awaits_paste = false;
        Some(text)
    }

    fn send(&mut self, job: Job) {
        let worker = self.worker.get_or_insert_with(|| {
            let ((jobs, queue), (answers, pasted)) = (mpsc::channel(), mpsc::channel());
            Worker { jobs, pasted, thread: thread::spawn(move || work(queue, &answers)) }
        });
        _ = worker.jobs.send(job);
    }
}

/// On X11 the text lives in this program, and is offered to the desktop's clipboard manager at the end.
impl Drop for Clipboard {
    fn drop(&mut self) {
        if let Some(Worker { jobs, thread, .. }) = self.worker.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

fn work(jobs: Receiver<Job>, answers: &Sender<String>) {
    let mut desktop = arboard::Clipboard::new()
        .inspect_err(|error| warn_aloud!("copying and pasting work only within this game: {error}"))
        .ok();
    let mut own = String::new();
    for job in jobs {
        match (job, &mut desktop) {
            (Job::Copy(text), Some(desktop)) => {
                _ = desktop.set_text(text).inspect_err(|error| warn_aloud!("cannot copy: {error}"));
            }
            // It fails if the clipboard is empty or holds a picture.
            (Job::Paste, Some(desktop)) => _ = answers.send(desktop.get_text().unwrap_or_default()),
            (Job::Copy(text), None) => own = text,
            (Job::Paste, None) => _ = answers.send(own.clone()),
        }
    }
}
