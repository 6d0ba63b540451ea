//! Pads as Linux's drivers describe them, with the codes of `linux/input-event-codes.h`.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::layouts::{KNOWN_PADS, choose};
use super::mapping::{Hardware, Mapping, axis_position};
use crate::game::{Event, Input, PadButton, Stick};
use crate::host::window::pads::Pads;

const KEY: u32 = 0x1_0000;
const ABS: u32 = 0x3_0000;
const HAT: [u32; 2] = [0x10, 0x11];

/// A, B, X, Y, the bumpers, Back, Start, Guide and the thumbs.
const XPAD_BUTTONS: [u32; 11] = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
const SIX_AXES_AND_HAT: [u32; 8] = [0, 1, 2, 3, 4, 5, HAT[0], HAT[1]];

struct Pad {
    hardware: Hardware,
    mapping: Mapping,
    pads: Pads,
}

impl Pad {
    fn new(guid: &str, buttons: impl IntoIterator<Item = u32>, axes: &[u32], players_own: &str) -> Self {
        let hardware = Hardware {
            guid: guid.into(),
            buttons: buttons.into_iter().map(|code| KEY | code).collect(),
            axes: axes.iter().map(|code| ABS | code).collect(),
        };
        let mut pads = Pads::new(0.0);
        pads.connect(0);
        pads.events.clear();
        Self { mapping: choose(&hardware, players_own), hardware, pads }
    }

    /// A joystick that only the player's own mapping knows.
    fn mapped(entries: &str, axes: &[u32]) -> Self {
        let guid = "03000000efbe0000adde000001000000";
        Self::new(guid, 0x120..=0x12b, axes, &format!("{guid},A pad,{entries},platform:Linux,"))
    }

    fn report(&mut self, code: u32, value: f32) -> Vec<Event> {
        self.mapping.report(code, value, &mut self.pads, 0);
        // These follow from the rest, whatever the mapping.
        let is_derived = |event: &Event| match *event {
            Event::Down(Input::Pad(_, button)) | Event::Up(Input::Pad(_, button)) => {
                button.direction().is_some()
            }
            _ => matches!(event, Event::Trigger(..)),
        };
        self.pads.events.drain(..).filter(|event| !is_derived(event)).collect()
    }

    fn axis(&mut self, code: u32, value: i32, range: RangeInclusive<i32>) -> Vec<Event> {
        self.report(ABS | code, axis_position(value, *range.start(), *range.end()))
    }

    /// What happens as each button is tapped and each axis is swept.
    fn exercise(mut self) -> Vec<Vec<Event>> {
        let buttons = self.hardware.buttons.iter().flat_map(|&code| [(code, 1.0), (code, 0.0)]);
        let axes = self.hardware.axes.iter().flat_map(|&code| [(code, 1.0), (code, -1.0), (code, 0.0)]);
        let moves: Vec<_> = buttons.chain(axes).collect();
        moves.into_iter().map(|(code, value)| self.report(code, value)).collect()
    }
}

fn down(button: PadButton) -> Event {
    Event::Down(Input::Pad(0, button))
}

fn up(button: PadButton) -> Event {
    Event::Up(Input::Pad(0, button))
}

fn right_stick(x: f32, y: f32) -> [Event; 1] {
    [Event::Stick(0, Stick::Right, Vec2::new(x, y))]
}

#[test]
fn a_retro_pad_has_four_directions_on_two_axes() {
    let listed = "03000000790000001100000010010000";
    let other_firmware = "03000000790000001100000077070000";
    for guid in [listed, other_firmware] {
        let mut pad = Pad::new(guid, 0x120..=0x129, &[0, 1], "");
        for (axis, low, high) in [(0, PadButton::Left, PadButton::Right), (1, PadButton::Up, PadButton::Down)]
        {
            assert_eq!(pad.axis(axis, 127, 0..=255), []);
            assert_eq!(pad.axis(axis, 0, 0..=255), [down(low)]);
            assert_eq!(pad.axis(axis, 128, 0..=255), [up(low)]);
            assert_eq!(pad.axis(axis, 255, 0..=255), [down(high)]);
            assert_eq!(pad.axis(axis, 0, 0..=255), [up(high), down(low)]);
        }
    }
}

#[test]
fn an_axis_can_be_inverted_or_shared_by_two_triggers() {
    let mut pad = Pad::mapped("righty:a0~,lefttrigger:+a1,righttrigger:-a1,leftshoulder:a2~", &[0, 1, 2]);
    assert_eq!(pad.axis(0, 50, -100..=100), right_stick(0.0, -0.5));
    assert_eq!(pad.axis(1, 70, -100..=100), [down(PadButton::LeftTrigger)]);
    assert_eq!(pad.axis(1, 0, -100..=100), [up(PadButton::LeftTrigger)]);
    assert_eq!(pad.axis(1, -70, -100..=100), [down(PadButton::RightTrigger)]);
    assert_eq!(pad.axis(2, 255, 0..=255), []);
    assert_eq!(pad.axis(2, 0, 0..=255), [down(PadButton::LeftBumper)]);
}

