//! The game-like scenes. Everything moves in `update`, so the timed `draw` holds little but draw calls.

use std::fmt::Write;

use keyblit::{Camera, Canvas, Game, Image, Rect, Result, Shadow, SpriteDraw, Tick, TileMap, Vec2};

use super::actors::{Actor, camera_corner, keyed_frames, soft_frames};
use super::discs::Numbers;
use super::maps::disc_map;

/// `interleaved` takes this many kinds of draw in turn, of which the last is a text.
const KINDS: usize = 6;

/// Frames of a sheet: centred, half of them flipped and a quarter tinted.
pub fn sheet(count: u32) -> Result<Box<dyn Game>> {
    staged(count, Labels::No, |stage, canvas| {
        for actor in &stage.actors {
            frame(canvas, &stage.soft, actor);
        }
    })
}

/// The same, with those lower on the screen in front.
pub fn sorted(count: u32) -> Result<Box<dyn Game>> {
    staged(count, Labels::No, |stage, canvas| {
        canvas.with_sorting(|sorter| {
            for actor in &stage.actors {
                sorter.at(actor.position.y, |canvas| {
                    frame(canvas, &stage.soft, actor);
                });
            }
        });
    })
}

/// Those of `sheet`, rotated and scaled.
pub fn rotated(count: u32) -> Result<Box<dyn Game>> {
    staged(count, Labels::No, |stage, canvas| {
        for actor in &stage.actors {
            frame(canvas, &stage.soft, actor).rotation(actor.angle).scale(actor.scale);
        }
    })
}

pub fn rects(count: u32) -> Result<Box<dyn Game>> {
    staged(count, Labels::No, |stage, canvas| {
        for actor in &stage.actors {
            canvas.rect(Rect::at(actor.position, actor.size), actor.color);
        }
    })
}

/// Each lies within one of `rects`, and has no level or upright side.
pub fn triangles(count: u32) -> Result<Box<dyn Game>> {
    staged(count, Labels::No, |stage, canvas| {
        for actor in &stage.actors {
            let right = actor.position + actor.size * Vec2::new(1.0, 0.5);
            let bottom = actor.position + actor.size * Vec2::new(0.5, 1.0);
            canvas.triangle(actor.position, right, bottom, actor.color);
        }
    })
}

/// Numbers of up to four digits, which change on every frame.
pub fn labels(count: u32) -> Result<Box<dyn Game>> {
    staged(count, Labels::Yes, |stage, canvas| {
        for (actor, label) in stage.actors.iter().zip(&stage.labels) {
            canvas.text(label, actor.position).color(actor.color);
        }
    })
}

/// All of those in turn, with colour keys and shadows, sorted by depth over a map.
pub fn interleaved(count: u32) -> Result<Box<dyn Game>> {
    let map = disc_map(1024)?;
    staged(count, Labels::Yes, move |stage, canvas| draw_interleaved(stage, &map, canvas))
}

fn draw_interleaved(stage: &Stage, map: &TileMap, canvas: &mut Canvas) {
    let shadow = Shadow::offset(2.0, 2.0).with_opacity(0.5);
    canvas.map(map, (0.0, 0.0));
    canvas.with_sorting(|sorter| {
        for (index, actor) in stage.actors.iter().enumerate() {
            sorter.at(actor.position.y, |canvas| match index % KINDS {
                0 => _ = frame(canvas, &stage.soft, actor).shadow(shadow),
                1 => _ = frame(canvas, &stage.keyed, actor),
                2 => _ = canvas.rect(Rect::at(actor.position, actor.size), actor.color),
                3 => _ = frame(canvas, &stage.soft, actor).rotation(actor.angle).scale(actor.scale),
                4 => _ = frame(canvas, &stage.keyed, actor).shadow(shadow),
                _ => _ = canvas.text(&stage.labels[index], actor.position).color(actor.color),
            });
        }
    });
}

#[inline]
fn frame<'a>(canvas: &'a mut Canvas, frames: &'a [Image], actor: &Actor) -> SpriteDraw<'a> {
    let image = &frames[usize::from(actor.frame)];
    canvas.sprite(image, actor.position).centered().flip_x(actor.flip).tint(actor.tint)
}

struct Stage {
    actors: Vec<Actor>,
    /// The actors' scores as text, or nothing in a scene without text.
    labels: Vec<String>,
    soft: Vec<Image>,
    keyed: Vec<Image>,
    frame: u32,
}

impl Stage {
    fn write_labels(&mut self) -> Result {
        for (label, actor) in self.labels.iter_mut().zip(&self.actors) {
            label.clear();
            write!(label, "{}", actor.score)?;
        }
        Ok(())
    }
}

/// Whether a scene has texts to keep up to date.
enum Labels {
    Yes,
    No,
}

/// A stage, and how it is drawn under its camera.
struct Staged<F> {
    stage: Stage,
    draw: F,
}

fn staged(count: u32, labels: Labels, draw: impl Fn(&Stage, &mut Canvas) + 'static) -> Result<Box<dyn Game>> {
    let mut numbers = Numbers(1);
    let mut stage = Stage {
        actors: (0..count).map(|_| Actor::new(&mut numbers)).collect(),
        labels: match labels {
            Labels::Yes => vec![String::new(); count as usize],
            Labels::No => Vec::new(),
        },
        soft: soft_frames()?,
        keyed: keyed_frames()?,
        frame: 0,
    };
    stage.write_labels()?;
    Ok(Box::new(Staged { stage, draw }))
}

impl<F: Fn(&Stage, &mut Canvas) + 'static> Game for Staged<F> {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        self.stage.frame += 1;
        self.stage.actors.iter_mut().for_each(Actor::update);
        self.stage.write_labels()
    }

    fn draw(&self, canvas: &mut Canvas) {
        let camera = Camera::at(camera_corner(self.stage.frame) + canvas.size() / 2.0);
        canvas.with_camera(camera, |canvas| (self.draw)(&self.stage, canvas));
    }
}
