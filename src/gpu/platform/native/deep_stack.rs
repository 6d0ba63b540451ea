//! A stack on which any effect within the limits can be translated.
//!
//! naga recurses over a shader. Unoptimised, as in a game's debug build, it takes about 45 KiB for each
//! block or `else if` and 27 KiB for each operator, so the 1 MiB of a main thread on Windows would not
//! hold a sum of 40 terms.

/// Runs `work` on a thread of its own, and waits for it. wgpu's error scopes belong to a thread, so
/// push and pop them within `work`.
pub(in crate::gpu) fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    /// Address space, of which only what is touched takes memory.
    const STACK_BYTES: usize = 128 << 20;

    let mut work = Some(work);
    let mut run = || work.take().expect("it runs once")();
    let joined = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &mut run);
        thread.map(|thread| thread.join())
    });
    match joined {
        Ok(Ok(result)) => result,
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        // Where the system gives no such thread, an ordinary effect still fits on this one.
        Err(_) => run(),
    }
}
