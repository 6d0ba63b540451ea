/// A page has one thread. `keyblit web` gives that a large stack.
pub(in crate::gpu) fn on_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}
