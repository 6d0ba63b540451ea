//! Gives egui a tick's input, and draws its meshes. Since it runs in `update`, replays hold the panel too.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Primitive};
use keyblit::geometry::Vertex;
use keyblit::{Canvas, Color, Event, Filter, IVec2, Image, Input, Key, MouseButton, Rect, Result, Tick};

#[derive(Default)]
pub struct Gui {
    context: egui::Context,
    textures: HashMap<egui::TextureId, (Image, Filter)>,
    pieces: Vec<Piece>,
    /// The textures that egui will not use after these pieces.
    unused: Vec<egui::TextureId>,
}

struct Piece {
    clip: Rect,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    texture: egui::TextureId,
}

impl Gui {
    pub fn update(&mut self, tick: &Tick, build: impl FnMut(&mut egui::Ui)) -> Result {
        for id in self.unused.drain(..) {
            self.textures.remove(&id);
        }
        let mut output = self.context.run_ui(self.input_of(tick), build);
        self.unused.extend(output.textures_delta.free.drain());
        for (id, changes) in std::mem::take(&mut output.textures_delta.set) {
            changes.iter().try_for_each(|change| self.change_texture(id, change))?;
        }
        let primitives = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.pieces = primitives.into_iter().filter_map(piece_of).collect();
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for Piece { clip, vertices, indices, texture } in &self.pieces {
            let Some((image, filter)) = self.textures.get(texture) else { continue };
            canvas.with_clip(*clip, |canvas| {
                canvas.mesh(vertices, indices).image(image).filter(*filter).premultiplied(true);
            });
        }
    }

    /// Whether the pointer is egui's, so that the game should leave it alone.
    pub fn wants_pointer(&self) -> bool {
        self.context.egui_wants_pointer_input() || self.context.is_pointer_over_egui()
    }

    fn change_texture(&mut self, id: egui::TextureId, change: &ImageDelta) -> Result {
        let egui::ImageData::Color(source) = &change.image;
        let [width, height] = change.image.resolution();
        let color_at = |x: i32, y: i32| {
            let [r, g, b, a] = source[(x as usize, y as usize)].to_srgba_unmultiplied();
            Color::rgba(r, g, b, a)
        };
        match (change.pos, self.textures.get_mut(&id)) {
            // Only the pixels that are set go to the GPU again.
            (Some([left, top]), Some((image, _))) => {
                for y in 0..height as i32 {
                    for x in 0..width as i32 {
                        image.set_pixel(IVec2::new(left as i32 + x, top as i32 + y), color_at(x, y));
                    }
                }
            }
            _ => {
                let is_smooth = change.options.magnification == egui::TextureFilter::Linear;
                let image = Image::from_fn(width as u32, height as u32, color_at)?;
                self.textures.insert(id, (image, if is_smooth { Filter::Smooth } else { Filter::Nearest }));
            }
        }
        Ok(())
    }

    fn input_of(&self, tick: &Tick) -> egui::RawInput {
        let modifiers = modifiers_of(tick);
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, tick.size().to_array().into())),
            time: Some(tick.time().as_secs_f64()),
            predicted_dt: tick.delta().as_secs_f32(),
            focused: tick.focused(),
            events: vec![egui::Event::ModifiersChanged(modifiers)],
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(tick.density() as f32);
        if self.context.egui_wants_keyboard_input() {
            // Asking for text is what lets dead keys combine. The letters come as events too.
            tick.text();
        }
        input.events.extend(tick.events().iter().filter_map(|&event| event_of(event, tick, modifiers)));
        input
    }
}

fn piece_of(clipped: egui::ClippedPrimitive) -> Option<Piece> {
    let Primitive::Mesh(mesh) = clipped.primitive else { return None };
    let vertices = mesh.vertices.iter().map(|vertex| {
        let [r, g, b, a] = vertex.color.to_array();
        Vertex::at((vertex.pos.x, vertex.pos.y))
            .with_uv((vertex.uv.x, vertex.uv.y))
            .with_color(Color::rgba(r, g, b, a))
    });
    // An unclipped piece has an infinite rectangle.
    let clip =
        clipped.clip_rect.intersect(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::splat(1e6)));
    Some(Piece {
        clip: Rect::new(clip.min.x, clip.min.y, clip.width(), clip.height()),
        vertices: vertices.collect(),
        indices: mesh.indices,
        texture: mesh.texture_id,
    })
}

fn modifiers_of(tick: &Tick) -> egui::Modifiers {
    // In a quick shortcut, a modifier can come up in the same tick as the letter goes down.
    let was_down = |keys: [Key; 2]| tick.held(keys) || tick.released(keys);
    let ctrl = was_down([Key::ControlLeft, Key::ControlRight]);
    let mac_cmd = cfg!(target_os = "macos") && was_down([Key::SuperLeft, Key::SuperRight]);
    egui::Modifiers {
        alt: was_down([Key::AltLeft, Key::AltRight]),
        shift: was_down([Key::ShiftLeft, Key::ShiftRight]),
        ctrl,
        mac_cmd,
        command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
    }
}

fn event_of(event: Event, tick: &Tick, modifiers: egui::Modifiers) -> Option<egui::Event> {
    let pressed = !matches!(event, Event::Up(_));
    Some(match event {
        Event::Pointer(at) => egui::Event::PointerMoved(at.to_array().into()),
        Event::Text(letter) => egui::Event::Text(letter.into()),
        Event::Focus(is_focused) => egui::Event::WindowFocused(is_focused),
        Event::Wheel(lines) => egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: lines.to_array().into(),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers,
        },
        Event::Down(Input::Mouse(button)) | Event::Up(Input::Mouse(button)) => {
            let button = match button {
                MouseButton::Left => egui::PointerButton::Primary,
                MouseButton::Right => egui::PointerButton::Secondary,
                MouseButton::Middle => egui::PointerButton::Middle,
                _ => return None,
            };
            egui::Event::PointerButton { pos: tick.pointer().to_array().into(), button, pressed, modifiers }
        }
        Event::Down(Input::Key(key)) | Event::Up(Input::Key(key)) | Event::Repeat(key) => {
            // Both know most keys by the same names.
            let key = egui::Key::from_name(&Input::Key(key).to_string())?;
            let repeat = matches!(event, Event::Repeat(_));
            egui::Event::Key { key, physical_key: Some(key), pressed, repeat, modifiers }
        }
        _ => return None,
    })
}
