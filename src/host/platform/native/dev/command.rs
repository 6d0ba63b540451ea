//! What the developer can ask of the timeline.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Open,
    /// Hides the timeline and plays on. If work is going on, it only stops that.
    Close,
    PlayOrPause,
    /// By this many ticks.
    Step(i64),
    GoTo(u64),
    GoToEnd,
    Slower,
    Faster,
    /// Marks the start of a loop, then its end, and then clears it.
    MarkLoop,
    /// Between two ticks, in either order.
    SetLoop(u64, u64),
    /// Forgets all that follows the present tick, and gives the player the controls.
    TakeOver,
    SaveReplay,
    SaveGif,
    /// Between the window's bottom and its top.
    MovePanel,
}
