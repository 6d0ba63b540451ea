use std::time::Duration;

use keyblit::testing::Harness;
use keyblit::{
    Canvas, Color, Config, Density, Error, Event, Game, Image, Key, Random, Result, Surface, Tick,
};

use super::{config, watch};

#[test]
fn time_comes_from_the_tick_count() {
    let mut game = watch(|tick| (tick.count(), tick.time().as_nanos(), tick.delta().as_nanos()));
    let expected = [(0, 0, 16_666_667), (1, 16_666_667, 16_666_667), (2, 33_333_334, 16_666_666)];
    assert_eq!(game.step(3).game().seen, expected);
    game.tick().set_tick_rate(200);
    assert_eq!(game.step(10).tick().time(), Duration::from_millis(100));
}

#[test]
fn the_seed_is_zero_unless_configured_and_a_flag_wins() {
    let random = |config| Harness::new(config, Painter::new).unwrap().tick().random().clone();
    assert_eq!(random(config()), Random::new(0));
    assert_eq!(random(config().with_seed(5)), Random::new(5));
    assert_eq!(random(config().with_args_from(["game", "--seed", "6"]).with_seed(5)), Random::new(6));
}

/// Paints one more pixel of a row at each tick, and shows it above an image.
struct Painter {
    row: Surface,
    image: Image,
    losses: u32,
}

impl Painter {
    fn new(_: &mut Tick) -> Result<Self> {
        Ok(Self {
            row: Surface::new(8, 1)?,
            image: Image::new(1, 1, Color::GREEN)?,
            losses: 0,
        })
    }
}

impl Game for Painter {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.pressed(Key::X) {
            return Err(Error::new("out of paint"));
        }
        self.losses += u32::from(tick.surfaces_lost());
        let x = tick.count() as f32;
        tick.paint(&self.row, |canvas| _ = canvas.pixel((x, 0.0), Color::RED));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.surface(&self.row, (0.0, 0.0));
        canvas.sprite(&self.image, (0.0, canvas.fraction()));
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        tick.save("painted", 2, tick.count().to_string())
    }
}

fn red_pixels(picture: &Image) -> Vec<i32> {
    (0..picture.width() as i32).filter(|&x| picture.pixel((x, 0)) == Some(Color::RED)).collect()
}

#[test]
fn a_picture_follows_exactly_the_updates_so_far() {
    let mut game = Harness::new(config(), Painter::new).unwrap();
    assert_eq!(red_pixels(&game.picture()), [0; 0]);
    assert_eq!(red_pixels(&game.step(3).picture()), [0, 1, 2]);
    let stats = game.draw().unwrap();
    assert_eq!((stats.quads, stats.uploaded_bytes), (2, 0));
}

#[test]
fn the_picture_is_the_size_times_the_density() {
    let mut game = Harness::new(config().with_density(Density::Fixed(2)), Painter::new).unwrap();
    assert_eq!(red_pixels(&game.step(1).picture()), [0, 1]);
    game.tick().set_size(3, 5).unwrap();
    assert_eq!(game.picture().size(), (6.0, 10.0).into());
    assert!(game.tick().set_size(0, 5).is_err());
    let error = Harness::new(Config::new("Huge", 99_999, 1), Painter::new).unwrap_err();
    assert_eq!(error.to_string(), "a game cannot be 99999x1: each side is from 1 to 16384 pixels");
}

#[test]
fn a_window_event_out_of_range_leaves_a_game_that_can_be_drawn() {
    let mut game = Harness::new(config(), Painter::new).unwrap();
    game.send(Event::Density(0)).send(Event::Scale(0)).step(1);
    assert!(game.send(Event::Resize((-5, 4).into())).try_step(1).is_err());
    assert_eq!((game.picture().size(), game.tick().scale()), ((8.0, 6.0).into(), 1));
}

#[test]
fn a_lost_device_is_told_once_and_images_come_back() {
    let mut game = Harness::new(config(), Painter::new).unwrap();
    let picture = game.step(2).lose_device().step(2).picture();
    assert_eq!(red_pixels(&picture), [2, 3]);
    assert_eq!((game.game().losses, picture.pixel((0, 1))), (1, Some(Color::GREEN)));
}

#[test]
fn a_blit_may_overlap_itself_and_is_clipped_to_both_surfaces() {
    let mut game = watch(|_| ());
    let (tick, row) = (game.tick(), Surface::new(4, 1).unwrap());
    let numbered = Image::from_fn(4, 1, |x, _| Color::rgb(x as u8, 0, 0)).unwrap();
    tick.paint(&row, |canvas| _ = canvas.sprite(&numbered, (0.0, 0.0)));
    tick.blit(&row, (-1.0, 0.0, 9.0, 9.0), &row, (1.0, 0.0));
    let reds: Vec<u8> = tick.read(&row).unwrap().to_rgba().into_iter().step_by(4).collect();
    assert_eq!(reds, [0, 1, 0, 1]);
}

#[test]
fn an_updates_error_stops_the_steps() {
    let mut game = Harness::new(config(), Painter::new).unwrap();
    assert_eq!(game.step(2).tap(Key::X).try_step(5).unwrap_err().to_string(), "out of paint");
    assert_eq!(game.tick().count(), 2);
}

#[test]
fn saved_data_outlasts_a_restart_and_no_other_harness_sees_it() {
    let mut game = Harness::new(config(), Painter::new).unwrap();
    let saved = game.step(4).restart(Painter::new).unwrap().tick().load("painted").unwrap();
    assert_eq!((saved.version(), saved.bytes()), (2, &b"4"[..]));
    assert_eq!(watch(|_| ()).tick().load("painted"), None);
    assert!(game.tick().save("", 1, "nameless").is_err());
}
