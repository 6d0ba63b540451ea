//! Smaller copies of images, for `Filter::Mipmapped`.
//!
//! Each step is smaller by √2, and each axis has its own steps. So a copy is drawn at nearly its own size,
//! and a zoom does not visibly jump from one to the next. They are made when first drawn.

use std::sync::{Arc, Weak};
use std::time::Duration;

use glam::{UVec2, Vec2, Vec4};
use rustc_hash::FxHashMap;

use super::age::Moment;
use crate::art::Image;
use crate::art::pixels::Pixels;
use crate::base::Color;

/// A copy is freed with its image, or when this many draw lists and this much game time have passed without it.
const IDLE_LISTS: u64 = 120;
const IDLE_TIME: Duration = Duration::from_secs(10);

/// The address of some pixels, an area of them as position and size, a colour key, and the steps down.
type Name = (usize, [UVec2; 2], Option<Color>, UVec2);

struct Reduction {
    /// Keeps the address from being used for other pixels.
    of: Weak<Pixels>,
    image: Image,
    last_use: Moment,
}

#[derive(Default)]
pub(super) struct Reductions(FxHashMap<Name, Reduction>);

impl Reductions {
    /// The copy that is nearest to `drawn_size`, with its key made transparent. `None` if the image
    /// itself is.
    pub fn fitting(&mut self, image: &Image, drawn_size: Vec2, now: Moment) -> Option<Image> {
        let shrinking = image.size() / drawn_size.max(Vec2::ONE);
        let steps = UVec2::new(steps_for(shrinking.x), steps_for(shrinking.y));
        (steps != UVec2::ZERO).then(|| self.get(image, steps, now))
    }

    /// Always made from the copy of twice its size, so that it does not depend on what was drawn before.
    fn get(&mut self, image: &Image, steps: UVec2, now: Moment) -> Image {
        if steps == UVec2::ZERO {
            return image.clone();
        }
        let area = [image.area.position, image.area.size];
        let name = (Arc::as_ptr(&image.pixels).addr(), area, image.color_key, steps);
        if let Some(known) = self.0.get_mut(&name) {
            known.last_use = now;
            return known.image.clone();
        }
        let larger = self.get(image, steps.saturating_sub(UVec2::splat(2)), now);
        let size = (image.size() / Vec2::new(factor_of(steps.x), factor_of(steps.y))).round().max(Vec2::ONE);
        let smaller = averaged(&larger, size.as_uvec2());
        self.0.insert(
            name,
            Reduction {
                of: Arc::downgrade(&image.pixels),
                image: smaller.clone(),
                last_use: now,
            },
        );
        smaller
    }

    pub fn free_idle(&mut self, now: Moment) {
        self.0.retain(|_, copy| {
            copy.of.strong_count() > 0 && !now.is_past(copy.last_use, IDLE_LISTS, IDLE_TIME)
        });
    }
}

/// Twice the binary logarithm, rounded. In whole numbers, so that every platform agrees.
fn steps_for(shrinking: f32) -> u32 {
    ((shrinking * shrinking * std::f32::consts::SQRT_2) as u32).checked_ilog2().unwrap_or(0)
}

fn factor_of(steps: u32) -> f32 {
    (1 << (steps / 2)) as f32 * if steps % 2 == 1 { std::f32::consts::SQRT_2 } else { 1.0 }
}

/// Each new pixel is the mean of the premultiplied colours under it.
fn averaged(image: &Image, size: UVec2) -> Image {
    let rows: Vec<&[Color]> = image.rows().collect();
    let columns: Vec<Vec<_>> = (0..size.x).map(|x| shares(x, size.x, image.width()).collect()).collect();
    let mut colors = Vec::with_capacity(size.element_product() as usize);
    for y in 0..size.y {
        colors.extend(columns.iter().map(|under| {
            let mut sum = Vec4::ZERO;
            for (row, row_share) in shares(y, size.y, image.height()) {
                for &(column, share) in under {
                    let Color { r, g, b, a } = image.keyed(rows[row][column]);
                    sum += Vec4::new(r.into(), g.into(), b.into(), 1.0) * (f32::from(a) * share * row_share);
                }
            }
            let straight = (sum / sum.w.max(f32::MIN_POSITIVE)).with_w(sum.w);
            let [r, g, b, a] = (straight + 0.5).to_array().map(|channel| channel as u8);
            Color { r, g, b, a }
        }));
    }
    Image::whole(Pixels::new(size, colors))
}

/// Along one axis: the old pixels under a new one, and how much of it each fills.
fn shares(index: u32, new_length: u32, old_length: u32) -> impl Iterator<Item = (usize, f32)> {
    // On a line where an old pixel is `new_length` long, and a new one `old_length`.
    let (start, end) = (index * old_length, (index + 1) * old_length);
    (start / new_length..end.div_ceil(new_length)).map(move |old| {
        let overlap = end.min((old + 1) * new_length) - start.max(old * new_length);
        (old as usize, overlap as f32 / old_length as f32)
    })
}
