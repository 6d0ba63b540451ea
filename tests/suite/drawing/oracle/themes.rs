//! Random scenes, each kind aimed at one part of the renderer.

use keyblit::{Color, Vec2};

use super::maker::{Maker, vector};
use super::scene::{Alphas, Art, Draw, Look, Pen, Scope, Shape, SpriteOption};

pub fn anything(maker: &mut Maker) -> Vec<Draw> {
    maker.draws(2, 16)
}

pub fn maps(maker: &mut Maker) -> Vec<Draw> {
    vec![maker.camera(|maker| vec![maker.map(), maker.map()])]
}

pub fn shapes(maker: &mut Maker) -> Vec<Draw> {
    let some = |maker: &mut Maker| (0..6).map(|_| maker.shape(30.0)).collect::<Vec<_>>();
    [some(maker), vec![maker.camera(some)]].concat()
}

pub fn sorted(maker: &mut Maker) -> Vec<Draw> {
    let inner = Draw::Scope(Scope::Depth(maker.depth()), vec![maker.sprite(), maker.sorting(1)]);
    let mut groups = vec![inner];
    for _ in 0..5 {
        let draws = if maker.chance(0.2) { vec![maker.layer(1)] } else { maker.draws(1, 4) };
        groups.insert(maker.pick(&[0, groups.len()]), Draw::Scope(Scope::Depth(maker.depth()), draws));
    }
    vec![maker.sprite(), Draw::Scope(Scope::Sorting, groups), maker.sprite()]
}

pub fn layers(maker: &mut Maker) -> Vec<Draw> {
    let clipped = maker.clip(|maker| vec![maker.layer(1)]);
    vec![maker.map(), maker.layer(1), clipped, maker.camera(|maker| vec![maker.layer(0)]), maker.sprite()]
}

/// Parts of images of over 2048 texels a side, around every 512th texel and at the far edges.
pub fn large_images(maker: &mut Maker) -> Vec<Draw> {
    let sprite = |maker: &mut Maker| {
        let size = maker.pick(&[(2100, 530), (520, 2049)]);
        let art = Art { size, seed: 0, alphas: Alphas::OpaqueOrClear, keyed: true };
        let seen = (vector(maker.pair(0..6)) * 512.0).min(vector(size));
        let mut options = maker.colouring();
        if maker.chance(0.5) {
            options.push(SpriteOption::Origin(seen));
        } else {
            let part = vector(maker.pair(8..30));
            let first = (seen - vector(maker.pair(1..8))).clamp(Vec2::ZERO, vector(size) - part);
            let cuts = [SpriteOption::Source(first, part), SpriteOption::Region(first, part)];
            options.extend([maker.pick(&cuts), SpriteOption::Flip(maker.chance(0.5), maker.chance(0.5))]);
        }
        options.push(SpriteOption::Scale(maker.pick(&[1.0, 1.0, 0.5, 1.5, 2.0, -1.0])));
        if maker.kinds.loose && maker.chance(0.3) {
            options.push(SpriteOption::Rotation(maker.random.float(-3.0..3.0)));
        }
        Draw::Sprite(art, Look { at: maker.place(), options })
    };
    vec![sprite(maker), maker.sprite(), sprite(maker)]
}

/// Sprites and shapes that are far larger than the picture, or lie mostly far outside it.
pub fn giants(maker: &mut Maker) -> Vec<Draw> {
    let art = maker.art();
    // The picture is at a corner of four texels, or at an edge of the sprite.
    let seen = vector((maker.random.int(0..art.size.0 + 1), maker.random.int(0..art.size.1 + 1)));
    let mut options = maker.colouring();
    options.push(SpriteOption::Flip(maker.chance(0.5), maker.chance(0.5)));
    if maker.chance(0.7) {
        let scale = maker.pick(&[20.0, 64.0, 65.0, 100.0, -100.0, 300.0, 1000.0]);
        options.extend([SpriteOption::Origin(seen), SpriteOption::Scale(scale)]);
    } else {
        let stretch = maker.pick(&[Vec2::new(1000.0, 2.0), Vec2::new(1.0, 1000.0)]);
        options
            .extend([SpriteOption::Origin(seen * stretch), SpriteOption::Size(vector(art.size) * stretch)]);
    }
    let far = maker.pick(&[1e3, 7e4, 1e6, 1e9]);
    vec![Draw::Sprite(art, Look { at: maker.place(), options }), giant_shape(maker, far)]
}

