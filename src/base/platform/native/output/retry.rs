//! Waits out a virus scanner or an indexer, which on Windows keeps others from a file that it has open.

use std::io;
use std::time::Duration;

/// The pauses between attempts, in milliseconds. The game stands still meanwhile.
const PAUSES: [u64; 5] = [10, 20, 40, 80, 160];

/// ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
const BUSY_CODES: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };

/// Opens or renames a file, and tries again a few times while another program holds it.
pub(crate) fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_on(BUSY_CODES, attempt)
}

fn retry_on<T>(codes: &[i32], mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| codes.contains(&code)) => {
                std::thread::sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it succeeds, and after how many attempts, if the first `failures` fail with `code`.
    fn outcome(code: i32, failures: u32) -> (bool, u32) {
        let mut attempts = 0;
        let result = retry_on(&[32], || {
            attempts += 1;
            if attempts > failures { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
        });
        (result.is_ok(), attempts)
    }

    #[test]
    fn only_a_busy_file_is_tried_again_and_not_for_ever() {
        assert_eq!(outcome(32, 2), (true, 3));
        assert_eq!(outcome(32, 99), (false, 6));
        assert_eq!(outcome(112, 2), (false, 1));
    }
}
