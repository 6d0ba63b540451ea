//! Effects with further images, margins, and on other things than sprites.

use keyblit::{Blend, Canvas, Color, Effect, Image, Shadow, Surface, Tile, TileMap};

use super::{Stage, art, assert_near, assert_same, distinct, letters};

fn effect(body: &str) -> Effect {
    Effect::new(&format!("fn effect(pixel: Pixel) -> vec4f {{ {body} }}")).unwrap()
}

fn invert() -> Effect {
    effect("return vec4f(1.0 - pixel.color.rgb, pixel.color.a);")
}

#[test]
fn an_effect_reads_images_and_surfaces_with_their_keys_and_edges() {
    let mut stage = Stage::new(4, 6);
    let surface = Surface::new(3, 1).unwrap();
    stage.tick().paint(&surface, |canvas| _ = canvas.sprite(&art("cyw"), (0.0, 0.0)));
    let pick = effect("return sample_input(u32(parameter(0)), pixel.position);")
        .with_image(0, &art("wwwww wrgbw").region((1.0, 1.0, 3.0, 1.0)))
        .with_surface(1, &surface)
        .with_image(3, &art("rmg").with_color_key(Color::MAGENTA))
        .with_image(4, &art("w"));
    let picture = stage.paint(Color::BLACK, |canvas| {
        for row in 0..6 {
            canvas.sprite(&art("wwww"), (0.0, row as f32)).effect(&pick).parameters(&[row as f32]);
        }
    });
    assert_eq!(letters(&picture), "rgbb cyww .... r.gg .... ....");
}

#[test]
fn an_input_has_a_size_and_can_be_smoothed_or_larger_than_a_page() {
    let mut stage = Stage::new(1, 1);
    let mut color_from = |body: &str, input: &Image| {
        let effect = effect(body).with_image(0, input);
        let draw = |canvas: &mut Canvas| _ = canvas.sprite(&art("w"), (0.0, 0.0)).effect(&effect);
        stage.paint(Color::BLACK, draw).pixel((0, 0)).unwrap()
    };
    let size = color_from("return vec4f(input_size(0) / 255.0, input_size(1).x, 1.0);", &distinct(7, 9));
    assert_eq!(size, Color::rgb(7, 9, 0));
    let between = color_from("return sample_input_smooth(0, vec2f(0.75, 0.5));", &art("rb"));
    assert_near(between, Color::rgb(191, 0, 64), 1);
    let large = distinct(2500, 3);
    assert_eq!(
        Some(color_from("return sample_input(0, vec2f(2400.5, 2.5));", &large)),
        large.pixel((2400, 2))
    );
}

#[test]
fn an_effect_can_read_the_surface_that_it_paints() {
    let mut stage = Stage::new(1, 1);
    let surface = Surface::new(3, 1).unwrap();
    let mirror =
        effect("return sample_input(0, screen_size() - screen_position());").with_surface(0, &surface);
    stage.tick().paint(&surface, |canvas| {
        canvas.sprite(&art("rgb"), (0.0, 0.0));
        canvas.with_effect(&mirror, |canvas| _ = canvas.rect((0.0, 0.0, 3.0, 1.0), Color::WHITE));
    });
    assert_eq!(letters(&stage.tick().read(&surface).unwrap()), "bgr");
}

#[test]
fn sprites_with_their_own_numbers_and_images_are_one_draw_call() {
    let dissolve = effect("return pixel.color * step(parameter(0), sample_input(0, pixel.position).r);");
    let (white, noises) = (art("w"), [Color::rgb(64, 0, 0), Color::rgb(192, 0, 0)]);
    let noises = noises.map(|color| Image::new(1, 1, color).unwrap());
    let mut stage = Stage::new(100, 20);
    let stats = stage.frame(move |canvas| {
        for (x, y) in (0..2000).map(|index| (index % 100, index / 100)) {
            let stage = dissolve.with_image(0, &noises[y % 2]).with_parameters(&[x as f32 / 100.0]);
            canvas.sprite(&white, (x as f32, y as f32)).effect(&stage);
        }
    });
    assert_eq!((stats.draw_calls, stats.quads), (1, 2000));
    let left: Vec<_> = letters(&stage.picture()).split(' ').map(|row| row.matches('w').count()).collect();
    assert_eq!(left, [26, 76].repeat(10));
}