fn giant_shape(maker: &mut Maker, far: f32) -> Draw {
    let (at, pen) = (maker.place().floor(), maker.pen());
    let way = maker.pick(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]);
    // As far as `f32` holds a pixel's centre.
    let exact = far.min(1e6);
    let (shape, stroke) = match maker.random.int(0..9) {
        0 => (Shape::Circle { center: at, radius: far }, None),
        1 => (Shape::Circle { center: at, radius: exact }, Some(exact - 10.0)),
        2 => (Shape::Circle { center: at + way * exact.min(7e4), radius: exact.min(7e4) }, pen.stroke),
        3 => (Shape::Rect { at, size: Vec2::splat(far) }, pen.stroke),
        4 => (Shape::Rect { at: Vec2::splat(-far), size: Vec2::splat(2.0 * far) }, pen.stroke),
        5 => (Shape::Line(at - way * far, at + way * far), pen.stroke),
        6 => (Shape::Line(at, at + way * 20.0), Some(far)),
        7 => (Shape::Line(at, at + (way + way.perp() * maker.random.float(-1.0..1.0)) * far), None),
        _ => (Shape::Triangle([at, at + way * far, at + way.perp() * far]), None),
    };
    Draw::Shape(shape, Pen { stroke, ..pen })
}

/// Thousands of frames of a few sheets with nothing between them to end a batch, as in a busy game.
pub fn crowd(maker: &mut Maker) -> Vec<Draw> {
    let sheets = [(); 3].map(|()| Art { size: (24, 16), ..maker.art() });
    let (is_sorted, is_styled, has_shapes) = (maker.chance(0.4), maker.chance(0.7), maker.chance(0.4));
    let member = |maker: &mut Maker| {
        if has_shapes && maker.chance(0.2) {
            let Draw::Shape(shape, pen) = maker.shape(6.0) else { unreachable!() };
            return Draw::Shape(shape, Pen { blend: keyblit::Blend::Normal, ..pen });
        }
        let frame = SpriteOption::Region(vector(maker.pair(0..10)), vector(maker.pair(3..7)));
        let mut options = vec![frame];
        if is_styled {
            options
                .extend([SpriteOption::Centered, SpriteOption::Flip(maker.chance(0.5), maker.chance(0.2))]);
            let offers = [
                (0.1, SpriteOption::Shadow(Vec2::ONE, Color::BLACK, maker.color().a)),
                (0.1, SpriteOption::Key(Some(Color::CYAN))),
                (0.2, SpriteOption::Scale(maker.pick(&[0.5, 1.5, -1.0]))),
                (if maker.kinds.blends { 0.5 } else { 0.0 }, SpriteOption::Tint(maker.color())),
                (
                    if maker.kinds.loose { 0.5 } else { 0.0 },
                    SpriteOption::Rotation(maker.random.float(0.1..1.5)),
                ),
            ];
            options.extend(offers.into_iter().filter(|offer| maker.chance(offer.0)).map(|offer| offer.1));
        }
        Draw::Sprite(maker.pick(&sheets), Look { at: maker.place(), options })
    };
    let members = |maker: &mut Maker| {
        let count = maker.random.int(1500..3500);
        if !is_sorted {
            return (0..count).map(|_| member(maker)).collect();
        }
        let groups = (0..count).map(|_| Draw::Scope(Scope::Depth(maker.depth()), vec![member(maker)]));
        vec![Draw::Scope(Scope::Sorting, groups.collect())]
    };
    let crowd = match maker.random.int(0..4) {
        0 => members(maker),
        1 => vec![maker.clip(members)],
        _ => vec![maker.camera(members)],
    };
    [vec![maker.sprite()], crowd, vec![maker.sprite()]].concat()
}
