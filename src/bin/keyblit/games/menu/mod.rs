//! The menu: a picture of each game, and the chosen game in its place until it quits.

#[cfg(test)]
mod tests;

use std::ffi::OsString;

use keyblit::{
    Align, Canvas, Event, Game, Image, MouseButton, PadButton, Rect, Result, Shadow, Sound, Tick, Vec2,
};

use crate::games::arcade::style::{GOLD, INK, MIST, NIGHT, PAPER, SLATE, caption};
use crate::games::arcade::touch::Fingers;
use crate::games::arcade::{Best, Stage, controls, image, sound};
use crate::games::{ball, breakout, runner, sokoban, stars};

const STAGE: Stage = Stage::new("keyblit", 640, 480);
const PICTURE_SIZE: Vec2 = Vec2::new(176.0, 120.0);
const CARD_SIZE: Vec2 = Vec2::new(184.0, 150.0);
/// Three cards over two.
const CARD_CORNERS: [(f32, f32); 5] =
    [(28.0, 92.0), (228.0, 92.0), (428.0, 92.0), (128.0, 258.0), (328.0, 258.0)];
const CARD_ABOVE_OR_BELOW: [usize; 5] = [3, 3, 4, 0, 2];

struct Entry {
    name: &'static str,
    about: &'static str,
    /// The name under which it saves a high score.
    score_name: Option<&'static str>,
    start: fn(&mut Tick) -> Result<Box<dyn Game>>,
}

/// In the order of the rows of pictures.png.
const ENTRIES: [Entry; 5] = [
    Entry {
        name: "Breakout",
        about: "Break the bricks and catch the gifts",
        score_name: Some(breakout::SCORE_NAME),
        start: |tick| Ok(Box::new(breakout::start(tick)?)),
    },
    Entry {
        name: "Sokoban",
        about: "Push every box onto a goal",
        score_name: None,
        start: |tick| Ok(Box::new(sokoban::start(tick)?)),
    },
    Entry {
        name: "Stars",
        about: "Dodge the rocks and collect the gems",
        score_name: Some(stars::SCORE_NAME),
        start: |tick| Ok(Box::new(stars::start(tick)?)),
    },
    Entry {
        name: "Ball",
        about: "Watch a ball bounce",
        score_name: None,
        start: |tick| Ok(Box::new(ball::start(tick)?)),
    },
    Entry {
        name: "Runner",
        about: "Watch a fox run",
        score_name: None,
        start: |tick| Ok(Box::new(runner::start(tick)?)),
    },
];

pub fn run(args: Vec<OsString>) -> Result {
    keyblit::dev::run(STAGE.config().with_args_from(args), Menu::new)
}

fn card(index: usize) -> Rect {
    Rect::at(CARD_CORNERS[index], CARD_SIZE)
}

fn card_at(point: Vec2) -> Option<usize> {
    (0..ENTRIES.len()).find(|&index| card(index).contains(point))
}

fn high_scores(tick: &mut Tick) -> [u32; ENTRIES.len()] {
    ENTRIES.map(|entry| entry.score_name.map_or(0, |name| Best::load(tick, name).score()))
}

struct Menu {
    chosen: usize,
    /// A window first reports where the pointer already was, and that is no choice.
    knows_pointer: bool,
    fingers: Fingers,
    playing: Option<Box<dyn Game>>,
    high_scores: [u32; ENTRIES.len()],
    backdrop: Image,
    pictures: Vec<Image>,
    title: Image,
    move_sound: Sound,
    start_sound: Sound,
}

impl Menu {
    fn new(tick: &mut Tick) -> Result<Self> {
        Ok(Self {
            chosen: 0,
            knows_pointer: false,
            fingers: Fingers::new(tick),
            playing: None,
            high_scores: high_scores(tick),
            backdrop: image!("breakout/backdrops.png")?.region((0.0, 0.0, 64.0, 64.0)),
            pictures: image!("menu/pictures.png")?.split(PICTURE_SIZE.x as u32, PICTURE_SIZE.y as u32)?,
            title: image!("menu/title.png")?,
            move_sound: sound!("menu/move.wav")?,
            start_sound: sound!("menu/start.wav")?,
        })
    }

