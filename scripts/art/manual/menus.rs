//! The scenes of the page on menus.

scenes! {
    "pause-menu" pause_menu {
        let game = Comet { ui: Ui::new(), paused: true, shake: true };
        Ok(testing::Harness::new(Config::new("Comet", 320, 110), |_| Ok(game))?.step(2).picture())
    }

    "menu-list" menu_list {
        stage::menu(keyblit::ui::Ui::new(), 130, |menu, _| {
            let places = ["Meadow", "Gorge", "Summit", "Old mill", "Crypt", "Harbour", "Tower", "Vault"];
            choose_save(menu, &places.map(String::from));
        })
    }

    "volume-sliders" volume_sliders {
        stage::menu(keyblit::ui::Ui::new(), 110, |menu, tick| {
            let mut settings = load_options(tick);
            options_page(menu, tick, &mut settings).unwrap();
        })
    }

    "menu-theme" menu_theme {
        let frame = testing::render(32, 32, |canvas| {
            canvas.rounded_rect((0.0, 0.0, 32.0, 32.0), 5.0, Color::hex(0x7a4a2e));
            canvas.rounded_rect((2.0, 2.0, 28.0, 28.0), 3.0, Color::hex(0xecd6a4));
        })?;
        let ui = parchment(&Font::default(), &frame, &Sound::from_samples(48_000, vec![0.0; 48])?);
        stage::menu(ui, 110, |menu, _| {
            menu.panel("The inn", |menu| {
                menu.button("Rest");
                menu.slider("Nights", &mut 3, 1..=7, 1);
                menu.choice("Room", &mut 0, &["Attic", "Suite"]);
            });
        })
    }
}
