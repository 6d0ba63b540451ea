use keyblit::{Blend, Canvas, Color, Effect, Image};

use super::{Stage, art, assert_near, assert_same, letters};

#[test]
fn an_effect_sees_colour_position_size_and_parameters() {
    let mirror = Effect::new(
        "fn effect(pixel: Pixel) -> vec4f {
            let opposite = sample(vec2f(pixel.size.x - pixel.position.x + parameter(1), pixel.position.y));
            return mix(pixel.color, opposite, parameter(0));
        }",
    )
    .unwrap();
    let image = art("wwww wrgb").region((1.0, 1.0, 3.0, 1.0));
    let picture = Stage::new(3, 3).paint(Color::BLACK, |canvas| {
        canvas.sprite(&image, (0.0, 0.0)).effect(&mirror);
        canvas.sprite(&image, (0.0, 1.0)).effect(&mirror).parameters(&[1.0]);
        canvas.sprite(&image, (0.0, 2.0)).effect(&mirror).parameters(&[1.0, -1.0]);
    });
    assert_eq!(letters(&picture), "rgb bgr grr");
}

#[test]
fn an_effect_on_the_whole_frame_sees_the_game_time() {
    let clock = Effect::new("fn effect(p: Pixel) -> vec4f { return vec4f(p.time, p.color.gba); }").unwrap();
    let mut stage = Stage::new(1, 1);
    stage.0.step(12);
    stage.frame(move |canvas| _ = canvas.with_layer(|canvas| canvas.clear(Color::BLUE)).effect(&clock));
    assert_near(stage.picture().pixel((0, 0)).unwrap(), Color::rgb(51, 0, 255), 1);
}

#[test]
fn a_palette_swap_matches_exactly_and_keeps_the_key() {
    let pairs = [(Color::RED, Color::GREEN), (Color::GREEN, Color::BLACK), (Color::BLACK, Color::WHITE)];
    let image = art("rg.cm_").with_color_key(Color::MAGENTA);
    let picture = Stage::new(6, 1).paint(Color::BLUE, |canvas| {
        canvas.sprite(&image, (0.0, 0.0)).effect(&Effect::palette_swap(&pairs).unwrap());
    });
    assert_eq!(letters(&picture), "g.wcbb");
    assert!(Effect::palette_swap(&[pairs[0]; 257]).unwrap_err().to_string().contains("256 pairs"));
}

#[test]
fn the_renderers_own_names_are_free() {
    let source = "const KEYED = 1.0; struct Quad { a: f32 } fn premultiply() -> f32 { return KEYED; }
                  var<private> globals: Quad;
                  fn effect(pixel: Pixel) -> vec4f { return vec4f(premultiply(), globals.a, 0.0, 1.0); }";
    let effect = Effect::new(source).unwrap();
    let picture = Stage::new(1, 1)
        .paint(Color::BLUE, |canvas| _ = canvas.sprite(&art("w"), (0.0, 0.0)).effect(&effect));
    assert_eq!(letters(&picture), "r");
}

#[test]
fn a_mistake_is_reported_at_the_users_line() {
    let message = |source: &str| Effect::new(source).unwrap_err().to_string();
    let with_body =
        |body: &str| format!("\u{feff}// A title\r\nfn effect(pixel: Pixel) -> vec4f {{\r\n{body}\r\n}}");
    for body in ["return nowhere;", "return 1.0;", "let = 3;", "return pixel.colour;", "return load_texel();"]
    {
        assert!(message(&with_body(body)).starts_with("line 3, "), "{}", message(&with_body(body)));
    }
    for unfinished in ["", "fn effect(pixel: Pixel) -> vec4f {", "fn other() {}"] {
        assert!(message(unfinished).contains("line 1"), "{}", message(unfinished));
    }
    let binding =
        format!("@group(3) @binding(0) var<uniform> x: f32;{}", &with_body("return vec4f(x);")[3..]);
    assert!(message(&binding).contains("no bindings"));
}

#[test]
fn a_broken_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wobble.wgsl");
    std::fs::write(&path, "\n\nfn effect(").unwrap();
    let message = Effect::load(&path).unwrap_err().to_string();
    assert!(message.contains("wobble.wgsl") && message.contains("line 3"), "{message}");
}

#[test]
fn light_added_to_a_clear_layer_comes_through_an_effect() {
    let same = "fn effect(pixel: Pixel) -> vec4f { return pixel.color; }";
    let moved = "fn effect(pixel: Pixel) -> vec4f { return sample(pixel.position - vec2f(1.0, 0.0)); }";
    for (source, column) in [(same, 1), (moved, 2)] {
        let effect = Effect::new(source).unwrap();
        let picture = Stage::new(4, 1).paint(Color::BLUE, |canvas| {
            let glow =
                |canvas: &mut Canvas| _ = canvas.pixel((1.0, 0.0), Color::rgb(200, 40, 0)).blend(Blend::Add);
            canvas.with_layer(glow).effect(&effect);
        });
        let wanted = |x| if x == column { Color::rgb(200, 40, 255) } else { Color::BLUE };
        assert_same(&picture, &Image::from_fn(4, 1, |x, _| wanted(x)).unwrap());
    }
}

#[test]
fn a_few_parameters_for_each_sprite_do_not_end_the_batch() {
    let sum = "fn effect(pixel: Pixel) -> vec4f {
        var sum = 0.0;
        for (var index = 0u; index < 12u; index++) { sum += parameter(index); }
        return vec4f(sum / 255.0, 0.0, 0.0, 1.0);
    }";
    let (mut stage, effect, dot) = (Stage::new(11, 1), Effect::new(sum).unwrap(), art("w"));
    let stats = stage.frame(move |canvas| {
        let numbers: Vec<_> = (1..=10).map(|number| number as f32).collect();
        for count in 0..=10 {
            canvas.sprite(&dot, (count as f32, 0.0)).effect(&effect).parameters(&numbers[..count]);
        }
    });
    assert_eq!(stats.draw_calls, 3, "one for up to eight parameters, and one each for nine and ten");
    assert_same(
        &stage.picture(),
        &Image::from_fn(11, 1, |x, _| Color::rgb((x * (x + 1) / 2) as u8, 0, 0)).unwrap(),
    );
}
