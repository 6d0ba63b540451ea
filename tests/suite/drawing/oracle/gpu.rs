//! Draws a scene through keyblit's public calls.

use std::slice::Iter;

use keyblit::{
    Blend, Camera, Canvas, Color, Image, Rect, Shadow, SpriteDraw, Surface, Tick, Tile, TileMap, Vec2,
};

use super::scene::{Area, Art, Draw, Look, Map, Point, Shape, Source};

/// Paints the surfaces that `draws` show, and returns them in the order that `draw` takes them.
pub fn paint_surfaces(tick: &mut Tick, draws: &[Draw]) -> Vec<Surface> {
    let mut surfaces = Vec::new();
    for item in draws {
        match item {
            Draw::Sprite(Source::Surface { size, draws }, _) => {
                let inner = paint_surfaces(tick, draws);
                let surface = Surface::new(size.0 as u32, size.1 as u32).unwrap();
                tick.paint(&surface, |canvas| draw(canvas, draws, &mut inner.iter()));
                surfaces.push(surface);
            }
            Draw::Clipped(_, draws) | Draw::Panned(_, draws) | Draw::Layer(_, draws) => {
                surfaces.extend(paint_surfaces(tick, draws));
            }
            _ => {}
        }
    }
    surfaces
}

pub fn draw(canvas: &mut Canvas, draws: &[Draw], surfaces: &mut Iter<Surface>) {
    for item in draws {
        match item {
            Draw::Clear(color) => canvas.clear(*color),
            Draw::Sprite(Source::Image { art, key }, look) => {
                let image = image(art, *key);
                style(canvas.sprite(&image, vector(look.at)), image.size(), look);
            }
            Draw::Sprite(Source::Surface { size, .. }, look) => {
                style(canvas.surface(surfaces.next().unwrap(), vector(look.at)), vector(*size), look);
            }
            Draw::Shape(shape, color, blend) => draw_shape(canvas, shape, *color, *blend),
            Draw::Map(map) => _ = canvas.map(&tile_map(map), vector(map.at)),
            Draw::Clipped(area, draws) => {
                canvas.with_clip(rect(*area), |canvas| draw(canvas, draws, surfaces))
            }
            Draw::Panned(offset, draws) => {
                let camera = Camera::at(canvas.size() / 2.0 - vector(*offset));
                canvas.with_camera(camera, |canvas| draw(canvas, draws, surfaces));
            }
            Draw::Layer(alpha, draws) => {
                canvas.with_layer(|canvas| draw(canvas, draws, surfaces)).opacity(f32::from(*alpha) / 255.0);
            }
        }
    }
}

fn style(sprite: SpriteDraw, size: Vec2, look: &Look) {
    let unstyled = (Rect::at(Vec2::ZERO, size), 1, (false, false), Color::WHITE, Blend::Normal, None);
    if (rect(look.part), look.scale, look.flip, look.tint, look.blend, look.shadow) == unstyled {
        // A sprite without options takes a way of its own.
        return;
    }
    let sprite = sprite.source(rect(look.part)).scale(look.scale as f32).tint(look.tint).blend(look.blend);
    let sprite = sprite.flip_x(look.flip.0).flip_y(look.flip.1);
    if let Some(((x, y), alpha)) = look.shadow {
        sprite.shadow(Shadow::offset(x as f32, y as f32).with_opacity(f32::from(alpha) / 255.0));
    }
}

fn draw_shape(canvas: &mut Canvas, shape: &Shape, color: Color, blend: Blend) {
    let (shape, filled) = match *shape {
        Shape::Line(from, to) => (canvas.line(vector(from), vector(to), color), true),
        Shape::Rect { area, filled } => (canvas.rect(rect(area), color), filled),
        Shape::Circle { center, radius, filled } => {
            (canvas.circle(vector(center), radius as f32, color), filled)
        }
    };
    if filled { shape } else { shape.stroke(1.0) }.blend(blend);
}

fn tile_map(map: &Map) -> TileMap {
    let tiles = map.tiles.iter().map(|art| image(art, map.key));
    let mut made = TileMap::new(tiles, map.cells[0].len() as u32, map.cells.len() as u32).unwrap();
    let layer = made.add_layer("cells");
    for (y, row) in (0..).zip(&map.cells) {
        for (x, cell) in (0..).zip(row) {
            let tile = cell.map(|cell| {
                let tile = Tile::new(cell.tile as u32).with_transpose(cell.transpose);
                tile.with_flip_x(cell.flip.0).with_flip_y(cell.flip.1)
            });
            made.set(layer, (x, y), tile);
        }
    }
    made
}

fn image(art: &Art, key: Option<Color>) -> Image {
    let image = Image::from_fn(art[0].len() as u32, art.len() as u32, |x, y| art[y as usize][x as usize]);
    image.unwrap().with_color_key(key)
}

fn vector((x, y): Point) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

fn rect((position, size): Area) -> Rect {
    Rect::at(vector(position), vector(size))
}
