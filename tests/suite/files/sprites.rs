use keyblit::testing::render;
use keyblit::{Animation, Color, Image, Random, Rect, Shadow, Sprite};

use super::{for_ticks, spelt, typed};

#[test]
fn a_sprite_moves_animates_and_is_one_frame_large() {
    let frames = typed("rr gg bb").split(2, 1).unwrap();
    let mut sprite = Sprite::new(Animation::new(frames), (0.0, 2.0)).with_velocity((0.5, -1.0));
    for_ticks(10, 2, |tick| sprite.update(tick));
    assert_eq!(sprite.bounds(), Rect::new(1.0, 0.0, 2.0, 1.0));
    assert_eq!(spelt(&render(4, 2, |canvas| _ = sprite.draw(canvas)).unwrap()), ".bb. ....");
}

#[test]
fn a_hidden_sprite_draws_and_hits_nothing() {
    let shown = Sprite::new(typed("r"), (0.0, 0.0));
    let mut hidden = shown.clone();
    hidden.hidden = true;
    assert!(shown.overlaps(&shown) && shown.overlaps_pixels(&shown));
    assert!(!shown.overlaps(&hidden) && !hidden.overlaps_pixels(&shown));
    let picture =
        render(3, 1, |canvas| _ = hidden.draw(canvas).size((2.0, 1.0)).shadow(Shadow::offset(1.0, 0.0)));
    assert_eq!(spelt(&picture.unwrap()), "...");
}

#[test]
fn pixel_overlap_respects_the_key() {
    let ring = typed("rrr rmr rrr");
    let dot = Sprite::new(typed("g"), (1.0, 1.0));
    assert!(dot.overlaps_pixels(&Sprite::new(ring.clone(), (0.0, 0.0))));
    let keyed = Sprite::new(ring.with_color_key(Color::MAGENTA), (0.0, 0.0));
    assert!(dot.overlaps(&keyed) && !dot.overlaps_pixels(&keyed));
    for far in [f32::NAN, f32::INFINITY, 1e30] {
        assert!(!Sprite::new(typed("g"), (far, 0.0)).overlaps_pixels(&keyed));
    }
}

#[test]
fn sprites_overlap_exactly_when_they_draw_on_the_same_pixel() {
    const CELL: u32 = 12;
    const PAIRS: u32 = 100;
    let mut random = Random::new(3);
    let mut sprite = |pair: u32| {
        let image = Image::from_fn(5, 4, |_, _| if random.chance(0.3) { Color::RED } else { Color::MAGENTA });
        let mut quarters = || random.int(0..20) as f32 / 4.0;
        let position = ((pair * CELL) as f32 + quarters(), quarters());
        let mut sprite = Sprite::new(image.unwrap().with_color_key(Color::MAGENTA), position);
        (sprite.flip_x, sprite.flip_y) = (random.chance(0.5), random.chance(0.5));
        sprite
    };
    let pairs: Vec<[Sprite; 2]> = (0..PAIRS).map(|pair| [sprite(pair), sprite(pair)]).collect();
    let [first, second] = [0, 1].map(|side| {
        let picture =
            render(PAIRS * CELL, CELL, |canvas| pairs.iter().for_each(|pair| _ = pair[side].draw(canvas)));
        picture.unwrap().split(CELL, CELL).unwrap()
    });
    let mut hits = 0;
    for (index, [a, b]) in pairs.iter().enumerate() {
        let drawn =
            spelt(&first[index]).chars().zip(spelt(&second[index]).chars()).any(|both| both == ('r', 'r'));
        assert_eq!((a.overlaps_pixels(b), b.overlaps_pixels(a)), (drawn, drawn), "pair {index}");
        hits += u32::from(drawn);
    }
    assert!((20..80).contains(&hits), "{hits}");
}
