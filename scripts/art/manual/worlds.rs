//! The scenes of the pages on maps, animation and cameras.

scenes! {
    "viewports" viewports {
        let (map, fox) = (stage::level()?, stage::fox()?);
        stage::still(320, 120, |canvas| draw(canvas, &map, &fox, [stage::START, Vec2::new(1660.0, 192.0)]))
    }

    "minimap" minimap {
        let (map, world) = (stage::level()?, stage::world()?);
        stage::still(320, 140, |canvas| {
            world(canvas);
            draw_minimap(canvas, &map, stage::START + Vec2::new(40.0, 0.0)).unwrap();
        })
    }

    "animation" animation {
        let mut game = stage::play((1, 1), load(&stage::sheet()?)?, |tick, run| update(tick, run), |_, _| {})?;
        let moments = [1, 6, 6, 6].map(|ticks| game.step(ticks).game().state.clone());
        let picture = stage::still(160, 36, |canvas| {
            for (run, x) in moments.iter().zip([4.0, 44.0, 84.0, 124.0]) {
                draw(canvas, run, Vec2::new(x, 2.0));
            }
        })?;
        stage::columns(&stage::doubled(&picture)?, &["tick 1", "tick 7", "tick 13", "tick 19"])
    }

    "backgrounds" backgrounds {
        let layer = |name: &str, top: f32| {
            let image: Image = stage::load(&format!("platformer/assets/{name}.png"))?;
            keyblit::testing::render(image.width(), 150, |canvas| _ = canvas.sprite(&image, (0.0, top)))
        };
        let background =
            landscape(layer("sky", 0.0)?, layer("mountains", 24.0)?, layer("hills", 56.0)?, layer("forest", 80.0)?);
        stage::still(320, 150, |canvas| background.draw(canvas))
    }

    "map-in-code" map_in_code {
        let map = pond(&stage::load("assets/tiled/garden.png")?)?;
        stage::still(320, 64, |canvas| draw(canvas, &map))
    }

    "map-layouts" map_layouts {
        // `depth` is how far a pixel lies inside the tile.
        let map = |width: u32, height: u32, depth: fn(Vec2) -> f32| -> Result<TileMap> {
            let middle = Vec2::new(width as f32, height as f32) / 2.0 - 0.5;
            let tiles = [0x3aa84f, 0xecbb34, 0xd43a4f].map(Color::hex).map(|color| {
                Image::from_fn(width, height, |x, y| match depth((Vec2::new(x as f32, y as f32) - middle).abs()) {
                    ..0.0 => Color::TRANSPARENT,
                    ..1.0 => color.lerp(Color::BLACK, 0.4),
                    _ => color,
                })
            });
            let mut map = TileMap::new(tiles.into_iter().collect::<Result<Vec<_>>>()?, 4, 4)?;
            let layer = map.add_layer("ground");
            for (x, y) in (0..16).map(|cell| (cell % 4, cell / 4)) {
                map.set(layer, (x, y), Tile::new(if y == 0 { 1 } else { 2 * u32::from(x == 0) }));
            }
            Ok(map)
        };
        let maps = layouts([
            map(12, 12, |from_middle| 6.0 - from_middle.max_element())?,
            map(20, 10, |from_middle| 5.0 - from_middle.y - from_middle.x / 2.0)?,
            map(14, 16, |from_middle| (8.0 - from_middle.y - from_middle.x * 4.0 / 7.0).min(7.0 - from_middle.x))?,
        ])?;
        let captions = [(32.0, "Orthogonal"), (106.0, "Isometric"), (198.0, "Staggered"), (282.0, "Hexagonal")];
        let picture = stage::still(320, 64, |canvas| {
            for (map, (x, _)) in maps.iter().zip(captions) {
                canvas.map(map, Vec2::new(x, 34.0) - map.bounds().center());
            }
        })?;
        stage::captioned(&picture, &captions)
    }

    "tiled" tiled {
        let (map, gems) = load()?;
        stage::still(320, 176, |canvas| {
            canvas.map(&map, (0.0, 0.0));
            for (bounds, worth) in gems {
                canvas.rect(bounds, Color::YELLOW).stroke(1.0);
                canvas.text(worth, (bounds.center().x, bounds.y - 11.0)).align(Align::Center).outline(Color::BLACK);
            }
        })
    }

    "ldtk" ldtk {
        let (levels, bounds) = (load()?, Project::load("assets/hills.ldtk")?.world().bounds());
        stage::still(bounds.width as u32, bounds.height as u32, |canvas| {
            canvas.with_camera(Camera::at(bounds.center()), |canvas| draw(canvas, &levels));
        })
    }
}
