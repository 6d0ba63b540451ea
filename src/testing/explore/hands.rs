//! Makes up a player's input.
//!
//! Input that is new on every tick goes nowhere. So the hands keep a few habits for a while, such as
//! holding one key and tapping another, and then take up others.

use glam::{IVec2, Vec2};

use crate::base::Random;
use crate::game::{Event, Input, Key, MouseButton, PadButton, PointerGrab, Scaling, Stick, Tick, TouchPhase};

/// The habits at a time, on average, if there is enough to choose from.
const HABITS: f32 = 4.0;

/// Habits last this long after each place that they lead to, but only for so many further ticks in all:
/// places may change by themselves.
const TICKS_AFTER_PROGRESS: i32 = 24;
const MOST_SPARE_TICKS: i32 = 400;

/// Most games use these, so they are tried more often than the rest.
const COMMON_KEYS: [Key; 14] = {
    use Key::*;
    [Left, Right, Up, Down, Space, Space, Enter, Escape, W, A, S, D, Z, X]
};

/// Of one, two, three and four bytes, and one that joins the character before it.
const CHARACTERS: [char; 12] = ['a', 'e', 'Z', '0', '7', ' ', '-', '"', 'é', '日', '🙂', '\u{301}'];

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Press(Input),
    Point,
    Scroll,
    Push(u8, Stick),
    Pull(u8, PadButton),
    Type,
    Touch(u8),
    /// Something that happens to the window or to a pad.
    Disturb,
}

#[derive(Clone, Copy)]
struct Habit {
    gesture: Gesture,
    /// The chance of acting, per tick.
    rate: f32,
    /// The share of the time that a button is down.
    down: f32,
}

pub(super) struct Hands<'a> {
    /// `None` is every kind.
    inputs: Option<&'a [Input]>,
    random: Random,
    habits: Vec<Habit>,
    /// Until the habits change.
    ticks_left: i32,
    /// What `keep_going` may still add to that.
    spare_ticks: i32,
}

impl<'a> Hands<'a> {
    pub fn new(inputs: Option<&'a [Input]>, random: Random) -> Self {
        Self { inputs, random, habits: Vec::new(), ticks_left: 0, spare_ticks: 0 }
    }

    /// Adds the events of the tick that comes next.
    pub fn act(&mut self, tick: &Tick, events: &mut Vec<Event>) {
        if !tick.focused() {
            return events.extend(self.random.chance(0.25).then_some(Event::Focus(true)));
        }
        if tick.wishes.paste && self.inputs.is_none() {
            events.extend((0..self.random.int(0..40)).map(|_| Event::Paste(self.one_of(&CHARACTERS))));
        }
        let is_new = self.ticks_left == 0;
        if is_new {
            self.change_habits();
            events.extend(tick.controls.letting_go().filter(|event| self.lets_go(event)));
        }
        self.ticks_left -= 1;
        for index in 0..self.habits.len() {
            let habit = self.habits[index];
            if is_new || self.random.chance(habit.rate) {
                self.make(habit, tick, events);
            }
        }
    }

    /// Has the habits last a little longer, since they have just led somewhere.
    pub fn keep_going(&mut self) {
        let more = (TICKS_AFTER_PROGRESS - self.ticks_left).clamp(0, self.spare_ticks);
        self.ticks_left += more;
        self.spare_ticks -= more;
    }

    /// About half of them stay, as a player who runs goes on running while trying a jump.
    fn change_habits(&mut self) {
        let pace = 1 << self.random.int(0..4);
        self.ticks_left = pace * self.random.int(2..16);
        self.spare_ticks = self.random.int(0..MOST_SPARE_TICKS);

        let renewed = if self.habits.is_empty() { 1.0 } else { 0.5 };
        match self.inputs {
            Some(inputs) => {
                let share = (HABITS / inputs.len() as f32).min(0.6);
                for gesture in inputs.iter().map(|&input| Gesture::Press(input)) {
                    if self.random.chance(renewed) {
                        self.habits.retain(|habit| habit.gesture != gesture);
                        if self.random.chance(share) {
                            self.take_up(gesture, pace);
                        }
                    }
                }
            }
            None => {
                self.habits.retain(|_| !self.random.chance(renewed));
                for _ in 0..self.random.int(1..(2.0 * HABITS * renewed) as i32) {
                    let gesture = self.any_gesture();
                    self.take_up(gesture, pace);
                }
            }
        }
        if self.habits.iter().any(|habit| matches!(habit.gesture, Gesture::Press(Input::Mouse(_)))) {
            self.take_up(Gesture::Point, pace);
        }
    }

    /// `pace` is about the ticks between two acts.
    fn take_up(&mut self, gesture: Gesture, pace: i32) {
        let (rate, down) = (self.one_of(&[1.0, 0.5]) / pace as f32, self.one_of(&[0.5, 0.7, 1.0]));
        self.habits.retain(|habit| habit.gesture != gesture);
        self.habits.push(Habit { gesture, rate, down });
    }

