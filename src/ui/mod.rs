//! Menus that work by keyboard, pad, mouse and touch.
//!
//! Declare the menu in `update`, where each widget changes the game's own value, and show it by one call in
//! `draw`. It moves by ticks and recorded input alone, so it replays.
//!
//! ```
//! use keyblit::ui::Ui;
//! use keyblit::{Canvas, Game, Tick};
//!
//! struct Title {
//!     ui: Ui,
//!     lives: u32,
//! }
//!
//! impl Game for Title {
//!     fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
//!         self.ui.update(tick, |menu, tick| {
//!             menu.title("Comet");
//!             menu.slider("Lives", &mut self.lives, 1..=9, 1);
//!             if menu.button("Quit") || menu.back() {
//!                 tick.quit();
//!             }
//!         });
//!         Ok(())
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         self.ui.draw(canvas);
//!     }
//! }
//! ```
//!
//! [`Menu`] lists the widgets, a [`Theme`] changes their look, and [`Settings`] saves their values.

mod editor;
mod focus;
mod interaction;
mod keyboard;
mod layout;
mod menu;
mod modifiers;
mod navigation;
mod number;
mod page;
mod paint;
mod parts;
mod pointer;
mod settings;
mod state;
mod theme;
mod view;
mod words;

pub use menu::Menu;
pub use navigation::{Command, Navigation};
pub use number::Number;
pub use settings::Settings;
pub use state::Ui;
pub use theme::{Skin, Theme};
