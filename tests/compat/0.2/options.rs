//! A game with menus, saved options and rebound controls. It has no golden, since a menu's look may be tuned.

use std::time::Duration;

use keyblit::controls::{Controls, Device};
use keyblit::testing::Harness;
use keyblit::ui::{Command, Menu, Navigation, Settings, Skin, Theme, Ui};
use keyblit::*;

const MENU: Bus = Bus::new("menu");
const BACKDROP: Color = Color::rgb(26, 24, 51);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Left,
    Right,
    Up,
    Down,
    Jump,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    Paused,
    Options,
    Levels,
}

struct Hopper {
    ui: Ui,
    page: Option<Page>,
    settings: Settings,
    controls: Controls<Act>,
    music: Sound,
    click: Sound,
    at: Vec2,
    jumps: Vec<u64>,
    level: u32,
}

impl Hopper {
    fn new(tick: &mut Tick) -> Result<Self> {
        let mut controls = Controls::new()
            .with(Act::Left, (Key::A, PadButton::StickLeft))
            .with(Act::Right, (Key::D, PadButton::StickRight))
            .with(Act::Up, [Key::W, Key::Up])
            .with(Act::Down, Key::S)
            .with(Act::Jump, (Key::Space, PadButton::South));
        controls.load(tick, "controls");

        let click = Sound::from_samples(8000, [0.5; 80])?.with_max_voices(2);
        let frame = Image::from_fn(3, 3, |x, y| if (x, y) == (1, 1) { Color::BLUE } else { Color::WHITE })?;
        let theme = Theme::default()
            .with_font(&Font::default())
            .with_title_font(&Font::default().with_size(20.0))
            .with_text_color(Color::WHITE)
            .with_dim_color(Color::GRAY)
            .with_accent_color(Color::YELLOW)
            .with_track_color(Color::BLACK)
            .with_backdrop_color(BACKDROP)
            .with_panel(Skin::nine_slice(&frame, (1.0, 1.0, 1.0, 1.0)))
            .with_button(Skin::NONE)
            .with_focus(Skin::flat(Color::RED, Color::YELLOW))
            .with_padding(4.0)
            .with_spacing(2.0)
            .with_row_height(14.0)
            .with_prompt("Which key?")
            .with_move_sound(&Sound::from_samples(8000, [0.25; 40])?)
            .with_press_sound(&click);
        Ok(Self {
            ui: Ui::new().with_theme(theme).with_area((10.0, 10.0, 300.0, 160.0)),
            page: None,
            settings: Settings::load(tick, "options").with_fullscreen(tick),
            controls,
            music: Sound::from_samples(8000, [0.1; 800])?.with_loop(Duration::from_millis(50)..),
            click,
            at: Vec2::ZERO,
            jumps: Vec::new(),
            level: 1,
        })
    }
}

fn pause_page(menu: &mut Menu) -> Option<Page> {
    menu.panel("Paused", |menu| {
        let resumes = menu.button("Resume");
        menu.enabled(false, |menu| menu.button("Load"));
        let options = menu.button("Options");
        let levels = menu.row(|menu| {
            menu.column(|menu| menu.button("Credits"));
            menu.button("Levels")
        });
        if resumes || menu.back() {
            None
        } else if options {
            Some(Page::Options)
        } else if levels {
            Some(Page::Levels)
        } else {
            Some(Page::Paused)
        }
    })
}

fn options_page(
    menu: &mut Menu,
    tick: &mut Tick,
    settings: &mut Settings,
    controls: &mut Controls<Act>,
) -> Option<Page> {
    menu.panel("Options", |menu| {
        menu.slider("Music", settings.value("Music", 1.0), 0.0..=1.0, 0.25);
        menu.toggle("Shake", settings.value("Shake", true));
        menu.choice("Difficulty", settings.value("Difficulty", 0), &["Easy", "Fair", "Hard"]);
        menu.text_field("Name", settings.value("Name", String::new()), 12);
        menu.binding("Jump", tick, controls, Act::Jump);
        menu.slider("Lives", settings.value("Lives", 3), 1..=9, 1);
        menu.fullscreen_toggle("Fullscreen", tick);
    });
    Some(if menu.back() { Page::Paused } else { Page::Options })
}

fn levels_page(menu: &mut Menu, level: &mut u32) -> Option<Page> {
    menu.title("Levels");
    menu.label("Choose where to start.");
    menu.space();
    menu.list(3, |menu| {
        let mut page = Some(Page::Levels);
        for number in 1..=9 {
            if number == 5 {
                menu.start_here();
            }
            if menu.button(format_args!("Level {number}")) {
                (*level, page) = (number, None);
            }
        }
        page
    })
}

impl Game for Hopper {
    fn update(&mut self, tick: &mut Tick) -> Result {
        tick.crossfade(&self.music, Duration::from_secs(1));
        tick.bus(Bus::MUSIC).volume(self.settings.get("Music", 1.0)).low_pass(self.page.map(|_| 700.0));
        tick.bus(Bus::EFFECTS).paused(self.page.is_some());

        let Some(page) = self.page else {
            self.at += self.controls.vector(tick, [Act::Left, Act::Right, Act::Up, Act::Down]);
            if self.controls.pressed(tick, Act::Jump) {
                self.jumps.push(tick.count());
                self.controls.rumble(tick, 0.5, Duration::from_millis(100));
                tick.play(&self.click).bus(MENU).random_pitch(0.9..1.1).at(self.at);
            }
            self.page = tick.pressed(Key::Escape).then_some(Page::Paused);
            return Ok(());
        };
        self.page = self.ui.update(tick, |menu, tick| match page {
            Page::Paused => pause_page(menu),
            Page::Options => options_page(menu, tick, &mut self.settings, &mut self.controls),
            Page::Levels => levels_page(menu, &mut self.level),
        });
        if self.page.is_none() {
            self.ui.close();
        }
        self.controls.save(tick, "controls")?;
        self.settings.save(tick)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::GREEN);
        self.ui.draw(canvas);
    }
}

