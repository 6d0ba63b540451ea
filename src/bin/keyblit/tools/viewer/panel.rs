//! The viewer's list of layers, animations and worlds.

use std::cmp::Reverse;
use std::collections::HashSet;

use keyblit::{Canvas, Color, Key, MouseButton, Rect, Tick, Vec2};

use super::document::{Document, Layer};

pub const GROUND: Color = Color::hex(0x1c1e26);
pub const INK: Color = Color::hex(0xe4e6ee);
pub const FAINT_INK: Color = Color::hex(0x8e94a8);
pub const ACCENT: Color = Color::hex(0xffc857);
const UNDER_POINTER: Color = Color::hex(0x30344a);

pub const TEXT_SCALE: f32 = 2.0;
pub const ROW_HEIGHT: f32 = 24.0;
pub const MARGIN: f32 = 8.0;
const WIDTH: f32 = 260.0;
const INDENT: f32 = 14.0;
const BOX_SIDE: f32 = 12.0;

const LAYER_KEYS: [Key; 9] = [
    Key::Digit1,
    Key::Digit2,
    Key::Digit3,
    Key::Digit4,
    Key::Digit5,
    Key::Digit6,
    Key::Digit7,
    Key::Digit8,
    Key::Digit9,
];

#[derive(Clone, Copy)]
pub enum Choice {
    Layer(usize),
    /// `None` plays every frame.
    Animation(Option<usize>),
    World(usize),
}

#[derive(Default)]
struct Row {
    text: String,
    depth: usize,
    is_in_hidden_group: bool,
    /// What a click does, and whether its box is filled. A heading has neither.
    choice: Option<(Choice, bool)>,
}

#[derive(Default)]
pub struct Panel {
    rows: Vec<Row>,
    hidden: bool,
    rect: Rect,
    /// In pixels.
    scrolled: f32,
    pointed_at: Option<usize>,
}

impl Panel {
    pub fn width(&self) -> f32 {
        if self.hidden || self.rows.is_empty() { 0.0 } else { WIDTH }
    }

    pub fn list(&mut self, document: &Document, playing: Option<&str>) {
        self.rows.clear();
        for (heading, rows) in [
            ("Layers", layer_rows(document)),
            ("Animations", animation_rows(document, playing)),
            ("Worlds", world_rows(document)),
        ] {
            if !rows.is_empty() {
                self.rows.push(Row { text: heading.to_owned(), ..Row::default() });
                self.rows.extend(rows);
            }
        }
    }

    /// Returns what was chosen, by a click or a key.
    pub fn update(&mut self, tick: &Tick, height: f32) -> Option<Choice> {
        self.hidden ^= tick.pressed(Key::L);
        self.rect = Rect::new(0.0, 0.0, self.width(), height);
        let has_pointer = self.rect.contains(tick.pointer());
        if has_pointer {
            self.scrolled -= 3.0 * ROW_HEIGHT * tick.wheel().y;
        }
        self.scrolled =
            self.scrolled.min(self.rows.len() as f32 * ROW_HEIGHT + 2.0 * MARGIN - height).max(0.0);
        self.pointed_at = has_pointer.then(|| self.row_at(tick.pointer().y));
        self.chosen(tick).map(|(choice, _)| choice)
    }

    fn chosen(&self, tick: &Tick) -> Option<(Choice, bool)> {
        let mut choices = self.rows.iter().filter_map(|row| row.choice);
        if tick.pressed(MouseButton::Left) {
            self.rows.get(self.pointed_at?)?.choice
        } else if tick.repeated(Key::Tab) {
            let in_turn = choices.filter(|(choice, _)| !matches!(choice, Choice::Layer(_)));
            in_turn.clone().chain(in_turn).skip_while(|&(_, is_on)| !is_on).nth(1)
        } else {
            choices.nth(LAYER_KEYS.iter().position(|&key| tick.pressed(key))?)
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.with_clip(self.rect, |canvas| {
            canvas.rect(self.rect, GROUND);
            let rows = self.rows.iter().enumerate().take(self.row_at(self.rect.height) + 1);
            for (index, row) in rows.skip(self.row_at(0.0)) {
                let top = MARGIN + index as f32 * ROW_HEIGHT - self.scrolled;
                if self.pointed_at == Some(index) && row.choice.is_some() {
                    canvas.rect((0.0, top, WIDTH, ROW_HEIGHT), UNDER_POINTER);
                }
                row.draw(canvas, Vec2::new(MARGIN + row.depth as f32 * INDENT, top + 3.0));
            }
        });
    }

    fn row_at(&self, y: f32) -> usize {
        ((y + self.scrolled - MARGIN) / ROW_HEIGHT) as usize
    }
}

impl Row {
    fn draw(&self, canvas: &mut Canvas, at: Vec2) {
        let Some((_, is_on)) = self.choice else {
            canvas.text(&self.text, at).scale(TEXT_SCALE).color(ACCENT);
            return;
        };
        let ink = if is_on && !self.is_in_hidden_group { INK } else { FAINT_INK };
        let square = Rect::at(at + Vec2::new(0.0, 3.0), Vec2::splat(BOX_SIDE));
        canvas.rect(square, ink).stroke(1.0);
        if is_on {
            canvas.rect(square.grown(-3.0), ink);
        }
        canvas.text(&self.text, at + Vec2::X * (BOX_SIDE + MARGIN)).scale(TEXT_SCALE).color(ink);
    }
}

/// The front layer comes first and a group heads its members, as in Tiled and Aseprite.
fn layer_rows(document: &Document) -> Vec<Row> {
    let (mut ancestry, mut rows) = (Vec::new(), Vec::new());
    let layers = document.layers();
    for (index, &Layer { name, depth, visible }) in layers.iter().enumerate() {
        ancestry.truncate(depth);
        let is_in_hidden_group =
            ancestry.iter().any(|&Reverse(group): &Reverse<usize>| !layers[group].visible);
        ancestry.push(Reverse(index));
        let choice = Some((Choice::Layer(index), visible));
        rows.push((ancestry.clone(), Row { text: name.to_owned(), depth, is_in_hidden_group, choice }));
    }
    rows.sort_by(|(a, _), (b, _)| a.cmp(b));
    rows.into_iter().map(|(_, row)| row).collect()
}

fn world_rows(document: &Document) -> Vec<Row> {
    let Some(worlds) = document.worlds().filter(|worlds| worlds.names().len() > 1) else { return Vec::new() };
    let row = |(index, name): (usize, &str)| Row {
        text: name.to_owned(),
        choice: Some((Choice::World(index), index == worlds.chosen())),
        ..Row::default()
    };
    worlds.names().into_iter().enumerate().map(row).collect()
}

fn animation_rows(document: &Document, playing: Option<&str>) -> Vec<Row> {
    let row = |index, name: Option<&str>| Row {
        text: name.unwrap_or("every frame").to_owned(),
        choice: Some((Choice::Animation(index), name == playing)),
        ..Row::default()
    };
    // Only the first animation of a name can be played.
    let mut seen = HashSet::new();
    let names = document.sheet().into_iter().flat_map(|sheet| sheet.animation_names().enumerate());
    let distinct = names.filter(|&(_, name)| seen.insert(name));
    let mut rows: Vec<Row> = distinct.map(|(index, name)| row(Some(index), Some(name))).collect();
    if !rows.is_empty() {
        rows.insert(0, row(None, None));
    }
    rows
}
