//! Counts each thread's heap allocations, and measures them.

use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::process::Command;

thread_local! {
    static COUNT: Cell<usize> = const { Cell::new(0) };
    /// The bytes in use, and the most that there have been. Freeing another thread's counts too.
    static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
    /// While it is some, each allocation adds where it came from. It is leaked, so that it needs no drop.
    static TRACES: Cell<Option<&'static mut Vec<Backtrace>>> = const { Cell::new(None) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note_allocation();
        add_bytes(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note_allocation();
        add_bytes(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        add_bytes(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn note_allocation() {
    COUNT.set(COUNT.get() + 1);
    // Taken out meanwhile, since a backtrace allocates too.
    if let Some(traces) = TRACES.take() {
        traces.push(Backtrace::force_capture());
        TRACES.set(Some(traces));
    }
}

/// With `RUST_BACKTRACE` set, wgpu takes backtraces of its own, and tracing their allocations would
/// deadlock. Then this runs the calling test in a process without it, and returns true once that has passed.
pub fn passed_in_another_process() -> bool {
    if Backtrace::capture().status() != BacktraceStatus::Captured {
        return false;
    }
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["--exact", std::thread::current().name().unwrap()]).env("RUST_LIB_BACKTRACE", "0");
    let report = String::from_utf8_lossy(&test.output().unwrap().stdout).into_owned();
    assert!(report.contains("ok. 1 passed"), "{report}");
    true
}

/// For each allocation of `work`, the functions that led to it, from the innermost outwards.
/// Those of the standard library and its hash tables are left out.
pub fn callers(work: impl FnOnce()) -> Vec<Vec<String>> {
    TRACES.set(Some(Box::leak(Box::default())));
    work();
    let is_plumbing = |name: &str| {
        let crates = ["std::", "core::", "alloc::", "hashbrown::", "__rust", "suite::allocations"];
        crates.iter().any(|start| name.trim_start_matches('<').starts_with(start))
            || name.contains(" as alloc::")
    };
    let names_in = |trace: &Backtrace| {
        let text = trace.to_string();
        let frames = text.lines().filter(|line| !line.trim_start().starts_with("at "));
        let names = frames.map(|line| line.split_once(": ").map_or(line, |(_, name)| name).trim());
        names.filter(|name| !is_plumbing(name)).map(str::to_owned).collect()
    };
    TRACES.take().unwrap().iter().map(names_in).collect()
}

fn add_bytes(change: isize) {
    let (in_use, peak) = BYTES.get();
    BYTES.set((in_use + change, peak.max(in_use + change)));
}

/// The most bytes that `work` holds at any one time.
pub fn peak_bytes(work: impl FnOnce()) -> usize {
    BYTES.set((0, 0));
    work();
    BYTES.get().1 as usize
}

/// How many times this thread has allocated or reallocated.
pub fn count() -> usize {
    COUNT.get()
}
