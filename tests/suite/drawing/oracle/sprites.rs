//! Where the rules put a sprite, its shadow, and the tiles of a map.

use keyblit::{Color, Filter};

use super::bitmap::Bitmap;
use super::geometry::{Point, View, both, point};
use super::scene::{Look, Map, SpriteOption};
use super::texture::{Quad, Style, Texture};

/// `density` is the texture's texels per unit.
pub fn sprite(target: &mut Bitmap, view: &View, mut texture: Texture, density: f64, look: &Look) {
    let whole = Point::from(texture.size());
    let mut source = (both(0.0), whole);
    let (mut size, mut origin, mut scale, mut rotation) = (None, Some(both(0.0)), 1.0, 0.0);
    let (mut flip, mut snaps, mut shadow, mut style) = ((false, false), true, None, Style::PLAIN);
    for &option in &look.options {
        match option {
            SpriteOption::Source(at, size) | SpriteOption::Region(at, size) => {
                source = (Point::from(at) * density, Point::from(at + size) * density);
            }
            SpriteOption::Size(wanted) => size = Some(wanted.into()),
            SpriteOption::Origin(at) => origin = Some(at.into()),
            SpriteOption::Centered => origin = None,
            SpriteOption::Scale(factor) => scale = factor.into(),
            SpriteOption::Rotation(radians) => rotation = radians.into(),
            SpriteOption::Flip(x, y) => flip = (x, y),
            SpriteOption::Unsnapped => snaps = false,
            SpriteOption::Smooth => style.smooth = true,
            SpriteOption::Key(key) => {
                if let Texture::Image(_, own_key) = &mut texture {
                    *own_key = key;
                }
            }
            SpriteOption::Tint(color) => style.tint = color,
            SpriteOption::Fill(color, amount) => style.fill = Color { a: amount, ..color },
            SpriteOption::Opacity(opacity) => style.opacities[0] = opacity,
            SpriteOption::Blend(blend) => style.blend = blend,
            SpriteOption::Shadow(offset, color, opacity) => shadow = Some((offset, color, opacity)),
        }
    }

    let texels = source.1 - source.0;
    let size = size.unwrap_or(point(texels.x / density, texels.y / density));
    let origin = origin.unwrap_or(size * 0.5);
    let from_position = |texel: Point| {
        let along = |texel: f64, texels: f64, size: f64, flip: bool| {
            (if flip { texels - texel } else { texel }) * size / texels
        };
        let Point { x, y } = texel - source.0;
        let in_box = point(along(x, texels.x, size.x, flip.0), along(y, texels.y, size.y, flip.1));
        ((in_box - origin) * scale).turned(rotation)
    };
    // What a source asks for beyond its texture is left out.
    let (first, end) = (source.0.max(both(0.0)), source.1.min(whole));
    if first.x >= end.x || first.y >= end.y {
        return;
    }
    let offsets = [first, point(end.x, first.y), point(first.x, end.y)].map(from_position);

    let snapped = snaps && rotation == 0.0 && view.snaps;
    let mut draw_at = |at: Point, style: Style| {
        let corners = offsets.map(|offset| view.project(at + offset));
        draw(target, Quad { texture, source: (first, end), corners, snapped }, snapped, style);
    };
    if let Some((offset, fill, opacity)) = shadow {
        let style = Style { fill, opacities: [style.opacities[0], opacity], ..style };
        draw_at(Point::from(look.at) + offset.into(), style);
    }
    draw_at(look.at.into(), style);
}

/// A layer snaps as a whole. If it is drawn tile by tile, each tile's corners then snap too.
pub fn map(target: &mut Bitmap, view: &View, map: &Map) {
    let Some([origin]) = view.place([map.at.into()], true) else {
        return target.leave_undecided(&[both(0.0), target.size.into()]);
    };
    let style = Style { tint: map.tint, smooth: map.filter == Filter::Smooth, ..Style::PLAIN };
    let side = f64::from(map.tiles[0].size.0);
    for (x, y) in (0..map.rows).flat_map(|y| (0..map.columns).map(move |x| (x, y))) {
        let Some(cell) = map.cell(x, y) else { continue };
        let corners = [(0, 0), (1, 0), (0, 1)].map(|(u, v)| {
            let (u, v) = if cell.transpose { (v, u) } else { (u, v) };
            let in_cells = (x + (u ^ i32::from(cell.flip.0)), y + (v ^ i32::from(cell.flip.1)));
            origin + (Point::from(in_cells) * side * view.scale).turned(view.rotation)
        });
        let art = &map.tiles[cell.tile];
        let (texture, source) = (Texture::Image(art, art.key()), (both(0.0), both(side)));
        draw(
            target,
            Quad { texture, source, corners, snapped: view.snaps },
            view.snaps && map.by_tile,
            style,
        );
    }
}

fn draw(target: &mut Bitmap, mut quad: Quad, snap_corners: bool, style: Style) {
    if snap_corners {
        let [Some(corner), Some(across), Some(down)] = quad.corners.map(Point::snapped) else {
            return target.leave_undecided(&quad.corners);
        };
        quad.corners = [corner, across, down];
    }
    quad.draw(target, style);
}
