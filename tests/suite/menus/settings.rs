//! Saved settings, and the options example.

use keyblit::ui::Settings;

use super::*;
use crate::support::idle_at;

fn saved(tick: &mut Tick, name: &str) -> String {
    tick.load(name).map(|saved| saved.text().into_owned()).unwrap_or_default()
}

#[test]
fn the_options_example_is_short_and_keeps_every_change() -> Result {
    assert!(include_str!("../../../examples/options.rs").lines().count() < 40);
    let mut play = Harness::new(Config::new("Options", 240, 135), options::start)?;
    play.step(1);
    for key in [Key::Left, Key::Down, Key::Right, Key::Down, Key::Enter, Key::Down, Key::Enter, Key::X] {
        play.tap(key).step(1);
    }
    assert_eq!(saved(play.tick(), "options"), "effects = 0.9\nfullscreen = true\nmusic = 0.7\n");
    play.restart(options::start)?.step(1).assert_golden(golden("options"));
    assert!(play.tick().fullscreen());
    Ok(())
}

#[test]
fn the_options_example_survives_the_explorer() -> Result {
    keyblit::testing::explore(Config::new("Options", 240, 135), options::start).run(500).map(drop)
}

#[test]
fn bindings_and_settings_of_another_version_cost_no_others() -> Result {
    let mut play = Harness::new(Config::new("Options", 240, 135), |tick| {
        tick.save("controls", 0, "crouch = C\nfire = Hyper\njump = J\n\u{0}=,")?;
        tick.save("options", 7, "music = loud\neffects = 0.3\ngamma = 2\nfullscreen")?;
        options::start(tick)
    })?;
    play.step(1);
    for key in [Key::Left, Key::Up, Key::Enter, Key::F] {
        play.tap(key).step(1);
    }
    assert_eq!(saved(play.tick(), "options"), "effects = 0.3\ngamma = 2\nmusic = 0.7\n");
    let mut controls = Controls::new().with("jump", Key::A).with("fire", Key::B).with("crouch", Key::D);
    controls.load(play.tick(), "controls");
    let inputs = ["jump", "fire", "crouch"].map(|action| controls.inputs(action)[0]);
    assert_eq!(inputs, [Key::J, Key::F, Key::C].map(Input::from));
    Ok(())
}

#[test]
fn any_text_comes_back_and_leaves_the_other_settings_alone() -> Result {
    let mut idle = idle_at(50);
    let (tick, long) = (idle.tick(), "x".repeat(1_000_000));
    for text in ["Ada\nvolume = 0", " a\r\n ", "\\u{a}", "\u{feff}=\u{2028}", "", &long] {
        let mut settings = Settings::load(tick, "options");
        settings.set("volume", 0.5);
        *settings.value("name", String::from("Ada")) = text.into();
        settings.set(text, 7);
        settings.save(tick)?;

        let settings = Settings::load(tick, "options");
        assert!(settings.get("name", String::from("lost")) == text);
        assert_eq!((settings.get("volume", 0.0), settings.get(text, 0)), (0.5, 7));
        tick.save("options", 1, "")?;
    }
    Ok(())
}

#[test]
fn a_file_that_a_player_edited_reads_as_a_clean_one() -> Result {
    let mut idle = idle_at(50);
    let tick = idle.tick();
    tick.save("options", 1, "\u{feff}VOLUME=0.25 \r\n\r\n  Shake\t= True\r\nname = Ada L")?;
    let settings = Settings::load(tick, "options");
    assert_eq!((settings.get("volume", 1.0), settings.get("shake", false)), (0.25, true));
    assert_eq!(settings.get("Name", String::new()), "Ada L");
    Ok(())
}

#[test]
fn a_default_is_not_saved_until_it_is_changed() -> Result {
    let mut idle = idle_at(50);
    let tick = idle.tick();
    let mut settings = Settings::load(tick, "options").with_fullscreen(tick);
    assert_eq!(*settings.value("lives", 3), 3);
    settings.save(tick)?;
    assert!(tick.load("options").is_none());

    *settings.value("lives", 3) += 1;
    assert_eq!(*settings.value("lives", 0.0), 4.0, "as another type");
    settings.save(tick)?;
    assert_eq!(saved(tick, "options"), "lives = 4\n");
    Ok(())
}