#[test]
fn a_users_own_names_win_over_the_helpers() {
    let source = "const screen_size = 1.0;
        fn sample_input(level: f32) -> f32 { return level; }
        fn effect(pixel: Pixel) -> vec4f {
            let screen_position = input_size(0).x;
            return vec4f(screen_size, sample_input(0.0), screen_position, 1.0);
        }";
    let effect = Effect::new(source).unwrap().with_image(0, &art("g"));
    let draw = |canvas: &mut Canvas| _ = canvas.sprite(&art("w"), (0.0, 0.0)).effect(&effect);
    assert_eq!(letters(&Stage::new(1, 1).paint(Color::BLACK, draw)), "m");
}

#[test]
fn an_effect_works_on_the_colours_of_shapes_text_and_maps() {
    let scene = |canvas: &mut Canvas, color: Color| {
        let mut map = TileMap::new([Image::new(4, 4, color).unwrap()], 2, 1).unwrap();
        let layer = map.add_layer("ground");
        map.set(layer, (1, 0), Tile::new(0));
        canvas.map(&map, (0.0, 0.0));
        canvas.rect((10.0, 0.0, 4.0, 4.0), color.with_opacity(0.5));
        canvas.circle((20.0, 4.0), 3.0, color).blend(Blend::Add);
        canvas.line((0.0, 6.0), (9.0, 9.0), color);
        canvas.triangle((26.0, 0.0), (32.0, 0.0), (26.0, 8.0), color);
        canvas.text("Hi", (0.0, 12.0)).color(color).shadow(Shadow::offset(1.0, 1.0));
        canvas.with_layer(|canvas| _ = canvas.pixel((20.0, 20.0), color));
        canvas.with_clip((28.0, 20.0, 2.0, 2.0), |canvas| canvas.clear(Color::GREEN));
    };
    let mut stage = Stage::new(32, 24);
    let inverted =
        stage.paint(Color::GRAY, |canvas| canvas.with_effect(&invert(), |canvas| scene(canvas, Color::RED)));
    assert_same(&inverted, &stage.paint(Color::GRAY, |canvas| scene(canvas, Color::CYAN)));
}

#[test]
fn an_effect_scope_ends_and_gives_way_to_a_sprites_own() {
    let (red, same) = (art("r"), effect("return pixel.color;"));
    let picture = Stage::new(6, 1).paint(Color::BLACK, |canvas| {
        canvas.sprite(&red, (0.0, 0.0));
        canvas.with_effect(&invert().with_parameters(&[1.0]), |canvas| {
            canvas.sprite(&red, (1.0, 0.0));
            canvas.sprite(&red, (2.0, 0.0)).effect(&same);
            canvas.sprites(&red, [3.0, 4.0].map(|x| keyblit::SpriteInstance::at((x, 0.0))));
        });
        canvas.sprite(&red, (5.0, 0.0));
    });
    assert_eq!(letters(&picture), "rcrccr");
}

#[test]
fn an_effect_in_a_small_layer_sees_where_it_is_on_the_screen() {
    let place = effect("return vec4f(floor(screen_position()) / 255.0, 0.0, 1.0);");
    let picture = Stage::new(64, 64).paint(Color::BLACK, |canvas| {
        canvas.with_layer(|canvas| {
            canvas.with_effect(&place, |canvas| _ = canvas.pixel((40.0, 50.0), Color::WHITE))
        });
    });
    assert_eq!(picture.pixel((40, 50)), Some(Color::rgb(40, 50, 0)));
}

#[test]
fn an_outline_goes_around_a_sprite_or_a_layer_and_outside_its_box() {
    let image = art("ggg grm ggg").region((1.0, 1.0, 2.0, 1.0)).with_color_key(Color::MAGENTA);
    let mut stage = Stage::new(12, 3);
    let picture = stage.paint(Color::BLACK, |canvas| {
        canvas.sprite(&image, (-1.0, 1.0)).effect(&Effect::outline(Color::BLUE, 1.0));
        canvas.sprite(&image, (3.0, 1.0)).effect(&Effect::outline(Color::WHITE, 1.0));
        canvas
            .with_layer(|canvas| _ = canvas.pixel((8.0, 1.0), Color::RED))
            .effect(&Effect::outline(Color::CYAN, 1.5));
        canvas.sprite(&image, (11.0, 1.0)).effect(&Effect::outline(Color::WHITE, f32::NAN));
    });
    assert_eq!(letters(&picture), "...w...ccc.. b.wrw..crc.r ...w...ccc..");
}
