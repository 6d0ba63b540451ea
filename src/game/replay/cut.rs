//! Tells a line that a full disk or a kill cut short from one with a mistake in it.

use super::line::Line;
use super::ran_out::RanOut;
use crate::base::Error;
use crate::game::{Input, Key, MouseButton, PadButton};

/// The words of the format, besides the names of inputs.
const WORDS: &str = "keyblit replay seed resumed saved end text down up repeat pointer wheel stick pad focus size density \
                     scale fullscreen vsync close surfaces-lost save-failed touch move cancel \
                     trigger label paste composing composing-cleared motion grab LeftTrigger RightTrigger \
                     on off Left Right -1";

/// Whether `text`, which failed to parse with `error`, is the start of a line that a recorder writes.
pub(super) fn is_cut_short(text: &str, error: &Error) -> bool {
    if ran_out(error) {
        return true;
    }
    let (before, last) = text.split_at(text.rfind(' ').map_or(0, |space| space + 1));
    // Only numbers and quoted text follow a quote, and those have run out or are wrong.
    if before.contains('"') {
        return false;
    }
    words_like(last)
        .filter(|word| word.starts_with(last))
        .any(|word| Line::parse(&format!("{before}{word}")).map_or_else(|error| ran_out(&error), |_| true))
}

fn ran_out(error: &Error) -> bool {
    error.downcast_ref::<RanOut>().is_some()
}

/// Every word, with the gamepad's buttons of only the pad that `start` names.
fn words_like(start: &str) -> impl Iterator<Item = String> {
    let pad = start.trim_matches(|c: char| c.is_ascii_alphabetic()).parse().unwrap_or(0);
    let keys = Key::ALL.iter().map(|&key| Input::Key(key));
    let mouse = MouseButton::ALL.iter().map(|&button| Input::Mouse(button));
    let pads =
        PadButton::ALL.iter().flat_map(move |&button| [Input::Pad(pad, button), Input::AnyPad(button)]);
    let inputs = keys.chain(mouse).chain(pads).map(|input| input.to_string());
    WORDS.split(' ').map(String::from).chain(inputs)
}
