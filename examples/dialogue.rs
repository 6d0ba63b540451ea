//! A dialogue box: coloured spans, letters that are typed out and wobble, and emoji from a fallback font.
//! Space or a click shows the rest of a line, and then the next one.

use keyblit::text::{Anchor, Layout, Letter, Span};
use keyblit::{
    Canvas, Color, Config, Density, Font, Game, Key, MouseButton, Rect, Result, Shadow, Tick, Vec2,
};

const NIGHT: Color = Color::hex(0x14122b);
const DUSK: Color = Color::hex(0x6b3f7a);
const PAPER: Color = Color::hex(0xf4ecd8);
const GOLD: Color = Color::hex(0xffd166);
const ICE: Color = Color::hex(0x7fdcff);
const BLOOD: Color = Color::hex(0xff5470);

const PANEL: Rect = Rect::new(16.0, 104.0, 288.0, 64.0);
const MARGIN: f32 = 10.0;
const TICKS_PER_LETTER: u32 = 2;

#[derive(Clone, Copy)]
enum Mood {
    Calm,
    Wave,
    Shake,
}

struct Line {
    layout: Layout,
    /// One for each span.
    moods: Vec<Mood>,
}

struct Dialogue {
    name_font: Font,
    lines: Vec<Line>,
    current: usize,
    /// Since the current line began.
    ticks: u32,
}

impl Dialogue {
    fn new(_tick: &mut Tick) -> Result<Self> {
        let files = keyblit::embed!("assets/text", ["rounded.otf", "icons.ttf", "gold.fnt", "gold.png"]);
        let font =
            files.load::<Font>("rounded.otf")?.with_size(11.0).with_fallback(&files.load("icons.ttf")?);
        let loud = font.clone().with_size(15.0).with_letter_spacing(1.0);
        let plain = |text| (Span::new(text), Mood::Calm);
        let waving = |text, color| (Span::new(text).with_color(color), Mood::Wave);
        let script = [
            vec![
                plain("The lamp is nearly out. Bring me three "),
                waving("cold gems 💎", ICE),
                plain(" from the vault. And whatever you do:\n"),
                (Span::new("DO NOT WAKE IT!").with_color(BLOOD).with_font(&loud), Mood::Shake),
            ],
            vec![
                plain("Come back whole ❤ and I will light you a "),
                waving("star of your own ⭐", GOLD),
                plain(" to find the way home by."),
            ],
        ];
        let lines = script.map(|parts| {
            let (spans, moods): (Vec<_>, _) = parts.into_iter().unzip();
            Line {
                layout: Layout::new(&font, spans).with_color(PAPER).with_wrap(PANEL.width - 2.0 * MARGIN),
                moods,
            }
        });
        Ok(Self {
            name_font: files.load("gold.fnt")?,
            lines: lines.into(),
            current: 0,
            ticks: 0,
        })
    }

    fn typed(&self) -> usize {
        (self.ticks / TICKS_PER_LETTER) as usize
    }

    fn length(&self) -> usize {
        self.lines[self.current].layout.letters().len()
    }

    fn animate(&self, letter: &mut Letter, time: f32) {
        let place = letter.index as f32;
        // Each letter drops into place over its first ticks.
        let age = ((self.ticks as f32 - place * TICKS_PER_LETTER as f32) / 6.0).clamp(0.0, 1.0);
        letter.rect.y -= 3.0 * (1.0 - age);
        letter.color = letter.color.with_opacity(age);
        letter.rect = letter.rect.moved(match self.lines[self.current].moods[letter.span] {
            Mood::Calm => Vec2::ZERO,
            Mood::Wave => Vec2::new(0.0, 1.2 * (6.0 * time - 0.7 * place).sin()),
            Mood::Shake => 0.6 * Vec2::from_angle(40.0 * time + 2.4 * place * place),
        });
    }
}

impl Game for Dialogue {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.ticks += 1;
        if tick.pressed(Key::Space) || tick.pressed(MouseButton::Left) {
            if self.typed() < self.length() {
                self.ticks = self.length() as u32 * TICKS_PER_LETTER;
            } else {
                (self.current, self.ticks) = ((self.current + 1) % self.lines.len(), 0);
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let time = canvas.time().as_secs_f32();
        draw_lighthouse(canvas, time);

        let plate = Rect::new(PANEL.x + MARGIN, PANEL.y - 10.0, 58.0, 14.0);
        for rect in [PANEL, plate] {
            canvas.rect(rect.grown(1.0), GOLD);
            canvas.rect(rect, NIGHT);
        }
        canvas.text("KEEPER", (plate.x + 6.0, plate.center().y)).font(&self.name_font).anchor(Anchor::Middle);

        // The whole line is laid out already, so no word jumps to the next row as it is typed.
        canvas
            .layout(&self.lines[self.current].layout, PANEL.position() + MARGIN)
            .shadow(Shadow::offset(0.5, 1.0).with_opacity(1.0))
            .reveal(self.typed())
            .animate(|letter| self.animate(letter, time));

        if self.typed() >= self.length() {
            let corner = (PANEL.right() - 12.0, PANEL.bottom() - 2.0 + (6.0 * time).sin());
            canvas.text("▼", corner).color(GOLD).anchor(Anchor::Bottom);
        }
    }
}

fn draw_lighthouse(canvas: &mut Canvas, time: f32) {
    canvas.clear(NIGHT);
    for band in 0..11 {
        canvas.rect((0.0, 8.0 * band as f32, 320.0, 8.0), NIGHT.lerp(DUSK, band as f32 / 10.0));
    }
    for star in 0..40 {
        let twinkle = 0.6 + 0.4 * (2.0 * time + star as f32).sin();
        canvas.pixel(((star * star * 37 % 317) as f32, (star * 23 % 61) as f32), PAPER.with_opacity(twinkle));
    }
    for radius in [10.0, 18.0, 28.0] {
        canvas.circle((250.0, 33.0), radius + (5.0 * time).sin(), GOLD.with_opacity(0.1));
    }
    // The roof, the gallery, the tower and its rock, from the top down.
    let mut top = 24.0;
    for (width, height) in
        [(4.0, 2.0), (14.0, 3.0), (10.0, 8.0), (20.0, 3.0), (14.0, 40.0), (44.0, 4.0), (76.0, 4.0)]
    {
        canvas.rect((250.0 - width / 2.0, top, width, height), NIGHT);
        top += height;
    }
    canvas.rect((246.0, 29.0, 8.0, 8.0), GOLD);
}

fn main() -> Result {
    keyblit::run(Config::new("Dialogue", 320, 180).with_density(Density::Window).with_args(), Dialogue::new)
}
