//! The scenes of the pages on drawing, shapes, effects and text.

scenes! {
    "sprite-options" sprite_options {
        let fox = stage::fox()?;
        let picture = stage::still(320, 40, |canvas| draw(canvas, &fox))?;
        let names = ["plain", "flip_x", "rotation", "tint", "opacity", "fill", "shadow"];
        stage::captioned(&picture, &std::array::from_fn::<_, 7, _>(|i| (28.0 + 44.0 * i as f32, names[i])))
    }

    "camera" camera {
        let (map, fox) = (stage::level()?, stage::fox()?);
        stage::still(320, 140, |canvas| draw(canvas, &map, &fox, stage::START))
    }

    "origins" origins {
        let fox = stage::fox()?;
        let boxed = keyblit::testing::render(32, 32, |canvas| {
            canvas.clear(Color::hex(0x454c78));
            canvas.sprite(&fox, (0.0, 0.0));
        })?;
        let picture = stage::still(320, 58, |canvas| {
            draw(canvas, &boxed);
            for position in [(52.0, 10.0), (160.0, 32.0), (254.0, 46.0)] {
                stage::cross(canvas, position);
            }
        })?;
        stage::columns(&picture, &["default: top left", "centered()", "origin((16.0, 32.0))"])
    }

    "nine-slice" nine_slice {
        let panel = stage::sprite("panel 0")?;
        let picture = stage::still(320, 76, |canvas| draw(canvas, &panel))?;
        stage::captioned(&picture, &[(26.0, "image"), (92.0, "size"), (182.0, "nine_slice"), (272.0, "repeat")])
    }

    "blends" blends {
        let props: Image = stage::load("platformer/assets/props.png")?;
        let tree = keyblit::testing::render(48, 48, |canvas| {
            canvas.clear(Color::hex(0x62adf7));
            canvas.sprite(&props, (-48.0, -22.0));
        })?;
        let picture = stage::still(320, 58, |canvas| draw(canvas, &tree))?;
        let names = ["Normal", "Add", "Screen", "Subtract", "Multiply", "Erase"];
        stage::captioned(&picture, &std::array::from_fn::<_, 6, _>(|i| (30.0 + 52.0 * i as f32, names[i])))
    }

    "primitives" primitives {
        stage::still(160, 39, draw)
    }

    "transforms" transforms {
        let coin = stage::sprite("coin 0")?;
        stage::still(320, 92, |canvas| {
            draw(canvas, &coin);
            stage::cross(canvas, (110.0, 78.0));
            stage::cross(canvas, (142.0, 27.0));
        })
    }

    "shapes" shapes {
        let hard = stage::columns(&stage::still(320, 50, |canvas| draw(canvas, false))?, &["smooth(false)"])?;
        let smooth = stage::columns(&stage::still(320, 50, |canvas| draw(canvas, true))?, &["smooth(true)"])?;
        stage::still(320, 128, |canvas| {
            canvas.sprite(&hard, (0.0, 0.0));
            canvas.sprite(&smooth, (0.0, 64.0));
        })
    }

    "mesh" mesh {
        let flag = stage::still(160, 60, stage::world()?)?;
        stage::still(320, 90, |canvas| draw(canvas, &flag))
    }

    "lights" lights {
        let pillars = [(64.0, 32.0), (144.0, 80.0), (192.0, 32.0)].map(|at| Rect::at(at, (16.0, 16.0)));
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
        let sides = |rect: &Rect| [0, 1, 2, 3].map(|i| [i, i + 1].map(|i| rect.position() + 16.0 * corners[i]));
        let walls: Vec<_> = pillars.iter().flat_map(sides).collect();
        let stone = stage::load::<Image>("assets/tiled/garden.png")?.region((0.0, 16.0, 16.0, 16.0));
        stage::still(320, 128, |canvas| {
            canvas.sprite(&stone, (0.0, 0.0)).size((320.0, 128.0)).repeat((0.0, 0.0)).fill(Color::WHITE, 0.6);
            draw_lights(canvas, &walls);
            for pillar in pillars {
                canvas.sprite(&stone, pillar.position());
            }
        })
    }

    "effects" effects {
        let (fox, effects) = (stage::fox()?, load()?);
        let picture = stage::doubled(&stage::still(160, 36, |canvas| draw(canvas, &fox, &effects))?)?;
        stage::columns(&picture, &["plain", "wobble", "outline", "palette_swap"])
    }

    "dissolve" dissolve {
        let grey = |x: i32, y: i32| ((x / 2 * 73 + y / 2 * 151 + x / 2 * (y / 2) * 37).pow(2) % 251) as u8;
        let noise = Image::from_fn(32, 32, |x, y| Color::rgb(grey(x, y), 0, 0))?;
        let (fox, effect) = (stage::fox()?, load(&noise)?);
        let picture = stage::doubled(&stage::still(160, 36, |canvas| draw(canvas, &fox, &effect))?)?;
        stage::columns(&picture, &["0.0", "0.25", "0.5", "0.75"])
    }

    "layers" layers {
        let world = stage::world()?;
        stage::still(320, 120, |canvas| draw(canvas, world))
    }

    "bloom" bloom {
        let props: Image = stage::load("platformer/assets/props.png")?;
        let night = |canvas: &mut Canvas| {
            canvas.clear(Color::hex(0x0d0b1e));
            canvas.sprite(&props.region((0.0, 96.0, 96.0, 96.0)), (8.0, -4.0)).tint(Color::hex(0x8080a0));
            canvas.rect((0.0, 92.0, 159.0, 8.0), Color::hex(0x123c3f));
            canvas.circle((130.0, 22.0), 9.0, Color::hex(0xfff8bd));
            canvas.text("INN", (112.0, 58.0)).scale(2.0).color(Color::hex(0xff4fa3));
        };
        let (plain, glowing) = (stage::still(159, 100, night)?, stage::still(159, 100, |canvas| draw(canvas, night))?);
        let picture = stage::still(320, 102, |canvas| {
            canvas.sprite(&plain, (0.0, 0.0));
            canvas.sprite(&glowing, (161.0, 0.0));
        })?;
        stage::columns(&picture, &["without", "with bloom"])
    }

    "text" text {
        let title = load()?;
        stage::still(320, 64, |canvas| draw(canvas, &title, 1250))
    }

    "text-layout" text_layout {
        let line = line(&Font::default());
        stage::still(320, 30, |canvas| draw(canvas, &line, 57))
    }
}
