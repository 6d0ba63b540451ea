//! What the harness tells of sounds, with or without the `audio` feature.

use std::time::Duration;

use keyblit::testing::Harness;
use keyblit::{Canvas, Config, Game, Key, Result, Sound, Tick};

struct Jumper {
    jump: Sound,
}

fn music() -> Result<Sound> {
    Sound::load("examples/assets/sound/music.ogg")
}

impl Jumper {
    fn new(tick: &mut Tick) -> Result<Self> {
        tick.play(&music()?).looping(true);
        Ok(Self { jump: Sound::from_samples(8000, [0.5; 80])? })
    }
}

impl Game for Jumper {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.pressed(Key::Space) {
            tick.play(&self.jump);
            tick.adjust(&self.jump).pan(1.0);
            tick.stop(&self.jump);
        }
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

#[test]
fn the_harness_lists_the_sounds_that_were_started() {
    let mut game = Harness::new(Config::new("Jumper", 8, 8), Jumper::new).unwrap();
    let (music, jump) = (music().unwrap(), game.game().jump.clone());
    assert_eq!((game.times_played(&music), game.times_played(&jump)), (1, 0));
    game.tap(Key::Space).step(5).tap(Key::Space).step(1);
    assert_eq!(game.times_played(&jump), 2);
    assert_eq!(game.sounds_played(), [music, jump.clone(), jump]);
}

#[test]
fn a_crossfade_counts_as_a_play_only_when_it_starts_its_sound() {
    let [calm, battle] = [0.1, 0.2].map(|level| Sound::from_samples(8000, [level; 80]).unwrap());
    let (mut game, fade) = (super::idle(), Duration::from_millis(100));
    for (music, ticks) in [(&calm, 20), (&battle, 2), (&calm, 20), (&battle, 20)] {
        for _ in 0..ticks {
            game.step(1).tick().crossfade(music, fade);
        }
    }
    game.tick().stop_sounds();
    game.tick().crossfade(&battle, fade);
    assert_eq!(game.sounds_played(), [calm, battle.clone(), battle.clone(), battle]);
}

#[test]
fn a_random_pitch_leaves_the_games_random_numbers_alone() {
    let mut game = super::idle();
    let before = game.tick().random().clone();
    game.tick().play(&music().unwrap()).random_pitch(0.5..2.0);
    assert_eq!(*game.step(1).tick().random(), before);
}

#[test]
fn sounds_are_equal_by_content() {
    let sound = |rate, level| Sound::from_samples(rate, [level; 4]).unwrap();
    assert_eq!(sound(8000, 0.5), sound(8000, 0.5));
    assert_ne!(sound(8000, 0.5), sound(8000, 0.4));
    assert_ne!(sound(8000, 0.5), sound(9000, 0.5));
}
