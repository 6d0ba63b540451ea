//! A page is laid out when it changes, and only then.

use keyblit::ui::Theme;

use super::*;
use crate::allocations;

#[test]
fn a_long_page_is_not_laid_out_again_while_the_player_works_it() {
    const ROWS: usize = 200;
    let mut play = open(|menu, _, values| {
        menu.slider("Volume", &mut values.volume, 0.0..=1.0, 0.1);
        menu.list(5, |menu| (0..ROWS).for_each(|_| _ = menu.row(|menu| menu.button("Load"))));
    });
    let allocations_of = |play: &mut Play, key: Key| {
        let before = allocations::count();
        play.press([key]);
        allocations::count() - before
    };
    // A label takes one, and the layout of a row four more.
    for key in [Key::Right, Key::Down, Key::PageDown] {
        assert!(allocations_of(&mut play, key) < 2 * ROWS, "{key:?}");
    }
    play.game_mut().ui.set_theme(Theme::default());
    assert!(allocations_of(&mut play, Key::Down) > 4 * ROWS);
    assert_eq!((play.values().volume, play.focus()), (0.6, "Load"));
}

#[test]
fn every_change_that_moves_a_widget_is_laid_out() {
    let declare: Declare = |menu, _, values| {
        let page = values.page;
        let options = [if page == 1 { "A very long option indeed" } else { "Short" }];
        menu.choice("Level", &mut values.level, &options);
        menu.list(if page == 2 { 3 } else { 2 }, |menu| {
            menu.label(if page == 3 { "A much longer label, which needs more room" } else { "Label" });
            (page == 4).then(|| menu.button("Last"));
        });
        (page != 4).then(|| menu.button("Last"));
        (page == 5).then(|| menu.button("More"));
    };
    let changes: [fn(&mut Screen); 7] = [
        |screen| screen.values.page = 1,
        |screen| screen.values.page = 2,
        |screen| screen.values.page = 3,
        |screen| screen.values.page = 4,
        |screen| screen.values.page = 5,
        |screen| screen.ui.set_theme(Theme::default().with_row_height(20.0)),
        |screen| screen.ui.set_area((0.0, 0.0, 200.0, 100.0)),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut play = open(declare);
        let before = play.rect("Last");
        change(play.game_mut());
        assert_ne!(play.step(1).rect("Last"), before, "change {index}");
    }
}

#[test]
fn a_widget_that_is_enabled_later_can_have_the_focus() {
    let mut play = open(|menu, _, values| {
        menu.toggle("Unlock", &mut values.shake);
        menu.enabled(values.shake, |menu| menu.button("Door"));
    });
    assert_eq!(play.press([Key::Down]).focus(), "Unlock");
    assert_eq!(play.press([Key::Enter, Key::Down]).focus(), "Door");
}
