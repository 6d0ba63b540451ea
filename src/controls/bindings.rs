//! Which inputs do which action, and how that changes.

use std::collections::HashSet;
use std::fmt::Debug;

use super::inputs::{Device, Inputs};
use crate::game::Input;

/// Something that a player can do: a variant of the game's own enum, or a `&'static str`.
/// It is saved under the name that `Debug` prints.
pub trait Action: Copy + PartialEq + Debug {}

impl<T: Copy + PartialEq + Debug> Action for T {}

/// One player's actions, each with the inputs that do it. See the [module](super) for an example.
#[doc(alias("input map", "action map", "key bindings"))]
#[derive(Clone, Debug, PartialEq)]
pub struct Controls<A = &'static str> {
    pub(super) entries: Vec<Entry<A>>,
    pad: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry<A> {
    pub action: A,
    pub defaults: Vec<Input>,
    pub inputs: Vec<Input>,
}

impl<A> Default for Controls<A> {
    fn default() -> Self {
        Self { entries: Vec::new(), pad: None }
    }
}

/// Declaring.
impl<A: Action> Controls<A> {
    /// Controls with no actions yet, which listen to every gamepad.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares an action with its default inputs, or adds to them. For each [`Device`], the first is
    /// the one that labels show and [`rebind`](Self::rebind) replaces.
    #[must_use]
    pub fn with(mut self, action: A, inputs: impl Inputs) -> Self {
        let (pad, inputs) = (self.pad, inputs.into_inputs());
        let entry = self.entry(action);
        for list in [&mut entry.defaults, &mut entry.inputs] {
            *list = on_pad(pad, list.iter().chain(&inputs).copied());
        }
        self
    }

    /// Listens to only the numbered gamepad, for one of several players.
    #[must_use]
    pub fn with_pad(mut self, pad: u8) -> Self {
        self.set_pad(Some(pad));
        self
    }

    /// Listens to only the numbered gamepad, or with `None` to all. The bindings stay as they are.
    pub fn set_pad(&mut self, pad: Option<u8>) {
        if std::mem::replace(&mut self.pad, pad) != pad {
            for list in self.entries.iter_mut().flat_map(|entry| [&mut entry.defaults, &mut entry.inputs]) {
                *list = on_pad(pad, list.iter().copied().map(on_any_pad));
            }
        }
    }

    /// The number of this player's gamepad, or `None` if any will do.
    pub fn pad(&self) -> Option<u8> {
        self.pad
    }

    /// The actions, in the order in which they were declared.
    pub fn actions(&self) -> impl Iterator<Item = A> {
        self.entries.iter().map(|entry| entry.action)
    }

    /// All inputs of an action, which are also a [`Binding`](crate::Binding). An action that was never
    /// declared has none.
    pub fn inputs(&self, action: A) -> &[Input] {
        self.entries.iter().find(|entry| entry.action == action).map_or(&[], |entry| &entry.inputs)
    }

    /// An action's first input on a device.
    pub fn input(&self, action: A, device: Device) -> Option<Input> {
        self.inputs(action).iter().copied().find(|&input| Device::of(input) == device)
    }
}

/// Rebinding.
impl<A: Action> Controls<A> {
    /// Makes `input` the action's first on its device, in place of the old one.
    ///
    /// Another action that had `input` gets the old one instead, so that one key does not do two things.
    /// Actions that share an input by default are left to share.
    ///
    /// ```
    /// use keyblit::Key;
    /// use keyblit::controls::Controls;
    ///
    /// let mut controls = Controls::new().with("jump", Key::Space).with("talk", Key::E);
    /// controls.rebind("jump", Key::E);
    /// assert_eq!(controls.inputs("talk"), [Key::Space.into()]);
    /// ```
    pub fn rebind(&mut self, action: A, input: impl Into<Input>) {
        let input = input.into();
        let new = if self.pad.is_some() { own(self.pad, input) } else { on_any_pad(input) };
        let (pad, old) = (self.pad, self.input(action, Device::of(new)));
        if old == Some(new) {
            return;
        }
        let entry = self.entry(action);
        let defaults = entry.defaults.clone();
        match (entry.inputs.iter().position(|&input| Some(input) == old), entry.position(new)) {
            // It has both already, so nothing is taken from another action or free for one.
            (Some(first), Some(later)) => return entry.inputs.swap(first, later),
            (Some(first), None) => entry.inputs[first] = new,
            (None, _) => entry.inputs.push(new),
        }
        for other in self.entries.iter_mut().filter(|other| other.action != action) {
            if !other.defaults.iter().any(|input| defaults.contains(input)) {
                let swapped =
                    other.inputs.iter().filter_map(|&input| if input == new { old } else { Some(input) });
                other.inputs = on_pad(pad, swapped);
            }
        }
    }

    /// Replaces all inputs of an action, whatever other actions have.
    pub fn set(&mut self, action: A, inputs: impl Inputs) {
        self.entry(action).inputs = on_pad(self.pad, inputs.into_inputs());
    }

    /// Gives every action its default inputs again.
    pub fn reset(&mut self) {
        for entry in &mut self.entries {
            entry.inputs.clone_from(&entry.defaults);
        }
    }

    fn entry(&mut self, action: A) -> &mut Entry<A> {
        let index = self.actions().position(|known| known == action);
        let index = index.unwrap_or_else(|| {
            self.entries.push(Entry { action, defaults: Vec::new(), inputs: Vec::new() });
            self.entries.len() - 1
        });
        &mut self.entries[index]
    }
}

impl<A> Entry<A> {
    fn position(&self, wanted: Input) -> Option<usize> {
        self.inputs.iter().position(|&input| input == wanted)
    }
}

/// The inputs as those of the player with `pad`, each once.
fn on_pad(pad: Option<u8>, inputs: impl IntoIterator<Item = Input>) -> Vec<Input> {
    let mut seen = HashSet::new();
    inputs.into_iter().map(|input| own(pad, input)).filter(|&input| seen.insert(input)).collect()
}

fn own(pad: Option<u8>, input: Input) -> Input {
    match (pad, on_any_pad(input)) {
        (Some(pad), Input::AnyPad(button)) => Input::Pad(pad, button),
        _ => input,
    }
}

pub(super) fn on_any_pad(input: Input) -> Input {
    if let Input::Pad(_, button) = input { button.into() } else { input }
}
