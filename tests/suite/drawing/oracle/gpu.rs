//! Draws a scene through keyblit's public calls.

use std::collections::HashMap;
use std::slice::{self, Iter};

use keyblit::{
    Blend, Camera, Canvas, Color, Filter, Image, Rect, Shadow, SpriteDraw, Surface, Tick, Tile, TileMap,
};

use super::scene::{Art, Draw, Look, Map, Pen, Scope, Shape, SpriteOption};

/// One image for each art, so that later draws find it on the GPU, as a game's do.
pub type Images = HashMap<Art, Image>;

/// Makes the images of the sprites and paints the surfaces, which it returns in the order of their draws.
pub fn prepare(tick: &mut Tick, images: &mut Images, draws: &[Draw]) -> Vec<Surface> {
    let mut surfaces = Vec::new();
    for item in draws {
        match item {
            Draw::Sprite(art, _) => _ = images.entry(*art).or_insert_with(|| image(art)),
            Draw::Scope(Scope::Surface(size, _), draws) => {
                let inner = prepare(tick, images, draws);
                let surface = Surface::new(size.0 as u32, size.1 as u32).unwrap();
                tick.paint(&surface, |canvas| draw(canvas, draws, images, &mut inner.iter()));
                surfaces.push(surface);
            }
            Draw::Scope(_, draws) => surfaces.extend(prepare(tick, images, draws)),
            _ => {}
        }
    }
    surfaces
}

pub fn draw(canvas: &mut Canvas, draws: &[Draw], images: &Images, surfaces: &mut Iter<Surface>) {
    for item in draws {
        match item {
            Draw::Clear(color) => canvas.clear(*color),
            Draw::Sprite(art, look) => {
                let region = look.options.iter().find_map(|option| match *option {
                    SpriteOption::Region(at, size) => Some(images[art].region(Rect::at(at, size))),
                    _ => None,
                });
                style(canvas.sprite(region.as_ref().unwrap_or(&images[art]), look.at), look);
            }
            Draw::Shape(shape, pen) => draw_shape(canvas, *shape, *pen),
            Draw::Map(map) => _ = canvas.map(&tile_map(map), map.at).tint(map.tint).filter(map.filter),
            Draw::Scope(scope, draws) => draw_scope(canvas, scope, draws, images, surfaces),
        }
    }
}

fn draw_scope(
    canvas: &mut Canvas,
    scope: &Scope,
    draws: &[Draw],
    images: &Images,
    surfaces: &mut Iter<Surface>,
) {
    let mut content = |canvas: &mut Canvas| draw(canvas, draws, images, surfaces);
    match scope {
        Scope::Camera(lens) => {
            let camera = Camera::at(lens.center).with_zoom(lens.zoom).with_rotation(lens.rotation);
            canvas.with_camera(camera.with_snap(lens.snap), content);
        }
        Scope::Clip { at, size } => canvas.with_clip(Rect::at(*at, *size), content),
        Scope::Layer(look) => style(canvas.with_layer(content), look),
        Scope::Surface(_, look) => style(canvas.surface(surfaces.next().unwrap(), look.at), look),
        Scope::Sorting => canvas.with_sorting(|sorter| {
            for group in draws {
                sorter.at(group.depth(), |canvas| draw(canvas, slice::from_ref(group), images, surfaces));
            }
        }),
        Scope::Depth(_) => content(canvas),
    }
}

/// Makes only the calls that the look lists, since fewer options may take a shorter way.
fn style(mut sprite: SpriteDraw, look: &Look) {
    let share = |byte: u8| f32::from(byte) / 255.0;
    for &option in &look.options {
        sprite = match option {
            SpriteOption::Source(at, size) => sprite.source(Rect::at(at, size)),
            SpriteOption::Region(..) => sprite,
            SpriteOption::Size(size) => sprite.size(size),
            SpriteOption::Origin(origin) => sprite.origin(origin),
            SpriteOption::Centered => sprite.centered(),
            SpriteOption::Scale(factor) => sprite.scale(factor),
            SpriteOption::Rotation(radians) => sprite.rotation(radians),
            SpriteOption::Flip(x, y) => sprite.flip_x(x).flip_y(y),
            SpriteOption::Unsnapped => sprite.snap(false),
            SpriteOption::Smooth => sprite.filter(Filter::Smooth),
            SpriteOption::Key(key) => sprite.color_key(key),
            SpriteOption::Tint(color) => sprite.tint(color),
            SpriteOption::Fill(color, amount) => sprite.fill(color, share(amount)),
            SpriteOption::Opacity(opacity) => sprite.opacity(share(opacity)),
            SpriteOption::Blend(blend) => sprite.blend(blend),
            SpriteOption::Shadow(offset, color, opacity) => sprite
                .shadow(Shadow::offset(offset.x, offset.y).with_color(color).with_opacity(share(opacity))),
        };
    }
}

fn draw_shape(canvas: &mut Canvas, shape: Shape, pen: Pen) {
    let mut draw = match shape {
        Shape::Line(from, to) => canvas.line(from, to, pen.color),
        Shape::Rect { at, size } => canvas.rect(Rect::at(at, size), pen.color),
        Shape::Circle { center, radius } => canvas.circle(center, radius, pen.color),
        Shape::Triangle([a, b, c]) => canvas.triangle(a, b, c, pen.color),
    };
    if let Some(width) = pen.stroke {
        draw = draw.stroke(width);
    }
    if pen.blend != Blend::Normal {
        draw = draw.blend(pen.blend);
    }
    if !pen.snap {
        draw.snap(false);
    }
}

fn tile_map(map: &Map) -> TileMap {
    let misfit = Image::new(1, map.tiles[0].size.1 as u32 + 1, Color::TRANSPARENT).unwrap();
    let tiles = map.tiles.iter().map(image).chain([misfit]);
    let mut made = TileMap::new(tiles, map.columns as u32, map.rows as u32).unwrap();
    let layer = made.add_layer("cells");
    for (x, y) in (0..map.rows).flat_map(|y| (0..map.columns).map(move |x| (x, y))) {
        let tile = map.cell(x, y).map(|cell| {
            let tile = Tile::new(cell.tile as u32).with_transpose(cell.transpose);
            tile.with_flip_x(cell.flip.0).with_flip_y(cell.flip.1)
        });
        made.set(layer, (x, y), tile);
    }
    if map.by_tile {
        made.set(layer, (0, 0), Tile::new(map.tiles.len() as u32));
    }
    made
}

fn image(art: &Art) -> Image {
    let image = Image::from_fn(art.size.0 as u32, art.size.1 as u32, |x, y| art.texel(x, y));
    image.unwrap().with_color_key(art.key())
}