fn config() -> Config {
    Config::new("Hopper", 320, 180)
}

fn options(game: &Hopper) -> (f32, bool, usize, String, i32) {
    let settings = &game.settings;
    let name = settings.get("Name", String::new());
    (
        settings.get("Music", 1.0),
        settings.get("Shake", true),
        settings.get("Difficulty", 0),
        name,
        settings.get("Lives", 3),
    )
}

#[test]
fn a_players_saves_load() -> Result {
    let mut game = Harness::new(config(), |tick| {
        for (name, file) in
            [("options", include_str!("options.save")), ("controls", include_str!("controls.save"))]
        {
            let (_header, data) = file.split_once('\n').unwrap();
            tick.save(name, 1, data)?;
        }
        Hopper::new(tick)
    })?;
    assert_eq!(options(game.game()), (0.5, false, 2, "Zoé=1".into(), 3));
    assert_eq!(game.game().controls.inputs(Act::Jump), [Input::from(Key::J), PadButton::South.into()]);
    assert!(game.step(1).tick().fullscreen());
    Ok(())
}

#[test]
fn a_recorded_play_changes_the_options_and_they_survive_a_restart() -> Result {
    let mut game = Harness::start_replay(config(), Hopper::new, "tests/compat/0.2/options.replay")?;
    game.step(68);
    assert_eq!((game.game().ui.focused(), game.game().ui.is_busy()), (Some("Jump"), true));
    game.finish_replay()?;
    assert_eq!((game.game().page, &game.game().jumps[..]), (None, &[6, 86][..]));

    game.restart(Hopper::new)?;
    assert_eq!(options(game.game()), (0.75, true, 1, "Zoé=12".into(), 3));
    assert_eq!(game.game().controls.input(Act::Jump, Device::Keyboard), Some(Key::K.into()));
    Ok(())
}

#[test]
fn a_finger_and_a_pad_work_the_menu() -> Result {
    let mut game = Harness::new(config(), Hopper::new)?;
    game.tap(Key::Escape).step(3);
    assert_eq!(game.picture().pixel((11, 11)), Some(BACKDROP));

    let levels = game.game().ui.rect_of("Levels").unwrap();
    game.tap_at(levels.center()).step(3);
    assert_eq!(game.game().ui.focused(), Some("Level 5"));
    game.tap(PadButton::Down).step(2).tap(PadButton::South).step(2);
    assert_eq!((game.game().level, game.times_played(&game.game().click)), (6, 2));
    assert_eq!(game.picture().pixel((11, 11)), Some(Color::GREEN));
    Ok(())
}

#[test]
fn a_menu_takes_the_keys_that_it_is_given() -> Result {
    let mut game = Harness::new(config(), Hopper::new)?;
    let keys =
        Navigation::none().with_inputs(Command::Down, Key::N).with_pointer(false).with_pad_repeat(false);
    let ui = &mut game.game_mut().ui;
    *ui = Ui::new().with_navigation(keys);
    ui.set_theme(Theme::default());
    ui.set_area((0.0, 0.0, 200.0, 180.0));
    game.tap(Key::Escape).step(3);
    assert_eq!(game.tap(Key::Down).step(2).game().ui.focused(), Some("Resume"));
    assert_eq!(game.tap(Key::N).step(2).game().ui.focused(), Some("Options"));
    Ok(())
}

/// Writes down what the second player's controls say.
struct Second(Controls, Vec<String>);

impl Game for Second {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let Self(controls, lines) = self;
        let states =
            [controls.held(tick, "go"), controls.repeated(tick, "go"), controls.released(tick, "go")];
        let (amount, axis) = (controls.amount(tick, "go"), controls.axis(tick, "go", "stop"));
        let (device, label) = (controls.device(tick), controls.label(tick, "go"));
        lines.push(format!("{states:?} {amount} {} {device:?} {label}", axis + 1.0));
        if let Some(input) = controls.listen(tick).filter(|input| *input == Key::Q.into()) {
            controls.rebind("go", input);
        }
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

#[test]
fn each_player_has_a_pad_and_bindings_swap() -> Result {
    let controls = Controls::new().with_pad(1).with("go", (Key::E, PadButton::South)).with("stop", Key::Q);
    let mut game = Harness::new(config(), |_| Ok(Second(controls, Vec::new())))?;
    game.tap(Key::X).hold(Input::Pad(0, PadButton::South)).hold(Key::E).step(1).release(Key::E).step(1);
    game.hold(Input::Pad(1, PadButton::South)).step(1);
    assert_eq!(
        game.game().1,
        [
            "[true, true, false] 1 0 Keyboard E",
            "[false, false, true] 0 1 Keyboard E",
            "[true, true, false] 1 0 Pad Pad A"
        ]
    );

    let controls = &mut game.tap(Key::Q).step(1).game_mut().0;
    assert_eq!(controls.inputs("stop"), [Input::from(Key::E)]);
    controls.set("go", MouseButton::Left);
    assert_eq!(Device::of(controls.inputs("go")[0]), Device::Keyboard);
    controls.reset();
    assert_eq!(controls.inputs("stop"), [Input::from(Key::Q)]);
    controls.set_pad(None);
    assert_eq!((controls.pad(), controls.actions().collect::<Vec<_>>()), (None, vec!["go", "stop"]));
    Ok(())
}
