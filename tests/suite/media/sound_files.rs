//! Loading sounds.

use keyblit::{Files, Sound};

const PICTURE: &[u8] = include_bytes!("../../../docs/games.gif");

#[test]
fn a_file_that_is_no_sound_is_named() {
    let files = Files::embedded(&[("song.mp3", b"ID3\x04"), ("empty.wav", b""), ("a.gif", PICTURE)]);
    for path in ["song.mp3", "empty.wav", "a.gif"] {
        let message = files.load::<Sound>(path).unwrap_err().to_string();
        assert_eq!(
            message,
            format!("{path}: not a WAV, Ogg Vorbis, MP3 or FLAC sound; convert it to one of those")
        );
    }
    assert!(Sound::load("nowhere.wav").unwrap_err().to_string().starts_with("cannot read nowhere.wav"));
    assert!(Sound::from_samples(0, [0.0]).unwrap_err().to_string().contains("sample rate is 0 Hz"));
}

/// A WAV of 8,000 samples a second. `format` is 1 for whole numbers and 3 for floats.
pub fn wav(format: u16, channels: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    let (length, frame) = (data.len() as u32, channels * bits / 8);
    let short = |pair: [u16; 2]| pair.map(u16::to_le_bytes).concat();
    let long = |pair: [u32; 2]| pair.map(u32::to_le_bytes).concat();
    let rates = long([8000, 8000 * u32::from(frame)]);
    let header = [short([format, channels]), rates, short([frame, bits])].concat();
    let (riff, length) = ((36 + length).to_le_bytes(), length.to_le_bytes());
    [b"RIFF", &riff[..], b"WAVEfmt \x10\0\0\0", &header, b"data", &length, data].concat()
}

#[test]
fn headers_are_checked_even_without_the_decoder() {
    let whole = wav(1, 1, 16, &[0; 64]);
    let faults = [
        (&whole[..30], "is broken or cut short before its samples"),
        (b"RIFX\0\0\0\0WAVE", "is a big-endian WAV; convert it to an ordinary one"),
        (b"fLaC\0\0\0\x22", "is broken or cut short before its samples"),
        (&wav(1, 0, 16, &[0; 24]), "has 0 channels, outside 1..=18"),
    ];
    for (bytes, cause) in faults {
        let files = Files::embedded(&[("a.wav", bytes.to_vec().leak())]);
        assert_eq!(
            files.load::<Sound>("a.wav").unwrap_err().to_string(),
            format!("a.wav: the sound {cause}")
        );
    }
}

#[cfg(feature = "audio")]
mod decoded {
    use super::super::idle;
    use super::super::sound_formats::sound_file;
    use super::*;
    use crate::support::damaged;

    const OGG: &[u8] = include_bytes!("../../data/sounds/stereo.ogg");

    fn heard(bytes: &[u8], sample_rate: u32, ticks: u64) -> Vec<[f32; 2]> {
        let mut game = idle();
        game.tick().play(&Sound::from_bytes(bytes).unwrap());
        game.step(ticks).mixed_samples(sample_rate)
    }

    #[test]
    fn every_depth_of_wav_gives_the_same_levels() {
        let floats = [0.5_f32, -0.25].map(f32::to_le_bytes).concat();
        let depths: [(u16, u16, &[u8]); 4] = [
            (1, 8, &[0xc0, 0x60]),
            (1, 16, &[0, 0x40, 0, 0xe0]),
            (1, 24, &[0, 0, 0x40, 0, 0, 0xe0]),
            (3, 32, &floats),
        ];
        for (format, bits, data) in depths {
            assert_eq!(heard(&wav(format, 1, bits, data), 8000, 1)[..3], [[0.5; 2], [-0.25; 2], [0.0; 2]]);
            assert_eq!(heard(&wav(format, 2, bits, data), 8000, 1)[..2], [[0.5, -0.25], [0.0; 2]]);
        }
    }

    #[test]
    fn ogg_keeps_its_channels_pitch_and_length_at_another_rate() {
        let mixed = heard(OGG, 48_000, 30);
        for (index, [left, right]) in mixed.iter().enumerate().take(23_000).skip(1000) {
            let wave = |hertz: f64| (std::f64::consts::TAU * hertz * index as f64 / 48_000.0).sin() as f32;
            assert!(
                (left - 0.5 * wave(440.0)).abs() < 0.05 && (right - 0.25 * wave(880.0)).abs() < 0.05,
                "{index}"
            );
        }
        assert!(mixed[24_010..].iter().all(|frame| *frame == [0.0; 2]));
    }

    #[test]
    fn broken_and_unsupported_sounds_are_named() {
        let no_mp3_in_a_wav = wav(0x55, 1, 16, &[0; 64]);
        for bytes in [&no_mp3_in_a_wav, &wav(0x31, 1, 0, &[0; 65]), &OGG[..200], &OGG[..OGG.len() - 300]] {
            let files = Files::embedded(&[("a.snd", bytes.to_vec().leak())]);
            let message = files.load::<Sound>("a.snd").unwrap_err().to_string();
            assert!(message.starts_with("a.snd: the sound is broken"), "{message}");
        }
    }

    #[test]
    fn a_sound_past_the_limit_is_refused() {
        let message = Sound::from_bytes(&wav(1, 1, 8, &vec![0; (1 << 26) + 1])).unwrap_err().to_string();
        assert!(message.starts_with("the sound is longer than the limit of 67108864 samples"), "{message}");
    }

    #[test]
    fn damaged_sounds_are_refused_or_play() {
        let (whole, float) = (wav(1, 2, 16, &[0x33; 64]), wav(3, 1, 32, &[0x3e; 64]));
        let others = ["ms-adpcm.wav", "ima-adpcm.wav", "gapless.mp3", "16-bit.flac"].map(sound_file);
        for bytes in others.iter().map(Vec::as_slice).chain([&whole, &float, OGG]) {
            let sounds: Vec<Sound> =
                damaged(bytes, 400).filter_map(|bytes| Sound::from_bytes(&bytes).ok()).collect();
            assert!(sounds.len() < 390, "{} loaded", sounds.len());
            let mut game = idle();
            for sound in &sounds {
                game.tick().play(sound).looping(true);
            }
            assert!(game.step(2).mixed_samples(8000).as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        }
    }
}
