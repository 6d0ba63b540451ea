//! Meshes: a flag that waves, a triangle with a colour at each corner, and a trail behind the pointer.

use keyblit::geometry::Vertex;
use keyblit::{Blend, Canvas, Color, Config, Game, Image, Tick, Vec2};

const FLAG_COLUMNS: u32 = 24;
const TRAIL_POINTS: u32 = 48;

struct Meshes {
    banner: Image,
    flag: Vec<Vertex>,
    /// The newest is first.
    places: Vec<Vec2>,
    trail: Vec<Vertex>,
    /// Both the flag and the trail are strips: pairs of vertices, with two triangles between neighbours.
    strip: Vec<u32>,
}

impl Game for Meshes {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let seconds = tick.time().as_secs_f32();
        self.wave_flag(seconds);

        // Until the pointer moves, the trail flies by itself.
        let flight = Vec2::new(190.0 + 100.0 * (3.0 * seconds).sin(), 140.0 + 24.0 * (6.0 * seconds).sin());
        self.follow(if tick.pointer() == Vec2::ZERO { flight } else { tick.pointer() });
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1c2240));
        canvas.rect((21.0, 14.0, 3.0, 166.0), Color::hex(0xc8a868));
        canvas.mesh(&self.flag, &self.strip[..6 * FLAG_COLUMNS as usize]).image(&self.banner);

        let corners = [
            Vertex::at((245.0, 16.0)).with_color(Color::RED),
            Vertex::at((295.0, 96.0)).with_color(Color::GREEN),
            Vertex::at((195.0, 96.0)).with_color(Color::BLUE),
        ];
        canvas.mesh(&corners, &[0, 1, 2]);

        // While the trail is still short, the triangles past its end are left out.
        canvas.mesh(&self.trail, &self.strip).blend(Blend::Add);
    }
}

impl Meshes {
    fn new(_tick: &mut Tick) -> keyblit::Result<Self> {
        let banner = Image::from_fn(64, 32, |x, y| match (x, (2 * y - 31).abs()) {
            (x, down) if 2 * x - down > 96 => Color::MAGENTA,
            (x, down) if (2 * x - 41).abs() + down < 20 => Color::hex(0xf4d47c),
            (_, 24..) => Color::hex(0xf0e6d0),
            _ => Color::hex(0xd94f4f),
        })?;
        let strip = (0..TRAIL_POINTS).flat_map(|pair| [0, 1, 2, 2, 1, 3].map(|corner| 2 * pair + corner));
        Ok(Self {
            banner: banner.with_color_key(Color::MAGENTA),
            flag: Vec::new(),
            places: Vec::new(),
            trail: Vec::new(),
            strip: strip.collect(),
        })
    }

    fn wave_flag(&mut self, seconds: f32) {
        self.flag.clear();
        for column in 0..=FLAG_COLUMNS {
            let along = column as f32 / FLAG_COLUMNS as f32;
            let (lift, slope) = (9.0 * along - 5.0 * seconds).sin_cos();
            let shade = Color::WHITE.lerp(Color::GRAY, 0.4 + 0.4 * slope);
            for down in [0.0, 1.0] {
                let position = (24.0 + 136.0 * along, 20.0 + 68.0 * down + 9.0 * along * lift);
                self.flag.push(Vertex::at(position).with_uv((along, down)).with_color(shade));
            }
        }
    }

    fn follow(&mut self, place: Vec2) {
        self.places.truncate(TRAIL_POINTS as usize);
        self.places.insert(0, place);
        self.trail.clear();
        for (age, pair) in self.places.windows(2).enumerate() {
            let life = 1.0 - age as f32 / TRAIL_POINTS as f32;
            let side = (pair[1] - pair[0]).normalize_or_zero().perp() * 6.0 * life;
            let color = Color::hex(0xb0487c).lerp(Color::hex(0x55dcc8), life).with_opacity(life);
            self.trail.extend([pair[0] - side, pair[0] + side].map(|at| Vertex::at(at).with_color(color)));
        }
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Mesh", 320, 180).with_args(), Meshes::new)
}
