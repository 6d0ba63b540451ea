//! Music, buses and placed sounds. Each sound is one level throughout, so the mix shows what happened to it.

use std::time::Duration;

use keyblit::testing::Harness;
use keyblit::*;

const RATE: u32 = 6000;
const SPEECH: Bus = Bus::new("speech");

struct Jukebox;

impl Game for Jukebox {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

fn start() -> Result<Harness<Jukebox>> {
    Harness::new(Config::new("Jukebox", 64, 64), |_| Ok(Jukebox))
}

/// One second of it.
fn hum(level: f32) -> Result<Sound> {
    Sound::from_samples(RATE, vec![level; RATE as usize])
}

/// Plays long enough for a change to settle, and gives the last sample.
fn heard(game: &mut Harness<Jukebox>) -> [f32; 2] {
    *game.step(6).mixed_samples(RATE).last().unwrap()
}

#[track_caller]
fn assert_hears(game: &mut Harness<Jukebox>, level: f32) {
    let sample = heard(game);
    assert!(sample.iter().all(|side| (side - level).abs() < 0.01), "{sample:?} is not {level}");
}

#[test]
fn a_bus_changes_its_own_sounds() -> Result {
    let (mut game, voice, rain) = (start()?, hum(0.4)?, hum(0.1)?);
    game.tick().play(&voice).bus(SPEECH);
    game.tick().play(&rain);
    assert_hears(&mut game, 0.5);
    game.tick().bus(SPEECH).volume(0.5).low_pass(700.0);
    assert_hears(&mut game, 0.3);
    game.tick().bus(Bus::EFFECTS).paused(true);
    assert_hears(&mut game, 0.2);
    game.tick().bus(SPEECH).stop().fade(Duration::from_millis(20));
    assert_hears(&mut game, 0.0);
    assert_eq!((game.tick().is_playing(&voice), game.tick().is_playing(&rain)), (false, true));
    Ok(())
}

#[test]
fn music_replaces_music_and_loops_after_its_introduction() -> Result {
    let (mut game, calm) = (start()?, hum(0.1)?);
    let battle = hum(0.3)?.with_loop(Duration::from_millis(500)..);
    game.tick().crossfade(&calm, Duration::from_millis(50));
    assert_hears(&mut game, 0.1);
    game.tick().crossfade(&battle, Duration::from_millis(50)).tag(7);
    assert_hears(&mut game, 0.3);

    let tick = game.step(64).tick();
    assert_eq!((battle.duration(), tick.sound_length(&battle)), (Duration::from_secs(1), 60));
    assert_eq!((tick.sound_position(&calm), tick.sound_position(&battle)), (None, Some(40)));
    assert_eq!(
        (tick.tagged_sound_position(&battle, 7), tick.tagged_sound_position(&battle, 8)),
        (Some(40), None)
    );
    Ok(())
}

#[test]
fn placed_sounds_fall_off_and_voices_are_limited() -> Result {
    let (mut game, blast) = (start()?, hum(0.2)?.with_max_voices(2));
    game.tick().set_listener((500.0, 0.0), 100.0);
    for _ in 0..5 {
        game.tick().play(&blast).at((500.0, 0.0)).random_pitch(0.9..1.1);
    }
    assert_hears(&mut game, 0.4);
    game.tick().adjust(&blast).at((500.0, 50.0));
    assert_hears(&mut game, 0.2);
    game.tick().adjust(&blast).at((550.0, 0.0));
    let [left, right] = heard(&mut game);
    assert!(left < right);
    game.tick().set_listener((0.0, 0.0), 100.0);
    assert_hears(&mut game, 0.0);
    Ok(())
}

#[test]
fn flac_and_mp3_load_without_padding() -> Result {
    let files = keyblit::embed!(".", ["tone.flac", "tone.mp3"]);
    let (flac, mp3): (Sound, Sound) = (files.load("tone.flac")?, files.load("tone.mp3")?);
    let samples = |sound: &Sound| (sound.duration().as_secs_f64() * 8000.0).round();
    assert_eq!((samples(&flac), samples(&mp3)), (200.0, 700.0));
    Ok(())
}
