//! The page of rules and controls.

use keyblit::{Align, Canvas};

use super::controls::Command;
use super::panels::{self, ACCENT, FAINT, Hint, RAISED, SCREEN, TEXT, write};

pub const HINTS: &[Hint] = &[Hint("H", "Back to the game", Command::Help)];

const RULES: [&str; 2] = [
    "Push every box onto a goal. You push one at a time, and cannot pull.",
    "A box turns green on a goal, and red where it can never reach one.",
];

const COLUMNS: [f32; 4] = [36.0, 270.0, 500.0, 750.0];
const TABLE: [[&str; 4]; 13] = [
    ["", "Keyboard", "Mouse", "Gamepad"],
    ["Walk", "Arrows or W A S D", "Click the floor", "D-pad or stick"],
    ["Push", "Walk into a box", "Drag or click a box", "Walk into a box"],
    ["Undo", "Z, U or Backspace", "Right button", "East button"],
    ["Redo", "Y or X", "", "West button"],
    ["Restart", "R or Home", "", "North button"],
    ["Go on when solved", "Enter or Space", "Click", "South button"],
    ["Previous, next level", "P, N", "", "Bumpers"],
    ["Choose a level", "L", "", "Start"],
    ["Watch your best", "B", "", ""],
    ["Zoom", "-, +", "Wheel", "Triggers"],
    ["Sound off, on", "M", "", ""],
    ["Save and leave", "Esc", "", "Select"],
];

pub fn draw(canvas: &mut Canvas) {
    panels::draw_header(canvas, "How to play", &[]);
    for (line, rule) in RULES.iter().enumerate() {
        write(canvas, rule, (COLUMNS[0], 48.0 + 26.0 * line as f32), TEXT, Align::Left);
    }
    for (line, row) in TABLE.iter().enumerate() {
        let y = 120.0 + 29.0 * line as f32;
        if line % 2 == 1 {
            canvas.rect((24.0, y - 5.0, SCREEN.width - 48.0, 28.0), RAISED);
        }
        for (column, (text, x)) in row.iter().zip(COLUMNS).enumerate() {
            let color = match (line, column) {
                (0, _) => ACCENT,
                (_, 0) => TEXT,
                _ => FAINT,
            };
            write(canvas, text, (x, y), color, Align::Left);
        }
    }
}
