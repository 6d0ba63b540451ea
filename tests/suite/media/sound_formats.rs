//! Sound files as encoders write them and as other programs leave them. Each must load with or without
//! the `audio` feature, and with it must play as ffmpeg does. `scripts/art/sound_formats.py` makes them.

use std::fs;

use keyblit::Sound;

const FOLDER: &str = "tests/data/sounds/formats";

pub fn sound_file(name: &str) -> Vec<u8> {
    fs::read(format!("{FOLDER}/{name}")).unwrap()
}

/// ffmpeg's left and right samples for a file.
fn reference(name: &str) -> Vec<f32> {
    let bytes = sound_file(&format!("{name}.raw"));
    bytes.as_chunks().0.iter().map(|&sample| f32::from(i16::from_le_bytes(sample)) / 32_768.0).collect()
}

/// Checks that `bytes` play as `expected`, and then end.
#[track_caller]
#[cfg_attr(not(feature = "audio"), expect(unused_variables, reason = "the sound can only be loaded"))]
fn assert_plays(case: &str, bytes: &[u8], expected: &[f32]) {
    let sound = Sound::from_bytes(bytes).unwrap_or_else(|error| panic!("{case}: {error}"));
    #[cfg(feature = "audio")]
    {
        // Decoders of ADPCM round their steps in different ways.
        let tolerance = if case.contains("adpcm") { 0.005 } else { 0.0002 };
        let mut game = super::idle();
        game.tick().play(&sound);
        let mixed = game.step(40).mixed_samples(if case.contains("44100") { 44_100 } else { 8000 });
        let (heard, after) = mixed.as_flattened().split_at(expected.len());
        let wrong =
            heard.iter().zip(expected).position(|(heard, expected)| (heard - expected).abs() > tolerance);
        assert_eq!(wrong.map(|at| (at / 2, heard[at], expected[at])), None, "{case}");
        assert!(after.iter().all(|sample| sample.abs() < 1e-6), "{case} goes on too long");
    }
}

fn id3v2(flags: u8, content: &[u8]) -> Vec<u8> {
    let size = [0, 0, (content.len() >> 7) as u8, content.len() as u8 & 0x7f];
    [b"ID3\x04\0", &[flags][..], &size, content].concat()
}

fn id3v1() -> Vec<u8> {
    format!("TAG{:125}", "A title").into_bytes()
}

/// An APE tag with a header, of one item.
fn ape(item: &[u8]) -> Vec<u8> {
    let edge = |flags: u32| {
        let fields = [2000, item.len() as u32 + 32, 1, flags, 0, 0].map(u32::to_le_bytes);
        [b"APETAGEX", fields.as_flattened()].concat()
    };
    [&edge(0xa000_0000), item, &edge(0x8000_0000)].concat()
}

fn chunk(name: &[u8; 4], stated_length: usize, body: &[u8]) -> Vec<u8> {
    [name, &(stated_length as u32).to_le_bytes(), body].concat()
}

#[test]
fn every_encoders_file_plays_as_in_ffmpeg() {
    let names = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| !name.ends_with(".raw")).collect();
    assert!(names.len() > 20, "{names:?}");
    for name in names {
        assert_plays(&name, &sound_file(&name), &reference(&name));
    }
}

#[test]
fn tags_around_a_file_of_any_format_are_passed_over() {
    // A cover picture can hold any bytes, even those of a sound.
    let cover = sound_file("variable-rate.mp3");
    let with_footer = [id3v2(0x10, b"text"), b"3DI\x04\0\x10\0\0\0\x04".to_vec()].concat();
    let leading = [
        id3v2(0, &cover),
        [id3v2(0, b"first"), id3v2(0, b"second"), vec![0; 100]].concat(),
        with_footer.clone(),
    ];
    let trailing = [id3v1(), ape(&cover), [with_footer, ape(b"item"), id3v1()].concat()];
    for name in
        ["16-bit.wav", "piped-by-sox.wav", "vorbis.ogg", "gapless.mp3", "no-header.mp3", "16-bit.flac"]
    {
        let (file, expected) = (sound_file(name), reference(name));
        for (index, (before, after)) in leading.iter().zip(&trailing).enumerate() {
            assert_plays(&format!("{name}, {index}"), &[before, &file[..], after].concat(), &expected);
        }
    }
}