    fn any_gesture(&mut self) -> Gesture {
        let pad = self.one_of(&[0, 0, 0, 1]);
        match self.random.int(0..40) {
            0..12 => Gesture::Press(self.one_of(&COMMON_KEYS).into()),
            12..16 => Gesture::Press(self.one_of(&Key::ALL[..=Key::Digit9 as usize]).into()),
            16..20 => Gesture::Press(self.one_of(Key::ALL).into()),
            20..23 => Gesture::Press(MouseButton::Left.into()),
            23 => Gesture::Press(self.one_of(MouseButton::ALL).into()),
            24..29 => Gesture::Press(Input::Pad(pad, self.one_of(PadButton::ALL))),
            29 => Gesture::Pull(pad, self.one_of(&[PadButton::LeftTrigger, PadButton::RightTrigger])),
            30..32 => Gesture::Push(pad, self.one_of(Stick::ALL)),
            32..34 => Gesture::Point,
            34 => Gesture::Scroll,
            35 => Gesture::Type,
            36..39 => Gesture::Touch(self.one_of(&[0, 0, 1, 2])),
            _ => Gesture::Disturb,
        }
    }

    /// Whether this event, which undoes an input, is due now that the habits have changed.
    fn lets_go(&self, event: &Event) -> bool {
        match *event {
            Event::Up(input) => self.habits.iter().all(|habit| habit.gesture != Gesture::Press(input)),
            _ => self.inputs.is_none(),
        }
    }

    fn make(&mut self, habit: Habit, tick: &Tick, events: &mut Vec<Event>) {
        let event = match habit.gesture {
            Gesture::Press(input) => match (tick.held(input), self.random.chance(habit.down), input) {
                (false, true, _) => Event::Down(input),
                (true, false, _) => Event::Up(input),
                (true, true, Input::Key(key)) if self.inputs.is_none() => Event::Repeat(key),
                // A tap that is quicker than a tick.
                (false, false, _) if self.random.chance(0.1) => {
                    return events.extend([Event::Down(input), Event::Up(input)]);
                }
                _ => return,
            },
            Gesture::Point if tick.wishes.grab == PointerGrab::Locked => {
                Event::Motion(self.point(tick) - tick.size() / 2.0)
            }
            Gesture::Point => Event::Pointer(self.point(tick)),
            Gesture::Scroll => Event::Wheel(
                self.one_of(&[Vec2::Y, Vec2::Y, Vec2::X]) * self.one_of(&[-1.0, 1.0, -0.25, 12.0]),
            ),
            Gesture::Push(pad, stick) => {
                let push = Vec2::from([(); 2].map(|()| self.one_of(&[-1.0, -0.5, 0.0, 0.0, 0.5, 1.0])));
                Event::Stick(pad, stick, push)
            }
            Gesture::Pull(pad, trigger) => Event::Trigger(pad, trigger, self.one_of(&[0.0, 0.3, 1.0])),
            Gesture::Type if tick.wishes.ime_caret.is_some() && self.random.chance(0.3) => {
                let more = Event::Composing(self.one_of(&CHARACTERS));
                self.one_of(&[more, more, Event::ComposingCleared])
            }
            Gesture::Type => Event::Text(self.one_of(&CHARACTERS)),
            Gesture::Touch(finger) => match tick.touches().iter().find(|touch| touch.finger() == finger) {
                None => Event::Touch(finger, TouchPhase::Down, self.point(tick)),
                Some(_) if self.random.chance(0.4) => {
                    Event::Touch(finger, TouchPhase::Move, self.point(tick))
                }
                Some(touch) => Event::Touch(finger, TouchPhase::Up, touch.position()),
            },
            Gesture::Disturb => self.disturbance(tick),
        };
        events.push(event);
    }

    fn disturbance(&mut self, tick: &Tick) -> Event {
        match self.random.int(0..32) {
            0 => Event::Close,
            1..8 => Event::Focus(false),
            8..12 => Event::Fullscreen(!tick.fullscreen()),
            12..24 if tick.scaling() == Scaling::Follow => Event::Resize(
                IVec2::from([(); 2].map(|()| self.random.int(1..2048) >> self.random.int(0..4)))
                    .max(IVec2::ONE),
            ),
            _ => Event::Pad(self.one_of(&[0, 1]), self.random.chance(0.5)),
        }
    }

    /// A pixel of the picture, or now and then one beside it.
    fn point(&mut self, tick: &Tick) -> Vec2 {
        let margin = if self.random.chance(0.1) { 0.25 } else { 0.0 };
        let share = Vec2::from([(); 2].map(|()| self.random.float(-margin..1.0 + margin)));
        (share * tick.size()).floor()
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.int(0..choices.len() as i32) as usize]
    }
}
