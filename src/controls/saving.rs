//! Bindings as saved text: a line like `Jump = Space, PadSouth` for each action that the player has changed.

use super::bindings::{Action, Controls, on_any_pad};
use crate::base::Result;
use crate::game::{Input, Key, Tick};

const VERSION: u32 = 1;

/// Saving.
impl<A: Action> Controls<A> {
    /// Takes the bindings that were [saved](Self::save) under `name`, and the defaults for the rest.
    ///
    /// Whatever another version of the game saved is safe: actions and inputs that this one does not
    /// know are passed over.
    pub fn load(&mut self, tick: &mut Tick, name: &str) {
        // The layout is then known by the time that the game shows a label.
        tick.label(Key::A);
        self.read(&saved_text(tick, name));
    }

    /// Saves the bindings that differ from the defaults, and keeps the lines of unknown actions.
    /// Nothing is written unless something has changed, so it can be called on every tick of a menu.
    /// Only a bad `name` is an error, as for [`Tick::save`].
    pub fn save(&self, tick: &mut Tick, name: &str) -> Result {
        let old = saved_text(tick, name);
        let mut saved = self.clone();
        saved.read(&old);
        if saved == *self {
            return Ok(());
        }

        let names = self.names();
        let has_changed = |index: usize| self.entries[index] != saved.entries[index];
        let kept =
            lines(&old).filter(|line| !parse(line, &names).is_some_and(|(index, _)| has_changed(index)));
        let mut text: String = kept.flat_map(|line| [line, "\n"]).collect();
        for (index, entry) in self.entries.iter().enumerate() {
            if has_changed(index) && entry.inputs != entry.defaults {
                let inputs: Vec<String> = entry.inputs.iter().map(|&input| self.input_name(input)).collect();
                text += &format!("{} = {}\n", names[index], inputs.join(", "));
            }
        }
        tick.save(name, VERSION, text)
    }

    fn read(&mut self, text: &str) {
        self.reset();
        let names = self.names();
        for (index, list) in lines(text).filter_map(|line| parse(line, &names)) {
            let inputs: Vec<Input> = list.split(',').filter_map(|name| name.trim().parse().ok()).collect();
            // With only unknown inputs, the default serves the player better than nothing.
            if !inputs.is_empty() || list.is_empty() {
                self.set(self.entries[index].action, inputs.as_slice());
            }
        }
    }

    /// `Debug` escapes a string's line breaks, but one written by hand need not.
    fn names(&self) -> Vec<String> {
        let name =
            |action| format!("{action:?}").replace(['\n', '\r'], " ").trim_matches(['"', ' ']).to_owned();
        self.actions().map(name).collect()
    }

    /// A player's pad may have another number next time.
    fn input_name(&self, input: Input) -> String {
        if self.pad().is_some() { on_any_pad(input) } else { input }.to_string()
    }
}

fn saved_text(tick: &mut Tick, name: &str) -> String {
    tick.load(name).map(|saved| saved.text().into_owned()).unwrap_or_default()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}

/// The index of the line's action among `names`, and its list of inputs.
fn parse<'a>(line: &'a str, names: &[String]) -> Option<(usize, &'a str)> {
    let (name, list) = line.rsplit_once('=')?;
    let exact = names.iter().position(|known| known == name.trim());
    let index = exact.or_else(|| names.iter().position(|known| known.eq_ignore_ascii_case(name.trim())))?;
    Some((index, list.trim()))
}
