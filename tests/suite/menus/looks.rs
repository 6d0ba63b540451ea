//! Layout, themes and sounds.

use keyblit::ui::{Skin, Theme};
use keyblit::{Font, Image, Sound};

use super::*;

#[test]
fn the_default_look() {
    let mut play = open(every_widget);
    play.press([Key::Enter, Key::Down]).assert_golden(golden("widgets"));
    assert_eq!(play.draw().unwrap().draw_calls, 1);
    play.press([Key::Down, Key::Down, Key::Down, Key::Enter]).step(100).assert_golden(golden("listening"));
}

#[test]
fn panels_side_by_side_with_a_list_and_wrapped_text() {
    let mut play = open(|menu, tick, values| {
        menu.row(|menu| {
            long_list(menu, tick, values);
            menu.panel("", |menu| {
                menu.label("You stand at the gate of the old keep, and the lamps are going out.");
                menu.space();
                menu.text_field("", &mut values.name, 40);
                menu.row(|menu| {
                    menu.column(|menu| ["Load", "Copy"].map(|label| values.button(menu, label)));
                    menu.column(|menu| ["Rename", "Erase"].map(|label| values.button(menu, label)));
                });
            });
        });
    });
    play.press([Key::Down; 6]).assert_golden(golden("panels"));
}

#[test]
fn a_theme_takes_fonts_colours_and_art() -> Result {
    let frame = |fill, edge| {
        let art = Image::from_fn(12, 12, |x, y| match (2 * x - 11).pow(2) + (2 * y - 11).pow(2) {
            150.. => Color::TRANSPARENT,
            70.. => Color::hex(edge),
            _ => Color::hex(fill),
        });
        art.map(|art| Skin::nine_slice(&art, (5.0, 5.0, 2.0, 2.0)))
    };
    let theme = Theme::default()
        .with_font(&Font::default().with_size(20.0))
        .with_title_font(&Font::default().with_size(30.0))
        .with_panel(frame(0xf2e2b8, 0x7a4a2b)?)
        .with_button(Skin::NONE)
        .with_focus(frame(0xfff6dc, 0xb5402f)?)
        .with_text_color(Color::hex(0x3a2230))
        .with_dim_color(Color::hex(0xa88f68))
        .with_accent_color(Color::hex(0xb5402f))
        .with_track_color(Color::hex(0xd9c391))
        .with_backdrop_color(Color::BLACK.with_opacity(0.5));
    let mut play = open_with(Ui::new().with_theme(theme), (480, 360), every_widget);
    play.press([Key::Down, Key::Down, Key::Down, Key::Enter]).hold(Key::ShiftLeft).press([Key::Left]);
    play.assert_golden(golden("themed"));
    Ok(())
}

#[test]
fn a_menu_keeps_to_its_area_and_the_themes_lengths() {
    let theme = Theme::default().with_row_height(20.0).with_spacing(5.0).with_padding(3.0);
    let ui = Ui::new().with_theme(theme).with_area((200.0, 100.0, 60.0, 80.0));
    let play = open_with(ui, (320, 180), |menu, _, values| {
        menu.panel("", |menu| ["A", "B"].map(|label| values.button(menu, label)));
    });
    let expected = [117.0, 142.0].map(|y| Rect::new(208.0, y, 44.0, 20.0));
    assert_eq!([play.rect("A"), play.rect("B")], expected);
}

#[test]
fn sounds_follow_what_the_player_does() -> Result {
    let (moved, pressed) = (Sound::load("assets/menu/move.wav")?, Sound::load("assets/menu/start.wav")?);
    let theme = Theme::default().with_move_sound(&moved).with_press_sound(&pressed);
    let mut play = open_with(Ui::new().with_theme(theme), (320, 180), every_widget);
    play.game_mut().values.volume = 0.9;
    play.press([Key::Enter, Key::Down, Key::Right, Key::Right, Key::Escape]).step(5);
    assert_eq!((play.times_played(&moved), play.times_played(&pressed)), (2, 2));
    Ok(())
}
