//! The scenes that need a running game.

scenes! {
    "scaling" scaling {
        // The script first runs this scene in a window for each scaling, and photographs it.
        let names = ["Integer", "Fit", "Follow"];
        if let Ok(name) = std::env::var("SCALING") {
            let index = names.iter().position(|known| *known == name).ok_or(Error::new("no such scaling"))?;
            let (scaling, world) = ([Scaling::Integer, Scaling::Fit, Scaling::Follow][index], stage::world()?);
            run(config(scaling), |_| Ok(stage::Show(world)))?;
        }
        let windows = names.iter().map(|name| Image::load(format!("{name}.png")));
        stage::row(&windows.collect::<Result<Vec<_>>>()?, (204.0, 176.0), &names)
    }

    "density" density {
        let fox = stage::fox()?;
        let pictures = [1, 2, 4].into_iter().map(|density| {
            let fox = fox.clone();
            let game = stage::Show(move |canvas: &mut Canvas| draw(canvas, &fox));
            Ok(testing::Harness::new(config(density), |_| Ok(game))?.picture())
        });
        let captions = ["Fixed(1)", "Fixed(2)", "Fixed(4)"];
        stage::row(&pictures.collect::<Result<Vec<_>>>()?, (208.0, 160.0), &captions)
    }

    "follow" follow {
        let map = stage::level()?;
        let run = |tick: &mut Tick, (follow, ..): &mut (Follow, TileMap, Image)| {
            update(follow, tick, stage::START + Vec2::new(1.5 * tick.count() as f32 - 60.0, 0.0));
        };
        let state = (start(stage::START - Vec2::new(60.0, 0.0), &map).with_zoom(2.0), map, stage::sprite("run 1")?);
        let mut game = stage::play((320, 140), state, run, |canvas, (follow, map, fox)| {
            draw(follow, canvas, map, fox);
            canvas.rect(Rect::at(canvas.size() / 2.0 - Vec2::new(32.0, 24.0), (64.0, 48.0)), Color::CYAN).stroke(1.0);
        })?;
        Ok(game.step(75).picture())
    }

    "tween" tween {
        let mut title = start();
        let picture = stage::still(320, 54, |canvas| {
            for column in 0..5 {
                (0..if column == 0 { 11 } else { 6 }).for_each(|_| update(&mut title));
                let shift = Transform::at((64.0 * column as f32 - 122.0, 0.0));
                canvas.with_transform(shift, |canvas| draw(&title, canvas));
            }
        })?;
        stage::columns(&picture, &["tick 11", "tick 17", "tick 23", "tick 29", "tick 35"])
    }

    "particles" particles {
        let script = |tick: &mut Tick, sparks: &mut Particles| {
            match tick.count() {
                20 => explode(sparks, Vec2::new(170.0, 42.0)),
                36 => explode(sparks, Vec2::new(80.0, 46.0)),
                50 => explode(sparks, Vec2::new(24.0, 50.0)),
                _ => {}
            }
            let flown = tick.count() as f32;
            update(tick, sparks, Some(Vec2::new(250.0 + 0.8 * flown, 96.0 - 1.4 * flown)));
        };
        Ok(stage::play((320, 110), sparks(), script, draw)?.step(60).picture())
    }
}
