//! `keyblit view`: a file in a window, reloaded whenever it is saved.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use keyblit::{
    Align, Animation, Canvas, Color, Config, Error, Filter, Font, Game, Image, Key, Rect, Result, Scaling,
    Tick, Vec2, Watched,
};

use super::FILE_HELP;
use super::document::Document;
use super::lens::Lens;
use super::panel::{ACCENT, Choice, FAINT_INK, GROUND, INK, MARGIN, Panel, ROW_HEIGHT, TEXT_SCALE};

const CONTROLS: &str = "Drag or arrows: pan\nWheel, + or -: zoom\nF: fit\n0: actual size\n\
                        1 to 9, or a click: switch a layer\nTab: next animation or world\nSpace: pause\n\
                        Comma or full stop: step\nL: hide the list\nH: hide this help\nEsc: quit";

const SURROUND: Color = Color::hex(0x2a2d38);
const ALARM: Color = Color::hex(0x8c2430);
const CHECKS: [Color; 2] = [Color::hex(0x6c707c), Color::hex(0x858a96)];
const CHECK_SIDE: i32 = 16;
/// Smaller cells than this, in screen pixels, show nothing and may be millions.
const LEAST_CELL_SIDE: f32 = 2.0;
/// How far a map's time moves in one step.
const TIME_STEP: Duration = Duration::from_millis(100);

/// Names need not be unique, so this is a name and how many layers before it have that name too.
type LayerName = (String, usize);

struct Viewer {
    document: Watched<Document>,
    bounds: Rect,
    lens: Lens,
    panel: Panel,
    /// The user's switches and choice are kept by name, so that they outlast a reload.
    switches: BTreeMap<LayerName, bool>,
    animation_name: Option<String>,
    world_name: Option<String>,
    animation: Animation,
    /// Of a map's animated tiles.
    time: Duration,
    paused: bool,
    shows_help: bool,
    /// Why a layer could not be switched.
    failure: Option<Error>,
    pointer: Vec2,
    checks: Image,
}

pub fn view(args: Vec<OsString>) -> Result {
    let config = Config::new("keyblit view", 960, 600)
        .with_scaling(Scaling::Follow)
        .with_about("Shows a file, and reloads it whenever it is saved. H lists the controls.")
        .with_argument("FILE", FILE_HELP)
        .with_args_from(args);
    let path: PathBuf = config.flag("FILE").expect("clap requires it");
    // Before the window opens, so that a bad file never gets as far as the GPU.
    let document = Watched::load(&path)?;
    keyblit::run(config, |tick| {
        tick.set_title(format!("{} - keyblit", path.file_name().unwrap_or_default().display()));
        Viewer::new(document, tick)
    })
}

impl Game for Viewer {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if self.document.update(tick) {
            self.refresh();
        }
        if tick.pressed(Key::Escape) {
            tick.quit();
        }
        self.paused ^= tick.pressed(Key::Space);
        self.shows_help ^= tick.pressed([Key::H, Key::F1]);
        if let Some(choice) = self.look(tick) {
            self.choose(choice);
        }
        self.play(tick);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(SURROUND);
        self.draw_document(canvas);
        self.panel.draw(canvas);
        self.draw_status(canvas);
        let trouble = self.document.error().or(self.failure.as_ref());
        if let Some(error) = trouble {
            self.draw_notice(canvas, &format!("Still showing the old picture. {error}"), ALARM);
        } else if self.shows_help {
            self.draw_notice(canvas, CONTROLS, GROUND.with_opacity(0.9));
        }
    }
}

/// Input.
impl Viewer {
    fn new(document: Watched<Document>, tick: &Tick) -> Result<Self> {
        let side = 2 * CHECK_SIDE as u32;
        let mut viewer = Self {
            document,
            bounds: Rect::default(),
            lens: Lens::default(),
            panel: Panel::default(),
            switches: BTreeMap::new(),
            animation_name: None,
            world_name: None,
            animation: Animation::default(),
            time: Duration::ZERO,
            paused: false,
            shows_help: false,
            failure: None,
            pointer: Vec2::ZERO,
            checks: Image::from_fn(side, side, |x, y| {
                CHECKS[((x / CHECK_SIDE) ^ (y / CHECK_SIDE)) as usize]
            })?,
        };
        viewer.refresh();
        viewer.look(tick);
        Ok(viewer)
    }