    fn choose(&mut self, tick: &mut Tick) -> Result {
        let (before, count) = (self.chosen, ENTRIES.len());
        if tick.repeated((controls::LEFT, PadButton::StickLeft)) {
            self.chosen = (self.chosen + count - 1) % count;
        }
        if tick.repeated((controls::RIGHT, PadButton::StickRight)) {
            self.chosen = (self.chosen + 1) % count;
        }
        if tick.pressed((controls::UP, controls::DOWN, PadButton::StickUp, PadButton::StickDown)) {
            self.chosen = CARD_ABOVE_OR_BELOW[self.chosen];
        }
        let clicked = card_at(tick.pointer()).filter(|_| tick.pressed(MouseButton::Left));
        let moved = controls::moved_pointer(tick);
        let pointed_at = moved.filter(|_| self.knows_pointer).and_then(card_at);
        self.knows_pointer |= moved.is_some();
        self.chosen = clicked.or(pointed_at).unwrap_or(self.chosen);

        if clicked.is_some() || tick.pressed((controls::CONFIRM, PadButton::Start)) {
            tick.play(&self.start_sound);
            self.playing = Some((ENTRIES[self.chosen].start)(tick)?);
        } else if self.chosen != before {
            tick.play(&self.move_sound);
        }
        Ok(())
    }

    fn draw_card(&self, canvas: &mut Canvas, index: usize) {
        let is_chosen = index == self.chosen;
        let (lift, edge, name, dimming) =
            if is_chosen { (4.0, GOLD, GOLD, 0.0) } else { (0.0, SLATE, PAPER, 0.25) };
        canvas.rect(card(index).moved((4.0, 4.0)), INK.with_opacity(0.5));
        let card = card(index).moved((0.0, -lift));
        canvas.rect(card, edge);
        canvas.rect(card.grown(-2.0), NIGHT);
        canvas.sprite(&self.pictures[index], card.position() + 4.0).fill(NIGHT, dimming);
        if let score @ 1.. = self.high_scores[index] {
            let at = card.position() + PICTURE_SIZE - Vec2::Y * 9.0;
            canvas.text(format_args!("BEST {score}"), at).align(Align::Right).color(GOLD).outline(INK);
        }
        caption(canvas, ENTRIES[index].name, (card.center().x, card.bottom() - 23.0), 2.0, name);
    }
}

impl Game for Menu {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.fingers.update(tick, &[]);
        let Some(game) = &mut self.playing else {
            controls::quit_if_asked(tick, None);
            return self.choose(tick);
        };
        game.update(tick)?;
        // A game that quits comes back here, but closing the window ends everything.
        if !tick.quitting() || tick.events().contains(&Event::Close) {
            return Ok(());
        }
        tick.keep_open();
        self.exit(tick)?;
        (self.high_scores, self.knows_pointer) = (high_scores(tick), false);
        tick.stop_sounds();
        STAGE.enter(tick)
    }

    fn draw(&self, canvas: &mut Canvas) {
        if let Some(game) = &self.playing {
            return game.draw(canvas);
        }
        let size = canvas.size();
        canvas.sprite(&self.backdrop, Vec2::ZERO).size(size).repeat(Vec2::ZERO);
        canvas
            .sprite(&self.title, (size.x / 2.0, 44.0))
            .centered()
            .shadow(Shadow::offset(4.0, 4.0).with_opacity(0.4));
        (0..ENTRIES.len()).for_each(|index| self.draw_card(canvas, index));
        caption(canvas, ENTRIES[self.chosen].about, (size.x / 2.0, 424.0), 2.0, PAPER);
        let help = "Arrows or mouse choose     Space or click plays     Esc comes back here, then quits";
        caption(canvas, self.fingers.choose("Tap a game to play it", help), (size.x / 2.0, 458.0), 1.0, MIST);
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        self.playing.take().map_or(Ok(()), |mut game| game.exit(tick))
    }
}