#[test]
fn buttons_and_hats_can_push_a_stick_either_way() {
    let mut pad = Pad::mapped("-rightx:b0,+rightx:b1,-righty:h0.8,+righty:h0.2", &HAT);
    assert_eq!(pad.report(KEY | 0x120, 1.0), right_stick(-1.0, 0.0));
    assert_eq!(pad.report(KEY | 0x121, 1.0), right_stick(0.0, 0.0));
    assert_eq!(pad.report(KEY | 0x120, 0.0), right_stick(1.0, 0.0));
    assert_eq!(pad.report(KEY | 0x121, 0.0), right_stick(0.0, 0.0));
    assert_eq!(pad.axis(HAT[0], -1, -1..=1), right_stick(0.0, -1.0));
}

#[test]
fn the_hat_is_not_counted_among_the_axes() {
    let mut pad = Pad::mapped("rightx:a1", &[0, HAT[0], HAT[1], 0x28]);
    assert_eq!(pad.axis(HAT[0], 1, -1..=1), []);
    assert_eq!(pad.axis(0x28, i32::MAX, i32::MIN..=i32::MAX), right_stick(1.0, 0.0));
}

#[test]
fn a_trigger_is_down_past_half_way_and_does_not_chatter() {
    let mut pad = Pad::new("030000005e0400008e02000014010000", XPAD_BUTTONS, &SIX_AXES_AND_HAT, "");
    let mut pull = |percent| pad.axis(5, percent, 0..=100);
    assert_eq!(pull(45), []);
    assert_eq!(pull(70), [down(PadButton::RightTrigger)]);
    assert_eq!(pull(45), []);
    assert_eq!(pull(30), [up(PadButton::RightTrigger)]);
}

#[test]
fn unlisted_firmware_works_as_listed_firmware_does() {
    let bluetooth_axes = [0, 1, 2, 5, 9, 10, HAT[0], HAT[1]];
    let dualshock =
        [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x138, 0x139, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
    let pads = [
        // An Xbox Series pad by cable, another maker's pad on the same driver, and one by Bluetooth.
        (
            "030000005e040000120b000005050000",
            "030000005e040000120b000099050000",
            XPAD_BUTTONS.to_vec(),
            SIX_AXES_AND_HAT,
        ),
        (
            "030000005e040000120b000005050000",
            "03000000d6200000fefe000001010000",
            XPAD_BUTTONS.to_vec(),
            SIX_AXES_AND_HAT,
        ),
        (
            "050000005e040000130b000005050000",
            "050000005e040000130b000099050000",
            (0x130..=0x13e).collect(),
            bluetooth_axes,
        ),
        (
            "030000004c050000cc09000011810000",
            "030000004c050000cc09000099810000",
            dualshock.to_vec(),
            SIX_AXES_AND_HAT,
        ),
    ];
    for (listed, unlisted, buttons, axes) in pads {
        assert!(KNOWN_PADS.contains(listed) && !KNOWN_PADS.contains(unlisted));
        let [expected, got] =
            [listed, unlisted].map(|guid| Pad::new(guid, buttons.clone(), &axes, "").exercise());
        if buttons.contains(&0x138) {
            // The list uses only the axes of triggers that also have a button's code.
            let skipped = 2 * buttons.iter().position(|&code| code == 0x138).unwrap();
            let without = |events: &[Vec<Event>]| [&events[..skipped], &events[skipped + 4..]].concat();
            assert_eq!(without(&got), without(&expected), "{unlisted}");
        } else {
            assert_eq!(got, expected, "{unlisted}");
        }
    }
    let mut xbox = Pad::new("030000005e040000120b000099050000", XPAD_BUTTONS, &SIX_AXES_AND_HAT, "");
    assert_eq!(xbox.report(KEY | 0x133, 1.0), [down(PadButton::West)]);
    assert_eq!(xbox.axis(2, 716, 0..=1023), [down(PadButton::LeftTrigger)]);
    assert_eq!(xbox.axis(HAT[1], -1, -1..=1), [down(PadButton::Up)]);
    assert_eq!(xbox.axis(4, -32_768, -32_768..=32_767), right_stick(0.0, -1.0));
}

#[test]
fn a_players_own_mapping_comes_first_and_may_be_untidy() {
    let guid = "030000005e0400008e02000014010000";
    let own = format!(
        "\u{feff}{},Mine: 1,crc:1f,é:é,x:,y:b99,a:a,b:+,start:h9,back: b0 \r\n\r\n# {guid},Old,x:b0\n{guid},Theirs,y:b0,platform:Windows,",
        guid.to_uppercase()
    );
    let mut pad = Pad::new(guid, XPAD_BUTTONS, &SIX_AXES_AND_HAT, &own);
    assert_eq!(pad.report(KEY | 0x130, 1.0), [down(PadButton::Select)]);
}
