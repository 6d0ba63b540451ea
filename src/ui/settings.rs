//! Named values that are saved together.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::str::FromStr;

use crate::{Result, Tick};

const VERSION: u32 = 1;
const FULLSCREEN: &str = "fullscreen";

/// The player's options, saved as one `name = value` per line.
///
/// A value is anything that prints and parses. One that is missing or no longer parses gives its default, and
/// costs no other. Names that the game does not ask for are kept. Letter case in a name does not count.
///
/// ```
/// use keyblit::Tick;
/// use keyblit::ui::Settings;
///
/// fn count_this_run(tick: &mut Tick) -> keyblit::Result {
///     let mut settings = Settings::load(tick, "options");
///     *settings.value("runs", 0) += 1;
///     settings.save(tick)
/// }
/// ```
pub struct Settings {
    name: String,
    texts: BTreeMap<String, String>,
    /// The values that were lent out, each with its text when it was last looked at.
    lent: BTreeMap<String, (Box<dyn Value>, String)>,
    is_changed: bool,
    /// Whether the window was fullscreen when last looked at, if that is among the settings.
    fullscreen: Option<bool>,
}

trait Value: Any + Display + Send + Sync {}

impl<T: Any + Display + Send + Sync> Value for T {}

impl Settings {
    /// What was saved under `name`, as by [`Tick::load`]. On the first run it is empty.
    pub fn load(tick: &mut Tick, name: &str) -> Self {
        let texts = tick.load(name).map(|saved| parse(&saved.text())).unwrap_or_default();
        Self {
            name: name.into(),
            texts,
            lent: BTreeMap::new(),
            is_changed: false,
            fullscreen: None,
        }
    }

    /// Enters or leaves fullscreen as it was saved under `fullscreen`. From now on [`save`](Self::save) keeps each
    /// change of it, whether by a menu or by F11.
    #[must_use]
    pub fn with_fullscreen(self, tick: &mut Tick) -> Self {
        let fullscreen = self.get(FULLSCREEN, tick.fullscreen());
        tick.set_fullscreen(fullscreen);
        Self { fullscreen: Some(fullscreen), ..self }
    }

    /// The value of `name`, or else `default`.
    pub fn get<T: FromStr>(&self, name: &str, default: T) -> T {
        let key = name.to_lowercase();
        let lent = self.lent.get(&key).map(|(value, _)| value.to_string());
        let text = lent.as_ref().or(self.texts.get(&key));
        text.and_then(|text| text.parse().or_else(|_| text.to_lowercase().parse()).ok()).unwrap_or(default)
    }

    /// Changes the value of `name`.
    pub fn set(&mut self, name: &str, value: impl Display) {
        let (key, text) = (name.to_lowercase(), value.to_string());
        self.lent.remove(&key);
        self.is_changed |= self.texts.get(&key) != Some(&text);
        self.texts.insert(key, text);
    }

    /// The value of `name`, or else `default`, for a widget to change. A default is saved only once it has
    /// been changed.
    pub fn value<T: FromStr + Display + Send + Sync + 'static>(&mut self, name: &str, default: T) -> &mut T {
        let key = name.to_lowercase();
        if !self.lent.get(&key).is_some_and(|(value, _)| (&**value as &dyn Any).is::<T>()) {
            if self.lent.contains_key(&key) {
                self.note_changes();
            }
            let value = self.get(name, default);
            let text = value.to_string();
            self.lent.insert(key.clone(), (Box::new(value), text));
        }
        let value =
            self.lent.get_mut(&key).and_then(|(value, _)| (&mut **value as &mut dyn Any).downcast_mut());
        value.expect("a value of this type was just put there")
    }

    /// Saves the settings if any has changed, so it can be called on every tick. It fails only where
    /// [`Tick::save`] does.
    pub fn save(&mut self, tick: &mut Tick) -> Result {
        self.note_changes();
        if self.fullscreen.is_some_and(|before| before != tick.fullscreen()) {
            self.fullscreen = Some(tick.fullscreen());
            self.set(FULLSCREEN, tick.fullscreen());
        }
        if self.is_changed {
            let line = |(name, text): (&String, &String)| format!("{} = {}\n", escape(name), escape(text));
            tick.save(&self.name, VERSION, self.texts.iter().map(line).collect::<String>())?;
            self.is_changed = false;
        }
        Ok(())
    }

    fn note_changes(&mut self) {
        for (key, (value, seen)) in &mut self.lent {
            let text = value.to_string();
            if text != *seen {
                self.texts.insert(key.clone(), text.clone());
                (*seen, self.is_changed) = (text, true);
            }
        }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Settings").field("name", &self.name).finish_non_exhaustive()
    }
}

fn parse(text: &str) -> BTreeMap<String, String> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let pairs = lines.filter_map(|line| line.split_once('='));
    pairs.map(|(name, value)| (unescape(name.trim()).to_lowercase(), unescape(value.trim()))).collect()
}

/// Writes as `\u{a}` each character that reading would drop or take for syntax.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let is_at_an_end = at == 0 || at + character.len_utf8() == text.len();
        let is_syntax = character.is_control() || matches!(character, '\\' | '=' | '\u{feff}');
        if is_syntax || (is_at_an_end && character.is_whitespace()) {
            _ = write!(escaped, "{}", character.escape_unicode());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn unescape(text: &str) -> String {
    let mut parts = text.split("\\u{");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let character = |digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
        match part.split_once('}').and_then(|(digits, rest)| Some((character(digits)?, rest))) {
            Some((character, rest)) => {
                plain.push(character);
                plain.push_str(rest);
            }
            None => plain.extend(["\\u{", part]),
        }
    }
    plain
}
