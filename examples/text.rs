//! Text in the built-in font, an OTF and a BMFont: aligned, wrapped, outlined and shadowed.

use keyblit::{Align, Canvas, Color, Config, Density, Font, Game, Rect, Result, Shadow, Tick};

const PALE: Color = Color::hex(0x9fb0cc);
const INK: Color = Color::hex(0x0d0b1e);
const STORY: &str = "A panel can be measured before it is drawn, so this one fits its words at any width.";

struct Text {
    smooth: Font,
    gold: Font,
    panel_width: f32,
}

impl Text {
    fn new(_tick: &mut Tick) -> Result<Self> {
        // From the disk, each would be `Font::load(path)?`.
        let files = keyblit::embed!("assets/text", ["rounded.otf", "gold.fnt", "gold.png"]);
        let smooth = files.load::<Font>("rounded.otf")?.with_size(12.0);
        Ok(Self { smooth, gold: files.load("gold.fnt")?, panel_width: 0.0 })
    }
}

impl Game for Text {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.panel_width = 220.0 + 70.0 * tick.time().as_secs_f32().sin();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x2b2c50));
        let title = canvas.text("KEYBLIT TEXT!", (160.0, 12.0)).font(&self.gold).scale(3.0);
        title.align(Align::Center).outline(INK);

        let seconds = canvas.time().as_secs_f32();
        canvas.text("← Left", (12.0, 54.0));
        canvas.text(format_args!("{seconds:05.2} s"), (160.0, 54.0)).align(Align::Center);
        canvas.text("Right →", (308.0, 54.0)).align(Align::Right);
        canvas.text("Déjà vu, señor ♥ Größe ★ A missing glyph: 語", (12.0, 70.0)).color(PALE);
        canvas.text("A shadow", (12.0, 86.0)).shadow(Shadow::offset(1.0, 1.0).with_opacity(1.0));
        canvas.text("An outline", (80.0, 86.0)).outline(Color::hex(0xd43a4f));

        let panel = Rect::at((16.0, 112.0), self.smooth.measure_wrapped(STORY, self.panel_width));
        canvas.rect(panel.grown(4.0), INK);
        canvas.text(STORY, panel.position()).font(&self.smooth).wrap(self.panel_width);
    }
}

fn main() -> Result {
    // At the window's own density, smooth text is as fine as the screen.
    keyblit::run(Config::new("Text", 320, 180).with_density(Density::Window).with_args(), Text::new)
}
