//! What the player's layout has on each key, for a game that shows labels.

use std::collections::BTreeMap;

use winit::event::KeyEvent;

use super::desktop::Desktop;
use super::platform::Layout;
use crate::game::{Event, Key, Tick};

pub(super) struct Labels {
    layout: Layout,
    characters: BTreeMap<Key, char>,
    /// Whether the layout may have changed since the desktop was asked for it.
    pub are_stale: bool,
}

impl Labels {
    pub fn new(desktop: Desktop) -> Self {
        Self {
            layout: Layout::new(desktop),
            characters: BTreeMap::new(),
            are_stale: true,
        }
    }

    /// Not every desktop tells its whole layout, and none that it has changed. A press tells of one key.
    pub fn learn_from(&mut self, event: &KeyEvent) {
        if let Some((key, character)) = self.layout.pressed(event) {
            self.are_stale |= self.learn(key, character);
        }
    }

    /// Sends an event for each key that the game has wrong, if it has ever asked for a label.
    pub fn report(&mut self, tick: &mut Tick) {
        if !*tick.wishes.labels.get_mut() {
            return;
        }
        if std::mem::take(&mut self.are_stale) {
            self.layout.ask();
        }
        for (key, character) in self.layout.answer() {
            self.learn(key, character);
        }
        for (&key, &character) in &self.characters {
            if tick.character_on(key) != Some(character) {
                tick.pending.push(Event::Label(key, character));
            }
        }
    }

    /// Returns whether that is news.
    fn learn(&mut self, key: Key, character: char) -> bool {
        let character = character.to_lowercase().next().unwrap_or(character);
        let is_label = key.us_character().is_some() && !character.is_control() && !character.is_whitespace();
        is_label && self.characters.insert(key, character) != Some(character)
    }
}