#[test]
fn an_ogg_plays_after_a_tag_of_the_wrong_length() {
    let tag = id3v2(0, b"A title");
    for before in [&tag[..12], &[&tag[..], b" and more"].concat()] {
        assert_plays("a wrong tag", &[before, &sound_file("vorbis.ogg")].concat(), &reference("vorbis.ogg"));
    }
}

#[test]
fn a_wav_plays_whatever_its_lengths_say() {
    let (file, expected) = (sound_file("16-bit.wav"), reference("16-bit.wav"));
    let (format, samples) = (&file[12..36], &file[44..]);
    let data = |stated_length| chunk(b"data", stated_length, samples);
    let whole = data(samples.len());
    let cases: [(&str, &[&[u8]]); 10] = [
        ("as it was", &[format, &whole]),
        ("two bytes too long", &[format, &data(samples.len() + 2)]),
        ("the file's length", &[format, &data(file.len())]),
        ("never finished", &[format, &data(0)]),
        ("unknown", &[format, &data(u32::MAX as usize)]),
        ("an odd chunk", &[format, &chunk(b"note", 3, b"odd\0"), &whole]),
        ("an odd chunk without padding", &[format, &chunk(b"note", 3, b"odd"), &whole]),
        (
            "broken notes",
            &[&chunk(b"LIST", 12, b"INFOINAM\xff\xff\0\0"), format, &whole, b"LIST\xff\xff\xff\0"],
        ),
        ("a long format", &[&chunk(b"fmt ", 22, &format[8..]), &[0; 6], &whole]),
        ("the format last", &[&whole, format]),
    ];
    for (case, chunks) in cases {
        for stated_length in [0, file.len() - 16, file.len(), u32::MAX as usize] {
            assert_plays(
                case,
                &chunk(b"RIFF", stated_length, &[b"WAVE", &chunks.concat()[..]].concat()),
                &expected,
            );
        }
    }
    assert_plays("cut within a sample", &file[..file.len() - 5], &expected[..expected.len() - 4]);
    let empty = [&file[..36], &chunk(b"data", 0, b""), &chunk(b"LIST", 4, b"INFO")].concat();
    assert_plays("empty, with notes", &empty, &[]);
}

#[test]
fn a_broken_comment_does_not_stop_a_flac() {
    let file = sound_file("16-bit.flac");
    let with_comment = [&file[..42], b"\x04\0\0\x04\xff\xff\xff\xff", &file[42..]].concat();
    assert_plays("a broken comment", &with_comment, &reference("16-bit.flac"));
}

#[test]
fn an_mp3_may_start_after_junk() {
    let file = [b"\xff\xfb\x90 the end of a frame", &sound_file("gapless.mp3")[..]].concat();
    assert_plays("junk", &file, &reference("gapless.mp3"));
}

#[test]
fn joined_ogg_files_play_in_turn() {
    let names = ["vorbis.ogg", "5.1.ogg"];
    assert_plays("joined", &names.map(sound_file).concat(), &names.map(reference).concat());
}

#[test]
#[cfg(feature = "audio")]
fn joined_mp3_files_play_in_turn() {
    let energy = |copies| {
        let mut game = super::idle();
        game.tick().play(&Sound::from_bytes(&sound_file("gapless.mp3").repeat(copies)).unwrap());
        game.step(40).mixed_samples(8000).iter().map(|[left, _]| left * left).sum::<f32>()
    };
    assert!((energy(2) / energy(1) - 2.0).abs() < 0.05);
}
