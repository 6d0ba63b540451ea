use std::io::{IsTerminal, Stderr, Write};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(500);
const BETWEEN_LINES: Duration = Duration::from_millis(100);

/// One line that counts ticks, and is rubbed out when dropped.
pub(super) struct Progress<W: Write> {
    terminal: Option<W>,
    total: u64,
    next_line: Instant,
    width: usize,
}

impl Progress<Stderr> {
    pub fn on_terminal(total: u64) -> Self {
        let terminal = Some(std::io::stderr()).filter(IsTerminal::is_terminal);
        Self { terminal, total, next_line: Instant::now() + QUIET, width: 0 }
    }
}

impl<W: Write> Progress<W> {
    pub fn show(&mut self, done: u64) {
        let Some(terminal) = &mut self.terminal else { return };
        let now = Instant::now();
        if now >= self.next_line {
            let percent = u128::from(done) * 100 / u128::from(self.total);
            let line = format!("tick {done} of {} ({percent}%)", self.total);
            (self.next_line, self.width) = (now + BETWEEN_LINES, line.len());
            // A terminal that has gone away is no reason to stop the work.
            _ = write!(terminal, "{line}\r");
        }
    }
}

impl<W: Write> Drop for Progress<W> {
    fn drop(&mut self) {
        if let Some(terminal) = self.terminal.as_mut().filter(|_| self.width > 0) {
            _ = write!(terminal, "{}\r", " ".repeat(self.width));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_shown_when_due_and_then_rubbed_out() {
        let mut shown = Vec::new();
        let later = Instant::now() + Duration::from_secs(3600);
        let mut progress = Progress { terminal: Some(&mut shown), total: 8, next_line: later, width: 0 };
        progress.show(1);
        progress.next_line = Instant::now();
        progress.show(2);
        drop(progress);
        assert_eq!(String::from_utf8(shown).unwrap(), format!("tick 2 of 8 (25%)\r{:17}\r", ""));
    }
}
