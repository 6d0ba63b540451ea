//! Lengths and positions in ticks, which need no mixer.

use std::time::Duration;

use keyblit::{Bus, Sound};

use super::idle;
use crate::support::idle_at;

const SECOND: Duration = Duration::from_secs(1);

fn lasting(milliseconds: usize) -> Sound {
    Sound::from_samples(1000, vec![0.5; milliseconds]).unwrap()
}

#[test]
fn a_play_has_a_position_for_as_many_ticks_as_its_length() {
    for (tick_rate, milliseconds, length) in
        [(60, 1000, 60), (60, 50, 3), (60, 51, 4), (7, 3000, 21), (144, 1, 1)]
    {
        let (mut game, sound) = (idle_at(tick_rate), lasting(milliseconds));
        assert_eq!(sound.duration(), Duration::from_millis(milliseconds as u64));
        assert_eq!(game.step(1).tick().sound_length(&sound), length);
        assert!(!game.tick().is_playing(&sound));
        game.tick().play(&sound);
        for position in 0..length {
            assert_eq!(game.tick().sound_position(&sound), Some(position));
            game.step(1);
        }
        assert_eq!(game.tick().sound_position(&sound), None);
    }
}

#[test]
fn a_files_length_leaves_out_its_encoders_padding() {
    for name in ["16-bit.wav", "gapless.mp3", "vorbis.ogg", "16-bit.flac"] {
        let samples = super::sound_formats::sound_file(&format!("{name}.raw")).len() as u32 / 4;
        let sound = Sound::from_bytes(&super::sound_formats::sound_file(name)).unwrap();
        assert_eq!(sound.duration(), SECOND * samples / 8000, "{name}");
    }
}

#[test]
fn a_position_goes_round_the_loop_without_drift() {
    let (mut game, music) = (idle_at(60), lasting(1000).with_loop(SECOND / 2..SECOND * 3 / 5));
    game.tick().crossfade(&music, SECOND);
    for tick in 0..20_000 {
        let expected = if tick < 30 { tick } else { 30 + tick % 6 };
        assert_eq!(game.tick().sound_position(&music), Some(expected), "{tick}");
        game.step(1);
    }
}

#[test]
fn a_position_follows_pitch_pauses_and_stops() {
    let (mut game, sound) = (idle(), lasting(10_000));
    game.tick().play(&sound).pitch(2.0).tag(1);
    assert_eq!(game.step(10).tick().sound_position(&sound), Some(20));
    game.tick().bus(Bus::EFFECTS).paused(true);
    // It plays on for the half of a tick in which it fades out.
    assert_eq!(game.step(100).tick().sound_position(&sound), Some(21));
    game.tick().bus(Bus::EFFECTS).paused(false);
    game.tick().play(&sound).tag(2);
    let tick = game.step(5).tick();
    let tagged = [1, 2, 3].map(|tag| tick.tagged_sound_position(&sound, tag));
    assert_eq!((tick.sound_position(&sound), tagged), (Some(5), [Some(31), Some(5), None]));
    tick.stop(&sound).tag(2);
    tick.stop(&sound).tag(1).fade(SECOND / 10);
    assert_eq!(game.step(4).tick().sound_position(&sound), Some(39));
    assert!(!game.step(2).tick().is_playing(&sound));
}

#[test]
#[cfg(feature = "audio")]
fn a_position_is_where_the_mix_is() {
    // The level is the place in the sound, in units of 10 seconds.
    let sound = Sound::from_samples(8000, (0..40_000).map(|index| index as f32 / 80_000.0)).unwrap();
    let (mut game, sound) = (idle(), sound.with_loop(SECOND..3 * SECOND));
    game.tick().play(&sound).looping(true);
    for round in 0..12 {
        game.step(7).tick().adjust(&sound).pitch(0.5 + (round % 4) as f32).fade(SECOND / 3);
        game.step(9).tick().adjust(&sound).paused(true).fade(SECOND / 7);
        game.step(11).tick().adjust(&sound).paused(false);
        let heard = game.step(3).mixed_samples(8000).last().unwrap()[0] * 500.0;
        let position = game.tick().sound_position(&sound).unwrap() as f32;
        assert!((position - 0.1..position + 1.1).contains(&heard), "{position} and {heard} in round {round}");
    }
}
