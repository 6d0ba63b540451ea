//! Any number of channels as left and right, which are a vector's `x` and `y`.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use glam::Vec2;
use symphonia::core::audio::Position;

/// Appends the samples of `channels`, which are in the order of the bits of `speakers`.
pub(super) fn append(frames: &mut Vec<Vec2>, channels: &[Vec<f32>], speakers: Position) {
    match channels {
        [] => {}
        [mono] => frames.extend(mono.iter().copied().map(Vec2::splat)),
        [left, right] => frames.extend(left.iter().zip(right).map(|(&left, &right)| Vec2::new(left, right))),
        [first, ..] => {
            let start = frames.len();
            frames.resize(start + first.len(), Vec2::ZERO);
            for (channel, gain) in channels.iter().zip(gains(speakers, channels.len())) {
                for (frame, &sample) in frames[start..].iter_mut().zip(channel) {
                    *frame += gain * sample;
                }
            }
        }
    }
}

/// How much of each channel goes to each side, scaled so that no sum can clip.
fn gains(stated: Position, count: usize) -> Vec<Vec2> {
    let speakers = if stated.iter().count() == count { stated } else { usual_speakers(count) };
    let gains: Vec<Vec2> = speakers.iter().map(gain).collect();
    let sum = gains.iter().fold(Vec2::ZERO, |sum, &gain| sum + gain);
    gains.into_iter().map(|gain| gain / sum.max_element().max(1.0)).collect()
}

fn usual_speakers(count: usize) -> Position {
    match count {
        // Quadraphonic, 5.0, 6.1 and 7.1. The others take the first speakers of the list.
        4 => Position::from_bits_truncate(0x33),
        5 => Position::from_bits_truncate(0x37),
        7 => Position::from_bits_truncate(0x70f),
        8 => Position::from_bits_truncate(0x63f),
        _ => Position::all().iter().take(count).collect(),
    }
}

/// The usual stereo downmix, which leaves out the subwoofer.
fn gain(speaker: Position) -> Vec2 {
    use Position as P;
    match speaker {
        P::FRONT_LEFT | P::FRONT_LEFT_CENTER => Vec2::new(1.0, 0.0),
        P::FRONT_RIGHT | P::FRONT_RIGHT_CENTER => Vec2::new(0.0, 1.0),
        P::FRONT_CENTER => Vec2::splat(HALF_POWER),
        P::REAR_LEFT | P::SIDE_LEFT | P::TOP_FRONT_LEFT | P::TOP_REAR_LEFT => Vec2::new(HALF_POWER, 0.0),
        P::REAR_RIGHT | P::SIDE_RIGHT | P::TOP_FRONT_RIGHT | P::TOP_REAR_RIGHT => Vec2::new(0.0, HALF_POWER),
        P::LFE1 | P::LFE2 => Vec2::ZERO,
        _ => Vec2::splat(0.5),
    }
}
