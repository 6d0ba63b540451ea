/// A group of sounds with one volume, pause and low-pass filter, which [`Tick::bus`](crate::Tick::bus) sets.
///
/// Buses of the same name are the same bus.
///
/// ```
/// use keyblit::{Bus, Sound, Tick};
///
/// const SPEECH: Bus = Bus::new("speech");
///
/// fn speak(tick: &mut Tick, line: &Sound) {
///     tick.bus(SPEECH).volume(0.8);
///     tick.play(line).bus(SPEECH);
/// }
/// ```
#[doc(alias = "channel", alias = "group", alias = "track")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bus(&'static str);

impl Bus {
    /// Where [`Tick::play`](crate::Tick::play) puts a sound unless it is told otherwise.
    pub const EFFECTS: Self = Self("effects");

    /// Where [`Tick::crossfade`](crate::Tick::crossfade) puts a sound unless it is told otherwise.
    pub const MUSIC: Self = Self("music");

    /// A bus of your own. A game can have 128 in all.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }
}