    /// Follows the window's size and the pointer, and returns what was chosen.
    fn look(&mut self, tick: &Tick) -> Option<Choice> {
        let (left, height) = (self.panel.width(), tick.size().y - ROW_HEIGHT);
        let least_zoom = match &*self.document {
            Document::Map(map) => LEAST_CELL_SIDE / map.cell_size().min_element(),
            Document::Worlds(worlds) => LEAST_CELL_SIDE / worlds.least_cell_side(),
            Document::Sheet(_) => 0.0,
        };
        self.lens.update(tick, Rect::new(left, 0.0, tick.size().x - left, height), self.bounds, least_zoom);
        self.pointer = self.lens.to_world(tick.pointer()).floor();
        self.panel.update(tick, height)
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Layer(index) => {
                let visible = !self.document.layers()[index].visible;
                self.switches.insert(layer_names(&self.document).swap_remove(index), visible);
            }
            Choice::Animation(index) => {
                let name = index.and_then(|index| self.document.sheet()?.animation_names().nth(index));
                self.animation_name = name.map(str::to_owned);
                self.animation = Animation::default();
            }
            Choice::World(index) => {
                self.world_name = self.document.worlds().map(|worlds| worlds.names()[index].to_owned());
                self.lens.fit();
            }
        }
        self.refresh();
    }

    /// Brings all that is taken from the document up to date.
    fn refresh(&mut self) {
        self.failure = None;
        if let Document::Worlds(worlds) = &mut *self.document {
            worlds.choose(self.world_name.as_deref());
        }
        for (index, name) in layer_names(&self.document).iter().enumerate() {
            if let Some(&visible) = self.switches.get(name) {
                self.failure = self.document.set_layer_visible(index, visible).err().or(self.failure.take());
            }
        }
        if let Some(sheet) = self.document.sheet() {
            let named = self.animation_name.as_ref().and_then(|name| sheet.animation(name).ok());
            self.animation_name.take_if(|_| named.is_none());
            let old = std::mem::replace(&mut self.animation, named.unwrap_or_else(|| sheet.into()));
            if !old.frames().is_empty() {
                self.animation.set_frame(old.frame());
            }
        }
        self.bounds = self.document.bounds();
        self.panel.list(&self.document, self.animation_name.as_deref());
    }

    fn play(&mut self, tick: &Tick) {
        let count = self.animation.frames().len().max(1);
        if tick.repeated(Key::Period) {
            self.animation.set_frame((self.animation.frame() + 1) % count);
            (self.time, self.paused) = (self.time + TIME_STEP, true);
        } else if tick.repeated(Key::Comma) {
            self.animation.set_frame((self.animation.frame() + count - 1) % count);
            (self.time, self.paused) = (self.time.saturating_sub(TIME_STEP), true);
        } else if !self.paused {
            self.time += tick.delta();
            self.animation.update(tick);
            if self.animation.finished() {
                self.animation.restart();
            }
        }
    }
}

/// Drawing.
impl Viewer {
    fn draw_document(&self, canvas: &mut Canvas) {
        let screen = canvas.size();
        let camera = self.lens.camera(screen);
        let filter = if camera.zoom() < 1.0 { Filter::Smooth } else { Filter::Nearest };
        let bounds = match &*self.document {
            Document::Sheet(_) => Rect::at(Vec2::ZERO, self.animation.image().size()),
            Document::Map(_) | Document::Worlds(_) => self.bounds,
        };
        let on_screen = Rect::at(camera.to_screen(bounds.position(), screen), bounds.size() * camera.zoom());
        canvas.with_clip(on_screen, |canvas| {
            canvas.sprite(&self.checks, Vec2::ZERO).size(screen).repeat(on_screen.position().round());
        });
        canvas.with_camera(camera, |canvas| match &*self.document {
            Document::Sheet(_) => _ = canvas.sprite(self.animation.image(), Vec2::ZERO).filter(filter),
            Document::Map(map) => {
                canvas.rect(bounds, map.background_color());
                canvas.map(map, Vec2::ZERO).time(self.time).filter(filter);
            }
            Document::Worlds(worlds) => worlds.draw(canvas, self.time, filter, true),
        });
    }

    fn draw_status(&self, canvas: &mut Canvas) {
        let bar = Rect::new(0.0, canvas.size().y - ROW_HEIGHT, canvas.size().x, ROW_HEIGHT);
        let mut parts = vec![
            format!("{}x{}", self.bounds.width, self.bounds.height),
            format!("{:.0}%", 100.0 * self.lens.zoom()),
        ];
        if let Some(count @ 2..) = self.document.sheet().map(|sheet| sheet.frames().len()) {
            parts.push(format!("frame {} of 0-{}", self.animation.sheet_frame(), count - 1));
        }
        if self.bounds.contains(self.pointer) {
            parts.push(format!("at {},{}", self.pointer.x as i32, self.pointer.y as i32));
        }
        if let Some(level) = self.document.worlds().and_then(|worlds| worlds.level_at(self.pointer)) {
            parts.push(format!("in {}", level.name()));
        }
        canvas.rect(bar, GROUND);
        canvas.text(parts.join("    "), (MARGIN, bar.y + 3.0)).scale(TEXT_SCALE).color(INK);
        let (hint, ink) = if self.paused { ("paused", ACCENT) } else { ("H: help", FAINT_INK) };
        canvas.text(hint, (bar.width - MARGIN, bar.y + 3.0)).scale(TEXT_SCALE).color(ink).align(Align::Right);
    }

    fn draw_notice(&self, canvas: &mut Canvas, text: &str, ground: Color) {
        let corner = Vec2::new(self.panel.width(), 0.0) + 2.0 * MARGIN;
        let width = canvas.size().x - corner.x - 2.0 * MARGIN;
        let size = Font::default().measure_wrapped(text, width / TEXT_SCALE) * TEXT_SCALE;
        canvas.rect(Rect::at(corner, size).grown(MARGIN), ground);
        canvas.text(text, corner).scale(TEXT_SCALE).color(INK).wrap(width);
    }
}

fn layer_names(document: &Document) -> Vec<LayerName> {
    let mut counts = HashMap::new();
    let names = document.layers().into_iter().map(|layer| {
        let earlier = counts.entry(layer.name).and_modify(|count| *count += 1).or_insert(0);
        (layer.name.to_owned(), *earlier)
    });
    names.collect()
}

#[cfg(test)]
mod tests;
