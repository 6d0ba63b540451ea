//! What a tick tells a game about the player.

use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;

use super::{Binding, Event, Input, Stick, Tick, Touch};

/// Input.
impl Tick {
    /// Whether the input is down. A tap too quick to span a tick counts as held for one.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick) {
    /// let speed = if tick.held(Key::ShiftLeft) { 4.0 } else { 2.0 };
    /// # }
    /// ```
    #[doc(alias("is_key_down", "IsKeyDown", "isDown"))]
    pub fn held(&self, input: impl Binding) -> bool {
        self.controls.held(&input)
    }

    /// Whether the input went down since the last tick. Each press reaches exactly one tick.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick) {
    /// let jumps = tick.pressed((Key::Space, PadButton::South));
    /// # }
    /// ```
    #[doc(alias("is_key_pressed", "IsKeyPressed", "keypressed", "just_pressed"))]
    pub fn pressed(&self, input: impl Binding) -> bool {
        self.controls.pressed(&input)
    }

    /// Whether the input came up since the last tick.
    #[doc(alias("is_key_released", "IsKeyReleased"))]
    pub fn released(&self, input: impl Binding) -> bool {
        self.events().iter().any(|event| matches!(*event, Event::Up(up) if input.includes(up)))
    }

    /// Like [`pressed`](Self::pressed), but also each time the keyboard repeats a held key, as
    /// menus and text fields expect.
    pub fn repeated(&self, input: impl Binding) -> bool {
        let repeats = |event: &Event| matches!(*event, Event::Repeat(key) if input.includes(key.into()));
        self.controls.pressed(&input) || self.events().iter().any(repeats)
    }

    /// -1 while `negative` is held, 1 while `positive` is, and 0 for both or neither.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick, hero: &mut Vec2) {
    /// hero.x += 2.0 * tick.axis((Key::A, Key::Left), (Key::D, Key::Right));
    /// # }
    /// ```
    pub fn axis(&self, negative: impl Binding, positive: impl Binding) -> f32 {
        f32::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }

    /// How far the input is pushed, from 0 to 1. Triggers and the sticks' directions give all the values
    /// between, and any other input is 1 while it is held. Of several inputs the furthest counts.
    ///
    /// ```
    /// use keyblit::{Key, PadButton, Tick};
    ///
    /// fn throttle(tick: &Tick) -> f32 {
    ///     tick.amount((Key::Up, PadButton::RightTrigger))
    /// }
    /// ```
    pub fn amount(&self, input: impl Binding) -> f32 {
        self.controls.amount(&input)
    }

    /// Which of these inputs was pressed last, however long ago. Those of an unplugged pad do not count.
    pub fn last_pressed(&self, inputs: impl Binding) -> Option<Input> {
        self.controls.history.iter().rev().copied().find(|&input| inputs.includes(input))
    }

    /// The position of a stick, on whichever gamepad has it pushed furthest. Each axis is from -1 to 1
    /// with y down, and inside the dead zone it is exactly zero.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        let positions = self.pads().map(|pad| self.pad_stick(pad, stick));
        positions.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
    }

    /// Like [`stick`](Self::stick), for one gamepad.
    pub fn pad_stick(&self, pad: u8, stick: Stick) -> Vec2 {
        self.controls.sticks.get(&(pad, stick)).copied().unwrap_or_default()
    }

    /// The numbers of the gamepads that are plugged in, from the lowest.
    #[doc(alias("gamepad", "joystick", "controller"))]
    pub fn pads(&self) -> impl Iterator<Item = u8> {
        self.controls.pads.iter().copied()
    }

    /// The mouse position in logical pixels, which may be outside the picture. Its floor is the pixel under
    /// it. It is zero until the mouse first moves.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick, button: Rect) {
    /// let is_clicked = tick.pressed(MouseButton::Left) && button.contains(tick.pointer());
    /// # }
    /// ```
    #[doc(alias("mouse_position", "GetMousePosition", "mouse", "cursor"))]
    pub fn pointer(&self) -> Vec2 {
        self.controls.pointer
    }

    /// The fingers on the screen, oldest first, with those that left it since the last tick.
    /// The first finger is also the [`pointer`](Self::pointer) and the left mouse button.
    ///
    /// ```
    /// use keyblit::Tick;
    ///
    /// /// Either thumb can jump while the other steers.
    /// fn jumps(tick: &Tick) -> bool {
    ///     tick.touches().iter().any(|touch| touch.pressed() && touch.start().y < 60.0)
    /// }
    /// ```
    pub fn touches(&self) -> &[Touch] {
        &self.controls.touches.list
    }

    /// How many lines the mouse wheel scrolled since the last tick. Positive y is away from the player.
    #[doc(alias("scroll"))]
    pub fn wheel(&self) -> Vec2 {
        self.controls.wheel
    }

    /// What was typed since the last tick, in the player's layout and without control characters.
    ///
    /// Ask on every tick while the player can type, and only then: on macOS that is what lets dead keys
    /// combine, and a key that goes into composed text is not reported as a key.
    pub fn text(&self) -> &str {
        self.controls.text_was_read.store(true, Relaxed);
        &self.controls.text
    }

    /// Everything that happened since the last tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.controls.events
    }

    /// Whether the window has the keyboard. Losing it releases everything that was held.
    pub fn focused(&self) -> bool {
        !self.controls.unfocused
    }
}
